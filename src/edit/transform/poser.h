/* Moves the nodes of some paths. A node below another of them moves with that one only, and a
 * Transform that several of them lead to moves once. Locked and hidden nodes stay. A DOFTransform
 * moves by its own values, within its limits. */
#pragma once

#include "edit/document.h"
#include "edit/transform/gizmo.h"
#include "scene/walk/box.h"

typedef struct DioPoser DioPoser;

/* Where a gizmo belongs: at the mean of the pivots, with the world's axes or, if @local, the
 * last path's. FALSE if nothing can move. Changes nothing. */
gboolean dio_poser_find_frame(const GPtrArray *paths, const DioStage *stage, gboolean local,
                              DioMat4 *out);

/* Where all that would move is one DOFTransform, gives @gizmo its free axes and their limits. */
void dio_poser_confine_gizmo(const GPtrArray *paths, const DioStage *stage, DioGizmo *gizmo);

/* Call it in a transaction, which the poser must not outlive: a node with no Transform
 * gets one, with its pivot in the node's middle. NULL if nothing can move. */
DioPoser *dio_poser_new(DioDocument *document, const GPtrArray *paths, const DioStage *stage,
                        GError **error);
void dio_poser_free(DioPoser *self);

/* The Transforms and DOFTransforms that it moves. Borrowed. */
guint dio_poser_get_length(const DioPoser *self);
DioPath *dio_poser_get_path(const DioPoser *self, guint index);
/* What is seen to move: the same, but for a skinned shape that is moved by its joints. */
DioPath *dio_poser_get_body(const DioPoser *self, guint index);
/* Where the pivot was in the world when the poser was made. */
DioVec3 dio_poser_get_pivot(const DioPoser *self, guint index);

/* Each motion starts again from where things stood when the poser was made. A field that keys
 * drive gets a key; one that something else drives is refused. */
gboolean dio_poser_apply(DioPoser *self, const DioMotion *motion, GError **error);
gboolean dio_poser_apply_one(DioPoser *self, guint index, const DioMotion *motion, GError **error);
/* Sets the fields of @transform in which @pose differs from what is shown. */
gboolean dio_edit_set_pose(DioDocument *document, DioTransform *transform, const DioPose *pose,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioPoser, dio_poser_free)
