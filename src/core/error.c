#include "core/error.h"
#include "core/text.h"

/* G_DEFINE_QUARK() fills a cache without a lock, and workers fail too. */
GQuark dio_error_quark(void)
{
    return g_quark_from_static_string("dio-error-quark");
}

gboolean dio_fail(GError **error, DioError code, const char *format, ...)
{
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        g_propagate_error(error, g_error_new_valist(DIO_ERROR, (int) code, format, arguments));
        va_end(arguments);
        /* It may quote bytes from a file. */
        (*error)->message = dio_text_take_shown((*error)->message);
    }
    return FALSE;
}
