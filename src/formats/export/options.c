#include "formats/export/options.h"

#include "core/error.h"

#include <glib/gi18n-lib.h>

#define MAX_PARTS 1000000

static const DioField fields[] = {
    {DIO_FIELD("level", INT, DioExportOptions, level), .label = N_("Level"),
     .tooltip = N_("The detail of paged tiles: 0 is the coarsest, each number is one step finer, "
                   "and -1 is the finest"),
     .initial = {DIO_EXPORT_FINEST}, .hard = {DIO_EXPORT_FINEST, 1000}},
    {DIO_FIELD("part", STRING, DioExportOptions, part), .label = N_("Part"),
     .tooltip = N_("Convert only one share of the blocks, such as 2/8 for the second of eight")},
    {DIO_FIELD("memory", INT, DioExportOptions, memory), .label = N_("Memory in MB"),
     .tooltip = N_("How many megabytes the tiles that are being converted may take"),
     .initial = {400}, .hard = {16, 1 << 20}},
    {0},
};

static const DioType options_type = {DIO_TYPE("ExportOptions", DioExportOptions, NULL),
                                     .fields = fields};

DioExportOptions *dio_export_options_new(void)
{
    static gsize is_prepared;

    if (g_once_init_enter(&is_prepared)) {
        dio_type_prepare(&options_type);
        g_once_init_leave(&is_prepared, TRUE);
    }
    return dio_object_new(&options_type);
}

gboolean dio_export_options_get_part(const DioExportOptions *self, guint *index, guint *count,
                                     GError **error)
{
    g_auto(GStrv) words = g_strsplit(self->part && *self->part ? self->part : "1/1", "/", 2);
    guint64 first, second;

    if (!words[1] || !g_ascii_string_to_unsigned(words[1], 10, 1, MAX_PARTS, &second, NULL) ||
        !g_ascii_string_to_unsigned(words[0], 10, 1, second, &first, NULL))
        return dio_fail(error, DIO_ERROR_SYNTAX,
                        _("A part is I/N with I from 1 to N, such as 2/8, not “%s”"), self->part);
    *index = (guint) first - 1;
    *count = (guint) second;
    return TRUE;
}
