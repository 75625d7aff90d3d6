#include "scene/paging/tally.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

static gboolean run(char **operands, GError **error)
{
    guint n_problems = 0;
    g_autoptr(DioScene) scene = dio_tool_open_counting(operands[0], &n_problems, error);
    g_autoptr(DioProblems) paged = dio_problems_new();

    if (!scene)
        return FALSE;
    dio_scene_tally(scene, NULL, paged, NULL, NULL);
    dio_tool_print_problems(paged, operands[0]);
    return n_problems + dio_problems_count(paged) == 0;
}

const DioToolCommand dio_tool_validate = {
    .name = "validate",
    .operands = N_("FILE"),
    .summary = N_("Print every problem, and fail if there is any"),
    .n_operands = 1,
    .run = run,
};
