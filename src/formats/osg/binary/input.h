/* The bytes of a binary file, through a small window, inflated if need be and in this machine's
 * byte order. Whatever is not there refuses the reading and gives zeroes. */
#pragma once

#include "formats/osg/record/syntax.h"

typedef struct DioOsgInflater DioOsgInflater;

typedef struct {
    guint32 bits;
    double number;
} DioOsgWidened;

typedef struct {
    const guint8 *at, *end; /* what is unread of the window */
    gboolean swap;          /* set it if the file has the other byte order */
    DioOsgReading *reading; /* borrowed */
    guint8 *window;
    gint64 end_place; /* that of `end` */
    gint64 limit;     /* no place is beyond it */
    DioOsgInflater *inflater;
    DioOsgWidened widened[256]; /* floats that were met, by a hash of their bits */
} DioOsgInput;

/* The most bytes that can be looked at together. */
#define DIO_OSG_INPUT_WINDOW 65536

void dio_osg_input_init(DioOsgInput *self, DioOsgReading *reading);
void dio_osg_input_clear(DioOsgInput *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioOsgInput, dio_osg_input_clear)

/* From here on the file is one zlib or gzip stream. Places go on to count inflated bytes. */
void dio_osg_input_inflate(DioOsgInput *self);
/* Whether nothing is left. Reaching the end of a compressed stream also checks its checksum. */
gboolean dio_osg_input_is_at_end(DioOsgInput *self);

static inline gint64 dio_osg_input_tell(const DioOsgInput *self)
{
    return self->end_place - (self->end - self->at);
}

/* For dio_osg_input_peek(). */
const guint8 *dio_osg_input_refill(DioOsgInput *self, gsize size);

/* The next @size bytes as the file has them, borrowed until the next call. Never NULL. */
static inline const guint8 *dio_osg_input_peek(DioOsgInput *self, gsize size)
{
    return G_LIKELY((gsize) (self->end - self->at) >= size) ? self->at
                                                            : dio_osg_input_refill(self, size);
}

static inline const guint8 *dio_osg_input_take(DioOsgInput *self, gsize size)
{
    const guint8 *bytes = dio_osg_input_peek(self, size);

    self->at = bytes + size;
    return bytes;
}

static inline guint8 dio_osg_input_u8(DioOsgInput *self)
{
    return *dio_osg_input_take(self, 1);
}

static inline guint16 dio_osg_input_u16(DioOsgInput *self)
{
    guint16 bits;

    memcpy(&bits, dio_osg_input_take(self, sizeof bits), sizeof bits);
    return self->swap ? GUINT16_SWAP_LE_BE(bits) : bits;
}

static inline guint32 dio_osg_input_peek_u32(DioOsgInput *self)
{
    guint32 bits;

    memcpy(&bits, dio_osg_input_peek(self, sizeof bits), sizeof bits);
    return self->swap ? GUINT32_SWAP_LE_BE(bits) : bits;
}

static inline guint32 dio_osg_input_u32(DioOsgInput *self)
{
    const guint32 bits = dio_osg_input_peek_u32(self);

    self->at += sizeof bits;
    return bits;
}

static inline guint64 dio_osg_input_u64(DioOsgInput *self)
{
    guint64 bits;

    memcpy(&bits, dio_osg_input_take(self, sizeof bits), sizeof bits);
    return self->swap ? GUINT64_SWAP_LE_BE(bits) : bits;
}

/* One number; a float is widened. */
double dio_osg_input_number(DioOsgInput *self, DioOsgScalar scalar);
void dio_osg_input_numbers(DioOsgInput *self, DioOsgScalar scalar, double *out, gsize count);

/* Whether @count things of at least @size bytes each can still follow. A compressed stream may end
 * sooner than this can tell, so allocate for them only as they come. */
gboolean dio_osg_input_expect(DioOsgInput *self, guint64 count, gsize size);
/* Reads a count of such things, or gives 0. */
guint32 dio_osg_input_count(DioOsgInput *self, gsize size);
/* PACKED, with @count numbers or none. */
DioOsgValue dio_osg_input_packed(DioOsgInput *self, DioOsgScalar scalar, guint64 count);
/* TEXT, after its length. */
DioOsgValue dio_osg_input_text(DioOsgInput *self);
void dio_osg_input_skip(DioOsgInput *self, guint64 size);

/* Reverses each of @count elements of @size bytes, which need not be aligned. */
void dio_osg_swap_bytes(gpointer elements, gsize size, gsize count);
