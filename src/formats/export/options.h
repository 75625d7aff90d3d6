/* What an export can be told. They are the fields of an object outside any document, from which the
 * tool's flags and the window's dialog are made. */
#pragma once

#include "core/object.h"

#define DIO_EXPORT_FINEST (-1)

typedef struct {
    DioObject object;
    gint32 level;  /* how many steps finer than the coarsest; or DIO_EXPORT_FINEST */
    char *part;    /* "I/N", from 1; NULL or empty for all */
    gint32 memory; /* in MiB */
} DioExportOptions;

/* Returns one reference to options at their defaults. */
DioExportOptions *dio_export_options_new(void);
/* Its `part`, with @index from 0; 0 of 1 for all. FALSE if that is not of the form I/N. */
gboolean dio_export_options_get_part(const DioExportOptions *self, guint *index, guint *count,
                                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioExportOptions, dio_object_unref)
