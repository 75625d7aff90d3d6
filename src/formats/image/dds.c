/* DirectDraw surfaces: pixels described by bit masks or named by a code. The first surface is read,
 * with its rows in the order stored. */
#include "core/error.h"
#include "formats/image/decoders.h"
#include "formats/image/pixel-formats.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HEADER_SIZE 128
#define EXTENDED_HEADER_SIZE 148
#define HAS_DEPTH 0x800000

enum { HAS_ALPHA = 0x1, ONLY_ALPHA = 0x2, HAS_CODE = 0x4, LUMINANCE = 0x20000 };

typedef struct {
    guint32 internal_format, format, type;
} Format;

typedef struct {
    guint bits;
    guint32 masks[4]; /* red, green, blue, alpha */
} Masks;

#define BYTES(format)                                                                              \
    {                                                                                              \
        format, format, DIO_GL_UNSIGNED_BYTE                                                       \
    }

gboolean dio_dds_detect(const guint8 *data, gsize size)
{
    return size >= 4 && memcmp(data, "DDS ", 4) == 0;
}

/* By a code, or by DXGI_FORMAT, in which the typeless, plain and sRGB forms are neighbours. */
static const Format *find_named_format(const guint8 *code, guint64 dxgi)
{
    static const struct {
        char codes[2][5];
        guint first, last;
        Format format;
    } formats[] = {
        {{"DXT1"}, 70, 72, BYTES(DIO_GL_RGBA_DXT1)},
        {{"DXT2", "DXT3"}, 73, 75, BYTES(DIO_GL_DXT3)},
        {{"DXT4", "DXT5"}, 76, 78, BYTES(DIO_GL_DXT5)},
        {{"ATI1", "BC4U"}, 79, 80, BYTES(DIO_GL_RGTC1)},
        {{"ATI2", "BC5U"}, 82, 83, BYTES(DIO_GL_RGTC2)},
        {{"\x24"}, 11, 11, {DIO_GL_RGBA, DIO_GL_RGBA, DIO_GL_UNSIGNED_SHORT}},
        {{"\x6f"}, 54, 54, {DIO_GL_R16F, DIO_GL_RED, DIO_GL_HALF_FLOAT}},
        {{"\x71"}, 10, 10, {DIO_GL_RGBA16F, DIO_GL_RGBA, DIO_GL_HALF_FLOAT}},
        {{"\x72"}, 41, 41, {DIO_GL_R32F, DIO_GL_RED, DIO_GL_FLOAT}},
        {{"\x74"}, 2, 2, {DIO_GL_RGBA32F, DIO_GL_RGBA, DIO_GL_FLOAT}},
        {{""}, 27, 29, BYTES(DIO_GL_RGBA)},
        {{""}, 87, 87, {DIO_GL_RGBA, DIO_GL_BGRA, DIO_GL_UNSIGNED_BYTE}},
        {{""}, 88, 88, {DIO_GL_RGB, DIO_GL_BGRA, DIO_GL_UNSIGNED_BYTE}},
        {{""}, 90, 91, {DIO_GL_RGBA, DIO_GL_BGRA, DIO_GL_UNSIGNED_BYTE}},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        for (gsize j = 0; j < 2; j++)
            if ((dxgi >= formats[i].first && dxgi <= formats[i].last) ||
                (code[0] && memcmp(code, formats[i].codes[j], 4) == 0))
                return &formats[i].format;
    return NULL;
}

static const Format *find_masked_format(const Masks *masks)
{
    static const struct {
        Masks masks;
        Format format;
    } formats[] = {
        {{8, {0xff, 0xff, 0xff}}, BYTES(DIO_GL_LUMINANCE)},
        {{8, {0, 0, 0, 0xff}}, BYTES(DIO_GL_ALPHA)},
        {{8, {0xe0, 0x1c, 0x3}}, {DIO_GL_RGB, DIO_GL_RGB, DIO_GL_BYTE_3_3_2}},
        {{16, {0xff, 0xff, 0xff, 0xff00}}, BYTES(DIO_GL_LUMINANCE_ALPHA)},
        {{16, {0xffff, 0xffff, 0xffff}},
         {DIO_GL_LUMINANCE, DIO_GL_LUMINANCE, DIO_GL_UNSIGNED_SHORT}},
        {{16, {0xf800, 0x7e0, 0x1f}}, {DIO_GL_RGB, DIO_GL_RGB, DIO_GL_SHORT_5_6_5}},
        {{16, {0x7c00, 0x3e0, 0x1f, 0x8000}}, {DIO_GL_RGBA, DIO_GL_BGRA, DIO_GL_SHORT_1_5_5_5_REV}},
        {{16, {0xf00, 0xf0, 0xf, 0xf000}}, {DIO_GL_RGBA, DIO_GL_BGRA, DIO_GL_SHORT_4_4_4_4_REV}},
        {{24, {0xff, 0xff00, 0xff0000}}, BYTES(DIO_GL_RGB)},
        {{24, {0xff0000, 0xff00, 0xff}}, {DIO_GL_RGB, DIO_GL_BGR, DIO_GL_UNSIGNED_BYTE}},
        {{32, {0xffff, 0xffff, 0xffff, 0xffff0000}},
         {DIO_GL_LUMINANCE_ALPHA, DIO_GL_LUMINANCE_ALPHA, DIO_GL_UNSIGNED_SHORT}},
        {{32, {0xff, 0xff00, 0xff0000, 0xff000000}}, BYTES(DIO_GL_RGBA)},
        {{32, {0xff0000, 0xff00, 0xff, 0xff000000}},
         {DIO_GL_RGBA, DIO_GL_BGRA, DIO_GL_UNSIGNED_BYTE}},
        {{32, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}},
         {DIO_GL_RGBA, DIO_GL_RGBA, DIO_GL_INT_2_10_10_10_REV}},
        {{32, {0x3ff00000, 0xffc00, 0x3ff, 0xc0000000}},
         {DIO_GL_RGBA, DIO_GL_BGRA, DIO_GL_INT_2_10_10_10_REV}},
    };

    /* The bits of alpha may also lie idle. */
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        if (memcmp(masks, &formats[i].masks, offsetof(Masks, masks[3])) == 0 &&
            (masks->masks[3] == formats[i].masks.masks[3] || (!masks->masks[3] && masks->masks[0])))
            return &formats[i].format;
    return NULL;
}

static Masks read_masks(const guint8 *header, guint64 flags)
{
    Masks out = {dio_read_little(header + 88, 4)};

    for (gsize i = 0; i < 4; i++)
        out.masks[i] = dio_read_little(header + 92 + 4 * i, 4);
    if (flags & LUMINANCE)
        out.masks[1] = out.masks[2] = out.masks[0];
    if (!(flags & (HAS_ALPHA | ONLY_ALPHA)))
        out.masks[3] = 0;
    return out;
}

/* Masks that OpenGL has no type for become bytes of RGBA. */
static gboolean expand(const Masks *masks, DioLevel body, DioPixels *out, GError **error)
{
    const gsize area = (gsize) out->width * out->height, step = masks->bits / 8;

    if (body.size / step / area < out->depth)
        return dio_image_fail_short(error);

    const gsize count = area * out->depth;
    guint8 *pixels = dio_image_allocate_bytes(count * 4, error);
    if (!pixels)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        const guint64 pixel = dio_read_little(body.data + i * step, step);
        for (gsize c = 0; c < 4; c++)
            pixels[i * 4 + c] = dio_extract_channel(pixel, masks->masks[c]);
    }
    out->data = g_bytes_new_take(pixels, count * 4);
    return TRUE;
}

/* Where the smaller levels are cut short, the largest still serves. */
static gboolean find_levels(GBytes *file, DioLevel body, guint n_levels, DioPixels *out,
                            GError **error)
{
    DioLevel levels[DIO_MAX_LEVELS];

    if (!dio_pixels_check_level(out, 0, body, out->packing, error))
        return FALSE;
    n_levels = CLAMP(n_levels, 1, dio_pixels_count_full_levels(out));
    for (guint i = 0; i < n_levels; i++) {
        levels[i] = (DioLevel){body.data, dio_pixels_measure(out, i, out->packing).size};
        if (levels[i].size > body.size)
            return dio_pixels_join(out, file, levels, 1, out->packing, error);
        body = (DioLevel){body.data + levels[i].size, body.size - levels[i].size};
    }
    return dio_pixels_join(out, file, levels, n_levels, out->packing, error);
}

/* What follows the header. */
typedef struct {
    gsize start;
    guint n_levels;
    Masks masks; /* zero unless they have to be expanded */
} Body;

/* Leaves @out without data. */
static gboolean read_header(GBytes *file, DioPixels *out, Body *body, GError **error)
{
    static const Format expanded = BYTES(DIO_GL_RGBA);
    gsize size;
    const guint8 *data = g_bytes_get_data(file, &size);
    const gboolean extended = size >= HEADER_SIZE && memcmp(data + 84, "DX10", 4) == 0;
    const gsize start = extended ? EXTENDED_HEADER_SIZE : HEADER_SIZE;

    if (size < start)
        return dio_image_fail_short(error);

    const guint64 flags = dio_read_little(data + 80, 4);
    const gboolean is_named = extended || flags & HAS_CODE;
    const Masks masks = read_masks(data, flags);
    const Format *format =
        is_named ? find_named_format(data + 84, extended ? dio_read_little(data + 128, 4) : 0)
                 : find_masked_format(&masks);
    if (!format && !is_named && masks.bits % 8 == 0 && masks.bits >= 8 && masks.bits <= 32)
        format = &expanded;
    if (!format)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                        _("a DDS picture must be uncompressed, DXT1 to DXT5, or BC1 to BC5"));

    const guint32 depth =
        dio_read_little(data + 8, 4) & HAS_DEPTH ? dio_read_little(data + 24, 4) : 1;
    *out = (DioPixels){dio_read_little(data + 16, 4),
                       dio_read_little(data + 12, 4),
                       MAX(depth, 1),
                       format->internal_format,
                       format->format,
                       format->type,
                       1};
    if (!is_named)
        out->internal_format = masks.masks[0] != masks.masks[1] || format->format == DIO_GL_ALPHA
                                   ? (masks.masks[3] ? format->internal_format : DIO_GL_RGB)
                                   : (masks.masks[3] ? DIO_GL_LUMINANCE_ALPHA : DIO_GL_LUMINANCE);
    if (out->format == DIO_GL_RGBA_DXT1 && !extended && !(flags & HAS_ALPHA))
        out->format = out->internal_format = DIO_GL_RGB_DXT1;

    *body = (Body){start, dio_read_little(data + 28, 4), format == &expanded ? masks : (Masks){0}};
    return dio_image_check_size(out->width, out->height, error);
}

gboolean dio_dds_read(GBytes *file, DioPixels *out, GError **error)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(file, &size);
    Body body = {0};

    if (!read_header(file, out, &body, error))
        return FALSE;

    const DioLevel rest = {data + body.start, size - body.start};
    return body.masks.bits ? expand(&body.masks, rest, out, error)
                           : find_levels(file, rest, body.n_levels, out, error);
}

/* Few programs set the flag that says that DXT1 has holes. */
static void allow_holes(DioPixels *pixels)
{
    if (pixels->format == DIO_GL_RGB_DXT1)
        pixels->format = pixels->internal_format = DIO_GL_RGBA_DXT1;
}

gboolean dio_dds_probe(const DioSource *source, GBytes *head, DioImageHeader *out, GError **error)
{
    DioPixels pixels = {0};
    Body body = {0};

    if (!read_header(head, &pixels, &body, error))
        return FALSE;
    allow_holes(&pixels);
    if (!dio_pixels_describe(&pixels, out, error))
        return FALSE;

    gsize at = body.start;
    if (body.masks.bits)
        return (gsize) out->width * out->height * (body.masks.bits / 8) <= source->size - at ||
               dio_image_fail_short(error);
    if (!dio_pixels_check_level(&pixels, 0, (DioLevel){NULL, source->size - at}, 1, error))
        return FALSE;
    while (out->blocks && out->n_levels < CLAMP(body.n_levels, 1, DIO_MAX_MIPMAPS)) {
        const gsize size = dio_pixels_measure(&pixels, out->n_levels, 1).size;

        if (size > source->size - at)
            break;
        out->offsets[out->n_levels++] = at;
        at += size;
    }
    return TRUE;
}

DioImage *dio_dds_decode(GBytes *file, GError **error)
{
    g_auto(DioPixels) pixels = {0};

    if (!dio_dds_read(file, &pixels, error))
        return NULL;
    allow_holes(&pixels);
    return dio_pixels_decode(&pixels, error);
}
