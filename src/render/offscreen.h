/* An OpenGL context that needs no display, through EGL. */
#pragma once

#include "scene/image.h"

typedef struct DioOffscreen DioOffscreen;

typedef enum {
    DIO_GL_ANY, /* what the environment variable DIORAMA_GL names, "gl" or "gles"; or else either */
    DIO_GL_DESKTOP,
    DIO_GL_ES,
} DioGlApi;

/* The context is current on this thread until it is freed. */
DioOffscreen *dio_offscreen_new(DioGlApi api, GError **error);
void dio_offscreen_free(DioOffscreen *self);

/* Binds a framebuffer that stands in for a window's. */
gboolean dio_offscreen_bind(DioOffscreen *self, int width, int height, GError **error);
/* Returns one reference to what that framebuffer holds. */
DioImage *dio_offscreen_read(DioOffscreen *self);
/* Waits until everything is drawn. */
void dio_offscreen_finish(DioOffscreen *self);
/* The driver's name for itself. Borrowed. */
const char *dio_offscreen_get_driver(DioOffscreen *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioOffscreen, dio_offscreen_free)
