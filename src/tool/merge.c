#include "formats/project/merge.h"
#include "formats/files.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

static gboolean run(char **operands, GError **error)
{
    const char *ours = operands[DIO_MERGE_OURS];
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(DioProblems) conflicts = dio_problems_new();
    dio_file_lock(ours);
    if (!dio_project_merge((const char *const *) operands, text, conflicts, error) ||
        !dio_file_replace(ours, text->str, text->len, error))
        return FALSE;
    for (guint i = 0; i < dio_problems_count(conflicts); i++)
        fprintf(stderr, _("conflict: %s\n"), dio_problems_get(conflicts, i)->message);
    return dio_problems_count(conflicts) == 0;
}

const DioToolCommand dio_tool_merge = {
    .name = "merge",
    .operands = N_("BASE OURS THEIRS"),
    .summary = N_("Merge two versions of a project into OURS"),
    .n_operands = DIO_N_MERGE_SIDES,
    .run = run,
};
