#include "formats/osg/text/printer.h"

#include "core/number.h"

#include <math.h>

static GString *put_space(DioOsgPrinter *self)
{
    GString *out = self->writing->out;

    if (out->len > 0 && out->str[out->len - 1] != ' ' && out->str[out->len - 1] != '\n')
        g_string_append_c(out, ' ');
    return out;
}

void dio_osg_print_line(DioOsgPrinter *self, const char *key)
{
    static const char spaces[] = "                                                                ";
    GString *out = self->writing->out;

    if (out->len > 0)
        g_string_append_c(out, '\n');
    g_string_append_len(out, spaces, (gssize) MIN(2 * (gsize) self->indent, strlen(spaces)));
    g_string_append(out, key);
}

void dio_osg_print_word(DioOsgPrinter *self, const char *word)
{
    GString *out = put_space(self);
    g_string_append(out, word);
}

static void print_whole(DioOsgPrinter *self, guint64 size, gboolean is_negative)
{
    char digits[24], *first = digits + sizeof digits - 1;

    *first = '\0';
    do
        *--first = (char) ('0' + size % 10);
    while ((size /= 10) > 0);
    if (is_negative)
        *--first = '-';
    dio_osg_print_word(self, first);
}

void dio_osg_print_count(DioOsgPrinter *self, gsize count)
{
    print_whole(self, count, FALSE);
}

void dio_osg_print_number(DioOsgPrinter *self, DioOsgScalar scalar, double number)
{
    const double size = fabs(number);

    if (scalar < DIO_OSG_FLOAT ? size <= G_MAXUINT32 : size < 1e6 && size == floor(size))
        print_whole(self, (guint64) size, number <= -1);
    else if (scalar == DIO_OSG_FLOAT && (float) number == number)
        dio_append_float(put_space(self), (float) number);
    else
        dio_append_double(put_space(self), number);
}

void dio_osg_print_numbers(DioOsgPrinter *self, DioOsgScalar scalar, const DioOsgValue *value,
                           gsize first, gsize count)
{
    const gboolean is_packed =
        value->form == DIO_OSG_PACKED && first + count <= dio_osg_value_count(value);
    gconstpointer elements = is_packed ? g_bytes_get_data(value->packed, NULL) : NULL;

    for (gsize i = first; i < first + count; i++)
        dio_osg_print_number(self, scalar,
                             is_packed ? dio_osg_scalar_get(value->scalar, elements, i)
                                       : dio_osg_value_number(value, i));
}

void dio_osg_print_string(DioOsgPrinter *self, const char *text)
{
    GString *out = put_space(self);

    g_string_append_c(out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            g_string_append_c(out, '\\');
        g_string_append_c(out, *text);
    }
    g_string_append_c(out, '"');
}

void dio_osg_print_open(DioOsgPrinter *self)
{
    dio_osg_print_word(self, "{");
    self->indent++;
}

void dio_osg_print_close(DioOsgPrinter *self)
{
    self->indent -= self->indent > 0;
    dio_osg_print_line(self, "}");
}

void dio_osg_print_list(DioOsgPrinter *self, DioOsgScalar scalar, const DioOsgValue *value,
                        gsize per_line)
{
    const gsize count = dio_osg_value_count(value);

    dio_osg_print_open(self);
    for (gsize i = 0; i < count; i += per_line) {
        dio_osg_print_line(self, "");
        dio_osg_print_numbers(self, scalar, value, i, MIN(per_line, count - i));
    }
    dio_osg_print_close(self);
}
