#include "scene/paging/tiles.h"

#include "core/limits.h"
#include "scene/models.h"

gboolean dio_node_is_waiting(const DioNode *node)
{
    return node->object.type == &dio_proxy_type && ((const DioProxy *) node)->waits;
}

static void list_tiles(DioNode *node, gboolean is_deep, GPtrArray *proxies, GHashTable *seen)
{
    if (!(node->traits & DIO_TRAIT_PAGED) ||
        (node->object.n_users > 1 && !g_hash_table_add(seen, node)))
        return;

    const DioLinks *children = dio_node_get_children(node);
    const gboolean is_tile = dio_node_has_own(node, DIO_TRAIT_PAGED);

    if (is_tile)
        g_ptr_array_add(proxies, node);
    for (guint i = 0; i < children->length && (is_deep || !is_tile); i++)
        list_tiles(dio_links_target(children, i), is_deep, proxies, seen);
}

static GPtrArray *list(DioNode *node, gboolean is_deep)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *proxies = g_ptr_array_new();

    dio_node_refresh(node);
    list_tiles(node, is_deep, proxies, seen);
    return proxies;
}

GPtrArray *dio_node_list_tiles(DioNode *node)
{
    return list(node, TRUE);
}

gboolean dio_tiles_load(DioProxy *const *proxies, guint count, GCancellable *cancellable)
{
    const DioScene *scene = count > 0 ? dio_object_get_scene(proxies[0]) : NULL;
    g_autofree DioNeed *needs = g_new(DioNeed, count);

    for (guint i = 0; i < count; i++)
        needs[i] = dio_proxy_get_need(proxies[i]);
    if (scene && scene->resources &&
        !dio_resources_read_ahead(scene->resources, needs, count, cancellable))
        return FALSE;
    for (guint i = 0; i < count; i++) {
        proxies[i]->page = NULL;
        dio_proxy_call(proxies[i], TRUE);
        dio_object_mark_stale(proxies[i]);
    }
    return TRUE;
}

gboolean dio_node_load_tiles(DioNode *node, DioTileFilter filter, gconstpointer data,
                             GCancellable *cancellable, GError **error)
{
    DioScene *scene = dio_object_get_scene(node);

    for (guint round = 0;; round++) {
        g_autoptr(GPtrArray) proxies = dio_node_list_tiles(node);

        for (guint i = filter ? proxies->len : 0; i-- > 0;)
            if (!filter(proxies->pdata[i], data))
                g_ptr_array_remove_index_fast(proxies, i);
        if (proxies->len == 0 && round > 0)
            dio_scene_update(scene, dio_scene_get_graph(scene)->time);
        if (proxies->len == 0)
            return TRUE;
        if (!dio_tiles_load((DioProxy **) proxies->pdata, proxies->len, cancellable))
            return !g_cancellable_set_error_if_cancelled(cancellable, error);
    }
}

void dio_node_load_coarse_tiles(DioNode *node, guint most)
{
    for (;;) {
        g_autoptr(GPtrArray) proxies = list(node, FALSE);

        if (proxies->len == 0 || proxies->len > most)
            return;
        dio_tiles_load((DioProxy **) proxies->pdata, proxies->len, NULL);
    }
}

/* Whether it is whole only while the pager says so. */
static gboolean comes_and_goes(DioNode *node)
{
    const DioLod *lod = dio_node_as_paged_lod(node);
    const DioLinks *children = dio_node_get_children(node);

    if (!(node->traits & DIO_TRAIT_PAGED))
        return FALSE;
    if (dio_node_has_own(node, DIO_TRAIT_PAGED))
        return TRUE;
    for (guint i = 0, count = lod ? dio_lod_count_base(lod) : children->length; i < count; i++)
        if (comes_and_goes(dio_links_target(children, i)))
            return TRUE;
    return FALSE;
}

gboolean dio_lod_shows_for_good(const DioLod *self, guint index)
{
    const DioLinks *children = &self->group.children;

    for (guint i = children->length; i-- > 0;) {
        DioNode *child = dio_links_target(children, i);

        if (!comes_and_goes(child) && !dio_node_has_own(child, DIO_TRAIT_MISSING))
            return dio_lod_wants(
                self, index,
                dio_lod_wants(self, i, self->finest) ? self->finest : dio_lod_get_range(self, i).x);
    }
    return FALSE;
}

static gboolean may_read(const DioTile *self, GError **error)
{
    const DioProxy *own = self->proxy;
    guint depth = 1;

    /* Other spellings of one file come to an end at the depth. */
    for (const DioTile *outer = self->parent; outer; outer = outer->parent, depth++)
        if (g_str_equal(outer->proxy->file, own->file) &&
            g_strcmp0(outer->proxy->part, own->part) == 0)
            return dio_refuse_nesting(own->file, TRUE, error);
    return depth <= DIO_MAX_PROXY_DEPTH || dio_refuse_nesting(own->file, FALSE, error);
}

DioScene *dio_tile_read(const DioTile *self, GCancellable *cancellable, GError **error)
{
    const DioScene *outer = dio_object_get_scene(self->proxy);
    DioNeed need = dio_proxy_get_need(self->proxy);

    need.variant = need.variant && *need.variant ? need.variant : NULL;

    g_autoptr(DioScene) scene =
        may_read(self, error) ? dio_resources_read(outer->resources, &need, cancellable, error)
                              : NULL;
    if (!scene)
        return NULL;
    scene->resources = dio_resources_new_like(outer->resources);
    if (!dio_scene_load_files(scene, cancellable, error))
        return NULL;
    dio_scene_check(scene, scene->problems);
    dio_graph_set_epoch(dio_scene_get_graph(scene), dio_scene_get_graph(outer)->epoch);
    dio_scene_update(scene, dio_scene_get_graph(outer)->time);
    return g_steal_pointer(&scene);
}

static void add_finding(DioFindings *self, const DioProblem *problem, const char *file)
{
    if (!self->problems)
        *self = (DioFindings){dio_problems_new(),
                              g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (g_hash_table_add(self->messages, g_strdup(problem->message)))
        dio_problems_add_copy(self->problems, problem, file);
}

void dio_findings_add(DioFindings *self, const DioScene *tile, const GError *error)
{
    if (error)
        add_finding(self, &(DioProblem){.message = error->message}, NULL);
    for (guint i = 0; tile && tile->problems && i < dio_problems_count(tile->problems); i++) {
        DioProblem problem = *dio_problems_get(tile->problems, i);

        problem.object = NULL;
        add_finding(self, &problem, tile->file);
    }
}

void dio_findings_clear(DioFindings *self)
{
    g_clear_pointer(&self->problems, dio_problems_free);
    g_clear_pointer(&self->messages, g_hash_table_unref);
}
