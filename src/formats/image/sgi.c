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
} Sgi;

static guint read_16(const guint8 *at)
{
    return (guint) at[0] << 8 | at[1];
}

gboolean dio_sgi_detect(const guint8 *data, gsize size)
{
    return size >= 2 && read_16(data) == 474;
}

/* Writes every fourth byte of @out. */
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
            out[4 * x++] = self->data[at + (literal ? i * step : 0)];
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
        out[4 * x] = samples[x * self->sample_size];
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

    if (self->data[2] > 1 || self->sample_size < 1 || self->sample_size > 2 || self->planes == 0)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED, _("an unknown kind of SGI picture"));

    /* Packed rows each have a start and a length in two tables. */
    const gsize row_size = self->run_length ? 8 : (gsize) self->width * self->sample_size;
    return dio_image_check_size(self->width, self->height, error) &&
           (HEADER_SIZE + row_size * self->height * self->planes <= self->size ||
            dio_image_fail_short(error));
}

DioImage *dio_sgi_decode(const guint8 *data, gsize size, GError **error)
{
    Sgi sgi = {.data = data, .size = size};
    if (!read_header(&sgi, error))
        return NULL;

    g_autofree guint8 *pixels = dio_image_allocate(sgi.width, sgi.height, error);
    if (!pixels)
        return NULL;

    const gsize stride = (gsize) sgi.width * 4;
    const guint channels = MIN(sgi.planes, 4);
    for (gsize y = 0; y < sgi.height; y++) {
        guint8 *row = pixels + y * stride;

        memset(row, 255, stride);
        for (gsize plane = 0; plane < channels; plane++) {
            const gsize component = channels == 2 && plane == 1 ? 3 : plane;
            if (!read_row(&sgi, plane * sgi.height + y, row + component)) {
                dio_image_fail_short(error);
                return NULL;
            }
        }
        for (gsize at = 0; channels < 3 && at < stride; at += 4)
            row[at + 1] = row[at + 2] = row[at];
    }
    return dio_image_new_take(sgi.width, sgi.height, channels, g_steal_pointer(&pixels));
}
