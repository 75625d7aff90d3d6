/* The block formats BC1 to BC5, also known as DXT and RGTC; and ETC. */
#pragma once

#include <glib.h>

typedef enum {
    DIO_BLOCKS_NONE,
    DIO_BLOCKS_BC1,
    DIO_BLOCKS_BC2,
    DIO_BLOCKS_BC3,
    DIO_BLOCKS_BC4,
    DIO_BLOCKS_SIGNED_BC4,
    DIO_BLOCKS_BC5,
    DIO_BLOCKS_SIGNED_BC5,
    DIO_BLOCKS_ETC,
    DIO_BLOCKS_ETC_ALPHA,
} DioBlockKind;

/* Four rows of four RGBA pixels. */
typedef guint8 DioBlock[16][4];

/* Channels that the kind lacks are left as they are, and what is below zero is zero. */
void dio_block_decode(DioBlockKind kind, const guint8 *data, DioBlock out);
void dio_etc_decode(const guint8 *data, gboolean has_alpha, DioBlock out);

static inline guint64 dio_read_little(const guint8 *at, gsize size)
{
    guint64 value = 0;
    while (size-- > 0)
        value = value << 8 | at[size];
    return value;
}

/* The bits of @pixel under @mask, from 0 to 255. A channel that is not there is full. */
static inline guint8 dio_extract_channel(guint64 pixel, guint32 mask)
{
    return mask ? ((pixel & mask) * 255 + mask / 2) / mask : 255;
}
