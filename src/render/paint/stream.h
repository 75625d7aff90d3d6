/* A buffer that takes other bytes in each frame, without waiting for the frame before. It keeps its
 * memory, since fresh memory costs more than filling it, and sends only what it does not hold. */
#pragma once

#include <epoxy/gl.h>
#include <glib.h>

typedef struct {
    GLuint name;
    gsize capacity;
    GLsync fence; /* after the draws that read it; or NULL */
} DioStreamBuffer;

/* Caller-owned, and starts zeroed. */
typedef struct {
    DioStreamBuffer current, spare;
    GBytes *content; /* owned, so that its address says what it holds */
} DioStream;

/* Returns the buffer that has them, which is left bound to @target. */
GLuint dio_stream_set(DioStream *self, GLenum target, GBytes *bytes);
void dio_stream_clear(DioStream *self);
