/* Blocks of numbers. Their counts are only hints. */
#include "core/limits.h"
#include "formats/osg/text/scanner.h"

#include <float.h>
#include <glib/gi18n-lib.h>

#define CHUNK 240

gsize dio_osg_scan_some(DioOsgScanner *self, double *out, gsize max)
{
    DioOsgLexer *lexer = &self->lexer;
    gsize count = 0;

    for (;;) {
        count += dio_osg_lexer_take_numbers(lexer, out + count, max - count);
        if (count == max || lexer->token == DIO_TOKEN_CLOSE || lexer->token == DIO_TOKEN_END)
            return count;

        if (dio_osg_at_bad_number(self)) {
            dio_osg_report_not_a_number(self);
            out[count++] = 0;
        } else if (dio_osg_lexer_is(lexer, "TRUE") || dio_osg_lexer_is(lexer, "FALSE")) {
            out[count++] = lexer->text[0] == 'T';
        }
        dio_osg_lexer_skip(lexer);
    }
}

static void store(const double *numbers, gsize count, DioOsgScalar scalar, gpointer out)
{
    if (scalar == DIO_OSG_DOUBLE) {
        memcpy(out, numbers, count * sizeof(double));
    } else if (scalar == DIO_OSG_FLOAT) {
        for (gsize i = 0; i < count; i++)
            ((float *) out)[i] = (float) CLAMP(numbers[i], -FLT_MAX, FLT_MAX);
    } else if (scalar == DIO_OSG_UINT32) {
        for (gsize i = 0; i < count; i++)
            ((guint32 *) out)[i] = (guint32) (gint64) CLAMP(numbers[i], G_MININT32, G_MAXUINT32);
    } else {
        for (gsize i = 0; i < count; i++)
            dio_osg_scalar_set(scalar, out, i, numbers[i]);
    }
}

/* Whether the file is long enough for that many numbers. */
static gboolean can_hold(const DioOsgScanner *self, gsize count)
{
    return count <= DIO_MAX_ARRAY_BYTES / sizeof(double) &&
           (gint64) count <= (self->reading->size - self->lexer.base) / 2;
}

DioOsgValue dio_osg_scan_list(DioOsgScanner *self, DioOsgScalar scalar, guint width, gsize expected)
{
    const gsize element = dio_osg_scalar_size(scalar);
    guint8 *data = NULL;
    gsize size = 0, capacity = 0, count;

    if (!dio_osg_scan_enter(self))
        return dio_osg_packed(scalar, NULL);
    expected = (self->declared ? self->declared : expected) * width;
    do {
        double numbers[CHUNK];
        count = dio_osg_scan_some(self, numbers, CHUNK);

        const gsize needed = size + count * element;
        if (needed > capacity) {
            capacity = count < CHUNK ? needed : needed + needed / 2;
            /* Room for all is tried first, so that a large array is never copied. */
            if (size == 0 && count == CHUNK && expected >= CHUNK && can_hold(self, expected))
                capacity = expected * element;
            guint8 *larger = needed <= DIO_MAX_ARRAY_BYTES ? g_try_realloc(data, capacity) : NULL;
            if (!larger) {
                dio_osg_refuse(self->reading, DIO_ERROR_LIMIT, self->lexer.line,
                               _("an array is too large: the limit is 1 GiB"));
                break;
            }
            data = larger;
        }
        if (count > 0)
            store(numbers, count, scalar, data + size);
        size = needed;
    } while (count == CHUNK);

    dio_osg_scan_leave(self);
    size -= size % (width * element);
    return dio_osg_packed(scalar,
                          g_bytes_new_take(size < capacity ? g_realloc(data, size) : data, size));
}

void dio_osg_scan_matrix(DioOsgScanner *self, double out[16])
{
    for (guint i = 0; i < 16; i++)
        out[i] = i % 5 == 0;
    if (!dio_osg_scan_enter(self))
        return;

    const gsize count = dio_osg_scan_some(self, out, 16);
    if (count < 16 && self->lexer.token != DIO_TOKEN_END)
        dio_osg_report(self->reading, self->lexer.line,
                       _("a matrix needs 16 numbers, and this one has %u"), (guint) count);
    dio_osg_scan_leave(self);
}
