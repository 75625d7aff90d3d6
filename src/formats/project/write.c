/* Writes a project: one field a line, one child a line, and everything in a steady order. */
#include "core/wire.h"
#include "formats/project/private.h"

#define KEY_DIGITS 16

typedef struct {
    GString *out;
    const char *path;
    GHashTable *uses; /* the set of long arrays, by content */
    GHashTable *keys; /* one that is used again, by content, to its key */
} Writer;

/* Eight bytes a step: g_bytes_hash() would be most of the time that a large mesh takes. */
static guint hash_content(gconstpointer bytes)
{
    gsize size;
    const guint8 *data = g_bytes_get_data((GBytes *) bytes, &size);
    guint64 hash = size;
    for (gsize i = 0; i + 8 <= size; i += 8) {
        guint64 word;
        memcpy(&word, data + i, 8);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    return (guint) hash;
}

static gboolean same_content(gconstpointer a, gconstpointer b)
{
    return a == b || g_bytes_equal(a, b);
}

static void count_arrays(Writer *self, const DioObject *object)
{
    for (guint i = 0; i < object->type->info->n_fields; i++) {
        const DioField *field = object->type->info->fields[i];
        if (!(field->flags & DIO_FIELD_MULTI) || dio_field_is_reference(field) ||
            !dio_field_is_authored(field) || !dio_object_peek_rare(object, field))
            continue;
        DioValue value;
        dio_object_peek_authored(object, field, &value);
        if (!dio_value_is_long(&value) || g_hash_table_add(self->uses, value.array) ||
            g_hash_table_contains(self->keys, value.array))
            continue;
        char *key = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, value.array);
        key[KEY_DIGITS] = '\0';
        g_hash_table_insert(self->keys, value.array, key);
    }
}

static void append_base64(GString *out, GBytes *bytes)
{
    gsize size;
    const guchar *data = g_bytes_get_data(bytes, &size);
    g_string_append_c(out, '"');
    gsize length = out->len;
    int state = 0, save = 0;
    g_string_set_size(out, length + (size / 3 + 1) * 4 + 4);
    length += g_base64_encode_step(data, size, FALSE, out->str + length, &state, &save);
    length += g_base64_encode_close(FALSE, out->str + length, &state, &save);
    g_string_truncate(out, length);
    g_string_append_c(out, '"');
}

static void append_links(Writer *self, const DioObject *object, const DioField *field)
{
    const DioLinks *links = dio_object_get_links(object, field);
    if (!(field->flags & DIO_FIELD_MULTI)) {
        dio_link_append_json(self->out, dio_links_at(links, 0), self->path);
        return;
    }
    for (guint i = 0; i < links->length; i++) {
        g_string_append(self->out, i ? ",\n        " : "[\n        ");
        dio_link_append_json(self->out, dio_links_at(links, i), self->path);
    }
    g_string_append(self->out, "\n      ]");
}

typedef struct {
    const DioField *field;
    const DioValue *value;
} Table;

static gboolean is_set_in_table(const char *key, gconstpointer data)
{
    const Table *table = data;
    const int index = dio_choices_find(table->field->keys, key);
    return index >= 0 && table->value->table[index];
}

static void append_value(Writer *self, const DioObject *object, const DioField *field)
{
    DioValue value;
    dio_object_peek_authored(object, field, &value);
    if (dio_value_is_long(&value)) {
        const char *key =
            g_hash_table_size(self->keys) > 0 ? g_hash_table_lookup(self->keys, value.array) : NULL;
        g_string_append(self->out, key ? "{\"array\": " : "{\"base64\": ");
        if (key)
            dio_append_json_string(self->out, key);
        else
            append_base64(self->out, value.array);
        g_string_append_c(self->out, '}');
        return;
    }
    dio_value_append_json(self->out, field, &value, self->path);
    if (value.kind == DIO_KIND_TABLE && dio_object_get_kept(object)) {
        g_autofree char *prefix = g_strconcat(field->name, ".", NULL);
        g_string_truncate(self->out, self->out->len - 1);
        dio_append_kept(self->out, dio_object_get_kept(object), prefix, is_set_in_table,
                        &(Table){field, &value}, "", ", ");
        g_string_append_c(self->out, '}');
    }
}

static gboolean has_kept_entries(const DioObject *object, const DioField *field)
{
    if (field->kind != DIO_KIND_TABLE || !dio_object_get_kept(object))
        return FALSE;
    g_autofree char *prefix = g_strconcat(field->name, ".", NULL);
    GTreeNode *node = g_tree_lower_bound(dio_object_get_kept(object), prefix);
    return node && g_str_has_prefix(g_tree_node_key(node), prefix);
}

static gboolean is_written(const DioObject *object, const DioField *field)
{
    return dio_field_is_authored(field) &&
           (!dio_object_is_default(object, field) || has_kept_entries(object, field));
}

/* A value that could not be read goes back until the field is given another. */
static gboolean is_written_otherwise(const char *key, gconstpointer data)
{
    const DioObject *object = data;
    if (object->type == &dio_scene_type ? g_str_has_prefix(key, DIO_KEPT_CONNECTION)
                                        : g_str_equal(key, "type"))
        return TRUE;
    g_autofree char *name = g_strndup(key, strcspn(key, "."));
    const DioField *field = dio_object_find_field(object, name);
    return field && (field->kind == DIO_KIND_TABLE || g_str_equal(name, key)) &&
           is_written(object, field);
}

static void append_fields(Writer *self, const DioObject *object, const char *separator)
{
    for (guint i = 0; i < object->type->info->n_fields; i++) {
        const DioField *field = object->type->info->fields[i];
        if (!is_written(object, field))
            continue;
        g_string_append(self->out, separator);
        dio_append_json_string(self->out, field->name);
        g_string_append_len(self->out, ": ", 2);
        if (dio_field_is_reference(field))
            append_links(self, object, field);
        else
            append_value(self, object, field);
    }
    dio_append_kept(self->out, dio_object_get_kept(object), "", is_written_otherwise, object,
                    separator, separator);
}

static void open_entry(GString *out, const char *key)
{
    g_string_append(out, out->str[out->len - 1] == '{' ? "\n    " : ",\n    ");
    dio_append_json_string(out, key);
    g_string_append_len(out, ": ", 2);
}

static void close_table(GString *out)
{
    g_string_append(out, out->str[out->len - 1] == '{' ? "}" : "\n  }");
}

static void append_object(Writer *self, const DioObject *object)
{
    GTree *kept = dio_object_get_kept(object);
    const char *true_type = kept ? g_tree_lookup(kept, "type") : NULL;
    if (g_strcmp0(true_type, DIO_MISSING_TYPE) == 0) {
        /* It stays missing unless the user has put something into it. */
        gboolean has_content = FALSE;
        for (guint i = 0; i < object->type->info->n_fields; i++)
            has_content = has_content || is_written(object, object->type->info->fields[i]);
        if (!has_content && !dio_object_get_wires_in(object) && !dio_object_get_wires_out(object))
            return;
        true_type = NULL;
    }
    open_entry(self->out, object->id);
    g_string_append(self->out, "{\n      \"type\": ");
    if (true_type)
        g_string_append(self->out, true_type);
    else
        dio_append_json_string(self->out, object->type->name);
    append_fields(self, object, ",\n      ");
    g_string_append(self->out, "\n    }");
}

static void append_wires(GString *out, DioObject *object)
{
    for (guint i = 0; dio_object_get_wires_in(object) && i < object->type->info->n_fields; i++) {
        DioPort port = {object, object->type->info->fields[i], DIO_WHOLE};
        for (; port.component < 4 && dio_object_is_driven(object, port.field); port.component++) {
            const DioWire *wire = dio_wire_find(port);
            if (!wire)
                continue;
            g_autofree char *target = dio_port_to_id(port), *source = dio_port_to_id(wire->source);
            open_entry(out, target);
            dio_append_json_string(out, source);
        }
    }
}

static gboolean is_wired(const char *key, gconstpointer graph)
{
    DioPort port;
    return dio_port_parse_id(graph, key, &port, NULL) && dio_wire_find(port);
}

static int compare_keys(gconstpointer a, gconstpointer b, gpointer keys)
{
    return strcmp(g_hash_table_lookup(keys, a), g_hash_table_lookup(keys, b));
}

static void append_arrays(Writer *self)
{
    g_autoptr(GList) arrays =
        g_list_sort_with_data(g_hash_table_get_keys(self->keys), compare_keys, self->keys);
    if (!arrays)
        return;
    g_string_append(self->out, ",\n  \"arrays\": {");
    for (const GList *item = arrays; item; item = item->next) {
        open_entry(self->out, g_hash_table_lookup(self->keys, item->data));
        append_base64(self->out, item->data);
    }
    close_table(self->out);
}

void dio_project_write(DioScene *scene, const char *path, GString *out)
{
    const DioGraph *graph = dio_scene_get_graph(scene);
    g_autoptr(GPtrArray) objects = dio_graph_list(graph, &dio_object_type);
    g_autoptr(GHashTable) uses = g_hash_table_new(hash_content, same_content);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(hash_content, same_content, NULL, g_free);
    Writer self = {out, path, uses, keys};
    for (guint i = 0; i < objects->len; i++)
        count_arrays(&self, objects->pdata[i]);

    g_string_append(
        out, "{\n  \"format\": \"diorama\",\n  \"version\": " G_STRINGIFY(DIO_PROJECT_VERSION));
    append_fields(&self, &scene->object, ",\n  ");
    g_string_append(out, ",\n  \"objects\": {");
    for (guint i = 0; i < objects->len; i++)
        append_object(&self, objects->pdata[i]);
    close_table(out);

    g_string_append(out, ",\n  \"connections\": {");
    for (guint i = 0; i < objects->len; i++)
        append_wires(out, objects->pdata[i]);
    dio_append_kept(out, dio_object_get_kept(scene), DIO_KEPT_CONNECTION, is_wired, graph, "\n    ",
                    ",\n    ");
    close_table(out);
    append_arrays(&self);
    g_string_append(out, "\n}\n");
}
