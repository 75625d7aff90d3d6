#include "formats/image/decoders.h"
#include "formats/image/pixel-formats.h"

void dio_pixels_clear(DioPixels *self)
{
    g_clear_pointer(&self->data, g_bytes_unref);
    g_clear_pointer(&self->mipmaps, g_bytes_unref);
}

void dio_pixels_take_samples(DioPixels *self, guint width, guint height, guint channels,
                             guint sample_size, gpointer data)
{
    static const guint32 formats[] = {DIO_GL_LUMINANCE, DIO_GL_LUMINANCE_ALPHA, DIO_GL_RGB,
                                      DIO_GL_RGBA};

    *self = (DioPixels){width,
                        height,
                        1,
                        formats[channels - 1],
                        formats[channels - 1],
                        sample_size == 1 ? DIO_GL_UNSIGNED_BYTE : DIO_GL_UNSIGNED_SHORT,
                        1,
                        g_bytes_new_take(data, (gsize) width * height * channels * sample_size)};
}

static gboolean repack(DioPixels *self, guint32 packing, GError **error)
{
    const guint32 from = self->packing;
    DioLevel levels[DIO_MAX_LEVELS];
    const guint n_levels = dio_pixels_split(self, levels, error);

    self->packing = packing;
    return n_levels && dio_pixels_check_numbers(self, packing, error) &&
           dio_pixels_join(self, self->data, levels, n_levels, from, error);
}

gboolean dio_pixels_from_file(GBytes *file, guint32 packing, DioPixels *out, GError **error)
{
    *out = (DioPixels){0};
    /* Rows of an unknown length stay as they are. */
    if (dio_image_read_pixels(file, out, error) &&
        (!packing || !dio_pixels_measure(out, 0, 1).row || repack(out, packing, error)))
        return TRUE;
    dio_pixels_clear(out);
    return FALSE;
}
