/* The parts of a scene that are converted, and resumed, each by itself. */
#pragma once

#include "formats/tileset/write/tile.h"

typedef struct {
    DioBranch *branch;
    DioCargo *cargo; /* what the branch shows without its forks; NULL if it is a fork */
    char *key;       /* of its folder */
    guint steps;     /* below the coarsest level */
} DioTileBlock;

/* A lone LOD, one level of which is blocks. Its coarser levels are made with the tileset. */
typedef struct {
    DioBranch *lod;
    guint level;
    guint first; /* the blocks from this one on are below it */
} DioTileTrunk;

/* These need no `shelf`. */
/* Returns a digest of what every block depends on, for the caller to free. */
GChecksum *dio_tiling_start_digest(const DioTiling *self);
/* The blocks of @root, in an array that owns them. Every process finds the same, in the same order.
 * @trunks gets such an array of DioTileTrunk, the outermost first. */
GArray *dio_tiling_list_blocks(const DioTiling *self, const DioStore *store, DioBranch *root,
                               GArray **trunks);
