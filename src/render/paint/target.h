/* A framebuffer of the renderer's own, made again when its size changes. */
#pragma once

#include "scene/image.h"

#include <epoxy/gl.h>

/* Depth comes with eight bits of stencil. */
typedef enum { DIO_DEPTH_NONE, DIO_DEPTH_BUFFER, DIO_DEPTH_TEXTURE } DioTargetDepth;

/* Caller-owned; starts zeroed. */
typedef struct {
    GLuint framebuffer, depth;
    GLuint color; /* a texture, or with several samples a renderbuffer */
    int width, height, samples;
    DioTargetDepth depth_kind;
} DioTarget;

/* Makes it fit, and binds it for drawing and reading. Fails past the driver's limits. */
gboolean dio_target_bind(DioTarget *self, int width, int height, int samples,
                         DioTargetDepth depth_kind, GError **error);
/* Copies its colour to @framebuffer, of the same size, which is left bound. */
void dio_target_copy_to(const DioTarget *self, GLuint framebuffer);
/* Returns one reference to the pixels of a target with one sample, which is left bound. */
DioImage *dio_target_read(const DioTarget *self);
void dio_target_clear(DioTarget *self);
