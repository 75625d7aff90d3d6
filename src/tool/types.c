#include "core/number.h"
#include "formats/project/json-value.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

static gboolean as_json;

static void append_member(GString *text, const char *key, const char *value)
{
    g_string_append_printf(text, "%s\"%s\": ", text->str[text->len - 1] == '{' ? "" : ", ", key);
    if (value)
        dio_append_json_string(text, value);
}

static void append_names(GString *text, const char *key, const DioChoice *choices)
{
    if (!choices)
        return;
    append_member(text, key, NULL);
    for (const DioChoice *choice = choices; choice->name; choice++) {
        g_string_append(text, choice == choices ? "[" : ", ");
        dio_append_json_string(text, choice->name);
    }
    g_string_append_c(text, ']');
}

static gboolean has_default(const DioField *field)
{
    return !dio_field_is_reference(field) && dio_field_is_authored(field);
}

static void append_default(GString *text, const DioType *type, const DioField *field)
{
    DioValue value;
    dio_object_peek_default(type->info->prototype, field, &value);
    dio_value_append_json(text, field, &value, NULL);
}

static void append_field_json(GString *text, const DioType *type, const DioField *field)
{
    static const char *const units[] = {NULL, "metres", "degrees", "seconds", "pixels"};
    append_member(text, "name", field->name);
    append_member(text, "kind", dio_kind_name(field->kind));
    append_member(text, "label", _(field->label));
    append_member(text, "tooltip", _(field->tooltip));
    g_string_append_printf(text, ", \"multiple\": %s, \"output\": %s, \"saved\": %s",
                           field->flags & DIO_FIELD_MULTI ? "true" : "false",
                           field->flags & DIO_FIELD_OUTPUT ? "true" : "false",
                           dio_field_is_authored(field) ? "true" : "false");
    if (has_default(field)) {
        append_member(text, "default", NULL);
        append_default(text, type, field);
    }
    if (field->unit != DIO_UNIT_NONE)
        append_member(text, "unit", units[field->unit]);
    if (field->hard.min != field->hard.max) {
        append_member(text, "min", NULL);
        dio_append_double(text, field->hard.min);
        append_member(text, "max", NULL);
        dio_append_double(text, field->hard.max);
    }
    if (field->target)
        append_member(text, "target", field->target->name);
    append_names(text, "choices", field->choices);
    append_names(text, "keys", field->kind == DIO_KIND_TABLE ? field->keys : NULL);
}

static void append_type_json(GString *text, const DioType *type)
{
    g_string_append(text, text->len ? ",\n  {" : "[\n  {");
    append_member(text, "name", type->name);
    if (type->parent)
        append_member(text, "parent", type->parent->name);
    append_member(text, "description", _(type->description));
    if (type->use_type) {
        append_member(text, "use", type->use_type->name);
        append_member(text, "use_field", type->use_field);
    }
    g_string_append_printf(text, ", \"abstract\": %s, \"fields\": [",
                           type->flags & DIO_TYPE_ABSTRACT ? "true" : "false");
    for (guint i = 0; i < type->info->n_fields; i++) {
        if (type->info->fields[i]->flags & DIO_FIELD_TRANSIENT)
            continue;
        g_string_append(text, i ? ",\n    {" : "\n    {");
        append_field_json(text, type, type->info->fields[i]);
        g_string_append_c(text, '}');
    }
    g_string_append(text, "\n  ]}");
}

/* For people: a type's own fields only, since its parent is named. */
static void append_type_table(GString *text, const DioType *type)
{
    g_string_append_printf(text, "%s%s%s%s — %s", text->len ? "\n\n" : "", type->name,
                           type->parent ? " : " : "", type->parent ? type->parent->name : "",
                           _(type->description));
    for (const DioField *field = type->fields; field && field->name; field++) {
        if (field->flags & DIO_FIELD_TRANSIENT)
            continue;
        g_autofree char *kind =
            g_strconcat(field->target ? field->target->name : dio_kind_name(field->kind),
                        field->flags & DIO_FIELD_MULTI ? "[]" : "", NULL);
        g_string_append_printf(text, "\n  %-18s %-12s %s", field->name, kind, _(field->tooltip));
        if (has_default(field) && !(field->flags & DIO_FIELD_MULTI)) {
            g_string_append(text, " (");
            append_default(text, type, field);
            g_string_append_c(text, ')');
        }
    }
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
