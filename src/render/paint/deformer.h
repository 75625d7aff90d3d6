/* Hands skins and morph targets to the vertex shader. They go in textures, so there is no limit on
 * joints or targets, and a new pose costs only its matrices and weights. */
#pragma once

#include "render/cull/poses.h"
#include "render/paint/programs.h"

typedef struct DioDeformer DioDeformer;

DioDeformer *dio_deformer_new(void);
void dio_deformer_free(DioDeformer *self);

/* Starts a frame, and binds its @poses as DIO_TEXTURE_POSES. */
void dio_deformer_advance(DioDeformer *self, const DioPoses *poses);
/* Binds DIO_TEXTURE_RIG, and sets the uniforms of @program, which is in use. */
void dio_deformer_bind(DioDeformer *self, const DioDeformation *deformation,
                       const DioProgram *program);
