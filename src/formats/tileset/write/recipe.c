#include "formats/tileset/write/recipe.h"

#include "formats/stream/usage.h"
#include "scene/needs.h"

typedef struct {
    const DioStore *store;
    GChecksum *digest;
    GHashTable *seen; /* each object's number, from 1 */
} Recipe;

static void add_memory(Recipe *self, gconstpointer data, gsize size)
{
    g_checksum_update(self->digest, (const guchar *) &size, sizeof size);
    if (size > 0)
        g_checksum_update(self->digest, data, (gssize) size);
}

static void add_text(Recipe *self, const char *text)
{
    add_memory(self, text, text ? strlen(text) : 0);
}

/* Where a file lies may differ between the machines that share a job. */
static void add_file(Recipe *self, const char *path, gboolean is_read)
{
    g_autofree char *stamp = path && is_read ? dio_file_stamp(path) : NULL;

    add_text(self, path ? dio_store_name_source(self->store, path) : NULL);
    add_text(self, stamp);
}

/* Whether what the file of @field holds is in use, and is not in the scene's objects. */
static gboolean is_read(const DioObject *object, const DioField *field)
{
    const DioField *embedding = dio_object_find_embedding(object, field);

    return object->type != &dio_proxy_type &&
           (!embedding || dio_object_is_default(object, embedding));
}

static void add_value(Recipe *self, const DioValue *value, gboolean is_file_read)
{
    gsize size;

    if (value->is_array && !dio_kind_is_text(value->kind)) {
        gconstpointer data = dio_bytes_elements(value->array, 1, &size);
        add_memory(self, data, size);
    } else if (value->is_array) {
        for (gsize i = 0; i < dio_value_get_length(value); i++) {
            DioValue element;

            dio_value_peek_element(value, i, &element);
            add_value(self, &element, is_file_read);
        }
    } else if (value->kind == DIO_KIND_FILE) {
        add_file(self, value->string, is_file_read);
    } else if (value->kind == DIO_KIND_STRING) {
        add_text(self, value->string);
    } else if (value->kind == DIO_KIND_TREE) {
        g_autofree char *text = value->tree ? g_variant_print(value->tree, FALSE) : NULL;
        add_text(self, text);
    } else {
        add_memory(self, value->numbers, dio_kind_size(value->kind));
    }
}

static void add_object(Recipe *self, DioObject *object, const DioLinks *left_out);

static void add_links(Recipe *self, const DioLinks *links)
{
    add_memory(self, &links->length, sizeof links->length);
    for (guint i = 0; i < links->length; i++) {
        add_object(self, DIO_OBJECT(dio_links_at(links, i)->use), NULL);
        add_object(self, dio_links_target(links, i), NULL);
    }
}

static void add_object(Recipe *self, DioObject *object, const DioLinks *left_out)
{
    const guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->seen, object));

    add_memory(self, &number, sizeof number);
    if (!object || number)
        return;
    g_hash_table_insert(self->seen, object, GUINT_TO_POINTER(g_hash_table_size(self->seen) + 1));
    add_text(self, object->type->name);
    for (guint i = 0; i < object->type->info->n_fields; i++) {
        const DioField *field = object->type->info->fields[i];
        DioValue value;

        if (dio_field_is_reference(field)) {
            if (dio_object_get_links(object, field) != left_out)
                add_links(self, dio_object_get_links(object, field));
        } else if (dio_field_is_authored(field)) {
            dio_object_peek(object, field, &value);
            add_value(self, &value, value.kind == DIO_KIND_FILE && is_read(object, field));
        }
    }
}

void dio_branch_digest(const DioBranch *branch, const DioStore *store, GChecksum *digest)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Recipe self = {store, digest, seen};

    add_memory(&self, &branch->world, sizeof branch->world);
    add_object(&self, DIO_OBJECT(branch->node), NULL);
    add_object(&self, DIO_OBJECT(branch->state.context), NULL);
    for (const DioBranch *above = branch->parent; above; above = above->parent)
        add_object(&self, DIO_OBJECT(above->node), dio_node_get_children(above->node));
}

static void note_file(const char *path, gboolean is_tile, gpointer shelf)
{
    if (!is_tile && g_path_is_absolute(path))
        dio_shelf_note_source(shelf, path);
}

void dio_shelf_note_needs(DioShelf *self, const DioScene *tile)
{
    dio_scene_for_each_file(tile, note_file, self);
}
