/* JSON into field values. */
#include "core/error.h"
#include "core/graph.h"
#include "formats/files.h"
#include "formats/project/private.h"

#include <glib/gi18n-lib.h>

#define MAX_QUOTED 40

typedef struct {
    const DioField *field;
    DioKind kind;
    const char *file;
    DioObject *keeper;
} Goal;

static gboolean fail_expecting(const char *what, json_object *json, GError **error)
{
    const char *found = json_object_to_json_string_ext(json, JSON_C_TO_STRING_PLAIN |
                                                                 JSON_C_TO_STRING_NOSLASHESCAPE);
    g_autofree char *start = g_utf8_make_valid(found, (gssize) MIN(strlen(found), MAX_QUOTED));
    return dio_fail(error, DIO_ERROR_VALUE, _("expected %s, but found %s%s"), what, start,
                    strlen(found) > MAX_QUOTED ? "…" : "");
}

static gboolean is_number(json_object *json)
{
    return json_object_is_type(json, json_type_double) || json_object_is_type(json, json_type_int);
}

static const char *get_text(json_object *json)
{
    const char *text =
        json_object_is_type(json, json_type_string) ? json_object_get_string(json) : NULL;
    return text && strlen(text) == (gsize) json_object_get_string_len(json) ? text : NULL;
}

static gboolean read_scalar(json_object *json, DioValue *out, GError **error)
{
    if (!is_number(json))
        return fail_expecting(_("a number"), json, error);
    const double number = json_object_get_double(json);
    dio_value_set_component(out, 0, number);
    if (out->kind != DIO_KIND_DOUBLE && out->kind != DIO_KIND_FLOAT &&
        dio_value_get_component(out, 0) != number)
        return fail_expecting(_("a whole number that fits"), json, error);
    return TRUE;
}

static gboolean read_vector(json_object *json, DioValue *out, GError **error)
{
    const gsize length =
        json_object_is_type(json, json_type_array) ? json_object_array_length(json) : 0;
    const gboolean flexible = out->kind == DIO_KIND_ROTATION || out->kind == DIO_KIND_COLOR;
    gboolean fits =
        flexible ? length == 3 || length == 4 : length == dio_kind_components(out->kind);
    for (guint i = 0; fits && i < length; i++) {
        json_object *item = json_object_array_get_idx(json, i);
        const double number = json_object_get_double(item);
        fits = is_number(item) && isfinite(number);
        if (flexible)
            out->numbers[i] = number;
        else
            dio_value_set_component(out, i, number);
    }
    if (fits)
        return TRUE;
    g_autofree char *what =
        flexible ? g_strdup(_("a list of 3 or 4 numbers"))
                 : g_strdup_printf(_("a list of %u numbers"), dio_kind_components(out->kind));
    return fail_expecting(what, json, error);
}

static gboolean read_choice(const DioChoice *choices, json_object *json, int *out, GError **error)
{
    *out = get_text(json) ? dio_choices_find(choices, get_text(json)) : -1;
    if (*out >= 0)
        return TRUE;
    g_autoptr(GString) names = g_string_new(NULL);
    for (const DioChoice *choice = choices; choice->name; choice++)
        g_string_append_printf(names, "%s\"%s\"", names->len ? ", " : "", choice->name);
    g_autofree char *what = g_strdup_printf(_("one of %s"), names->str);
    return fail_expecting(what, json, error);
}

/* With a keeper, the entries that it understands still count; the first fault is the error. */
static gboolean read_table(const Goal *goal, json_object *json, DioValue *out, GError **error)
{
    if (!json_object_is_type(json, json_type_object))
        return fail_expecting(_("an object"), json, error);
    g_autoptr(GError) first = NULL;
    json_object_iter entry;
    json_object_object_foreachC(json, entry)
    {
        int choice = 0;
        const int key = dio_choices_find(goal->field->keys, entry.key);
        if (key >= 0 &&
            read_choice(goal->field->choices, entry.val, &choice, first ? NULL : &first)) {
            out->table[key] = (guint8) choice;
            continue;
        }
        if (!first)
            dio_fail(&first, DIO_ERROR_VALUE, _("“%s” is not known"), entry.key);
        g_autofree char *kept_key = g_strjoin(".", goal->field->name, entry.key, NULL);
        if (goal->keeper)
            dio_object_keep(
                goal->keeper, kept_key,
                json_object_to_json_string_ext(entry.val, JSON_C_TO_STRING_NOSLASHESCAPE));
    }
    if (!first)
        return TRUE;
    if (goal->keeper)
        dio_object_set(goal->keeper, goal->field, out);
    g_propagate_error(error, g_steal_pointer(&first));
    return FALSE;
}

static gboolean read_text(const Goal *goal, json_object *json, DioValue *out, GError **error)
{
    gsize length;
    g_autofree char *text = dio_text_from_json(json, &length);
    if (!text || strlen(text) != length)
        return fail_expecting(_("text in double quotes"), json, error);
    out->string =
        goal->kind == DIO_KIND_FILE ? dio_file_resolve(text, goal->file) : g_steal_pointer(&text);
    return TRUE;
}

static gboolean read_element(const Goal *goal, json_object *json, DioValue *out, GError **error)
{
    dio_value_init(out, goal->kind, FALSE);
    switch (goal->kind) {
    case DIO_KIND_BOOL:
        out->boolean = json_object_get_boolean(json);
        return json_object_is_type(json, json_type_boolean) ||
               fail_expecting(_("true or false"), json, error);
    case DIO_KIND_ENUM:
        return read_choice(goal->field->choices, json, &out->integer, error);
    case DIO_KIND_TABLE:
        return read_table(goal, json, out, error);
    case DIO_KIND_STRING:
    case DIO_KIND_FILE:
        return read_text(goal, json, out, error);
    case DIO_KIND_TREE:
        out->tree = dio_tree_from_json(json, error);
        return out->tree != NULL;
    default:
        return dio_kind_components(goal->kind) == 1 ? read_scalar(json, out, error)
                                                    : read_vector(json, out, error);
    }
}

GBytes *dio_json_get_base64(json_object *json)
{
    const gsize length =
        json_object_is_type(json, json_type_string) ? json_object_get_string_len(json) : 0;
    const char *text = json_object_get_string(json);
    if (length == 0 || length % 4 != 0)
        return NULL;
    gsize size;
    guchar *data = g_base64_decode(text, &size);
    /* GLib passes over foreign characters, which shows in the size. */
    if (size == length / 4 * 3 - (text[length - 1] == '=') - (text[length - 2] == '='))
        return g_bytes_new_take(data, size);
    g_free(data);
    return NULL;
}

static gboolean read_packed(json_object *json, GHashTable *arrays, DioValue *out, GError **error)
{
    G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
    const char *key = get_text(json_object_object_get(json, "array"));
    GBytes *shared = key && arrays ? g_hash_table_lookup(arrays, key) : NULL;
    if (key && !shared)
        return dio_fail(error, DIO_ERROR_NOT_FOUND, _("the array “%s” is missing or damaged"), key);
    out->array =
        shared ? g_bytes_ref(shared) : dio_json_get_base64(json_object_object_get(json, "base64"));
    if (!out->array)
        return fail_expecting(_("a list, or base64"), json, error);
    if (g_bytes_get_size(out->array) % dio_kind_size(out->kind) != 0)
        return dio_fail(error, DIO_ERROR_VALUE,
                        _("%zu bytes are not a whole number of %s elements"),
                        g_bytes_get_size(out->array), dio_kind_name(out->kind));
    return TRUE;
}

static gboolean read_array(const Goal *goal, json_object *json, GHashTable *arrays, DioValue *out,
                           GError **error)
{
    dio_value_init(out, goal->kind, TRUE);
    if (json_object_is_type(json, json_type_object) && !dio_kind_is_text(goal->kind))
        return read_packed(json, arrays, out, error);
    if (!json_object_is_type(json, json_type_array))
        return fail_expecting(_("a list"), json, error);

    const gsize length = json_object_array_length(json), size = dio_kind_size(goal->kind);
    guint8 *elements = g_malloc0_n(length + dio_kind_is_text(goal->kind), size);
    gsize done = 0;
    for (DioValue element;
         done < length &&
         read_element(goal, json_object_array_get_idx(json, done), &element, error);
         done++)
        memcpy(elements + done * size, element.numbers, size);
    out->array = dio_kind_is_text(goal->kind) ? dio_bytes_take_strings((gpointer) elements)
                                              : g_bytes_new_take(elements, length * size);
    return done == length;
}

gboolean dio_value_from_json(gconstpointer object, const DioField *field, json_object *json,
                             const char *file, GHashTable *arrays, DioObject *keeper, DioValue *out,
                             GError **error)
{
    const Goal goal = {field, dio_object_get_kind(object, field), file, keeper};
    const gboolean read = field->flags & DIO_FIELD_MULTI
                              ? read_array(&goal, json, arrays, out, error)
                              : read_element(&goal, json, out, error);
    if (read && dio_object_accepts(object, field, out, error))
        return TRUE;
    dio_value_clear(out);
    return FALSE;
}

static gboolean parse(const char *text, json_object **out, GError **error)
{
    g_autoptr(json_tokener) tokener = dio_tokener_new();
    return dio_json_parse(tokener, text, strlen(text), NULL, 0, out, error);
}

gboolean dio_value_parse_json(gconstpointer object, const DioField *field, const char *json,
                              const char *file, DioValue *out, GError **error)
{
    g_autoptr(json_object) parsed = NULL;
    return parse(json, &parsed, error) &&
           dio_value_from_json(object, field, parsed, file, NULL, NULL, out, error);
}

const char *dio_json_get_link_id(json_object *json)
{
    return get_text(
        json_object_is_type(json, json_type_object) ? json_object_object_get(json, "use") : json);
}

static gboolean read_use(DioLink *link, json_object *json, const char *file, GError **error)
{
    json_object_iter entry;
    json_object_object_foreachC(json, entry)
    {
        if (g_str_equal(entry.key, "use"))
            continue;
        const DioField *field = link->use ? dio_object_find_field(link->use, entry.key) : NULL;
        g_auto(DioValue) value = {0};
        if (!field || dio_field_is_reference(field))
            return dio_fail(error, DIO_ERROR_VALUE, _("“%s” is not known"), entry.key);
        if (!dio_value_from_json(link->use, field, entry.val, file, NULL, NULL, &value, error))
            return FALSE;
        dio_object_set(link->use, field, &value);
    }
    return TRUE;
}

static gboolean read_links(GPtrArray *links, gpointer object, const DioField *field,
                           const char *json, const char *file, GError **error)
{
    g_autoptr(json_object) parsed = NULL;
    if (!parse(json, &parsed, error))
        return FALSE;
    const gboolean is_list = (field->flags & DIO_FIELD_MULTI) != 0;
    if (is_list && !json_object_is_type(parsed, json_type_array))
        return fail_expecting(_("a list"), parsed, error);

    for (gsize i = 0; i < (is_list ? json_object_array_length(parsed) : parsed != NULL); i++) {
        json_object *item = is_list ? json_object_array_get_idx(parsed, i) : parsed;
        if (!dio_json_get_link_id(item))
            return fail_expecting(_("an id"), item, error);
        DioObject *target =
            dio_graph_lookup(DIO_OBJECT(object)->graph, dio_json_get_link_id(item), error);
        if (!target || !dio_object_may_link(object, field, target, error))
            return FALSE;
        g_ptr_array_add(links, dio_link_new(object, field, target));
        if (json_object_is_type(item, json_type_object) &&
            !read_use(links->pdata[i], item, file, error))
            return FALSE;
    }
    return TRUE;
}

GPtrArray *dio_links_parse_json(gpointer object, const DioField *field, const char *json,
                                const char *file, GError **error)
{
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func((GDestroyNotify) dio_link_unref);
    return read_links(links, object, field, json, file, error) ? g_steal_pointer(&links) : NULL;
}
