#include "formats/files.h"
#include "formats/formats.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

static gboolean strict;

static void add_options(GOptionContext *context)
{
    static const GOptionEntry entries[] = {
        {"strict", 0, 0, G_OPTION_ARG_NONE, &strict,
         N_("Write nothing, and fail, if anything would be lost")},
        {NULL}};
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

static gboolean run(char **operands, GError **error)
{
    if (dio_file_is_same(operands[0], operands[1]))
        dio_file_lock(operands[1]);

    g_autoptr(DioScene) scene =
        dio_format_for_path(operands[1], error) ? dio_tool_open(operands[0], error) : NULL;
    return scene && dio_tool_save(scene, operands[1], strict, error);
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
