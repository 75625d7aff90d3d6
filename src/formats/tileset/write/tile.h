/* The tiles that are written. Their contents go to the disk as they are made. */
#pragma once

#include "formats/stream/branch.h"
#include "formats/tileset/write/frame.h"
#include "formats/tileset/write/store.h"

typedef struct {
    DioAabb box;
    double error;        /* in metres */
    double texel;        /* the side of the finest texels at or below it, or 0 */
    char *uri;           /* from the folder of its block; or NULL */
    char *mesh;          /* the way to its .glb, also when `uri` is that of a tileset; or NULL */
    GPtrArray *children; /* or NULL */
    guint count;         /* of the tiles in its JSON */
    GArray *samples;     /* DioVec3: vertices of its content, until its parent is made; or NULL */
    DioCargo *cargo;     /* its content, if its parent is to be made from that; or NULL */
} DioOutTile;

/* Where tiles go. A value that borrows all, for any thread. */
typedef struct {
    DioConversion *conversion;
    const DioTileFrame *frame;
    DioShelf *shelf;
    gboolean shares_pictures; /* large ones become files, each written once */
} DioTiling;

/* What fails below stops the conversion. A tile's name is its place in the tree, such as "0-2-1".
 */

void dio_out_tile_free(DioOutTile *self);
/* An empty array that owns tiles, or NULLs. */
GPtrArray *dio_out_tiles_new(void);
/* The name of child @index, which the caller frees. */
char *dio_out_tile_name_child(const char *name, guint index);

/* Writes @cargo, which is of @branch, as a tile above the @children, which it takes. Either may be
 * NULL or empty; if both are, so is the result. */
DioOutTile *dio_out_tile_new(const DioTiling *tiling, const DioBranch *branch, const char *name,
                             const DioCargo *cargo, GPtrArray *children);
/* The same with a content that is made from the children's `cargo`. A lone child comes back. */
DioOutTile *dio_out_tile_merge(const DioTiling *tiling, const DioBranch *branch, const char *name,
                               GPtrArray *children);
/* Writes @cargo as a leaf, or if it is heavy as a tree, and advances the conversion by @share. */
DioOutTile *dio_out_tile_divide(const DioTiling *tiling, const DioBranch *branch, const char *name,
                                DioCargo *cargo, double share);
/* Moves it with all below it to a tileset of its own, for which it then stands. */
void dio_out_tile_set_apart(DioOutTile *self, const DioTiling *tiling, const char *name);

/* crown.c: takes @tiles, and returns one tile above them all, or NULL if there are none. The levels
 * between are merged from their meshes, which are read back. */
DioOutTile *dio_out_tile_crown(const DioTiling *tiling, const DioBranch *branch, const char *name,
                               GPtrArray *tiles);
/* Gives a tile that has a mesh its `cargo`, and `samples` if it has none, from that file. */
void dio_out_tile_read_back(DioOutTile *self, const DioTiling *tiling);

/* json.c. Returns one reference to the tileset with @root. Each URI gets @prefix. A @frame makes
 * it the outermost one. */
GBytes *dio_out_tile_to_json(const DioOutTile *root, const char *prefix, const DioTileFrame *frame);

/* levels.c */
/* What @branch shows without its forks, in the space of the tileset. */
DioCargo *dio_tiling_gather(const DioTiling *self, DioBranch *branch);
/* The tiles of a @fork that lies @steps below the coarsest level, and of all below it. @lacks gets
 * whether a file cannot be read, and nothing stands in. */
GPtrArray *dio_tiling_convert(const DioTiling *self, DioBranch *fork, const char *name, guint steps,
                              gboolean *lacks);
/* Takes the @tiles of level @last of @lod, and returns the levels before with them below. If it
 * @lacks a file, the one before stands in for all of it, and that is cleared. */
GPtrArray *dio_tiling_add_coarser(const DioTiling *self, DioBranch *lod, guint last,
                                  const char *name, GPtrArray *tiles, gboolean *lacks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioOutTile, dio_out_tile_free)
