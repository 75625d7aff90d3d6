/* Numbers and names. */
#include "core/number.h"
#include "formats/export/obj/writer.h"

void dio_obj_put_fixed(GString *out, double number, int places)
{
    static const double units[] = {1,   1e1, 1e2, 1e3,  1e4,  1e5, 1e6,
                                   1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    const double scaled = fabs(number) * units[places] + 0.5;
    char buffer[40];
    char *const end = buffer + sizeof buffer, *start = end;

    if (!(scaled < 1e18)) {
        g_string_append_c(out, ' ');
        dio_append_double(out, isfinite(number) ? number : 0);
        return;
    }
    guint64 digits = (guint64) scaled;
    const gboolean negative = number < 0 && digits > 0;
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    for (int place = 0; digits > 0 || place <= places; place++, digits /= 10) {
        if (place == places && place > 0)
            *--start = '.';
        *--start = (char) ('0' + digits % 10);
    }
    if (negative)
        *--start = '-';
    *--start = ' ';
    g_string_append_len(out, start, end - start);
}

void dio_obj_put_vector(GString *out, const char *keyword, DioVec3 vector, int places)
{
    g_string_append(out, keyword);
    dio_obj_put_fixed(out, vector.x, places);
    dio_obj_put_fixed(out, vector.y, places);
    dio_obj_put_fixed(out, vector.z, places);
}

char *dio_obj_make_word(const char *name)
{
    char *word = g_strdup(name);

    for (char *at = word; *at; at++)
        if ((guchar) *at <= ' ' || *at == '#' || *at == '\\')
            *at = '_';
    return word;
}

char *dio_obj_number_name(const DioObjWriter *self, const char *stem, guint counter)
{
    GString *name = g_string_append_c(g_string_new(stem), '@');

    dio_put_mark(name, (char) (DIO_MARK_COUNTED + counter), ++self->fragment->counts[counter]);
    return g_string_free(name, FALSE);
}
