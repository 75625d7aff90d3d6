/* JSON into trees. The static readers return a floating node, or NULL for JSON that is none. */
#include "core/error.h"
#include "core/tree.h"
#include "formats/project/private.h"

#include <glib/gi18n-lib.h>

/* The tag of @json without its $, and through @content what it stands for; or NULL. */
static const char *get_tag(json_object *json, json_object **content)
{
    const struct lh_entry *first = json_object_is_type(json, json_type_object)
                                       ? lh_table_head(json_object_get_object(json))
                                       : NULL;
    const char *key = first && json_object_object_length(json) == 1 ? lh_entry_k(first) : "";
    if (key[0] != '$')
        return NULL;
    *content = lh_entry_v(first);
    return key + 1;
}

gboolean dio_json_is_tagged(json_object *json)
{
    json_object *content = NULL;
    return get_tag(json, &content) != NULL;
}

char *dio_text_from_json(json_object *json, gsize *length)
{
    const char *tag = get_tag(json, &json);
    if ((tag && !g_str_equal(tag, "bytes")) || !json_object_is_type(json, json_type_string))
        return NULL;
    const char *text = json_object_get_string(json);
    *length = (gsize) json_object_get_string_len(json);
    if (!tag)
        return g_memdup2(text, *length + 1);
    GBytes *bytes = g_uri_unescape_bytes(text, (gssize) *length, NULL, NULL);
    if (!bytes)
        return NULL;
    char *data = g_bytes_unref_to_data(bytes, length);
    data = g_realloc(data, *length + 1);
    data[*length] = '\0';
    return data;
}

static gboolean read_number(json_object *json, double *out)
{
    json_object *content = NULL;
    if (g_strcmp0(get_tag(json, &content), "number") != 0) {
        *out = json_object_get_double(json);
        return isfinite(*out) && (json_object_is_type(json, json_type_double) ||
                                  json_object_is_type(json, json_type_int));
    }
    const char *word =
        json_object_is_type(content, json_type_string) ? json_object_get_string(content) : "";
    guint64 bits = DIO_PLAIN_NAN_BITS;
    if (g_str_equal(word + (word[0] == '-'), "inf")) {
        *out = word[0] == '-' ? -INFINITY : INFINITY;
        return TRUE;
    }
    const gboolean is_known = g_str_equal(word, "nan") ||
                              g_ascii_string_to_unsigned(word, 16, 0, G_MAXUINT64, &bits, NULL);
    memcpy(out, &bits, sizeof bits);
    return is_known && isnan(*out);
}

static GVariant *read_numbers(json_object *json)
{
    const gsize count = json_object_array_length(json);
    g_autofree double *numbers = g_new(double, count);
    for (gsize i = 0; i < count; i++)
        if (!read_number(json_object_array_get_idx(json, i), &numbers[i]))
            return NULL;
    return count < 2 ? NULL
                     : g_variant_new_fixed_array(DIO_TREE_NUMBER, numbers, count, sizeof *numbers);
}

static GBytes *read_elements(const DioTreeScalar *scalar, json_object *json)
{
    if (!json_object_is_type(json, json_type_array))
        return dio_json_get_base64(json);
    const gsize count = json_object_array_length(json);
    g_autofree char *elements = g_malloc_n(count, scalar->size);
    for (gsize i = 0; i < count; i++) {
        double number;
        if (!read_number(json_object_array_get_idx(json, i), &number) ||
            !dio_tree_scalar_set(scalar, elements, i, number))
            return NULL;
    }
    return g_bytes_new_take(g_steal_pointer(&elements), count * scalar->size);
}

static GVariant *read_packed(const DioTreeScalar *scalar, json_object *json)
{
    g_autoptr(GBytes) elements = read_elements(scalar, json);
    if (!elements || g_bytes_get_size(elements) % scalar->size != 0)
        return NULL;
    return g_variant_new("(s@ay)", scalar->name,
                         g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, elements, TRUE));
}

static GVariant *read_node(json_object *json, guint depth);

static gboolean add_property(GVariantBuilder *builder, const char *key, json_object *json,
                             guint depth)
{
    GVariant *value = g_utf8_validate(key, -1, NULL) ? read_node(json, depth + 1) : NULL;
    if (value)
        g_variant_builder_add(builder, "{sv}", key, value);
    return value != NULL;
}

static GVariant *read_members(json_object *json, guint depth)
{
    g_auto(GVariantBuilder) builder = G_VARIANT_BUILDER_INIT(DIO_TREE_PROPERTIES);
    json_object_iter entry;
    json_object_object_foreachC(json, entry)
    {
        if (entry.key[0] == '$' || !add_property(&builder, entry.key, entry.val, depth))
            return NULL;
    }
    return g_variant_builder_end(&builder);
}

static GVariant *read_pairs(json_object *json, guint depth)
{
    g_auto(GVariantBuilder) builder = G_VARIANT_BUILDER_INIT(DIO_TREE_PROPERTIES);
    for (gsize i = 0; i < json_object_array_length(json); i++) {
        json_object *pair = json_object_array_get_idx(json, i);
        json_object *key =
            json_object_is_type(pair, json_type_array) && json_object_array_length(pair) == 2
                ? json_object_array_get_idx(pair, 0)
                : NULL;
        if (!json_object_is_type(key, json_type_string) ||
            !add_property(&builder, json_object_get_string(key), json_object_array_get_idx(pair, 1),
                          depth))
            return NULL;
    }
    return g_variant_builder_end(&builder);
}

static GVariant *read_list(json_object *json, guint depth)
{
    g_auto(GVariantBuilder) builder = G_VARIANT_BUILDER_INIT(DIO_TREE_LIST);
    for (gsize i = 0; i < json_object_array_length(json); i++) {
        GVariant *item = read_node(json_object_array_get_idx(json, i), depth + 1);
        if (!item)
            return NULL;
        g_variant_builder_add_value(&builder, g_variant_new_variant(item));
    }
    return g_variant_builder_end(&builder);
}

static GVariant *read_leaf(json_object *json)
{
    double number;
    gsize length;
    json_object *content = NULL;
    const char *tag = get_tag(json, &content);
    if (!json)
        return g_variant_new_tuple(NULL, 0);
    if (json_object_is_type(json, json_type_boolean))
        return g_variant_new_boolean(json_object_get_boolean(json));
    if (json_object_is_type(json, json_type_array))
        return read_numbers(json);
    if (tag && dio_tree_find_scalar(tag))
        return read_packed(dio_tree_find_scalar(tag), content);
    if (g_strcmp0(tag, "object") == 0) {
        const gint64 index =
            json_object_is_type(content, json_type_int) ? json_object_get_int64(content) : -1;
        return index >= 0 && index <= G_MAXINT32 ? g_variant_new_handle((gint32) index) : NULL;
    }
    if (read_number(json, &number))
        return g_variant_new_double(number);
    g_autofree char *text = dio_text_from_json(json, &length);
    return text ? g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, text, length + 1, 1) : NULL;
}

static GVariant *read_node(json_object *json, guint depth)
{
    GVariant *leaf = read_leaf(json);
    if (leaf || depth >= DIO_MAX_TREE_DEPTH)
        return leaf;
    const char *tag = get_tag(json, &json);
    if (!json_object_is_type(json, json_type_array))
        return !tag && json_object_is_type(json, json_type_object) ? read_members(json, depth)
                                                                   : NULL;
    if (!tag || g_str_equal(tag, "list"))
        return read_list(json, depth);
    return g_str_equal(tag, "properties") ? read_pairs(json, depth) : NULL;
}

GVariant *dio_tree_from_json(json_object *json, GError **error)
{
    GVariant *node = read_node(json, 0);
    g_autoptr(GVariant) tree = node ? g_variant_ref_sink(node) : NULL;
    if (!tree || !g_variant_is_of_type(tree, DIO_TREE_PROPERTIES)) {
        dio_fail(error, DIO_ERROR_VALUE, _("expected a tree of properties, at most %d deep"),
                 DIO_MAX_TREE_DEPTH);
        return NULL;
    }
    /* As one block it takes a tenth of the memory. */
    g_variant_get_data(tree);
    return g_steal_pointer(&tree);
}

struct DioTreePool {
    GMutex mutex;
    GHashTable *trees; /* by their JSON */
};

DioTreePool *dio_tree_pool_new(void)
{
    DioTreePool *self = g_new(DioTreePool, 1);
    g_mutex_init(&self->mutex);
    self->trees =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_variant_unref);
    return self;
}

void dio_tree_pool_free(DioTreePool *self)
{
    g_hash_table_unref(self->trees);
    g_mutex_clear(&self->mutex);
    g_free(self);
}

/* Returns one reference to the pool's tree for @text, which is @made if it had none. */
static GVariant *share(DioTreePool *self, const char *text, GVariant *made)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&self->mutex);
    GVariant *tree = g_hash_table_lookup(self->trees, text);
    if (!tree && made) {
        tree = g_variant_ref(made);
        g_hash_table_insert(self->trees, g_strdup(text), tree);
    }
    return tree ? g_variant_ref(tree) : NULL;
}

GVariant *dio_tree_pool_read(DioTreePool *self, json_object *json, GError **error)
{
    const char *text = json_object_to_json_string_ext(json, JSON_C_TO_STRING_PLAIN);
    GVariant *known = share(self, text, NULL);
    if (known)
        return known;
    g_autoptr(GVariant) made = dio_tree_from_json(json, error);
    return made ? share(self, text, made) : NULL;
}
