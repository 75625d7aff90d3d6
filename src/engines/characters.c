#include "engines/characters.h"

#include <math.h>
#include <pango/pango.h>

GArray *dio_text_find_characters(const char *text)
{
    const char *start = text ? text : "", *at = start;
    const int n_attributes = (int) g_utf8_strlen(start, -1) + 1;
    g_autofree PangoLogAttr *attributes = g_new0(PangoLogAttr, n_attributes);
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(gsize));

    pango_get_log_attrs(start, -1, -1, pango_language_from_string("en"), attributes, n_attributes);
    for (int i = 0; i < n_attributes; i++, at = *at ? g_utf8_next_char(at) : at) {
        const gsize end = at - start;
        if (i == 0 || !*at || attributes[i].is_cursor_position)
            g_array_append_val(ends, end);
    }
    return ends;
}

char *dio_text_get_typed(const char *text, const GArray *ends, double time, double interval)
{
    /* 0.3 / 0.1 falls just short of 3. */
    const double typed = interval > 0 ? time / interval + 1e-9 : ends->len;
    const guint count = (guint) fmin(fmax(typed, 0), ends->len - 1);
    return g_strndup(text, g_array_index(ends, gsize, count));
}
