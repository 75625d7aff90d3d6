#include "formats/osg/binary/input.h"

#include "core/limits.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <zlib.h>

/* Deflate cannot do better than this. */
#define BEST_RATIO 1032
/* Real files shrink to a tenth or so. Only small ones are allowed to do far better. */
#define INFLATED_ALLOWANCE ((gint64) 1 << 28)
#define INFLATED_RATIO 64
/* Large arrays come in pieces, so that reading can be cancelled. */
#define PIECE ((gsize) 1 << 22)

struct DioOsgInflater {
    z_stream stream;
    gint64 offset;  /* in the file, of what follows the buffer */
    gint64 allowed; /* the last place that is read */
    gboolean has_ended;
    guint8 buffer[DIO_OSG_INPUT_WINDOW];
};

void dio_osg_input_init(DioOsgInput *self, DioOsgReading *reading)
{
    guint8 *window = g_malloc(DIO_OSG_INPUT_WINDOW);

    *self =
        (DioOsgInput){window, window, .reading = reading, .window = window, .limit = reading->size};
}

void dio_osg_input_clear(DioOsgInput *self)
{
    if (self->inflater)
        inflateEnd(&self->inflater->stream);
    g_clear_pointer(&self->inflater, g_free);
    g_clear_pointer(&self->window, g_free);
}

void dio_osg_input_inflate(DioOsgInput *self)
{
    const gint64 place = dio_osg_input_tell(self), left = MAX(self->reading->size - place, 0);

    self->inflater = g_new0(DioOsgInflater, 1);
    self->inflater->offset = place;
    self->inflater->allowed = place + INFLATED_ALLOWANCE + left * INFLATED_RATIO;
    self->limit = place + left * BEST_RATIO;
    self->end_place = place;
    self->at = self->end = self->window;
    if (inflateInit2(&self->inflater->stream, MAX_WBITS + 32) != Z_OK)
        g_error("zlib could not start");
}

static void refuse_end(DioOsgInput *self)
{
    dio_osg_refuse(self->reading, DIO_ERROR_SYNTAX, self->end_place, _("the file is cut short"));
}

static gsize read_file(DioOsgInput *self, guint8 *out, gsize size, gint64 offset)
{
    const gsize wanted = (gsize) CLAMP(self->reading->size - offset, 0, (gint64) size);
    const gssize got = wanted ? dio_source_read(self->reading->source, out, wanted, offset) : 0;

    if (got < 0)
        dio_osg_refuse(self->reading, DIO_ERROR_SYNTAX, offset, "%s", g_strerror(errno));
    return (gsize) MAX(got, 0);
}

static gsize read_inflated(DioOsgInput *self, guint8 *out, gsize size)
{
    DioOsgInflater *inflater = self->inflater;
    z_stream *stream = &inflater->stream;

    if (self->end_place > inflater->allowed)
        dio_osg_refuse(self->reading, DIO_ERROR_LIMIT, self->end_place,
                       _("the compressed data grows too large"));
    stream->next_out = out;
    stream->avail_out = (uInt) size;
    while (stream->avail_out == size && !inflater->has_ended && !self->reading->error) {
        if (stream->avail_in == 0) {
            stream->next_in = inflater->buffer;
            stream->avail_in =
                (uInt) read_file(self, inflater->buffer, sizeof inflater->buffer, inflater->offset);
            inflater->offset += stream->avail_in;
        }

        const int status = inflate(stream, Z_NO_FLUSH);
        const gint64 offset = inflater->offset - stream->avail_in;
        if (status == Z_STREAM_END)
            inflater->has_ended = TRUE;
        else if (status == Z_BUF_ERROR)
            dio_osg_refuse(self->reading, DIO_ERROR_SYNTAX, offset, _("the file is cut short"));
        else if (status != Z_OK)
            dio_osg_refuse(self->reading, DIO_ERROR_SYNTAX, offset,
                           _("the compressed data is damaged"));
    }
    return size - stream->avail_out;
}

/* Some of what follows the window; nothing at the end, or once the reading has been refused. */
static gsize read_more(DioOsgInput *self, guint8 *out, gsize size)
{
    DioOsgReading *reading = self->reading;

    if (reading->error ||
        g_cancellable_set_error_if_cancelled(reading->cancellable, &reading->error))
        return 0;

    const gsize got = self->inflater ? read_inflated(self, out, size)
                                     : read_file(self, out, size, self->end_place);
    self->end_place += (gint64) got;
    return got;
}

static gboolean fill(DioOsgInput *self, gsize size)
{
    gsize held = (gsize) (self->end - self->at), got = 1;

    memmove(self->window, self->at, held);
    for (; held < size && got > 0; held += got)
        got = read_more(self, self->window + held, DIO_OSG_INPUT_WINDOW - held);
    self->at = self->window;
    self->end = self->window + held;
    return held >= size;
}

const guint8 *dio_osg_input_refill(DioOsgInput *self, gsize size)
{
    g_assert(size <= DIO_OSG_INPUT_WINDOW);
    if (!fill(self, size)) {
        refuse_end(self);
        memset(self->window, 0, size);
        self->end = self->window + size;
    }
    return self->at;
}

gboolean dio_osg_input_is_at_end(DioOsgInput *self)
{
    return self->at == self->end && !fill(self, 1);
}

/* Widening is slow, and most of a file's floats are the same few colours. */
static inline double read_float(DioOsgInput *self)
{
    const guint32 bits = dio_osg_input_u32(self);
    DioOsgWidened *known = &self->widened[(guint32) (bits * 2654435761U) >> 24];

    if (known->bits != bits) {
        float single;

        memcpy(&single, &bits, sizeof single);
        *known = (DioOsgWidened){bits, dio_osg_widen(single)};
    }
    return known->number;
}

double dio_osg_input_number(DioOsgInput *self, DioOsgScalar scalar)
{
    union {
        guint64 u64;
        double number;
    } bits;

    switch (scalar) {
    case DIO_OSG_BOOL:
        return dio_osg_input_u8(self) != 0;
    case DIO_OSG_INT8:
        return (gint8) dio_osg_input_u8(self);
    case DIO_OSG_UINT8:
        return dio_osg_input_u8(self);
    case DIO_OSG_INT16:
        return (gint16) dio_osg_input_u16(self);
    case DIO_OSG_UINT16:
        return dio_osg_input_u16(self);
    case DIO_OSG_INT32:
        return (gint32) dio_osg_input_u32(self);
    case DIO_OSG_UINT32:
        return dio_osg_input_u32(self);
    case DIO_OSG_FLOAT:
        return read_float(self);
    default:
        bits.u64 = dio_osg_input_u64(self);
        return bits.number;
    }
}

void dio_osg_input_numbers(DioOsgInput *self, DioOsgScalar scalar, double *out, gsize count)
{
    if (scalar == DIO_OSG_DOUBLE && !self->swap && count * sizeof *out <= DIO_OSG_INPUT_WINDOW) {
        memcpy(out, dio_osg_input_take(self, count * sizeof *out), count * sizeof *out);
        return;
    }
    if (scalar == DIO_OSG_FLOAT) {
        for (gsize i = 0; i < count; i++)
            out[i] = read_float(self);
        return;
    }
    for (gsize i = 0; i < count; i++)
        out[i] = dio_osg_input_number(self, scalar);
}

gboolean dio_osg_input_expect(DioOsgInput *self, guint64 count, gsize size)
{
    const gint64 place = dio_osg_input_tell(self);
    guint64 bytes;

    if (!g_uint64_checked_mul(&bytes, count, size) || bytes > (guint64) MAX(self->limit - place, 0))
        dio_osg_refuse(self->reading, DIO_ERROR_SYNTAX, place,
                       _("the file is cut short or damaged: %llu items cannot follow"),
                       (unsigned long long) count);
    return !self->reading->error;
}

guint32 dio_osg_input_count(DioOsgInput *self, gsize size)
{
    const guint32 count = dio_osg_input_u32(self);
    return count && dio_osg_input_expect(self, count, size) ? count : 0;
}

/* Allocates @size bytes and @spare more, or gives NULL. */
static guint8 *read_block(DioOsgInput *self, gsize size, gsize spare)
{
    if (size > DIO_MAX_ARRAY_BYTES) {
        dio_osg_refuse(self->reading, DIO_ERROR_LIMIT, dio_osg_input_tell(self),
                       _("an array is too large: the limit is 1 GiB"));
        return NULL;
    }
    if (size <= DIO_OSG_INPUT_WINDOW / 4)
        return memcpy(g_malloc(size + spare), dio_osg_input_take(self, size), size);

    gsize room = self->inflater ? MIN(size, PIECE) : size;
    gsize held = MIN((gsize) (self->end - self->at), size);
    guint8 *block = memcpy(g_malloc(room + spare), dio_osg_input_take(self, held), held);

    for (gsize got; held < size; held += got) {
        if (held == room) {
            room = MIN(size, 2 * room);
            block = g_realloc(block, room + spare);
        }
        got = read_more(self, block + held, MIN(room - held, PIECE));
        if (got == 0) {
            refuse_end(self);
            g_free(block);
            return NULL;
        }
    }
    return block;
}

DioOsgValue dio_osg_input_packed(DioOsgInput *self, DioOsgScalar scalar, guint64 count)
{
    const gsize size = dio_osg_scalar_size(scalar);
    guint8 *elements =
        count && dio_osg_input_expect(self, count, size) ? read_block(self, count * size, 0) : NULL;

    if (elements && self->swap)
        dio_osg_swap_bytes(elements, size, count);
    return dio_osg_packed(scalar, elements ? g_bytes_new_take(elements, count * size) : NULL);
}

DioOsgValue dio_osg_input_text(DioOsgInput *self)
{
    const guint32 length = dio_osg_input_count(self, 1);
    char *text = (char *) read_block(self, length, 1);

    if (!text)
        return dio_osg_text("", 0);
    text[length] = '\0';
    return (DioOsgValue){DIO_OSG_TEXT, .length = length, .text = text};
}

void dio_osg_input_skip(DioOsgInput *self, guint64 size)
{
    while (size > 0 && dio_osg_input_expect(self, size, 1)) {
        const gsize piece = (gsize) MIN(size, DIO_OSG_INPUT_WINDOW);

        dio_osg_input_take(self, piece);
        size -= piece;
    }
}

void dio_osg_swap_bytes(gpointer elements, gsize size, gsize count)
{
    for (guint8 *element = elements; size > 1 && count > 0; count--, element += size) {
        for (gsize i = 0; i < size / 2; i++) {
            const guint8 first = element[i];

            element[i] = element[size - 1 - i];
            element[size - 1 - i] = first;
        }
    }
}
