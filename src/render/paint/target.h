/* A framebuffer of the renderer's own, made again when its size changes. */
#pragma once

#include "scene/image.h"

#include <epoxy/gl.h>

/* Caller-owned; starts zeroed. */
typedef struct {
    GLuint framebuffer, depth;
    GLuint color; /* a texture, or with several samples a renderbuffer */
    int width, height, samples;
    gboolean has_depth;
} DioTarget;

/* Makes it fit, and binds it for drawing and reading. Fails past the driver's limits. */
gboolean dio_target_bind(DioTarget *self, int width, int height, int samples, gboolean has_depth,
                         GError **error);
/* Copies its colour to @framebuffer, of the same size, which is left bound. */
void dio_target_copy_to(const DioTarget *self, GLuint framebuffer);
/* Returns one reference to the pixels of a target with one sample, which is left bound. */
DioImage *dio_target_read(const DioTarget *self);
void dio_target_clear(DioTarget *self);
