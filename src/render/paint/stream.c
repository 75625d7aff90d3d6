#include "render/paint/stream.h"

void dio_stream_set(DioStream *self, GLenum target, GBytes *bytes)
{
    gsize size, held = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autoptr(GBytes) before = self->content;

    if (!self->name)
        glGenBuffers(1, &self->name);
    glBindBuffer(target, self->name);
    if (size > self->capacity) {
        self->capacity = size + size / 2;
        glBufferData(target, (GLsizeiptr) self->capacity, NULL, GL_DYNAMIC_DRAW);
    } else if (before && g_bytes_get_data(before, NULL) == data) {
        held = g_bytes_get_size(before);
    }
    if (size > held)
        glBufferSubData(target, (GLintptr) held, (GLsizeiptr) (size - held), data + held);
    self->content = g_bytes_ref(bytes);
}

void dio_stream_clear(DioStream *self)
{
    if (self->name)
        glDeleteBuffers(1, &self->name);
    g_bytes_unref(self->content);
}
