#include "formats/stream/fragment.h"

void dio_fragment_init(DioFragment *self)
{
    *self = (DioFragment){
        .pictures = g_ptr_array_new_with_free_func((GDestroyNotify) g_bytes_unref),
        .tags = g_string_new(NULL),
    };
    for (guint i = 0; i < DIO_N_SECTIONS; i++)
        self->sections[i] = g_string_new(NULL);
}

void dio_fragment_clear(DioFragment *self)
{
    for (guint i = 0; i < DIO_N_SECTIONS; i++)
        g_string_free(self->sections[i], TRUE);
    g_ptr_array_unref(self->pictures);
    g_string_free(self->tags, TRUE);
}

guint64 dio_fragment_get_size(const DioFragment *self)
{
    guint64 size = 0;

    for (guint i = 0; i < DIO_N_SECTIONS; i++)
        size += self->sections[i]->len;
    for (guint i = 0; i < self->pictures->len; i++)
        size += g_bytes_get_size(self->pictures->pdata[i]);
    return size;
}

guint dio_fragment_add_picture(DioFragment *self, GBytes *contents)
{
    g_ptr_array_add(self->pictures, g_bytes_ref(contents));
    return self->pictures->len - 1;
}

GString *dio_put_mark(GString *out, char kind, guint64 number)
{
    g_string_append_printf(out, "%c%c%" G_GUINT64_FORMAT, DIO_MARK, kind, number);
    return out;
}
