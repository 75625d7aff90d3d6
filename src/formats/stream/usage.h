/* The files that a scene and its tiles use, which no export may replace. */
#pragma once

#include "formats/stream/conversion.h"

/* Follows the version in the generator line of a tileset, or of a model joined from tiles. */
#define DIO_FROM_TILES " from tiles"

/* @is_tile: a waiting Proxy names it. */
typedef void (*DioUsedFileFunc)(const char *path, gboolean is_tile, gpointer data);

/* Those that @scene was read from, and that it and its loaded proxies name, in steady order. */
void dio_scene_for_each_file(const DioScene *scene, DioUsedFileFunc func, gpointer data);

/* Notes each file of a @tile. */
void dio_conversion_note_tile(DioConversion *self, const DioScene *tile);
/* Before the work: where the main file would replace one that was not itself made from tiles, it
 * reads them all, and refuses if one uses that. */
gboolean dio_conversion_guard_tiles(DioConversion *self, GError **error);
/* Refuses a @path that has been noted. */
gboolean dio_conversion_may_replace(DioConversion *self, const char *path, GError **error);
