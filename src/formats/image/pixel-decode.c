/* Turns pixels into the RGBA that OpenGL would read from a texture made of them. */
#include "core/error.h"
#include "core/limits.h"
#include "formats/image/decoders.h"
#include "formats/image/pixel-formats.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* Places after the four components of a pixel. */
enum { NONE = 4, FULL };

typedef struct {
    guint8 places[4];
    guint channels;
} Choice;

/* The format's way into RGBA, and then the way of the channels that the texture keeps. */
static Choice choose_channels(const DioPixels *pixels, const DioPixelFormat *format)
{
    /* A texture of alpha alone leaves the colour as it is, and so does white. */
    static const struct {
        guint32 base;
        DioSwizzle swizzle;
        guint channels;
    } bases[] = {{DIO_GL_RGBA, "0123", 4},      {DIO_GL_RGB, "012+", 3},
                 {DIO_GL_RG, "01-+", 3},        {DIO_GL_RED, "0--+", 3},
                 {DIO_GL_LUMINANCE, "000+", 1}, {DIO_GL_LUMINANCE_ALPHA, "0003", 2},
                 {DIO_GL_INTENSITY, "0000", 2}, {DIO_GL_ALPHA, "+++3", 2}};
    const guint32 base = dio_pixels_get_base_format(pixels);
    gsize i = G_N_ELEMENTS(bases) - 1;

    while (i > 0 && bases[i].base != base)
        i--;
    Choice choice = {.channels = bases[i].channels};
    for (gsize c = 0; c < 4; c++) {
        const char kept = bases[i].swizzle[c];
        const int given = g_ascii_isdigit(kept) ? format->swizzle[kept - '0'] : kept;
        choice.places[c] = given == '-' ? NONE : given == '+' ? FULL : given - '0';
    }
    return choice;
}

static inline void put_pixel(const Choice *choice, const guint8 *components, gsize count,
                             guint8 *out)
{
    for (gsize c = 0; c < 4; c++) {
        const guint8 place = choice->places[c];
        out[c] = place < count ? components[place] : place == NONE ? 0 : 255;
    }
}

static double widen_half(guint16 half)
{
    const int exponent = half >> 10 & 31, fraction = half & 1023;
    const double size = exponent ? ldexp(fraction + 1024, exponent - 25) : ldexp(fraction, -24);
    return half >> 15 ? -size : size;
}

typedef union {
    guint8 u8;
    gint8 i8;
    guint16 u16;
    gint16 i16;
    guint32 u32;
    gint32 i32;
    float real;
} Number;

static double normalize(guint32 type, Number number)
{
    switch (type) {
    case DIO_GL_BYTE:
        return number.i8 / (double) G_MAXINT8;
    case DIO_GL_UNSIGNED_SHORT:
        return number.u16 / (double) G_MAXUINT16;
    case DIO_GL_SHORT:
        return number.i16 / (double) G_MAXINT16;
    case DIO_GL_UNSIGNED_INT:
        return number.u32 / (double) G_MAXUINT32;
    case DIO_GL_INT:
        return number.i32 / (double) G_MAXINT32;
    case DIO_GL_HALF_FLOAT:
        return widen_half(number.u16);
    default:
        return number.real;
    }
}

/* One pixel of any type but bytes. */
static void narrow(const DioPixelType *type, const guint8 *data, gsize count, guint8 *out)
{
    for (gsize c = 0; c < count; c++) {
        Number number = {.u32 = 0};
        memcpy(&number, data + (type->masks[0] ? 0 : c * type->size), type->size);
        if (type->masks[0]) {
            const guint32 pixel = type->size == 1   ? number.u8
                                  : type->size == 2 ? number.u16
                                                    : number.u32;
            out[c] = dio_extract_channel(pixel, type->masks[c]);
        } else {
            const double value = normalize(type->type, number);
            out[c] = value > 0 ? (guint8) lround(MIN(value, 1) * 255) : 0;
        }
    }
}

static void decode_rows(const DioPixels *self, const Choice *choice, const guint8 *data,
                        guint8 *out)
{
    const DioPixelType *type = dio_pixel_type_find(self->type);
    const gsize count = dio_pixel_format_find(self->format)->n_components,
                step = dio_pixels_get_pixel_size(self), width = self->width,
                stride = dio_pixels_measure(self, 0, self->packing).stride;
    const gboolean is_bytes = self->type == DIO_GL_UNSIGNED_BYTE;
    const Choice own = *choice;

    for (gsize y = 0; y < self->height; y++, data += stride, out += 4 * width) {
        guint8 narrowed[4] = {0};

        if (is_bytes && memcmp(own.places, "\0\1\2\3", 4) == 0) {
            memcpy(out, data, 4 * width);
            continue;
        }
        for (gsize x = 0; is_bytes && x < width; x++)
            put_pixel(&own, data + x * step, count, out + 4 * x);
        for (gsize x = 0; !is_bytes && x < width; x++) {
            narrow(type, data + x * step, count, narrowed);
            put_pixel(&own, narrowed, count, out + 4 * x);
        }
    }
}

static void decode_blocks(const DioPixels *self, const Choice *choice, const guint8 *data,
                          guint8 *out)
{
    const DioPixelFormat *format = dio_pixel_format_find(self->format);
    const gsize width = self->width, height = self->height;
    DioBlock block = {0};

    for (gsize y = 0; y < height; y += 4) {
        for (gsize x = 0; x < width; x += 4, data += format->block_size) {
            dio_block_decode(format->blocks, data, block);
            for (gsize row = 0; row < MIN(4, height - y); row++)
                for (gsize column = 0; column < MIN(4, width - x); column++)
                    put_pixel(choice, block[row * 4 + column], 4,
                              out + ((y + row) * width + x + column) * 4);
        }
    }
}

static gboolean check_drawable(const DioPixels *self, GError **error)
{
    const DioPixelFormat *format = dio_pixel_format_find(self->format);

    if (!format || !(format->blocks || dio_pixels_get_pixel_size(self)))
        return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                        _("pixels of OpenGL’s format 0x%X and type 0x%X cannot be drawn"),
                        self->format, self->type);
    return dio_image_check_size(self->width, self->height, error) &&
           (self->depth <= DIO_MAX_ARRAY_BYTES / ((gsize) self->width * self->height * 4) ||
            dio_fail(error, DIO_ERROR_LIMIT, _("there is not enough memory for the picture")));
}

/* The blocks that a driver would read just as they are decoded here. */
static DioCompression find_compression(const DioPixels *self, DioBlockKind kind)
{
    static const struct {
        DioBlockKind kind;
        guint32 base;
    } forms[] = {
        [DIO_COMPRESSION_BC1] = {DIO_BLOCKS_BC1, DIO_GL_RGB},
        [DIO_COMPRESSION_BC1_ALPHA] = {DIO_BLOCKS_BC1, DIO_GL_RGBA},
        [DIO_COMPRESSION_BC2] = {DIO_BLOCKS_BC2, DIO_GL_RGBA},
        [DIO_COMPRESSION_BC3] = {DIO_BLOCKS_BC3, DIO_GL_RGBA},
        [DIO_COMPRESSION_BC4] = {DIO_BLOCKS_BC4, DIO_GL_RED},
        [DIO_COMPRESSION_BC5] = {DIO_BLOCKS_BC5, DIO_GL_RG},
    };

    for (gsize i = 1; i < G_N_ELEMENTS(forms) && self->depth <= 1; i++)
        if (forms[i].kind == kind && forms[i].base == dio_pixels_get_base_format(self))
            return i == DIO_COMPRESSION_BC1_ALPHA &&
                           dio_pixel_format_find(self->format)->swizzle[3] == '+'
                       ? DIO_COMPRESSION_BC1
                       : (DioCompression) i;
    return DIO_COMPRESSION_NONE;
}

gboolean dio_pixels_describe(const DioPixels *self, DioImageHeader *out, GError **error)
{
    if (!check_drawable(self, error))
        return FALSE;

    const DioPixelFormat *format = dio_pixel_format_find(self->format);
    const guint channels = choose_channels(self, format).channels;
    *out = (DioImageHeader){self->width,
                            self->height * MAX(self->depth, 1),
                            channels,
                            self->depth > 1 ? self->depth : 0,
                            .has_idle_alpha = format->blocks == DIO_BLOCKS_BC1 && channels == 4,
                            .blocks = find_compression(self, format->blocks)};
    return TRUE;
}

DioImage *dio_pixels_decode(const DioPixels *self, GError **error)
{
    DioLevel levels[DIO_MAX_LEVELS];

    if (!check_drawable(self, error) || !dio_pixels_split(self, levels, error))
        return NULL;

    const DioPixelFormat *format = dio_pixel_format_find(self->format);
    const Choice choice = choose_channels(self, format);
    const guint depth = MAX(self->depth, 1);
    const gsize from = dio_pixels_measure(self, 0, self->packing).size / depth,
                to = (gsize) self->width * self->height * 4;

    guint8 *out = dio_image_allocate(self->width, self->height * depth, error);
    if (!out)
        return NULL;
    for (gsize i = 0; i < depth; i++)
        (format->blocks ? decode_blocks : decode_rows)(self, &choice, levels[0].data + i * from,
                                                       out + i * to);

    DioImage *image = dio_image_new_take(self->width, self->height * depth, choice.channels, out);
    image->slices = depth > 1 ? depth : 0;
    if (format->blocks == DIO_BLOCKS_BC1 && !image->translucent)
        image->channels = MIN(image->channels, 3);
    return image;
}
