#include "render/frames.h"

#include "core/error.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define MAX_WIDTH_DIGITS 2
#define MAX_NUMBER 1e9
/* Of a frame: a time this near to one is on it. */
#define ROUNDING 1e-6

gboolean dio_frames_init(DioFrames *self, double from, double to, double fps, GError **error)
{
    const double first = ceil(from * fps - ROUNDING), last = floor(to * fps + ROUNDING);

    if (fps <= 0)
        return dio_fail(error, DIO_ERROR_VALUE, _("Frames a second must be above 0"));
    if (MAX(fabs(first), fabs(last)) > MAX_NUMBER)
        return dio_fail(error, DIO_ERROR_LIMIT, _("The range reaches past frame 1,000,000,000"));
    if (first > last)
        return dio_fail(error, DIO_ERROR_VALUE, _("There is no frame in that range"));
    *self = (DioFrames){(gint64) first, (gint64) last, fps};
    return TRUE;
}

char *dio_frames_expand_name(const char *pattern, gint64 number)
{
    GString *name = g_string_new(NULL);
    guint places = 0;

    for (const char *at = pattern; *at; at++) {
        const gsize digits = *at == '%' ? strspn(at + 1, "0123456789") : 0;

        if (*at == '%' && digits <= MAX_WIDTH_DIGITS && at[1 + digits] == 'd') {
            const int width = (int) g_ascii_strtoll(at + 1, NULL, 10);
            g_string_append_printf(name, "%0*" G_GINT64_FORMAT, width, number);
            at += 1 + digits;
            places++;
        } else {
            g_string_append_c(name, *at);
            at += at[0] == '%' && at[1] == '%';
        }
    }
    return g_string_free(name, places != 1);
}
