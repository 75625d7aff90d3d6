/* Radiance's RGBE pictures. stb_image reads them too, but never returns from one that is cut short.
 */
#include "core/error.h"
#include "formats/image/decoders.h"
#include "formats/image/pixel-formats.h"
#include "scene/state/srgb.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_HEADER 65536
#define LONGEST_RUN 127
/* A channel is its byte times 2 to the power of the fourth byte less this. */
#define EXPONENT_BIAS 136

typedef struct {
    const guint8 *at, *end;
} Input;

gboolean dio_hdr_detect(const guint8 *data, gsize size)
{
    return size >= 2 && data[0] == '#' && data[1] == '?';
}

/* The file has @more bytes after the end of @input. */
static gboolean read_header(Input *input, gint64 more, guint *width, guint *height,
                            gboolean *top_first, GError **error)
{
    g_autofree char *text =
        g_strndup((const char *) input->at, MIN(input->end - input->at, MAX_HEADER));
    char *blank = strstr(text, "\n\n"), *last = blank ? strchr(blank + 2, '\n') : NULL;

    if (!last)
        return dio_image_fail_short(error);
    *blank = *last = '\0';

    g_auto(GStrv) words = g_strsplit(blank + 2, " ", 0);
    if (strstr(text, "FORMAT=32-bit_rle_xyze") || g_strv_length(words) != 4 ||
        !(g_str_equal(words[0], "-Y") || g_str_equal(words[0], "+Y")) ||
        !g_str_equal(words[2], "+X"))
        return dio_fail(
            error, DIO_ERROR_UNSUPPORTED,
            _("only HDR pictures in RGB, stored row by row from the left, can be read"));

    const gint64 rows = g_ascii_strtoll(words[1], NULL, 10),
                 columns = g_ascii_strtoll(words[3], NULL, 10);
    *width = (guint) columns;
    *height = (guint) rows;
    *top_first = words[0][0] == '-';
    input->at += last + 1 - text;
    /* At best, each channel of a row takes two bytes for a run. */
    return dio_image_check_size(columns, rows, error) &&
           (input->end - input->at + more >=
                rows * MIN(4 * columns, 8 * (columns / LONGEST_RUN) + 4) ||
            dio_image_fail_short(error));
}

/* One channel of a row, into every fourth byte of @out. */
static gboolean unpack_channel(Input *input, guint8 *out, gsize width)
{
    for (gsize x = 0; x < width;) {
        if (input->at == input->end)
            return FALSE;
        const gboolean repeats = *input->at > 128;
        const gsize count = *input->at++ - (repeats ? 128 : 0), size = repeats ? 1 : count;
        if (count == 0 || count > width - x || size > (gsize) (input->end - input->at))
            return FALSE;
        for (gsize i = 0; i < count; i++)
            out[4 * x++] = input->at[repeats ? 0 : i];
        input->at += size;
    }
    return TRUE;
}

static gboolean read_row(Input *input, guint8 *row, gsize width)
{
    const guint8 packed[] = {2, 2, width >> 8, width & 255};
    const gsize left = input->end - input->at;

    if (width >= 8 && left >= sizeof packed && memcmp(input->at, packed, sizeof packed) == 0) {
        input->at += sizeof packed;
        for (guint channel = 0; channel < 4; channel++)
            if (!unpack_channel(input, &row[channel], width))
                return FALSE;
        return TRUE;
    }
    if (left < width * 4)
        return FALSE;
    memcpy(row, input->at, width * 4);
    input->at += width * 4;
    return TRUE;
}

/* Fills @radiance from the RGBE in @pixels, and turns those into sRGB. */
static void expand(guint8 *pixels, float *radiance, gsize count)
{
    g_autofree guint8 *shown = g_malloc((gsize) 256 * 256);
    float scales[256];

    for (int exponent = 0; exponent < 256; exponent++) {
        scales[exponent] = exponent ? ldexpf(1, exponent - EXPONENT_BIAS) : 0;
        for (int i = 0; i < 256; i++)
            shown[exponent * 256 + i] =
                (guint8) round(255 * dio_srgb_from_linear(MIN(i * (double) scales[exponent], 1)));
    }
    for (gsize i = 0; i < count; i++, pixels += 4) {
        for (guint channel = 0; channel < 3; channel++) {
            radiance[i * 3 + channel] = (float) pixels[channel] * scales[pixels[3]];
            pixels[channel] = shown[pixels[3] * 256 + pixels[channel]];
        }
        pixels[3] = 255;
    }
}

gboolean dio_hdr_probe(const DioSource *source, GBytes *head, DioImageHeader *out, GError **error)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(head, &size);

    *out = (DioImageHeader){.channels = 3};
    return read_header(&(Input){data, data + size}, source->size - (gint64) size, &out->width,
                       &out->height, &(gboolean){FALSE}, error);
}

DioImage *dio_hdr_decode(GBytes *file, GError **error)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(file, &size);
    Input input = {data, data + size};
    guint width = 0, height = 0;
    gboolean top_first = FALSE;

    if (!read_header(&input, 0, &width, &height, &top_first, error))
        return NULL;

    g_autofree guint8 *pixels = dio_image_allocate(width, height, error);
    if (!pixels)
        return NULL;
    for (gsize y = 0; y < height; y++) {
        if (!read_row(&input, &pixels[(top_first ? height - 1 - y : y) * width * 4], width)) {
            dio_image_fail_short(error);
            return NULL;
        }
    }

    /* Three floats take the room of three pixels. */
    float *radiance = (float *) dio_image_allocate(width * 3, height, error);
    if (!radiance)
        return NULL;
    expand(pixels, radiance, (gsize) width * height);

    DioImage *image = dio_image_new_take(width, height, 3, g_steal_pointer(&pixels));
    image->radiance = radiance;
    return image;
}

gboolean dio_hdr_read(GBytes *file, DioPixels *out, GError **error)
{
    g_autoptr(DioImage) image = dio_hdr_decode(file, error);

    if (!image)
        return FALSE;
    *out = (DioPixels){image->width, image->height, 1, DIO_GL_RGB32F, DIO_GL_RGB, DIO_GL_FLOAT, 1};
    out->data =
        g_bytes_new_take(g_steal_pointer(&image->radiance), dio_pixels_measure(out, 0, 1).size);
    return TRUE;
}
