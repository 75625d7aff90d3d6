#include "formats/diff.h"
#include "formats/formats.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

/* Git names the missing side of an added or deleted file so. */
static DioScene *read_side(const char *path, GError **error)
{
    return g_str_equal(path, "/dev/null") ? dio_scene_new_bare(NULL)
                                          : dio_scene_read(path, NULL, NULL, NULL, error);
}

static gboolean run(char **operands, GError **error)
{
    /* The process ends soon after, so they are not taken apart. */
    static DioScene *volatile before, *volatile after;

    before = read_side(operands[0], error);
    after = before ? read_side(operands[1], error) : NULL;
    if (!after)
        return FALSE;
    g_autoptr(GString) text = g_string_new(NULL);
    dio_scene_diff(before, after, text);
    fputs(text->str, stdout);
    return TRUE;
}

const DioToolCommand dio_tool_diff = {
    .name = "diff",
    .operands = N_("A B"),
    .summary = N_("List the differences by object and field"),
    .n_operands = 2,
    .run = run,
};
