#include "tool/tool.h"

#include <glib/gi18n-lib.h>

static gboolean run(char **operands, GError **error)
{
    guint n_problems = 0;
    g_autoptr(DioScene) scene = dio_tool_open_counting(operands[0], &n_problems, error);
    return scene && n_problems == 0;
}

const DioToolCommand dio_tool_validate = {
    .name = "validate",
    .operands = N_("FILE"),
    .summary = N_("Print every problem, and fail if there is any"),
    .n_operands = 1,
    .run = run,
};
