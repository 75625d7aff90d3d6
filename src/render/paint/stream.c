#include "render/paint/stream.h"

#include "core/parallel.h"

#include <string.h>

/* Up to this, fresh memory costs less than a fence does. */
#define PIECE ((gsize) 1 << 19)

typedef struct {
    char *to;
    const char *from;
    gsize size;
} Copy;

static void copy_piece(guint index, gpointer data)
{
    const Copy *copy = data;
    const gsize start = index * PIECE;

    memcpy(copy->to + start, copy->from + start, MIN(PIECE, copy->size - start));
}

/* Writes from @start to @end of the bound buffer, which no draw is reading there. */
static void send(GLenum target, const char *data, gsize start, gsize end)
{
    Copy copy = {.from = data + start, .size = end - start};

    if (copy.size > PIECE)
        copy.to = glMapBufferRange(target, (GLintptr) start, (GLsizeiptr) copy.size,
                                   GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (!copy.to) {
        glBufferSubData(target, (GLintptr) start, (GLsizeiptr) copy.size, copy.from);
        return;
    }
    dio_parallel_for((guint) ((copy.size + PIECE - 1) / PIECE), copy_piece, &copy);
    glUnmapBuffer(target);
}

/* Turns to the other buffer. Returns whether the draws that read that are done. */
static gboolean turn(DioStream *self)
{
    DioStreamBuffer next = self->spare;
    const GLenum answer = next.fence ? glClientWaitSync(next.fence, 0, 0) : GL_TIMEOUT_EXPIRED;

    glDeleteSync(g_steal_pointer(&next.fence));
    self->spare = self->current;
    self->spare.fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    self->current = next;
    return answer == GL_ALREADY_SIGNALED || answer == GL_CONDITION_SATISFIED;
}

GLuint dio_stream_set(DioStream *self, GLenum target, GBytes *bytes)
{
    DioStreamBuffer *buffer = &self->current;
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autoptr(GBytes) before = self->content;
    const gsize held = before && size <= buffer->capacity && g_bytes_get_data(before, NULL) == data
                           ? g_bytes_get_size(before)
                           : 0;
    const gboolean is_free = held > 0 || (size > PIECE && turn(self));

    if (!buffer->name)
        glGenBuffers(1, &buffer->name);
    glBindBuffer(target, buffer->name);
    if (!is_free || size > buffer->capacity) {
        buffer->capacity = size > buffer->capacity ? 2 * size : buffer->capacity;
        glBufferData(target, (GLsizeiptr) buffer->capacity, NULL, GL_STREAM_DRAW);
    }
    if (size > held)
        send(target, data, held, size);
    self->content = g_bytes_ref(bytes);
    return buffer->name;
}

void dio_stream_clear(DioStream *self)
{
    glDeleteBuffers(2, (GLuint[]){self->current.name, self->spare.name});
    glDeleteSync(self->spare.fence);
    g_bytes_unref(self->content);
}
