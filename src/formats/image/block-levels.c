/* Makes the smaller levels of blocks, which a driver cannot do for itself. */
#include "formats/image/decoders.h"
#include "formats/image/pixel-formats.h"
#include "scene/image/halving.h"

#include <stb_dxt.h>

#define HALF_ALPHA 128

static const DioBlockKind kinds[] = {
    [DIO_COMPRESSION_BC1] = DIO_BLOCKS_BC1, [DIO_COMPRESSION_BC1_ALPHA] = DIO_BLOCKS_BC1,
    [DIO_COMPRESSION_BC2] = DIO_BLOCKS_BC2, [DIO_COMPRESSION_BC3] = DIO_BLOCKS_BC3,
    [DIO_COMPRESSION_BC4] = DIO_BLOCKS_BC4, [DIO_COMPRESSION_BC5] = DIO_BLOCKS_BC5,
};

/* Returns RGBA, which the caller frees. */
static guint8 *decode(DioCompression compression, const guint8 *data, gsize width, gsize height)
{
    const gsize step = dio_compression_measure(compression, 4, 4);
    guint8 *pixels = g_malloc(width * height * 4);
    DioBlock block = {0};

    for (gsize y = 0; y < height; y += 4) {
        for (gsize x = 0; x < width; x += 4, data += step) {
            dio_block_decode(kinds[compression], data, block);
            for (gsize row = 0; row < MIN(4, height - y); row++)
                memcpy(&pixels[((y + row) * width + x) * 4], block[row * 4], MIN(4, width - x) * 4);
        }
    }
    return pixels;
}

/* stb_dxt knows only the form with four colours. That with three and a hole has its ends the other
 * way round, and its middle colour stands for both of the others. */
static void punch_holes(DioBlock block, guint8 *out)
{
    const gboolean swaps = dio_read_little(out, 2) > dio_read_little(out + 2, 2);
    guint8 choices[4] = {0};
    gboolean has_holes = FALSE;

    for (guint i = 0; i < 16; i++) {
        const guint old = out[4 + i / 4] >> (2 * (i % 4)) & 3;
        const gboolean is_hole = block[i][3] < HALF_ALPHA;

        has_holes |= is_hole;
        choices[i / 4] |= (is_hole ? 3 : old >= 2 ? 2 : old ^ swaps) << (2 * (i % 4));
    }
    if (!has_holes)
        return;
    if (swaps)
        memcpy(out, (guint8[]){out[2], out[3], out[0], out[1]}, 4);
    memcpy(out + 4, choices, sizeof choices);
}

static void encode_colors(DioBlock block, guint8 *out)
{
    DioBlock opaque;

    memcpy(opaque, block, sizeof opaque);
    for (guint i = 0; i < 16; i++)
        opaque[i][3] = 255;
    stb_compress_dxt_block(out, opaque[0], FALSE, STB_DXT_NORMAL);
}

static void encode_channel(DioBlock block, guint channel, guint8 *out)
{
    guint8 values[16];

    for (guint i = 0; i < 16; i++)
        values[i] = block[i][channel];
    stb_compress_bc4_block(out, values);
}

static void encode_block(DioCompression compression, DioBlock block, guint8 *out)
{
    if (compression >= DIO_COMPRESSION_BC4) {
        encode_channel(block, 0, out);
        if (compression == DIO_COMPRESSION_BC5)
            encode_channel(block, 1, out + 8);
        return;
    }
    encode_colors(block, compression >= DIO_COMPRESSION_BC2 ? out + 8 : out);
    if (compression == DIO_COMPRESSION_BC1_ALPHA)
        punch_holes(block, out);
    if (compression == DIO_COMPRESSION_BC3)
        encode_channel(block, 3, out);
    for (gsize i = 0; compression == DIO_COMPRESSION_BC2 && i < 8; i++)
        out[i] = (guint8) ((block[2 * i][3] + 8) / 17 | (block[2 * i + 1][3] + 8) / 17 << 4);
}

static GBytes *encode(DioCompression compression, const guint8 *pixels, guint width, guint height)
{
    const gsize size = dio_compression_measure(compression, width, height),
                step = dio_compression_measure(compression, 4, 4);
    guint8 *data = g_malloc(size), *out = data;
    DioBlock block;

    for (gsize y = 0; y < height; y += 4) {
        for (gsize x = 0; x < width; x += 4, out += step) {
            for (gsize i = 0; i < 16; i++)
                memcpy(
                    block[i],
                    &pixels[(MIN(y + i / 4, height - 1) * width + MIN(x + i % 4, width - 1)) * 4],
                    4);
            encode_block(compression, block, out);
        }
    }
    return g_bytes_new_take(data, size);
}

void dio_mipmaps_complete_blocks(DioMipmaps *self, guint last, guint first)
{
    if (last + 1 >= self->end)
        return;

    guint width = dio_side_at(self->width, last), height = dio_side_at(self->height, last);
    g_autofree guint8 *pixels =
        decode(self->compression, g_bytes_get_data(self->levels[last], NULL), width, height);

    for (guint level = last + 1; level < self->end; level++) {
        g_autofree guint8 *before = pixels;

        pixels = dio_halve(before, width, height, FALSE);
        width = dio_side_at(width, 1);
        height = dio_side_at(height, 1);
        if (level >= first)
            self->levels[level] = encode(self->compression, pixels, width, height);
    }
}
