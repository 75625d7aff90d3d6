/* Tiles as nodes: a tile with children is a paged LOD, and its content a Proxy. A function that
 * returns NULL without an error has found nothing to show. */
#pragma once

#include "formats/tileset/index.h"
#include "formats/tileset/reader.h"

/* A tile while its node is made. Start with dio_tile_level_begin(). */
typedef struct {
    DioTileReader *reader;
    const DioTileIndex *index;
    DioTilePart part; /* its own frame and refinement */
    DioBound bound;   /* in that frame */
    double error;
    GPtrArray *contents, *children; /* nodes */
} DioTileLevel;

/* FALSE, with a problem at @line, if the @bound is of no use. That of a region is Earth-centred.
 * After TRUE it needs dio_tile_level_end() or dio_tile_level_defer(). */
gboolean dio_tile_level_begin(DioTileLevel *self, DioBound bound, gboolean is_region, guint line);
/* @number is the place in the index of the URI, or of its template. */
void dio_tile_level_add_content(DioTileLevel *self, const char *uri, guint32 number);
/* What its children start from, once it has its contents. */
DioTilePart dio_tile_level_hand_down(const DioTileLevel *self);
/* @child may be NULL. */
void dio_tile_level_add_child(DioTileLevel *self, DioNode *child);
DioNode *dio_tile_level_end(DioTileLevel *self);
/* Ends it with a Proxy that reads the tile @at, and the @cell within that, when it is wanted. */
DioNode *dio_tile_level_defer(DioTileLevel *self, guint32 at, DioTileCell cell);

/* explicit.c: the piece that starts at the reader's part. */
gboolean dio_tile_read_explicit(DioTileReader *self, const DioTileIndex *index, DioNode **out,
                                GError **error);
/* implicit.c: the same where that is an implicit tile. */
gboolean dio_tile_read_implicit(DioTileReader *self, const DioTileIndex *index, DioNode **out,
                                GError **error);
