/* Moves the selection. A node below another selected one moves with that one only, and a Transform
 * that is selected through several paths moves once. Locked and hidden nodes stay. */
#pragma once

#include "edit/document.h"
#include "edit/transform/motion.h"
#include "scene/pick/stage.h"

typedef struct DioMover DioMover;

/* Where a gizmo belongs: at the mean of the pivots, with the world's axes or, if @local, the
 * primary selection's. FALSE if nothing can move. Changes nothing. */
gboolean dio_mover_find_frame(DioDocument *document, const DioStage *stage, gboolean local,
                              DioMat4 *out);

/* Call it in a transaction, which the mover must not outlive: a selected node with no Transform
 * gets one, with its pivot in the node's middle. NULL if nothing can move. */
DioMover *dio_mover_new(DioDocument *document, const DioStage *stage, GError **error);
void dio_mover_free(DioMover *self);

/* The Transforms that it moves. Borrowed. */
guint dio_mover_get_length(const DioMover *self);
DioPath *dio_mover_get_path(const DioMover *self, guint index);
/* What is seen to move: the same, but for a skinned shape that is moved by its joints. */
DioPath *dio_mover_get_body(const DioMover *self, guint index);
/* Where the pivot was in the world when the mover was made. */
DioVec3 dio_mover_get_pivot(const DioMover *self, guint index);

/* Each motion starts again from where things stood when the mover was made. A field that keys
 * drive gets a key; one that something else drives is refused. */
gboolean dio_mover_apply(DioMover *self, const DioMotion *motion, GError **error);
gboolean dio_mover_apply_one(DioMover *self, guint index, const DioMotion *motion, GError **error);
/* Sets the fields of @transform in which @pose differs from what is shown. */
gboolean dio_edit_set_pose(DioDocument *document, DioTransform *transform, const DioPose *pose,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioMover, dio_mover_free)
