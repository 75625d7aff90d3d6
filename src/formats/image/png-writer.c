#include "formats/image/png-writer.h"

#include <string.h>
#include <zlib.h>

#define CHUNK_SIZE (1 << 16)
#define FILTER_UP 2
/* A longer search takes several times as long, and saves a tenth. */
#define EFFORT 2

struct DioPngWriter {
    guint width, n_left, channels;
    GByteArray *out;
    z_stream zlib;
    guint8 *above, *filtered;
    guint8 chunk[CHUNK_SIZE];
};

static void write_chunk(GByteArray *out, const char *name, gconstpointer data, guint32 size)
{
    const guint32 length = GUINT32_TO_BE(size),
                  sum = GUINT32_TO_BE(crc32(crc32(0, (const Bytef *) name, 4), data, size));

    g_byte_array_append(out, (const guint8 *) &length, sizeof length);
    g_byte_array_append(out, (const guint8 *) name, 4);
    g_byte_array_append(out, data, size);
    g_byte_array_append(out, (const guint8 *) &sum, sizeof sum);
}

DioPngWriter *dio_png_writer_new(guint width, guint height, guint channels, GByteArray *out)
{
    static const guint8 color_types[] = {0, 4, 2, 6};
    const guint32 size[] = {GUINT32_TO_BE(width), GUINT32_TO_BE(height)};
    guint8 header[13] = {[8] = 8, [9] = color_types[channels - 1]};
    g_autoptr(DioPngWriter) self = g_new(DioPngWriter, 1);

    *self = (DioPngWriter){width,
                           height,
                           channels,
                           out,
                           {.next_out = self->chunk, .avail_out = CHUNK_SIZE},
                           g_malloc0_n(width, channels),
                           g_malloc(1 + (gsize) width * channels)};
    if (deflateInit(&self->zlib, EFFORT) != Z_OK)
        return NULL;
    memcpy(header, size, sizeof size);
    g_byte_array_append(out, (const guint8 *) "\x89PNG\r\n\x1a\n", 8);
    write_chunk(out, "IHDR", header, sizeof header);
    return g_steal_pointer(&self);
}

static void filter(const DioPngWriter *self, const guint8 *rgba)
{
    const gsize channels = self->channels, length = self->width * channels;
    guint8 *above = self->above, *filtered = self->filtered + 1;

    self->filtered[0] = FILTER_UP;
    for (gsize c = 0; c < channels; c++) {
        const guint8 *from = rgba + (channels == 2 && c == 1 ? 3 : c);

        for (gsize i = c; i < length; i += channels, from += 4) {
            filtered[i] = *from - above[i];
            above[i] = *from;
        }
    }
}

void dio_png_writer_add(DioPngWriter *self, const guint8 *rgba)
{
    const gboolean is_last = --self->n_left == 0;
    z_stream *zlib = &self->zlib;

    filter(self, rgba);
    zlib->next_in = self->filtered;
    zlib->avail_in = 1 + self->width * self->channels;
    for (gboolean is_full = TRUE; is_full;) {
        deflate(zlib, is_last ? Z_FINISH : Z_NO_FLUSH);
        is_full = zlib->avail_out == 0;
        if (is_full || is_last) {
            write_chunk(self->out, "IDAT", self->chunk, CHUNK_SIZE - zlib->avail_out);
            zlib->next_out = self->chunk;
            zlib->avail_out = CHUNK_SIZE;
        }
    }
    if (is_last)
        write_chunk(self->out, "IEND", "", 0);
}

void dio_png_writer_free(DioPngWriter *self)
{
    deflateEnd(&self->zlib);
    g_free(self->above);
    g_free(self->filtered);
    g_free(self);
}
