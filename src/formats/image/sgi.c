/* SGI pictures (.rgb, .rgba, .bw, .int, .inta): big-endian planes, bottom row first. */
#include "core/error.h"
#include "formats/image/decoders.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HEADER_SIZE 512

typedef struct {
    const guint8 *data;
    gsize size;
    gboolean run_length;
    guint sample_size; /* 1 or 2 bytes; the first is the more significant */
    guint width, height, planes;
    guint channels; /* the planes that are read */
} Sgi;

static guint read_16(const guint8 *at)
{
    return (guint) at[0] << 8 | at[1];
}

gboolean dio_sgi_detect(const guint8 *data, gsize size)
{
    return size >= 2 && read_16(data) == 474;
}

static void put_sample(const Sgi *self, const guint8 *sample, guint8 *row, gsize x)
{
    if (self->sample_size == 1)
        row[x * self->channels] = *sample;
    else
        memcpy(row + x * self->channels * 2, &(guint16){read_16(sample)}, 2);
}

static gboolean read_packed_row(const Sgi *self, gsize row, guint8 *out)
{
    const guint8 *entry = self->data + HEADER_SIZE + row * 4;
    const gsize step = self->sample_size;
    gsize at = (gsize) read_16(entry) << 16 | read_16(entry + 2);

    for (gsize x = 0; x < self->width;) {
        if (at + step > self->size)
            return FALSE;
        const guint control = self->data[at + step - 1], count = control & 0x7f;
        const gboolean literal = control & 0x80;
        const gsize used = (literal ? count : 1) * step;

        at += step;
        if (count == 0 || x + count > self->width || at + used > self->size)
            return FALSE;
        for (gsize i = 0; i < count; i++)
            put_sample(self, self->data + at + (literal ? i * step : 0), out, x++);
        at += used;
    }
    return TRUE;
}

static gboolean read_row(const Sgi *self, gsize row, guint8 *out)
{
    if (self->run_length)
        return read_packed_row(self, row, out);

    const guint8 *samples = self->data + HEADER_SIZE + row * self->width * self->sample_size;
    for (gsize x = 0; x < self->width; x++)
        put_sample(self, samples + x * self->sample_size, out, x);
    return TRUE;
}

static gboolean read_header(Sgi *self, GError **error)
{
    if (self->size < HEADER_SIZE)
        return dio_image_fail_short(error);

    const guint dimensions = read_16(self->data + 4);
    self->run_length = self->data[2] == 1;
    self->sample_size = self->data[3];
    self->width = read_16(self->data + 6);
    self->height = dimensions > 1 ? read_16(self->data + 8) : 1;
    self->planes = dimensions > 2 ? read_16(self->data + 10) : 1;
    self->channels = MIN(self->planes, 4);

    if (self->data[2] > 1 || self->sample_size < 1 || self->sample_size > 2 || self->planes == 0)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED, _("an unknown kind of SGI picture"));

    /* Packed rows each have a start and a length in two tables. */
    const gsize row_size = self->run_length ? 8 : (gsize) self->width * self->sample_size;
    return dio_image_check_size(self->width, self->height, error) &&
           (HEADER_SIZE + row_size * self->height * self->planes <= self->size ||
            dio_image_fail_short(error));
}

gboolean dio_sgi_probe(const DioSource *source, GBytes *head, DioImageHeader *out, GError **error)
{
    Sgi sgi = {g_bytes_get_data(head, NULL), source->size};

    if (!read_header(&sgi, error))
        return FALSE;
    *out = (DioImageHeader){sgi.width, sgi.height, sgi.channels};
    return TRUE;
}

gboolean dio_sgi_read(GBytes *file, DioPixels *out, GError **error)
{
    Sgi sgi = {g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
    if (!read_header(&sgi, error))
        return FALSE;

    const gsize stride = (gsize) sgi.width * sgi.channels * sgi.sample_size;
    guint8 *pixels = dio_image_allocate_bytes(stride * sgi.height, error);
    if (!pixels)
        return FALSE;
    dio_pixels_take_samples(out, sgi.width, sgi.height, sgi.channels, sgi.sample_size, pixels);
    for (gsize y = 0; y < sgi.height; y++)
        for (gsize plane = 0; plane < sgi.channels; plane++)
            if (!read_row(&sgi, plane * sgi.height + y,
                          pixels + y * stride + plane * sgi.sample_size))
                return dio_image_fail_short(error);
    return TRUE;
}
