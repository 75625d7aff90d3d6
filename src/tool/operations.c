#include "edit/operations/arguments.h"
#include "edit/operations/registry.h"
#include "tool/fields.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

static gboolean as_json;

static void append_json(GString *text, const DioOperation *operation, const DioType *parameters)
{
    g_string_append(text, text->len ? ",\n  {" : "[\n  {");
    dio_tool_append_member(text, "name", operation->name);
    dio_tool_append_member(text, "label", _(operation->label));
    dio_tool_append_member(text, "description", _(operation->description));
    dio_tool_append_member(text, "takes",
                           (operation->takes ? operation->takes : &dio_node_type)->name);
    g_string_append_printf(text, ", \"least\": %u", operation->least);
    dio_tool_append_fields_json(text, "parameters", parameters);
    g_string_append_c(text, '}');
}

static void append_table(GString *text, const DioOperation *operation, const DioType *parameters)
{
    g_string_append_printf(text, "%s%s — %s", text->len ? "\n\n" : "", operation->name,
                           _(operation->description));
    dio_tool_append_fields_table(text, parameters);
}

static void add_options(GOptionContext *context)
{
    static const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON")}, {NULL}};
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

static gboolean run(char **operands, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (const DioOperation *const *operation = dio_operation_list(); *operation; operation++) {
        g_autoptr(DioObject) defaults = dio_arguments_new(*operation);
        (as_json ? append_json : append_table)(text, *operation, defaults->type);
    }
    if (as_json)
        g_string_append(text, "\n]");
    dio_tool_print_line(text);
    return TRUE;
}

const DioToolCommand dio_tool_operations = {
    .name = "operations",
    .summary = N_("List every operation with its parameters"),
    .add_options = add_options,
    .run = run,
};
