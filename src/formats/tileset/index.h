/* A tileset's JSON as compact tables. Immutable. */
#pragma once

#include "formats/tileset/volume.h"

/* A tree of more tiles is read in pieces. */
#define DIO_TILES_IN_PIECE 512

typedef enum { DIO_REFINE_INHERIT, DIO_REFINE_REPLACE, DIO_REFINE_ADD } DioTileRefine;

/* Its descendants follow it directly. */
typedef struct {
    DioBound bound; /* empty if it has no valid volume or transform */
    double error;
    guint32 end; /* the next tile that is not below it */
    guint32 first_uri, n_uris;
    guint32 matrix, tiling; /* or DIO_TILE_NONE */
    guint32 line;
    guint8 refine;    /* DioTileRefine */
    guint8 is_region; /* so `bound` is Earth-centred */
} DioTileEntry;

/* What makes a tile the root of an implicit tree. Counts are as the file has them, or 0. */
typedef struct {
    DioTileVolume volume;
    guint32 n_axes; /* 2 for a quadtree, 3 for an octree */
    guint32 subtree_levels, levels;
    const char *subtrees; /* the template of their URIs, or NULL */
} DioImplicitTree;

typedef struct {
    GArray *tiles;    /* DioTileEntry; the root is first */
    GArray *matrices; /* DioMat4 */
    GArray *tilings;  /* DioImplicitTree */
    GPtrArray *uris;
    GStringChunk *strings;
    gsize text_size;
    DioTileVolume volume; /* the root's */
    gboolean has_up;      /* otherwise it has that of the tileset that names it */
    DioUpAxis up;
    guint32 n_external; /* URIs that may be tilesets */
    GHashTable *uses;   /* how many tiles have each of those */
    gboolean has_data_uris, has_metadata, has_request_volumes;
} DioTileIndex;

/* Returns one reference. @bytes are as for dio_tile_cache_get(). */
DioTileIndex *dio_tile_index_get(const DioSource *source, GBytes *bytes, GCancellable *cancellable,
                                 GError **error);
void dio_tile_index_unref(DioTileIndex *self);
/* Whether they are a JSON object with a “root”, which no glTF has. */
gboolean dio_tile_index_recognise(GBytes *bytes);

static inline const DioTileEntry *dio_tile_index_at(const DioTileIndex *self, guint32 tile)
{
    return &g_array_index(self->tiles, DioTileEntry, tile);
}

static inline guint dio_tile_index_count_uses(const DioTileIndex *self, const char *uri)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->uses, uri));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioTileIndex, dio_tile_index_unref)
