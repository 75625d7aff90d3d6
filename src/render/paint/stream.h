/* A buffer that takes other bytes in each frame. It keeps its memory, since fresh memory costs more
 * than filling it, and sends only what it does not hold already. */
#pragma once

#include <epoxy/gl.h>
#include <glib.h>

/* Caller-owned, and starts zeroed. */
typedef struct {
    GLuint name;
    gsize capacity;
    GBytes *content; /* owned, so that its address says what it holds */
} DioStream;

/* Leaves it bound to @target. */
void dio_stream_set(DioStream *self, GLenum target, GBytes *bytes);
void dio_stream_clear(DioStream *self);
