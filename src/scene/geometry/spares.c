#include "scene/geometry/spares.h"

typedef struct DioSpare {
    gsize capacity;
    gboolean is_lent;
    double data[];
} Spare;

static void give_back(gpointer data)
{
    ((Spare *) data)->is_lent = FALSE;
    g_rc_box_release(data);
}

gpointer dio_spares_take(DioSpares *self, gsize size, GBytes **out)
{
    Spare **block = self->blocks;

    while (*block && (*block)->is_lent && block < &self->blocks[DIO_N_SPARES - 1])
        block++;
    if (!*block || (*block)->is_lent || (*block)->capacity < size) {
        g_clear_pointer(block, g_rc_box_release);
        *block = g_rc_box_alloc(sizeof(Spare) + 2 * size);
        (*block)->capacity = 2 * size;
    }
    (*block)->is_lent = TRUE;
    *out = g_bytes_new_with_free_func((*block)->data, size, give_back, g_rc_box_acquire(*block));
    return (*block)->data;
}

void dio_spares_clear(DioSpares *self)
{
    for (guint i = 0; i < DIO_N_SPARES; i++)
        g_clear_pointer(&self->blocks[i], g_rc_box_release);
}
