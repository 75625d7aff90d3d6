/* The error domain for bad data and refused edits. Messages are translated and fit to show. */
#pragma once

#include <glib.h>

#define DIO_ERROR (dio_error_quark())

typedef enum {
    DIO_ERROR_SYNTAX, /* the bytes are not the format */
    DIO_ERROR_VALUE,  /* a value does not fit its field */
    DIO_ERROR_NOT_FOUND,
    DIO_ERROR_UNSUPPORTED,
    DIO_ERROR_LIMIT, /* past one of core/limits.h */
    DIO_ERROR_CYCLE,
    DIO_ERROR_REFUSED, /* an edit that makes no sense here */
} DioError;

GQuark dio_error_quark(void);

/* Sets @error and returns FALSE, so that a failure is one statement. */
gboolean dio_fail(GError **error, DioError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
