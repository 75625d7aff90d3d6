#include "formats/osg/binary/output.h"

#include "formats/osg/binary/input.h"

#include <zlib.h>

void dio_osg_output_elements(DioOsgOutput *self, gconstpointer elements, gsize size, gsize count)
{
    const gsize start = self->bytes->len;

    g_string_append_len(self->bytes, elements, (gssize) (size * count));
    if (self->swap)
        dio_osg_swap_bytes(self->bytes->str + start, size, count);
}

void dio_osg_output_number(DioOsgOutput *self, DioOsgScalar scalar, double number)
{
    union {
        guint16 u16;
        guint32 u32;
        float single;
        double number;
    } element;

    dio_osg_scalar_set(scalar, &element, 0, number);
    dio_osg_output_elements(self, &element, dio_osg_scalar_size(scalar), 1);
}

void dio_osg_output_packed(DioOsgOutput *self, DioOsgScalar scalar, const DioOsgValue *value)
{
    g_autoptr(GBytes) elements = dio_osg_value_pack(value, scalar);

    if (elements)
        dio_osg_output_elements(self, g_bytes_get_data(elements, NULL), dio_osg_scalar_size(scalar),
                                dio_osg_value_count(value));
}

void dio_osg_output_text(DioOsgOutput *self, const char *text, gssize length)
{
    const gsize size = length < 0 ? strlen(text) : (gsize) length;

    dio_osg_output_u32(self, (guint32) size);
    dio_osg_output_elements(self, text, 1, size);
}

void dio_osg_output_deflate(DioOsgOutput *self, gsize start)
{
    g_autoptr(GString) deflated = g_string_new(NULL);
    z_stream stream = {.next_in = (Bytef *) self->bytes->str + start};
    gsize left = self->bytes->len - start;
    int status = deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8,
                              Z_DEFAULT_STRATEGY);

    while (status == Z_OK) {
        Bytef buffer[16384];

        if (stream.avail_in == 0) {
            stream.avail_in = (uInt) MIN(left, G_MAXINT32);
            left -= stream.avail_in;
        }
        stream.next_out = buffer;
        stream.avail_out = sizeof buffer;
        status = deflate(&stream, left ? Z_NO_FLUSH : Z_FINISH);
        g_string_append_len(deflated, (char *) buffer, sizeof buffer - stream.avail_out);
    }
    g_assert(status == Z_STREAM_END);
    deflateEnd(&stream);
    g_string_append_len(g_string_truncate(self->bytes, start), deflated->str,
                        (gssize) deflated->len);
}
