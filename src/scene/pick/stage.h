/* What a viewport shows of a scene, and a walk over the instances that are shown. */
#pragma once

#include "scene/path.h"

/* A caller-owned value that borrows everything. The scene has had dio_scene_update(). */
typedef struct {
    DioScene *scene;
    const DioView *view;
    DioPath *isolate; /* only this node shows, with its inner space as the world; or NULL */
    gboolean force_lod;
    guint lod_level;
    double scale;  /* device pixels to a logical one; 0 is 1 */
    guint64 limit; /* of the paths that a walk visits; 0 is DIO_MAX_PATHS */
} DioStage;

/* @logical pixels in device pixels. */
static inline double dio_stage_pixels(const DioStage *self, double logical)
{
    return self->scale > 0 ? logical * self->scale : logical;
}

/* The matrix of the space that @path's node stands in. FALSE if isolation leaves the node out. */
gboolean dio_stage_get_world(const DioStage *self, const DioPath *path, DioMat4 *out);
/* The matrix of the space inside the node, as dio_path_get_inner_world() has it. */
gboolean dio_stage_get_inner_world(const DioStage *self, const DioPath *path, DioMat4 *out);
/* The world box around what shows of @path, or of everything for NULL. It may be empty. With
 * @exact it is that of the vertices, and otherwise that of each geometry's own box. Past the
 * stage's limit it is looser. */
DioAabb dio_stage_get_box(const DioStage *self, DioPath *path, gboolean exact);
/* Whether the node, or one above it, has any of @flags. */
gboolean dio_path_has_flags(const DioPath *path, DioObjectFlags flags);

typedef struct DioWalk DioWalk;

/* One instance, borrowed for a visit. */
typedef struct {
    DioNode *node;
    DioMat4 world;  /* of the space that it stands in */
    DioBound bound; /* in the world; the radius is infinite for what must never be culled */
    gboolean locked, in_proxy;
} DioVisit;

/* Returns whether to go on into the node's children. */
typedef gboolean (*DioVisitFunc)(DioWalk *walk, const DioVisit *visit, gpointer data);

/* Visits what shows at and below @from (NULL for the whole stage), parents first, honouring
 * masks, switches, levels of detail and hidden nodes. FALSE if it stopped at the limit. */
gboolean dio_stage_walk(const DioStage *self, DioPath *from, DioVisitFunc func, gpointer data);
/* The path being visited, or that of the outermost Proxy that shows it. Borrowed for the visit. */
DioPath *dio_walk_get_path(DioWalk *self);
/* The same, on through proxies. */
DioPath *dio_walk_get_whole_path(DioWalk *self);
/* The nodes from the scene's root to the one being visited, through proxies, borrowed. The caller
 * owns the array. */
GPtrArray *dio_walk_list_nodes(const DioWalk *self);
