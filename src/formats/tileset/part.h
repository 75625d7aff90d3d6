/* What a tile hands on to the file that it names, as the `part` of a Proxy:
 *
 *   tile [up=z] [adds] [replaces] [at=N [cell=LEVEL/X/Y/Z]] [data=N] [times=N]
 *        [forks=N] [frame=…|adrift]
 *
 * Projects save this text, so its words must keep their meanings. */
#pragma once

#include "formats/formats.h"

#define DIO_TILE_NONE G_MAXUINT32

/* A tile of an implicit tree. */
typedef struct {
    guint32 level, at[3];
} DioTileCell;

typedef struct {
    DioUpAxis up;      /* of glTF content */
    gboolean adds;     /* the refinement that a tile inherits */
    gboolean replaces; /* coarser content goes when this shows, so it must show something */
    /* The tile of the file to start from, whose transform is already applied; or DIO_TILE_NONE. */
    guint32 at;
    DioTileCell cell; /* within that tile, if it is implicit */
    guint32 data;     /* the data URI of the file to show instead; or DIO_TILE_NONE */
    guint32 times;    /* how often it shows, where tilesets name one file more than once */
    /* From here to Earth-centred coordinates, which regions are in. */
    DioMat4 frame;
    /* Each frame makes a file a new thing to read, so tilesets that place one another many times
     * could cost without end. This is the binary logarithm of the ways to here, and after too many
     * the frame is no longer followed. */
    guint32 forks;
    gboolean is_adrift;
} DioTilePart;

/* That of a file which is opened by itself. */
void dio_tile_part_init(DioTilePart *self);
gboolean dio_tile_part_parse(DioTilePart *self, const char *text);
/* The caller frees it. */
char *dio_tile_part_to_string(const DioTilePart *self);
