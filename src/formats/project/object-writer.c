/* The text of single objects: one field a line, one child a line, and in a steady order. */
#include "core/wire.h"
#include "formats/project/private.h"

/* Those of this size stand apart, where they hide no field and can be decoded side by side. */
#define LARGE_ARRAY_BYTES (1 << 20)
#define ENTRY_SEPARATOR ",\n    "

static void append_links(const DioObjectWriter *self, const DioObject *object,
                         const DioField *field)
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

/* Thousands of objects may have one tree, so its text is made once. */
static void append_tree(const DioObjectWriter *self, GVariant *tree)
{
    const DioTextSpan *known = self->trees ? g_hash_table_lookup(self->trees, tree) : NULL;
    if (known) {
        g_string_append_len(self->out, self->out->str + known->start, (gssize) known->length);
        return;
    }
    DioTextSpan span = {self->out->len};
    dio_tree_append_json(self->out, tree, "\n      ");
    span.length = self->out->len - span.start;
    if (self->trees)
        g_hash_table_insert(self->trees, g_variant_ref(tree), g_memdup2(&span, sizeof span));
}

static void append_value(const DioObjectWriter *self, const DioObject *object,
                         const DioField *field)
{
    DioValue value;
    dio_object_peek_authored(object, field, &value);
    if (value.kind == DIO_KIND_TREE) {
        append_tree(self, value.tree);
        return;
    }
    if (dio_value_is_long(&value)) {
        DioArrayMark mark = {self->out->len, g_bytes_ref(value.array)};
        if (g_bytes_get_size(value.array) >= LARGE_ARRAY_BYTES && object->id)
            mark.key = g_strjoin(".", object->id, field->name, NULL);
        g_array_append_val(self->marks, mark);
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

static void append_fields(const DioObjectWriter *self, const DioObject *object,
                          const char *separator)
{
    for (guint i = 0; i < object->type->info->n_fields; i++) {
        const DioField *field = object->type->info->fields[i];
        if (!is_written(object, field))
            continue;
        g_string_append(self->out, separator);
        dio_append_json_string(self->out, field->name);
        g_string_append_c(g_string_append_c(self->out, ':'), ' ');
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
    g_string_append(out, ENTRY_SEPARATOR);
    dio_append_json_string(out, key);
    g_string_append_len(out, ": ", 2);
}

void dio_write_object(const DioObjectWriter *self, const DioObject *object)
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

void dio_write_wires(GString *out, DioObject *object)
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

void dio_write_header(const DioObjectWriter *self, const DioScene *scene)
{
    g_string_append(self->out, "{\n  \"format\": \"diorama\",\n  \"version\": " G_STRINGIFY(
                                   DIO_PROJECT_VERSION));
    append_fields(self, &scene->object, ",\n  ");
}

void dio_write_kept_wires(GString *out, const DioScene *scene)
{
    dio_append_kept(out, dio_object_get_kept(scene), DIO_KEPT_CONNECTION, is_wired,
                    dio_scene_get_graph(scene), ENTRY_SEPARATOR, ENTRY_SEPARATOR);
}
