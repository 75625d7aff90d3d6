#include "edit/compose/references.h"

#include "formats/formats.h"
#include "scene/geometry/mesh.h"
#include "scene/nodes/proxy.h"

char *dio_file_get_stem(const char *path)
{
    char *name = g_filename_display_basename(path), *dot = strrchr(name, '.');

    if (dot && dot != name)
        *dot = '\0';
    return name;
}

static char *make_sort_key(const char *path)
{
    g_autofree char *shown = g_filename_display_name(path);
    return g_utf8_collate_key_for_filename(shown, -1);
}

int dio_compare_paths(const char *a, const char *b)
{
    g_autofree char *first = make_sort_key(a), *second = make_sort_key(b);
    const int order = strcmp(first, second);

    return order ? order : strcmp(a, b);
}

gboolean dio_path_is_within(const char *path, const char *folder)
{
    return g_str_has_prefix(path, folder) &&
           (g_str_has_suffix(folder, "/") || path[strlen(folder)] == '/');
}

gboolean dio_document_is_in_file(DioDocument *self, const char *path)
{
    if (!dio_document_get_path(self))
        return FALSE;

    g_autofree char *own = dio_real_path(dio_document_get_path(self)), *other = dio_real_path(path);
    return strcmp(own, other) == 0;
}

gboolean dio_field_names_file(const DioField *field)
{
    return field->kind == DIO_KIND_FILE && !(field->flags & DIO_FIELD_MULTI) &&
           dio_field_is_authored(field);
}

static void reference_free(gpointer data)
{
    DioReference *self = data;

    g_ptr_array_unref(self->uses);
    g_free(self->nested_in);
    g_free(self->path);
    g_free(self);
}

typedef struct {
    GPtrArray *references;
    GHashTable *by_path;
    GHashTable *scenes;  /* those that have been listed */
    gboolean with_tiles; /* the paged files that models name too, which may be thousands */
} Listing;

/* A survey may be named by its folder. */
static gboolean is_there(const char *path)
{
    g_autofree char *read = dio_file_locate(path);

    return read && g_file_test(read, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
}

static void add_use(Listing *self, DioPort use, const char *path, const DioScene *nested_in)
{
    DioReference *reference = g_hash_table_lookup(self->by_path, path);

    if (!reference) {
        reference = g_new(DioReference, 1);
        *reference = (DioReference){g_strdup(path), g_ptr_array_new_with_free_func(g_free),
                                    .type = use.object ? use.object->type : &dio_mesh_type,
                                    .missing = !is_there(path)};
        g_hash_table_insert(self->by_path, reference->path, reference);
        g_ptr_array_add(self->references, reference);
    }
    if (!nested_in)
        g_ptr_array_add(reference->uses, g_memdup2(&use, sizeof use));
    else if (reference->n_nested++ == 0)
        reference->nested_in = g_strdup(nested_in->file);
}

static void list_scene(Listing *self, DioScene *scene, gboolean nested);

static void list_object(Listing *self, DioObject *object, const DioScene *nested_in)
{
    const DioTypeInfo *info = object->type->info;

    if (nested_in && !self->with_tiles && object->type == &dio_proxy_type &&
        (((DioProxy *) object)->waits || ((DioProxy *) object)->page))
        return;
    for (guint i = 0; i < info->n_fields; i++) {
        DioValue value;

        if (!dio_field_names_file(info->fields[i]))
            continue;
        /* The file of an embedded picture is only where it came from. */
        const DioField *embedded = dio_object_find_embedding(object, info->fields[i]);
        if (embedded && !dio_object_is_default(object, embedded))
            continue;
        dio_object_peek_authored(object, info->fields[i], &value);
        if (*dio_value_get_string(&value))
            add_use(self, (DioPort){object, info->fields[i], DIO_WHOLE}, value.string, nested_in);
    }
    /* What is in a paged file comes and goes with it. */
    if (dio_object_is_a(object, &dio_proxy_type) && dio_proxy_get_scene((DioProxy *) object) &&
        !((DioProxy *) object)->page)
        list_scene(self, dio_proxy_get_scene((DioProxy *) object), TRUE);
}

static void list_scene(Listing *self, DioScene *scene, gboolean nested)
{
    if (!g_hash_table_add(self->scenes, scene))
        return;

    GHashTableIter iter;
    DioObject *object;

    for (guint i = 0; nested && scene->parts && i < scene->parts->len; i++)
        add_use(self, (DioPort){0}, scene->parts->pdata[i], scene);
    g_hash_table_iter_init(&iter, dio_scene_get_graph(scene)->rolls[DIO_ROLL_FILED]);
    while (g_hash_table_iter_next(&iter, (gpointer *) &object, NULL))
        list_object(self, object, nested ? scene : NULL);
}

static int compare_references(gconstpointer a, gconstpointer b, gpointer keys)
{
    const DioReference *first = *(DioReference *const *) a, *second = *(DioReference *const *) b;
    const int order = strcmp(g_hash_table_lookup(keys, first), g_hash_table_lookup(keys, second));

    return order ? order : strcmp(first->path, second->path);
}

static GPtrArray *list(DioScene *scene, gboolean nested)
{
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) scenes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    GPtrArray *references = g_ptr_array_new_with_free_func(reference_free);

    list_scene(&(Listing){references, by_path, scenes, nested}, scene, nested);
    for (guint i = 0; i < references->len; i++)
        g_hash_table_insert(keys, references->pdata[i],
                            make_sort_key(((DioReference *) references->pdata[i])->path));
    g_ptr_array_sort_with_data(references, compare_references, keys);
    return references;
}

GPtrArray *dio_list_references(DioDocument *document)
{
    GPtrArray *references = list(dio_document_get_scene(document), FALSE);
    g_autofree char *folder = dio_document_get_path(document)
                                  ? g_path_get_dirname(dio_document_get_path(document))
                                  : NULL;

    for (guint i = 0; folder && i < references->len; i++) {
        DioReference *reference = references->pdata[i];
        reference->outside = !dio_path_is_within(reference->path, folder);
    }
    return references;
}

GPtrArray *dio_list_nested_references(DioScene *scene)
{
    return list(scene, TRUE);
}
