#include "tool/fields.h"

#include "core/number.h"
#include "formats/project/json-value.h"

#include <glib/gi18n-lib.h>

void dio_tool_append_member(GString *text, const char *key, const char *value)
{
    g_string_append_printf(text, "%s\"%s\": ", text->str[text->len - 1] == '{' ? "" : ", ", key);
    if (value)
        dio_append_json_string(text, value);
}

static void append_names(GString *text, const char *key, const DioChoice *choices)
{
    if (!choices)
        return;
    dio_tool_append_member(text, key, NULL);
    for (const DioChoice *choice = choices; choice->name; choice++) {
        g_string_append(text, choice == choices ? "[" : ", ");
        dio_append_json_string(text, choice->name);
    }
    g_string_append_c(text, ']');
}

static gboolean has_default(const DioField *field)
{
    return !dio_field_is_reference(field) && dio_field_is_authored(field) &&
           !(field->flags & DIO_FIELD_REQUIRED);
}

static void append_default(GString *text, const DioType *type, const DioField *field)
{
    DioValue value;
    dio_object_peek_default(type->info->prototype, field, &value);
    dio_value_append_json(text, field, &value, NULL);
}

static void append_field_json(GString *text, const DioType *type, const DioField *field)
{
    static const char *const units[] = {NULL,     "metres",          "degrees",         "seconds",
                                        "pixels", "metres a second", "degrees a second"};
    dio_tool_append_member(text, "name", field->name);
    dio_tool_append_member(text, "kind", dio_kind_name(field->kind));
    dio_tool_append_member(text, "label", _(field->label));
    dio_tool_append_member(text, "tooltip", _(field->tooltip));
    g_string_append_printf(text, ", \"multiple\": %s, \"output\": %s, \"saved\": %s",
                           field->flags & DIO_FIELD_MULTI ? "true" : "false",
                           field->flags & DIO_FIELD_OUTPUT ? "true" : "false",
                           dio_field_is_authored(field) ? "true" : "false");
    if (field->flags & DIO_FIELD_REQUIRED)
        g_string_append(text, ", \"required\": true");
    if (has_default(field)) {
        dio_tool_append_member(text, "default", NULL);
        append_default(text, type, field);
    }
    if (field->unit != DIO_UNIT_NONE)
        dio_tool_append_member(text, "unit", units[field->unit]);
    if (field->hard.min != field->hard.max) {
        dio_tool_append_member(text, "min", NULL);
        dio_append_double(text, field->hard.min);
        dio_tool_append_member(text, "max", NULL);
        dio_append_double(text, field->hard.max);
    }
    if (field->target)
        dio_tool_append_member(text, "target", field->target->name);
    append_names(text, "choices", field->choices);
    if (field->kinds) {
        dio_tool_append_member(text, "kinds", NULL);
        for (guint i = 0; field->choices[i].name; i++)
            g_string_append_printf(text, "%s\"%s\"", i ? ", " : "[",
                                   dio_kind_name(field->kinds[i]));
        g_string_append_c(text, ']');
    }
    append_names(text, "keys", field->kind == DIO_KIND_TABLE ? field->keys : NULL);
}

void dio_tool_append_fields_json(GString *text, const char *key, const DioType *type)
{
    dio_tool_append_member(text, key, NULL);
    g_string_append_c(text, '[');
    for (guint i = 0; i < type->info->n_fields; i++) {
        if (type->info->fields[i]->flags & DIO_FIELD_TRANSIENT)
            continue;
        g_string_append(text, i ? ",\n    {" : "\n    {");
        append_field_json(text, type, type->info->fields[i]);
        g_string_append_c(text, '}');
    }
    g_string_append(text, "\n  ]");
}

void dio_tool_append_fields_table(GString *text, const DioType *type)
{
    for (const DioField *field = type->fields; field && field->name; field++) {
        if (field->flags & DIO_FIELD_TRANSIENT)
            continue;
        g_autofree char *kind =
            g_strconcat(field->target ? field->target->name : dio_kind_name(field->kind),
                        field->flags & DIO_FIELD_MULTI ? "[]" : "", NULL);
        g_string_append_printf(text, "\n  %-18s %-12s %s", field->name, kind, _(field->tooltip));
        if (field->flags & DIO_FIELD_REQUIRED) {
            g_string_append_printf(text, " (%s)", _("required"));
        } else if (has_default(field) && !(field->flags & DIO_FIELD_MULTI)) {
            g_string_append(text, " (");
            append_default(text, type, field);
            g_string_append_c(text, ')');
        }
    }
}
