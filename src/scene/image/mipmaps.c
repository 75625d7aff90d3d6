#include "scene/image/mipmaps.h"

#include "scene/image/halving.h"
#include "scene/image/source.h"

DioCompression dio_image_get_compression(const DioImage *self)
{
    return self->source ? self->source->blocks : DIO_COMPRESSION_NONE;
}

gsize dio_compression_measure(DioCompression self, guint width, guint height)
{
    const gboolean is_half = self == DIO_COMPRESSION_BC1 || self == DIO_COMPRESSION_BC1_ALPHA ||
                             self == DIO_COMPRESSION_BC4;

    if (self == DIO_COMPRESSION_NONE)
        return (gsize) width * height * 4;
    return (gsize) ((width + 3) / 4) * ((height + 3) / 4) * (is_half ? 8 : 16);
}

static DioCompression choose_compression(const DioImage *image, DioMipmapOrder order)
{
    return order.takes_blocks ? dio_image_get_compression(image) : DIO_COMPRESSION_NONE;
}

gsize dio_mipmaps_measure(const DioImage *image, DioMipmapOrder order)
{
    return dio_compression_measure(choose_compression(image, order),
                                   dio_side_at(image->width, order.level),
                                   dio_side_at(image->height, order.level)) /
           3 * 4;
}

static gboolean load_blocks(DioMipmaps *self, const DioImage *image)
{
    GError *error = NULL;

    if (image->source->klass->read_blocks(image, self, &error))
        return TRUE;
    dio_image_note_damage(image, error);
    return FALSE;
}

static gboolean load_pixels(DioMipmaps *self, const DioImage *image, gboolean is_srgb)
{
    DioImage *top = dio_image_shrink(image, self->first, is_srgb, NULL);

    if (!top)
        return FALSE;
    self->levels[self->first] = g_bytes_new_with_free_func(
        top->pixels, (gsize) top->width * top->height * 4, (GDestroyNotify) dio_image_unref, top);
    for (guint i = self->first; i + 1 < self->end; i++)
        self->levels[i + 1] = g_bytes_new_take(
            dio_halve(g_bytes_get_data(self->levels[i], NULL), dio_side_at(self->width, i),
                      dio_side_at(self->height, i), is_srgb),
            (gsize) dio_side_at(self->width, i + 1) * dio_side_at(self->height, i + 1) * 4);
    return TRUE;
}

gboolean dio_mipmaps_load(DioMipmaps *self, const DioImage *image, DioMipmapOrder order)
{
    const guint end = MIN(dio_image_find_level(image, 1) + 1, DIO_MAX_MIPMAPS);

    *self = (DioMipmaps){image->width, image->height, choose_compression(image, order),
                         MIN(order.level, end - 1), end};
    if (self->compression ? load_blocks(self, image) : load_pixels(self, image, order.is_srgb))
        return TRUE;
    dio_mipmaps_clear(self);
    return FALSE;
}

void dio_mipmaps_init_from(DioMipmaps *self, const DioMipmaps *other, guint level)
{
    *self = (DioMipmaps){other->width, other->height, other->compression,
                         CLAMP(level, other->first, MAX(other->end, 1) - 1), other->end};
    for (guint i = self->first; i < self->end; i++)
        self->levels[i] = g_bytes_ref(other->levels[i]);
}

void dio_mipmaps_clear(DioMipmaps *self)
{
    for (guint i = 0; i < DIO_MAX_MIPMAPS; i++)
        g_bytes_unref(self->levels[i]);
    *self = (DioMipmaps){0};
}
