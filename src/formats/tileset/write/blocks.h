/* The parts of a scene that are converted, and resumed, each by itself. */
#pragma once

#include "formats/tileset/write/tile.h"

typedef struct {
    DioBranch *branch;
    DioCargo *cargo; /* what the branch shows without its forks; NULL if it is a fork */
    char *key;       /* of its folder */
} DioTileBlock;

/* These need no `shelf`. */
/* Returns a digest of what every block depends on, for the caller to free. */
GChecksum *dio_tiling_start_digest(const DioTiling *self);
/* The blocks of @root, in an array that owns them. Every process finds the same, in the same order.
 */
GArray *dio_tiling_list_blocks(const DioTiling *self, const DioStore *store, DioBranch *root);
