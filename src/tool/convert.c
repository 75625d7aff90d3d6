#include "formats/export/output.h"
#include "formats/files.h"
#include "formats/project/json-value.h"
#include "formats/stream/spool.h"
#include "tool/meter.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

static gboolean strict;
static DioExportOptions *options;

static gboolean parse_option(const char *flag, const char *text, gpointer data, GError **error)
{
    const DioField *field = dio_object_find_field(options, flag + strlen("--"));
    g_auto(DioValue) value = {0};
    g_autoptr(GError) misuse = NULL;
    guint part, n_parts;

    if (dio_kind_is_text(field->kind))
        value = (DioValue){field->kind, .string = g_strdup(text)};
    else if (!dio_value_parse_json(&options->object, field, text, NULL, &value, NULL))
        return dio_tool_fail_usage(error, _("%s takes a whole number from %.0f to %.0f, not “%s”"),
                                   flag, field->hard.min, field->hard.max, text);
    dio_object_set(options, field, &value);
    return dio_export_options_get_part(options, &part, &n_parts, &misuse) ||
           dio_tool_fail_usage(error, "%s", misuse->message);
}

static void add_options(GOptionContext *context)
{
    static const GOptionEntry entries[] = {
        {"strict", 0, 0, G_OPTION_ARG_NONE, &strict,
         N_("Write nothing, and fail, if anything would be lost")},
        {NULL}};

    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    if (!options)
        options = dio_export_options_new();
    for (const DioField *field = options->object.type->fields; field->name; field++) {
        const GOptionEntry own[] = {{field->name, 0, 0, G_OPTION_ARG_CALLBACK, parse_option,
                                     field->tooltip, dio_kind_is_text(field->kind) ? "I/N" : "N"},
                                    {NULL}};
        g_option_context_add_main_entries(context, own, GETTEXT_PACKAGE);
    }
}

static void report_interruption(const char *path)
{
    g_autofree char *folder = dio_spool_get_folder(path);

    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        fprintf(stderr, _("%s: cancelled. The same command goes on from the work in %s\n"), path,
                folder);
    else
        fprintf(stderr, _("%s: cancelled\n"), path);
}

static gboolean run(char **operands, GError **error)
{
    if (dio_file_is_same(operands[0], operands[1]))
        dio_file_lock(operands[1]);

    g_autoptr(DioScene) scene =
        dio_format_for_path(operands[1], error) ? dio_tool_open(operands[0], error) : NULL;
    if (!scene)
        return FALSE;

    const DioExportRequest request = {options, dio_tool_catch_interrupts(), dio_tool_show_progress};
    if (dio_tool_export(scene, operands[1], strict, &request, error))
        return TRUE;
    if (g_cancellable_is_cancelled(request.cancellable))
        report_interruption(operands[1]);
    dio_tool_end_if_interrupted();
    return FALSE;
}

const DioToolCommand dio_tool_convert = {
    .name = "convert",
    .operands = N_("IN OUT"),
    .summary = N_("Write a scene in the format that OUT’s extension names"),
    .n_operands = 2,
    .timed = TRUE,
    .add_options = add_options,
    .run = run,
};
