/* A node of a scene, or of one of its tiles, with all that it gets from above. Branches are the
 * steps of a recursion that holds only a chain of tiles for each core.
 *
 * One keeps its tile, and those above, in memory. Any thread may use it, and nothing changes its
 * scene. Work on different branches of one tile may run at once. */
#pragma once

#include "formats/stream/conversion.h"
#include "scene/crop/cropping.h"
#include "scene/nodes/lod.h"
#include "scene/paging/tiles.h"
#include "scene/state/state.h"

struct DioBranch {
    DioConversion *conversion;
    DioBranch *parent; /* NULL for the root */
    DioNode *node;
    guint index;        /* among its parent's children */
    DioMat4 world;      /* of the space that it stands in */
    DioState state;     /* that it inherits */
    DioCropping *crops; /* those above it; NULL for none */
    double share;       /* of the progress: see dio_branch_for_each() */
    gsize weight;       /* of the tiles down to it */

    DioBranch *keeper; /* the root of the scene or tile that it is in, which alone has the rest */
    DioScene *scene;   /* owned; NULL in the scene that is exported */
    DioTile tile;      /* the way to that */
    GMutex lock;       /* for the caches of its objects */
    gboolean is_audited;
};

/* For dio_conversion_get_root(). */
DioBranch *dio_branch_new_root(DioConversion *conversion);
/* The root of another, updated @scene, with no share. It takes a reference, and lists no loss of
 * its fields. */
DioBranch *dio_branch_new_for_scene(DioConversion *conversion, DioScene *scene);
DioBranch *dio_branch_ref(DioBranch *self);
void dio_branch_unref(DioBranch *self);

/* Whether it is a waiting Proxy, or a LOD with such below it. Baking a branch leaves these forks
 * out. */
gboolean dio_node_is_fork(const DioNode *node);

/* These two return branches in steady order, in an array that owns them. They leave out what does
 * not show, and what lies wholly outside a crop. */
/* Its children, and each copy of one. Of a LOD they are those of all levels. */
GPtrArray *dio_branch_list_children(DioBranch *self);
/* The nearest forks at or below it: just itself if it is one. */
GPtrArray *dio_branch_list_forks(DioBranch *self);
/* Whether a @box of the space that it stands in lies wholly outside a crop. */
gboolean dio_branch_crops_away(const DioBranch *self, const DioAabb *box);

/* Reads the file of a waiting Proxy, and returns one reference to the branch of its root, which
 * takes over the share. What is wrong with the file is listed, and the result is NULL if it cannot
 * be read. @lines is optional, and gets a copy of each line that is listed. */
DioBranch *dio_branch_read(DioBranch *self, GPtrArray *lines);

typedef void (*DioBranchJob)(DioBranch *branch, guint index, gpointer data);

/* Runs @job for each of @branches, on as many cores as the budget allows, until the conversion
 * stops. They divide the share of @self; what a job has not handed on so is done when it ends. */
void dio_branch_for_each(DioBranch *self, const GPtrArray *branches, DioBranchJob job,
                         gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioBranch, dio_branch_unref)
