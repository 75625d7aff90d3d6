/* Hands skins and morph targets to the vertex shader. They go in textures, so there is no limit on
 * joints or targets, and a new pose costs only its matrices and weights. */
#pragma once

#include "scene/rig/rigged-shape.h"

#include <epoxy/gl.h>

/* The texture of poses is 2 to the power of this wide. */
#define DIO_POSE_BITS 11

/* One geometry in one pose. */
typedef struct {
    gconstpointer pose, geometry;
    GLuint rig;
    GLint joints[4], targets[4]; /* `u_joints` and `u_targets` of shaders/deform.glsl */
    gboolean skinned, morphed;
    DioVec3 center;
} DioDeformation;

typedef struct DioDeformer DioDeformer;

DioDeformer *dio_deformer_new(void);
void dio_deformer_free(DioDeformer *self);

/* Starts a frame. */
void dio_deformer_advance(DioDeformer *self);
/* Borrowed for the frame; NULL if @pose leaves @geometry as it was modelled. */
const DioDeformation *dio_deformer_add(DioDeformer *self, const DioRigPose *pose,
                                       DioGeometry *geometry);
/* Binds DIO_TEXTURE_RIG and DIO_TEXTURE_POSES for @deformation, and leaves one of them active. */
void dio_deformer_bind(DioDeformer *self, const DioDeformation *deformation);
