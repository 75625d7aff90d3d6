/* Typed access to the JSON, and messages that say where a fault is. */
#include "core/limits.h"
#include "formats/gltf/reader.h"
#include "formats/json-pieces.h"

#include <glib/gi18n-lib.h>

/* Compression, sparse accessors and instancing all make much of few bytes, but not this much. */
#define MAX_EXPANSION 256

gboolean dio_gltf_failed(DioGltfReader *self)
{
    return self->error || g_cancellable_set_error_if_cancelled(self->cancellable, &self->error);
}

static guint get_line(DioGltfItem item)
{
    if (item.reader->is_glb || item.list == DIO_GLTF_TOP || item.index == DIO_GLTF_NONE)
        return 0;
    return g_array_index(item.reader->lists[item.list], DioJsonMember, item.index).line;
}

G_GNUC_PRINTF(2, 0)
static char *describe(DioGltfItem item, const char *format, va_list arguments)
{
    GString *text = g_string_new(NULL);

    if (item.list != DIO_GLTF_TOP)
        g_string_printf(text, "%s[%u]: ", dio_gltf_list_name(item.list), item.index);
    g_string_append_vprintf(text, format, arguments);
    return g_string_free(text, FALSE);
}

gboolean dio_gltf_fail(DioGltfItem item, const char *format, ...)
{
    DioGltfReader *self = item.reader;
    va_list arguments;

    if (self->error)
        return FALSE;
    va_start(arguments, format);
    g_autofree char *message = describe(item, format, arguments);
    va_end(arguments);
    const DioProblem problem = {.line = get_line(item), .message = message};
    g_autofree char *located = dio_problem_to_string(&problem, self->scene->file);
    return dio_fail(&self->error, DIO_ERROR_SYNTAX, "%s", located);
}

void dio_gltf_problem(DioGltfItem item, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = describe(item, format, arguments);
    va_end(arguments);
    dio_problems_add(item.reader->problems, item.reader->scene->file, get_line(item), NULL, "%s",
                     message);
}

void dio_gltf_notice(DioGltfReader *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_hash_table_add(self->said, message))
        return;
    self->scene->incomplete = TRUE;
    DioProblem *notice =
        dio_problems_add(self->problems, self->scene->file, 0, NULL, "%s", message);
    if (notice)
        notice->is_notice = TRUE;
}

gboolean dio_gltf_afford(DioGltfItem item, guint64 count, guint64 size)
{
    DioGltfReader *self = item.reader;
    guint64 bytes;

    if (dio_gltf_failed(self))
        return FALSE;
    if (g_uint64_checked_mul(&bytes, count, size) && bytes <= DIO_MAX_ARRAY_BYTES &&
        (gint64) bytes <= self->budget) {
        self->budget -= (gint64) bytes;
        return TRUE;
    }
    dio_gltf_fail(item,
                  _("it would unpack to more than 1 GiB, or the model to over %d times the size "
                    "of its files"),
                  MAX_EXPANSION);
    self->error->code = DIO_ERROR_LIMIT;
    return FALSE;
}

void dio_gltf_earn(DioGltfReader *self, gsize bytes_read)
{
    self->budget += (gint64) bytes_read * MAX_EXPANSION;
}

/* Whether it is there, and of that type. */
static gboolean is_a(DioGltfItem item, json_type type)
{
    if (!item.json || json_object_is_type(item.json, type))
        return item.json != NULL;

    switch (type) {
    case json_type_object:
        return dio_gltf_fail(item, _("“%s” must be an object in braces"), item.key);
    case json_type_array:
        return dio_gltf_fail(item, _("“%s” must be a list in brackets"), item.key);
    case json_type_boolean:
        return dio_gltf_fail(item, _("“%s” must be true or false"), item.key);
    case json_type_string:
        return dio_gltf_fail(item, _("“%s” must be text in double quotes"), item.key);
    default:
        return dio_gltf_fail(item, _("“%s” must be a number"), item.key);
    }
}

/* Errs towards yes. The elements that @json leads to have been parsed, but for a texture's. */
static gboolean has_rest(const DioGltfReader *self, json_object *json, const DioGltfMember *members)
{
    for (gsize i = json_object_is_type(json, json_type_array) ? json_object_array_length(json) : 0;
         i-- > 0;)
        if (has_rest(self, json_object_array_get_idx(json, i), members))
            return TRUE;
    if (!json_object_is_type(json, json_type_object))
        return FALSE;

    json_object_object_foreach(json, key, value)
    {
        const DioGltfMember *member = dio_gltf_find_member(members, key);

        if (!member || member->is_mark || member->neutral || member->role == DIO_GLTF_MAP)
            return TRUE;
        if (member->role == DIO_GLTF_LEADS) {
            const guint64 index = json_object_get_uint64(value);
            if (member->list < DIO_GLTF_ACCESSORS ||
                (index < dio_gltf_count(self, member->list) &&
                 dio_gltf_has_rest(self, member->list, (guint32) index)))
                return TRUE;
        } else if (member->role != DIO_GLTF_USED && has_rest(self, value, member->inside)) {
            return TRUE;
        }
    }
    return FALSE;
}

static void mark(DioGltfItem item)
{
    guint8 *marks = &item.reader->marks[item.list][item.index];

    if (!*marks && has_rest(item.reader, item.json, dio_gltf_get_members(item.list)))
        *marks = DIO_GLTF_HAS_REST;
    *marks |= DIO_GLTF_WAS_OPENED;
}

DioGltfItem dio_gltf_open(DioGltfReader *self, DioGltfList list, guint32 index)
{
    DioGltfItem item = {self, NULL, list, index, dio_gltf_list_name(list)};

    if (index == DIO_GLTF_NONE || dio_gltf_failed(self))
        return item;
    const DioJsonMember *text = &g_array_index(self->lists[list], DioJsonMember, index);
    if (dio_json_parse(self->tokener, text->value, text->value_length, self->scene->file,
                       text->line, &item.json, &self->error) &&
        !json_object_is_type(item.json, json_type_object)) {
        dio_gltf_fail(item, _("it must be an object in braces"));
        dio_gltf_item_clear(&item);
    }
    if (item.json)
        mark(item);
    return item;
}

typedef struct {
    const DioGltfReader *reader;
    DioGltfList list;
    void (*read)(DioGltfItem item);
} Pass;

static gboolean take(const DioJsonMember *member, json_object *json, guint piece, gpointer data,
                     GError **error)
{
    const Pass *pass = data;
    const DioJsonMember *first = &g_array_index(pass->reader->lists[pass->list], DioJsonMember, 0);
    /* A copy, for an error of this thread's own. */
    DioGltfReader reader = *pass->reader;
    const DioGltfItem item = {&reader, json, pass->list, (guint32) (member - first)};

    mark(item);
    if (json_object_is_type(json, json_type_object))
        pass->read(item);
    else
        dio_gltf_fail(item, _("it must be an object in braces"));
    if (reader.error)
        g_propagate_error(error, reader.error);
    return !reader.error;
}

void dio_gltf_read_all(DioGltfReader *self, DioGltfList list, void (*read)(DioGltfItem item))
{
    GError *error = NULL;

    if (!self->error &&
        !dio_json_parse_pieces(self->lists[list], self->scene->file, take,
                               &(Pass){self, list, read}, self->cancellable, &error))
        self->error = error;
}

void dio_gltf_item_clear(DioGltfItem *self)
{
    json_object_put(self->json);
    self->json = NULL;
}

DioGltfItem dio_gltf_top(DioGltfReader *self)
{
    return (DioGltfItem){self, self->top, DIO_GLTF_TOP, 0, ""};
}

DioGltfItem dio_gltf_get(DioGltfItem object, const char *key)
{
    const gboolean is_object = is_a(object, json_type_object);

    object.json = is_object ? json_object_object_get(object.json, key) : NULL;
    object.key = key;
    return object;
}

DioGltfItem dio_gltf_extension(DioGltfItem object, const char *name)
{
    return dio_gltf_get(dio_gltf_get(object, "extensions"), name);
}

DioGltfItem dio_gltf_need(DioGltfItem object, const char *key)
{
    const DioGltfItem value = dio_gltf_get(object, key);

    if (!value.json)
        dio_gltf_fail(object, _("“%s” is missing"), key);
    return value;
}

guint32 dio_gltf_length(DioGltfItem array)
{
    return is_a(array, json_type_array) ? (guint32) json_object_array_length(array.json) : 0;
}

DioGltfItem dio_gltf_at(DioGltfItem array, guint32 index)
{
    const gboolean is_inside = index < dio_gltf_length(array);

    array.json = is_inside ? json_object_array_get_idx(array.json, index) : NULL;
    if (is_inside && !array.json)
        dio_gltf_fail(array, _("“%s” holds a null"), array.key);
    return array;
}

gboolean dio_gltf_bool(DioGltfItem item, gboolean fallback)
{
    return is_a(item, json_type_boolean) ? json_object_get_boolean(item.json) : fallback;
}

double dio_gltf_number(DioGltfItem item, double fallback)
{
    if (!json_object_is_type(item.json, json_type_int) && !is_a(item, json_type_double))
        return fallback;

    const double number = json_object_get_double(item.json);
    if (fabs(number) <= G_MAXFLOAT)
        return number;
    dio_gltf_fail(item, _("“%s” is not a finite number"), item.key);
    return fallback;
}

guint32 dio_gltf_size(DioGltfItem item, guint32 fallback)
{
    const double number = dio_gltf_number(item, -1);

    if (number >= 0 && number < DIO_GLTF_NONE && number == floor(number))
        return (guint32) number;
    if (item.json)
        dio_gltf_fail(item, _("“%s” must be a whole number from 0 to %u"), item.key,
                      DIO_GLTF_NONE - 1);
    return fallback;
}

guint32 dio_gltf_index(DioGltfItem item, DioGltfList list)
{
    const guint32 index = dio_gltf_size(item, DIO_GLTF_NONE);

    if (index == DIO_GLTF_NONE || index < dio_gltf_count(item.reader, list))
        return index;
    dio_gltf_fail(item, _("“%s” refers to %s[%u], which is not in the file"), item.key,
                  dio_gltf_list_name(list), index);
    return DIO_GLTF_NONE;
}

const char *dio_gltf_string(DioGltfItem item)
{
    return is_a(item, json_type_string) ? json_object_get_string(item.json) : NULL;
}

int dio_gltf_choice(DioGltfItem item, const char *const *words, int fallback)
{
    const char *word = dio_gltf_string(item);

    for (int i = 0; word && words[i]; i++)
        if (g_str_equal(word, words[i]))
            return i;
    if (word) {
        g_autofree char *known = g_strjoinv(", ", (char **) words);
        dio_gltf_fail(item, _("“%s” must be one of %s"), item.key, known);
    }
    return fallback;
}

gboolean dio_gltf_numbers(DioGltfItem item, guint count, double *out)
{
    if (!item.json)
        return FALSE;
    if (dio_gltf_length(item) != count)
        return dio_gltf_fail(item, _("“%s” must be a list of numbers, of length %u"), item.key,
                             count);
    for (guint i = 0; i < count; i++)
        out[i] = dio_gltf_number(dio_gltf_at(item, i), 0);
    return TRUE;
}

DioColor dio_gltf_color(DioGltfItem item, guint count, double grey)
{
    double rgba[4] = {grey, grey, grey, 1};

    dio_gltf_numbers(item, count, rgba);
    return (DioColor){rgba[0], rgba[1], rgba[2], rgba[3]};
}
