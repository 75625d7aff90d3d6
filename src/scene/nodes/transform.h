/* A group that moves its children by matrix · T(translation) · R · S · T(−pivot). */
#pragma once

#include "scene/nodes/group.h"

/* Rare fields: `pivot`; `matrix`, the residual that takes shear; and `absolute`, which puts the
 * children in eye space. */
typedef struct {
    DioGroup group;
    DioVec3 translation;
    DioRotation rotation;
    DioVec3 scale;
    gboolean is_plain; /* cache: the rare fields are known to be at their defaults */
} DioTransform;

/* The value fields of a Transform, apart from any object. */
typedef struct {
    DioVec3 translation, scale, pivot;
    DioRotation rotation;
    DioMat4 residual;
} DioPose;

extern const DioType dio_transform_type;

void dio_transform_get_matrix(const DioTransform *self, DioMat4 *out);
gboolean dio_transform_is_absolute(const DioTransform *self);
/* The effective values. */
void dio_transform_get_pose(const DioTransform *self, DioPose *out);
/* Outside undo; see dio_edit_set_matrix() for documents. */
void dio_transform_set_matrix(DioTransform *self, const DioMat4 *matrix);

void dio_pose_to_matrix(const DioPose *self, DioMat4 *out);
/* Changes the pose to give @matrix. The pivot stays, and so do the residual, rotation and scale
 * where they still serve, so that typed values survive a move. */
void dio_pose_fit(DioPose *self, const DioMat4 *matrix);
