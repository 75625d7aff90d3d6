#include "tool/fields.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

static gboolean as_json;

static void append_type_json(GString *text, const DioType *type)
{
    g_string_append(text, text->len ? ",\n  {" : "[\n  {");
    dio_tool_append_member(text, "name", type->name);
    if (type->parent)
        dio_tool_append_member(text, "parent", type->parent->name);
    dio_tool_append_member(text, "description", _(type->description));
    if (type->use_type) {
        dio_tool_append_member(text, "use", type->use_type->name);
        dio_tool_append_member(text, "use_field", type->use_field);
    }
    g_string_append_printf(text, ", \"abstract\": %s",
                           type->flags & DIO_TYPE_ABSTRACT ? "true" : "false");
    dio_tool_append_fields_json(text, "fields", type);
    g_string_append_c(text, '}');
}

/* For people: a type's own fields only, since its parent is named. */
static void append_type_table(GString *text, const DioType *type)
{
    g_string_append_printf(text, "%s%s%s%s — %s", text->len ? "\n\n" : "", type->name,
                           type->parent ? " : " : "", type->parent ? type->parent->name : "",
                           _(type->description));
    dio_tool_append_fields_table(text, type);
}

static void add_options(GOptionContext *context)
{
    static const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON")}, {NULL}};
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

static gboolean run(char **operands, GError **error)
{
    guint n_types;
    const DioType *const *types = dio_type_list(&n_types);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < n_types; i++)
        (as_json ? append_type_json : append_type_table)(text, types[i]);
    if (as_json)
        g_string_append(text, "\n]");
    dio_tool_print_line(text);
    return TRUE;
}

const DioToolCommand dio_tool_types = {
    .name = "types",
    .summary = N_("List every type with its fields"),
    .add_options = add_options,
    .run = run,
};
