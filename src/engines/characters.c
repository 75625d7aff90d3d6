#include "engines/characters.h"

#include "core/text.h"

#include <math.h>
#include <pango/pango.h>

/* A byte that is not UTF-8 is shown as one character. */
static const char *step(const char *at)
{
    return g_unichar_validate(g_utf8_get_char_validated(at, -1)) ? g_utf8_next_char(at) : at + 1;
}

GArray *dio_text_find_characters(const char *text)
{
    const char *start = text ? text : "", *at = start;
    g_autofree char *shown = dio_text_take_shown(g_strdup(start));
    const int n_attributes = (int) g_utf8_strlen(shown, -1) + 1;
    g_autofree PangoLogAttr *attributes = g_new0(PangoLogAttr, n_attributes);
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(gsize));

    pango_get_log_attrs(shown, -1, -1, pango_language_from_string("en"), attributes, n_attributes);
    for (int i = 0; i < n_attributes; i++, at = *at ? step(at) : at) {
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
