/* Field values into JSON. */
#include "core/number.h"
#include "formats/files.h"
#include "formats/project/private.h"

/* Keys stay readable for long; mesh data only while it is a face or two. */
#define MAX_SPELLED_DOUBLES 1024
#define MAX_SPELLED_COMPACT 36

void dio_append_json_string(GString *out, const char *text)
{
    const char *end = text;
    while ((guint8) *end >= ' ' && *end != '"' && *end != '\\')
        end++;
    if (*end) {
        g_autoptr(json_object) json = json_object_new_string(text);
        g_string_append(out, json_object_to_json_string_ext(json, JSON_C_TO_STRING_NOSLASHESCAPE));
        return;
    }
    const gsize start = out->len, length = end - text;
    g_string_set_size(out, start + length + 2);
    out->str[start] = out->str[start + length + 1] = '"';
    memcpy(out->str + start + 1, text, length);
}

static gboolean is_compact(DioKind kind)
{
    return kind == DIO_KIND_FLOAT || (kind >= DIO_KIND_BYTE && kind <= DIO_KIND_VEC4F);
}

gboolean dio_value_is_long(const DioValue *value)
{
    if (!value->is_array || value->kind == DIO_KIND_ENUM || value->kind == DIO_KIND_BOOL)
        return FALSE;
    return dio_value_get_length(value) * dio_kind_components(value->kind) >
           (is_compact(value->kind) ? MAX_SPELLED_COMPACT : MAX_SPELLED_DOUBLES);
}

static void append_numbers(GString *out, const DioValue *value)
{
    const gboolean is_quat =
        value->kind == DIO_KIND_ROTATION && !dio_rotation_is_angles(value->rotation);
    const gboolean is_float = is_compact(value->kind) && value->kind != DIO_KIND_INDEX;
    const guint count = is_quat ? 4 : dio_kind_components(value->kind);
    if (count > 1)
        g_string_append_c(out, '[');
    for (guint i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(g_string_append_c(out, ','), ' ');
        const double number = is_quat ? value->numbers[i] : dio_value_get_component(value, i);
        if (!isfinite(number))
            g_string_append(out, "null");
        else if (is_float)
            dio_append_float(out, (float) number);
        else
            dio_append_double(out, number);
    }
    if (count > 1)
        g_string_append_c(out, ']');
}

static void append_key(GString *out, const char *key, const char *opener, const char *separator)
{
    g_string_append(out, out->len > 0 && out->str[out->len - 1] == '{' ? opener : separator);
    dio_append_json_string(out, key);
    g_string_append(out, ": ");
}

static void append_element(GString *out, const DioField *field, const DioValue *value,
                           const char *file)
{
    if (value->kind == DIO_KIND_BOOL) {
        g_string_append(out, value->boolean ? "true" : "false");
    } else if (value->kind == DIO_KIND_ENUM) {
        dio_append_json_string(out, field->choices[value->integer].name);
    } else if (value->kind == DIO_KIND_STRING) {
        dio_text_append_json(out, dio_value_get_string(value), strlen(dio_value_get_string(value)));
    } else if (value->kind == DIO_KIND_FILE) {
        g_autofree char *relative = dio_file_relative(dio_value_get_string(value), file);
        dio_text_append_json(out, relative, strlen(relative));
    } else if (value->kind == DIO_KIND_TREE) {
        dio_tree_append_json(out, value->tree, NULL);
    } else if (value->kind == DIO_KIND_TABLE) {
        g_string_append_c(out, '{');
        for (guint i = 0; field->keys[i].name; i++) {
            if (value->table[i]) {
                append_key(out, field->keys[i].name, "", ", ");
                dio_append_json_string(out, field->choices[value->table[i]].name);
            }
        }
        g_string_append_c(out, '}');
    } else {
        append_numbers(out, value);
    }
}

void dio_value_append_json(GString *out, const DioField *field, const DioValue *value,
                           const char *file)
{
    if (!value->is_array) {
        append_element(out, field, value, file);
        return;
    }
    g_string_append_c(out, '[');
    for (gsize i = 0, length = dio_value_get_length(value); i < length; i++) {
        DioValue element;
        dio_value_peek_element(value, i, &element);
        if (i > 0)
            g_string_append_len(out, ", ", 2);
        append_element(out, field, &element, file);
    }
    g_string_append_c(out, ']');
}

void dio_append_kept(GString *out, GTree *kept, const char *prefix,
                     gboolean (*taken)(const char *key, gconstpointer data), gconstpointer data,
                     const char *opener, const char *separator)
{
    for (GTreeNode *node = kept ? g_tree_node_first(kept) : NULL; node;
         node = g_tree_node_next(node)) {
        const char *key = g_tree_node_key(node);
        if (!g_str_has_prefix(key, prefix) || taken(key + strlen(prefix), data))
            continue;
        append_key(out, key + strlen(prefix), opener, separator);
        g_string_append(out, g_tree_node_value(node));
    }
}

static gboolean is_set_in_use(const char *key, gconstpointer use)
{
    const DioField *field = dio_object_find_field(use, key);
    return field && !dio_object_is_default(use, field);
}

void dio_link_append_json(GString *out, const DioLink *link, const char *file)
{
    const gsize start = out->len;
    dio_append_json_string(out, link->target->id);
    if (!link->use)
        return;

    const gsize bare = out->len;
    const DioTypeInfo *info = link->use->object.type->info;
    for (guint i = 0; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        if (dio_field_is_reference(field) || dio_object_is_default(link->use, field))
            continue;
        DioValue value;
        dio_object_peek_authored(link->use, field, &value);
        append_key(out, field->name, "", ", ");
        dio_value_append_json(out, field, &value, file);
    }
    dio_append_kept(out, dio_object_get_kept(link->use), "", is_set_in_use, link->use, "", ", ");
    if (out->len > bare) {
        g_string_insert(out, (gssize) start, "{\"use\": ");
        g_string_append_c(out, '}');
    }
}
