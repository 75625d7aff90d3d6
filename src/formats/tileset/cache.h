/* What large files have been parsed into, so that each of their pieces does not parse them again.
 * One cache serves the process, and any thread. A file that has changed is parsed anew. */
#pragma once

#include "core/source.h"

#include <gio/gio.h>

typedef struct {
    gsize size; /* of an item, which starts zeroed and never changes once it is parsed */
    gboolean (*parse)(gpointer item, GBytes *bytes, const DioSource *source,
                      GCancellable *cancellable, GError **error);
    GDestroyNotify clear;
    /* About how many bytes it holds; 0 if nothing will ask for it again. */
    gsize (*weigh)(gconstpointer item);
} DioTileParser;

/* Returns one reference to the item for @source. @bytes are its content, or NULL to have that read
 * if it is needed. */
gpointer dio_tile_cache_get(const DioTileParser *parser, const DioSource *source, GBytes *bytes,
                            GCancellable *cancellable, GError **error);
void dio_tile_cache_release(const DioTileParser *parser, gpointer item);
