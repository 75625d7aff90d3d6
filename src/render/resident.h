/* The painter's copy of something that culling made. It goes when that does, and culling needs to
 * know nothing of OpenGL for it. */
#pragma once

#include <glib.h>

typedef struct {
    gpointer data; /* NULL until it is first painted */
    GDestroyNotify free;
} DioResident;

static inline void dio_resident_clear(DioResident *self)
{
    if (self->data)
        self->free(g_steal_pointer(&self->data));
}
