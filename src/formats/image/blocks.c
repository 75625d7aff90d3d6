#include "formats/image/blocks.h"

#include <string.h>

static void decode_colors(const guint8 *data, gboolean may_punch, DioBlock out)
{
    static const guint32 masks[4] = {0xf800, 0x07e0, 0x001f, 0};
    const guint64 first = dio_read_little(data, 2), second = dio_read_little(data + 2, 2);
    const gboolean punch = may_punch && first <= second;
    guint8 palette[4][4];

    for (gsize c = 0; c < 4; c++) {
        const guint a = dio_extract_channel(first, masks[c]),
                    b = dio_extract_channel(second, masks[c]);
        palette[0][c] = a;
        palette[1][c] = b;
        palette[2][c] = punch ? (a + b) / 2 : (2 * a + b) / 3;
        palette[3][c] = punch ? 0 : (a + 2 * b) / 3;
    }
    for (gsize i = 0; i < 16; i++)
        memcpy(out[i], palette[data[4 + i / 4] >> (2 * (i % 4)) & 3], 4);
}

static void decode_channel(const guint8 *data, gboolean is_signed, gsize channel, DioBlock out)
{
    const int a = is_signed ? (gint8) data[0] * 255 / 127 : data[0],
              b = is_signed ? (gint8) data[1] * 255 / 127 : data[1], steps = a > b ? 7 : 5;
    const guint64 choices = dio_read_little(data + 2, 6);
    guint8 palette[8] = {MAX(a, 0), MAX(b, 0), [7] = 255};

    for (int i = 1; i < steps; i++)
        palette[i + 1] = MAX(((steps - i) * a + i * b) / steps, 0);
    for (gsize i = 0; i < 16; i++)
        out[i][channel] = palette[choices >> (3 * i) & 7];
}

void dio_block_decode(DioBlockKind kind, const guint8 *data, DioBlock out)
{
    if (kind >= DIO_BLOCKS_ETC) {
        dio_etc_decode(data, kind == DIO_BLOCKS_ETC_ALPHA, out);
        return;
    }
    if (kind >= DIO_BLOCKS_BC4) {
        const gboolean is_signed = kind == DIO_BLOCKS_SIGNED_BC4 || kind == DIO_BLOCKS_SIGNED_BC5;
        decode_channel(data, is_signed, 0, out);
        if (kind >= DIO_BLOCKS_BC5)
            decode_channel(data + 8, is_signed, 1, out);
        return;
    }
    decode_colors(kind == DIO_BLOCKS_BC1 ? data : data + 8, kind == DIO_BLOCKS_BC1, out);
    if (kind == DIO_BLOCKS_BC3)
        decode_channel(data, FALSE, 3, out);
    for (gsize i = 0; kind == DIO_BLOCKS_BC2 && i < 16; i++)
        out[i][3] = (data[i / 2] >> (4 * (i % 2)) & 15) * 17;
}
