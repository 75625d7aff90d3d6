/* A framebuffer of the renderer's own, made again when its size changes. */
#pragma once

#include "scene/state/textures.h"

#include <epoxy/gl.h>

/* Depth comes with eight bits of stencil. */
typedef enum { DIO_DEPTH_NONE, DIO_DEPTH_BUFFER, DIO_DEPTH_TEXTURE } DioTargetDepth;

typedef struct {
    int width, height, samples;
    DioTargetDepth depth;
    guint more_colors;   /* than the first; only with one sample */
    gboolean high_range; /* floats, where the driver can draw on them */
} DioTargetFormat;

/* Caller-owned; starts zeroed. */
typedef struct {
    GLuint framebuffer, depth;
    GLuint colors[DIO_MAX_COLOR_BUFFERS]; /* textures, or with several samples a renderbuffer */
    DioTargetFormat format;
} DioTarget;

/* Makes it fit, and binds it for drawing and reading. Fails past the driver's limits. */
gboolean dio_target_bind(DioTarget *self, DioTargetFormat format, GError **error);
/* Copies its colour to @framebuffer, of the same size, which is left bound. */
void dio_target_copy_to(const DioTarget *self, GLuint framebuffer);
/* Returns one reference to the pixels of a target with one sample, which is left bound. */
DioImage *dio_target_read(const DioTarget *self);
void dio_target_clear(DioTarget *self);
