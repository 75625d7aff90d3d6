#include "core/addresses.h"
#include "edit/compose/file-moves.h"
#include "edit/document-private.h"
#include "scene/models.h"
#include "scene/nodes/proxy.h"
#include "scene/paging/pager.h"

typedef struct {
    GHashTable *paths;   /* the real ones of what is reloaded */
    GPtrArray *unloaded; /* owned proxies */
    GArray *n_shown;     /* by each of those, before */
} Sweep;

static gboolean names_reloaded(const Sweep *self, DioObject *object)
{
    for (guint i = 0; i < object->type->info->n_fields; i++) {
        const DioField *field = object->type->info->fields[i];
        DioValue file;

        if (!dio_field_names_file(field))
            continue;
        dio_object_peek(object, field, &file);
        g_autofree char *real_path = file.string ? dio_real_path(file.string) : NULL;
        if (real_path && g_hash_table_contains(self->paths, real_path))
            return TRUE;
    }
    return FALSE;
}

static void sweep_scene(Sweep *self, const DioScene *scene)
{
    g_autoptr(GPtrArray) objects =
        dio_set_list_by_address(dio_scene_get_graph(scene)->rolls[DIO_ROLL_FILED]);

    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];

        if (!names_reloaded(self, object))
            continue;
        if (object->type == &dio_proxy_type) {
            g_array_append_val(self->n_shown, ((DioProxy *) object)->content.length);
            g_ptr_array_add(self->unloaded, dio_object_ref(object));
            dio_proxy_unload((DioProxy *) object);
        } else {
            dio_object_refile(object);
        }
    }
}

static gboolean apply(DioChore *chore, DioDocument *document, GError **error)
{
    DioFileMoves *self = (DioFileMoves *) chore;
    DioResources *resources = document->scene->resources;
    const GPtrArray *shown = dio_resources_list_scenes(resources);
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) unloaded = g_ptr_array_new_with_free_func(dio_object_unref);
    g_autoptr(GArray) n_shown = g_array_new(FALSE, FALSE, sizeof(guint32));
    Sweep sweep = {paths, unloaded, n_shown};

    for (guint i = 0; i < self->moves->len; i++) {
        const char *path = g_array_index(self->moves, DioFileMove, i).from;

        g_hash_table_add(paths, dio_real_path(path));
        dio_resources_forget(resources, path);
    }
    for (guint i = 0; i <= shown->len; i++)
        sweep_scene(&sweep, i < shown->len ? shown->pdata[i] : document->scene);
    dio_resources_merge(resources, self->resources);

    for (guint i = 0; i < unloaded->len; i++) {
        DioNode *proxy = unloaded->pdata[i];

        dio_object_load_files(proxy);
        const DioChange change = {DIO_CHANGE_SPLICE,
                                  dio_object_ref(proxy),
                                  dio_object_find_field(proxy, "content"),
                                  0,
                                  g_array_index(n_shown, guint32, i),
                                  dio_node_get_children(proxy)->length};
        g_array_append_val(document->changes, change);
    }

    dio_scene_forget_pages(document->scene);
    dio_selection_freeze(document->selection);
    dio_document_problems_recheck(document);
    dio_document_emit_changes(document);
    dio_selection_thaw(document->selection);
    g_signal_emit_by_name(document, "problems-changed");
    dio_document_update(document);
    return TRUE;
}

DioChore *dio_reloading_new(DioDocument *document, const GPtrArray *references, GHashTable *stale)
{
    const GPtrArray *shown = dio_resources_list_scenes(document->scene->resources);
    DioFileMoves *self = dio_file_moves_new(sizeof *self);

    self->chore.work = dio_file_moves_read;
    self->chore.apply = apply;
    for (guint i = 0; i < references->len; i++) {
        const DioReference *reference = references->pdata[i];

        if (g_hash_table_contains(stale, reference->path))
            dio_file_moves_add(self, reference->path, reference->path, reference->type);
    }
    for (guint i = 0; i < shown->len; i++) {
        const DioScene *scene = shown->pdata[i];

        for (guint k = 0; scene->parts && k < scene->parts->len; k++)
            if (g_hash_table_contains(stale, scene->parts->pdata[k]))
                dio_file_moves_add(self, scene->file, scene->file, &dio_proxy_type);
    }
    return &self->chore;
}
