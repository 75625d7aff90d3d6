#include "core/text.h"
#include "edit/operations/arguments.h"
#include "edit/operations/registry.h"
#include "edit/query.h"
#include "tool/editing.h"

#include <glib/gi18n-lib.h>

static void add_options(GOptionContext *context)
{
    dio_tool_add_output_option(context);
    dio_tool_add_time_option(context);
}

static gboolean operate(DioScene *scene, const char *query, const DioOperation *operation,
                        const DioObject *arguments, DioOutcome *outcome, GError **error)
{
    g_autoptr(GPtrArray) objects = dio_query_find(scene, query, error);
    if (!objects)
        return FALSE;

    g_autoptr(GPtrArray) paths = dio_paths_new(), others = g_ptr_array_new();
    const DioTargets targets = {dio_tool_begin_editing(scene), paths, others};
    dio_query_locate(scene, objects, paths, others);
    if (dio_operation_run(operation, &targets, arguments, outcome, error))
        return TRUE;
    g_prefix_error(error, "%s: ", operation->name);
    return FALSE;
}

static gboolean run(char **operands, GError **error)
{
    const char *path = operands[0];
    g_autoptr(GError) misuse = NULL;
    const DioOperation *operation = dio_operation_find(operands[2], &misuse);
    if (!operation)
        return dio_tool_fail_usage(error, _("%s; “diorama-tool operations” lists them"),
                                   misuse->message);

    g_autoptr(DioObject) arguments =
        dio_arguments_parse(operation, (const char *const *) operands + 3, &misuse);
    if (!arguments)
        return dio_tool_fail_usage(error, "%s: %s", operation->name, misuse->message);

    g_autoptr(DioScene) scene = dio_tool_open_to_edit(path, error);
    g_auto(DioOutcome) outcome = {0};
    if (!scene)
        return FALSE;
    if (!operate(scene, operands[1], operation, arguments, &outcome, error)) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    if (!dio_tool_end_editing(path, outcome.losses, error))
        return FALSE;
    if (outcome.message) {
        g_autoptr(GString) text = g_string_new(dio_text_show(outcome.message));
        dio_tool_print_line(text);
    }
    return TRUE;
}

const DioToolCommand dio_tool_do = {
    .name = "do",
    .operands = N_("FILE QUERY OPERATION [NAME=VALUE…]"),
    .summary = N_("Run an operation on the objects that match, in place"),
    .n_operands = 3,
    .takes_more = TRUE,
    .add_options = add_options,
    .run = run,
};
