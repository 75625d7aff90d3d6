#include "formats/formats.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

static gboolean run(char **operands, GError **error)
{
    g_autoptr(DioScene) scene =
        dio_format_for_path(operands[1], error) ? dio_tool_open(operands[0], error) : NULL;
    return scene && dio_tool_save(scene, operands[1], error);
}

const DioToolCommand dio_tool_convert = {
    .name = "convert",
    .operands = N_("IN OUT"),
    .summary = N_("Write a scene in the format that OUT’s extension names"),
    .n_operands = 2,
    .timed = TRUE,
    .run = run,
};
