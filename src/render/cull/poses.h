/* The poses of one frame's skins and morph targets, packed for the vertex shader. */
#pragma once

#include "scene/rig/rigged-shape.h"

/* They lie in rows of 2 to the power of this many texels. */
#define DIO_POSE_BITS 11

typedef struct {
    float values[4];
} DioTexel;

/* One geometry in one pose. */
typedef struct {
    const DioRigPose *pose;
    DioGeometry *geometry;
    guint first_joint, first_weight, n_weights; /* among the texels */
    gboolean skinned;
    DioVec3 center;
} DioDeformation;

/* Caller-owned. */
typedef struct {
    GArray *texels;
    GHashTable *deformations;
    const DioRigPose *last_pose;
    guint last_palette;
} DioPoses;

void dio_poses_init(DioPoses *self);
void dio_poses_clear(DioPoses *self);

/* Starts a frame. */
void dio_poses_begin(DioPoses *self);
/* Borrowed for the frame; NULL if @pose leaves @geometry as it was modelled. */
const DioDeformation *dio_poses_add(DioPoses *self, const DioRigPose *pose, DioGeometry *geometry);
