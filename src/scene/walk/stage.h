/* What is shown of a scene, and the one rule of which nodes that leaves in. */
#pragma once

#include "scene/path.h"

/* A caller-owned value that borrows everything. The scene has had dio_scene_update(). */
typedef struct {
    DioScene *scene;
    const DioView *view; /* NULL turns nothing to the eye, and shows every level of detail */
    DioPath *isolate;    /* only this node shows, with its inner space as the world; or NULL */
    gboolean force_lod;
    guint lod_level;       /* a child's number, or DIO_FINEST_LEVEL */
    guint64 limit;         /* of the paths that a walk visits; 0 is DIO_MAX_PATHS */
    gboolean shows_hidden; /* as a picture or a player does, and the editor does not */
    DioVec4
        section; /* the viewport's: what is behind this plane of the world is cut away; or zero */
} DioStage;

/* Why a node is left out, with all that is below it. */
typedef enum {
    DIO_ABSENCE_MASKED = 1 << 0,
    DIO_ABSENCE_HIDDEN = 1 << 1,
    DIO_ABSENCE_UNCHOSEN = 1 << 2, /* by its parent */
    DIO_ABSENCE_CROPPED = 1 << 3,  /* a Crop above it leaves nothing of its bound */
} DioAbsence;

/* The reasons that lie in @node itself; 0 for none. */
static inline DioAbsence dio_stage_judge(const DioStage *self, const DioNode *node)
{
    return (node->mask ? 0 : DIO_ABSENCE_MASKED) |
           (node->object.flags & DIO_OBJECT_HIDDEN && !self->shows_hidden ? DIO_ABSENCE_HIDDEN : 0);
}

/* Whether @node, which stands at @world in @view, shows its child @index. */
static inline gboolean dio_stage_chooses(const DioStage *self, const DioNode *node, guint index,
                                         const DioView *view, const DioMat4 *world)
{
    if (self->force_lod && dio_node_get_class(node)->shows_level)
        return dio_node_get_class(node)->shows_level(node, index, self->lod_level);
    return dio_node_shows(node, index, view, world);
}

/* @logical pixels in device pixels. */
static inline double dio_stage_pixels(const DioStage *self, double logical)
{
    return logical * self->view->scale;
}

/* Whether @path is an isolated Transform, whose own matrix is left out. */
gboolean dio_stage_pins(const DioStage *self, const DioPath *path);
/* The matrix of the space that @path's node stands in. FALSE if isolation leaves the node out. */
gboolean dio_stage_get_world(const DioStage *self, const DioPath *path, DioMat4 *out);
/* The matrix of the space inside the node, as dio_path_get_inner_world() has it. */
gboolean dio_stage_get_inner_world(const DioStage *self, const DioPath *path, DioMat4 *out);
/* The view that @path's node is drawn in: the stage's, or that of a pass above it. */
void dio_stage_get_view(const DioStage *self, const DioPath *path, DioView *out);
/* Whether the node, or one above it, has any of @flags. */
gboolean dio_path_has_flags(const DioPath *path, DioObjectFlags flags);
/* Whether no mask, Switch or LOD leaves the node out. @view may be NULL. */
gboolean dio_path_is_in_play(const DioPath *path, const DioView *view);
