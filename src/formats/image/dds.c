/* DirectDraw surfaces: packed pixels described by bit masks, and the block formats BC1 to BC5. */
#include "core/error.h"
#include "formats/image/decoders.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HEADER_SIZE 128
#define EXTENDED_HEADER_SIZE 148

enum { HAS_ALPHA = 0x1, ONLY_ALPHA = 0x2, HAS_CODE = 0x4, LUMINANCE = 0x20000 };

typedef enum { PACKED, BC1, BC2, BC3, BC4, BC5 } Packing;

typedef struct {
    Packing packing;
    guint bits;       /* of a packed pixel */
    guint32 masks[4]; /* red, green, blue, alpha */
} Layout;

typedef guint8 Block[16][4];

static guint64 read_little(const guint8 *at, gsize size)
{
    guint64 value = 0;
    while (size-- > 0)
        value = value << 8 | at[size];
    return value;
}

gboolean dio_dds_detect(const guint8 *data, gsize size)
{
    return size >= 4 && memcmp(data, "DDS ", 4) == 0;
}

/* By DXGI_FORMAT, in which the typeless, plain and sRGB forms are neighbours. */
static gboolean find_extended_layout(guint64 format, Layout *out)
{
    static const struct {
        guint first, last;
        Layout layout;
    } formats[] = {
        {27, 29, {PACKED, 32, {0xff, 0xff00, 0xff0000, 0xff000000}}},
        {70, 72, {BC1}},
        {73, 75, {BC2}},
        {76, 78, {BC3}},
        {79, 80, {BC4}},
        {82, 83, {BC5}},
        {87, 87, {PACKED, 32, {0xff0000, 0xff00, 0xff, 0xff000000}}},
        {88, 88, {PACKED, 32, {0xff0000, 0xff00, 0xff, 0}}},
        {90, 91, {PACKED, 32, {0xff0000, 0xff00, 0xff, 0xff000000}}},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (format >= formats[i].first && format <= formats[i].last) {
            *out = formats[i].layout;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean find_layout(const guint8 *header, Layout *out)
{
    static const struct {
        const char *code;
        Packing packing;
    } codes[] = {{"DXT1", BC1}, {"DXT2", BC2}, {"DXT3", BC2}, {"DXT4", BC3}, {"DXT5", BC3},
                 {"ATI1", BC4}, {"BC4U", BC4}, {"ATI2", BC5}, {"BC5U", BC5}};
    const guint64 flags = read_little(header + 80, 4);

    if (flags & HAS_CODE) {
        for (gsize i = 0; i < G_N_ELEMENTS(codes); i++) {
            if (memcmp(header + 84, codes[i].code, 4) == 0)
                out->packing = codes[i].packing;
        }
        return out->packing != PACKED;
    }

    out->bits = read_little(header + 88, 4);
    for (gsize i = 0; i < 4; i++)
        out->masks[i] = read_little(header + 92 + 4 * i, 4);
    if (flags & LUMINANCE)
        out->masks[1] = out->masks[2] = out->masks[0];
    if (!(flags & (HAS_ALPHA | ONLY_ALPHA)))
        out->masks[3] = 0;
    return out->bits % 8 == 0 && out->bits >= 8 && out->bits <= 32;
}

/* A channel that is not there is full. */
static guint8 extract(guint64 pixel, guint32 mask)
{
    return mask ? ((pixel & mask) * 255 + mask / 2) / mask : 255;
}

static void decode_colors(const guint8 *data, gboolean may_punch, Block out)
{
    static const guint32 masks[4] = {0xf800, 0x07e0, 0x001f, 0};
    const guint64 first = read_little(data, 2), second = read_little(data + 2, 2);
    const gboolean punch = may_punch && first <= second;
    guint8 palette[4][4];

    for (gsize c = 0; c < 4; c++) {
        const guint a = extract(first, masks[c]), b = extract(second, masks[c]);
        palette[0][c] = a;
        palette[1][c] = b;
        palette[2][c] = punch ? (a + b) / 2 : (2 * a + b) / 3;
        palette[3][c] = punch ? 0 : (a + 2 * b) / 3;
    }
    for (gsize i = 0; i < 16; i++)
        memcpy(out[i], palette[data[4 + i / 4] >> (2 * (i % 4)) & 3], 4);
}

static void decode_channel(const guint8 *data, gsize channel, Block out)
{
    const guint a = data[0], b = data[1], steps = a > b ? 7 : 5;
    const guint64 choices = read_little(data + 2, 6);
    guint8 palette[8] = {a, b, [7] = 255};

    for (guint i = 1; i < steps; i++)
        palette[i + 1] = ((steps - i) * a + i * b) / steps;
    for (gsize i = 0; i < 16; i++)
        out[i][channel] = palette[choices >> (3 * i) & 7];
}

static void decode_block(Packing packing, const guint8 *data, Block out)
{
    if (packing >= BC4) {
        for (gsize i = 0; i < 16; i++)
            memcpy(out[i], (guint8[]){0, 0, 0, 255}, 4);
        decode_channel(data, 0, out);
        if (packing == BC5)
            decode_channel(data + 8, 1, out);
        return;
    }
    decode_colors(packing == BC1 ? data : data + 8, packing == BC1, out);
    if (packing == BC3)
        decode_channel(data, 3, out);
    for (gsize i = 0; packing == BC2 && i < 16; i++)
        out[i][3] = (data[i / 2] >> (4 * (i % 2)) & 15) * 17;
}

static gsize get_block_size(Packing packing)
{
    return packing == BC1 || packing == BC4 ? 8 : 16;
}

static void decode_blocks(Packing packing, const guint8 *data, gsize width, gsize height,
                          guint8 *pixels)
{
    for (gsize y = 0; y < height; y += 4) {
        for (gsize x = 0; x < width; x += 4, data += get_block_size(packing)) {
            Block block;
            decode_block(packing, data, block);
            for (gsize row = 0; row < MIN(4, height - y); row++)
                memcpy(pixels + ((y + row) * width + x) * 4, (guint8 *) block + row * 16,
                       MIN(4, width - x) * 4);
        }
    }
}

static void decode_packed(const Layout *layout, const guint8 *data, gsize count, guint8 *pixels)
{
    for (gsize i = 0; i < count; i++) {
        const guint64 pixel = read_little(data + i * (layout->bits / 8), layout->bits / 8);
        for (gsize c = 0; c < 4; c++)
            pixels[i * 4 + c] = extract(pixel, layout->masks[c]);
    }
}

static guint count_channels(const Layout *layout)
{
    if (layout->packing != PACKED)
        return layout->packing == BC2 || layout->packing == BC3 ? 4 : 3;
    return (layout->masks[0] == layout->masks[1] ? 1 : 3) + (layout->masks[3] != 0);
}

DioImage *dio_dds_decode(const guint8 *data, gsize size, GError **error)
{
    const gboolean extended = size >= HEADER_SIZE && memcmp(data + 84, "DX10", 4) == 0;
    const gsize start = extended ? EXTENDED_HEADER_SIZE : HEADER_SIZE;
    Layout layout = {0};

    if (size < start) {
        dio_image_fail_short(error);
        return NULL;
    }
    if (!(extended ? find_extended_layout(read_little(data + HEADER_SIZE, 4), &layout)
                   : find_layout(data, &layout))) {
        dio_fail(error, DIO_ERROR_UNSUPPORTED,
                 _("a DDS picture must be uncompressed, DXT1 to DXT5, or BC1 to BC5"));
        return NULL;
    }

    const gsize height = read_little(data + 12, 4), width = read_little(data + 16, 4);
    if (!dio_image_check_size((gint64) width, (gint64) height, error))
        return NULL;

    const gsize n_blocks = ((width + 3) / 4) * ((height + 3) / 4);
    if (size - start < (layout.packing == PACKED ? width * height * (layout.bits / 8)
                                                 : n_blocks * get_block_size(layout.packing))) {
        dio_image_fail_short(error);
        return NULL;
    }

    guint8 *pixels = dio_image_allocate(width, height, error);
    if (!pixels)
        return NULL;
    if (layout.packing == PACKED)
        decode_packed(&layout, data + start, width * height, pixels);
    else
        decode_blocks(layout.packing, data + start, width, height, pixels);

    DioImage *image = dio_image_new_take(width, height, count_channels(&layout), pixels);
    if (image->translucent && layout.packing == BC1)
        image->channels = 4;
    return image;
}
