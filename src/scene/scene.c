#include "scene/scene.h"
#include "core/addresses.h"
#include "scene/geometry/mesh.h"
#include "scene/models.h"
#include "scene/nodes/proxy.h"
#include "scene/opaque.h"
#include "scene/paging/pager.h"
#include "scene/prefetch.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("root", REFERENCE, DioScene, root), .label = N_("Root"),
     .tooltip = N_("The top of the tree"), .effect = DIO_EFFECT_BOUNDS, .target = &dio_node_type},
    {DIO_FIELD("context", REFERENCE, DioScene, context), .label = N_("Context"),
     .tooltip = N_("The background and the default state"), .effect = DIO_EFFECT_LOOK,
     .target = &dio_context_type},
    {DIO_FIELD("speed", DOUBLE, DioScene, speed), .label = N_("Speed"),
     .tooltip = N_("How fast the editor plays"), .flags = DIO_FIELD_FIXED, .initial = {1},
     .hard = {-100, 100}, .soft = {0, 4}},
    {DIO_FIELD("loop-from", DOUBLE, DioScene, loop_from), .label = N_("Loop From"),
     .tooltip = N_("Where the editor’s loop starts"), .flags = DIO_FIELD_FIXED,
     .unit = DIO_UNIT_SECONDS, .hard = {0, 1e9}},
    {DIO_FIELD("loop-to", DOUBLE, DioScene, loop_to), .label = N_("Loop To"),
     .tooltip = N_("Where the editor’s loop ends; at 0 it ends with the animation"),
     .flags = DIO_FIELD_FIXED, .unit = DIO_UNIT_SECONDS, .hard = {0, 1e9}},
    {DIO_FIELD("fps", DOUBLE, DioScene, fps), .label = N_("Frames a Second"),
     .tooltip = N_("What scrubbing, stepping and dragged keys snap to"), .flags = DIO_FIELD_FIXED,
     .initial = {30}, .hard = {1, 1000}},
    {.name = "left-out",
     .kind = DIO_KIND_STRING,
     .label = N_("Not Imported"),
     .tooltip = N_("What could not be kept of the models that it was made from"),
     .flags = DIO_FIELD_MULTI | DIO_FIELD_RARE | DIO_FIELD_FIXED | DIO_FIELD_HIDDEN},
    {0},
};

static void finalize(DioObject *object)
{
    DioScene *self = (DioScene *) object;
    g_clear_pointer(&self->problems, dio_problems_free);
    g_clear_pointer(&self->pager, dio_pager_free);
    dio_scene_release_files(self);
    dio_graph_free(object->graph);
    g_clear_pointer(&self->resources, dio_resources_unref);
    g_free(self->file);
    g_clear_pointer(&self->parts, g_ptr_array_unref);
}

const DioType dio_scene_type = {
    DIO_TYPE("Scene", DioScene, &dio_object_type),
    .label = N_("Scene"),
    .description = N_("A whole project"),
    .icon = "dio-context-symbolic",
    .flags = DIO_TYPE_INTERNAL,
    .fields = fields,
    .finalize = finalize,
};

DioScene *dio_scene_new_bare(DioResources *resources)
{
    DioScene *self = dio_object_new(&dio_scene_type);
    dio_graph_new(&self->object);
    self->resources = resources ? dio_resources_ref(resources) : NULL;
    return self;
}

static DioObject *add_default(DioScene *self, const char *field, const DioType *type,
                              const char *id)
{
    g_autoptr(DioObject) object = dio_object_new(type);
    object->id = g_strdup(id);
    dio_graph_add(dio_scene_get_graph(self), object, DIO_ID_SERIAL);
    return dio_object_link(self, field, object)->target;
}

void dio_scene_complete(DioScene *self)
{
    if (!dio_scene_get_root(self))
        add_default(self, "root", &dio_group_type, "world")->name = g_strdup(_("World"));
    if (!dio_scene_get_context(self))
        add_default(self, "context", &dio_context_type, "context");
}

DioScene *dio_scene_new(DioResources *resources)
{
    DioScene *self = dio_scene_new_bare(resources);
    dio_scene_complete(self);
    return self;
}

void dio_scene_add_part(DioScene *self, const char *path)
{
    if (!self->parts)
        self->parts = g_ptr_array_new_with_free_func(g_free);
    if (!g_ptr_array_find_with_equal_func(self->parts, path, g_str_equal, NULL))
        g_ptr_array_add(self->parts, g_strdup(path));
}

DioScene *dio_object_get_scene(gconstpointer self)
{
    const DioGraph *graph = ((const DioObject *) self)->graph;
    return graph && graph->head->type == &dio_scene_type ? (DioScene *) graph->head : NULL;
}

guint dio_scene_count_graphs(const DioScene *self)
{
    return 1 + (self->resources ? dio_resources_list_scenes(self->resources)->len : 0);
}

DioGraph *dio_scene_get_nth_graph(const DioScene *self, guint index)
{
    return dio_scene_get_graph(
        index == 0 ? self : dio_resources_list_scenes(self->resources)->pdata[index - 1]);
}

/* Of the nodes that draw, or of the others. */
static void follow_ties(const DioGraph *graph, gboolean draws)
{
    GHashTableIter iter;
    gpointer object;

    g_hash_table_iter_init(&iter, graph->rolls[DIO_ROLL_INDEXED]);
    while (g_hash_table_iter_next(&iter, &object, NULL))
        if (dio_object_is_a(object, &dio_node_type) && dio_node_get_class(object)->follow &&
            !dio_node_get_class(object)->get_part == !draws)
            dio_node_get_class(object)->follow(object);
}

void dio_scene_update(DioScene *self, double time)
{
    const gint64 epoch = dio_scene_get_graph(self)->epoch;

    /* Loading may open a model, whose graph is then still to do. */
    for (guint i = 0; i < dio_scene_count_graphs(self); i++) {
        DioGraph *graph = dio_scene_get_nth_graph(self, i);

        /* Engines read files and bounds, and may in turn drive a path. */
        dio_scene_load_files((DioScene *) graph->head, NULL, NULL);
        if (graph->epoch != epoch)
            dio_graph_set_epoch(graph, epoch);
        dio_graph_advance(graph, time);
        dio_scene_load_files((DioScene *) graph->head, NULL, NULL);
    }
    /* Innermost first, since a node may follow a proxy; and what draws last, since a path moves
     * what carries it. */
    for (gboolean draws = FALSE; draws <= TRUE; draws++)
        for (guint i = dio_scene_count_graphs(self); i-- > 0;)
            follow_ties(dio_scene_get_nth_graph(self, i), draws);
    /* A model could evict itself. */
    if (self->resources && !self->is_open)
        dio_resources_collect(self->resources);
    if (dio_scene_get_root(self))
        dio_node_refresh(dio_scene_get_root(self));
}

gboolean dio_scene_is_animated(const DioScene *self)
{
    for (guint i = 0; i < dio_scene_count_graphs(self); i++)
        if (dio_graph_is_animated(dio_scene_get_nth_graph(self, i)))
            return TRUE;
    return FALSE;
}

static guint64 sum_revisions(const DioScene *self, gboolean look)
{
    guint64 sum = self->resources ? dio_resources_get_models(self->resources)->retired_revision : 0;
    for (guint i = 0; i < dio_scene_count_graphs(self); i++)
        sum += look ? dio_scene_get_nth_graph(self, i)->look_revision
                    : dio_scene_get_nth_graph(self, i)->revision;
    return sum;
}

guint64 dio_scene_get_revision(const DioScene *self)
{
    return sum_revisions(self, FALSE);
}

guint64 dio_scene_get_look_revision(const DioScene *self)
{
    return sum_revisions(self, TRUE);
}

static gboolean includes(DioNode *node, const char *real_path, GHashTable *seen)
{
    dio_node_refresh(node);
    if (!(node->traits & DIO_TRAIT_PROXY) || !g_hash_table_add(seen, node))
        return FALSE;
    const char *file = dio_object_is_a(node, &dio_proxy_type) ? ((DioProxy *) node)->file : NULL;
    g_autofree char *named = file ? dio_real_path(file) : NULL;
    if (g_strcmp0(named, real_path) == 0)
        return TRUE;
    const DioLinks *children = dio_node_get_children(node);
    for (guint i = 0; i < children->length; i++)
        if (includes(dio_links_target(children, i), real_path, seen))
            return TRUE;
    return FALSE;
}

gboolean dio_scene_includes(const DioScene *self, const char *path)
{
    g_autofree char *real_path = dio_real_path(path);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return includes(dio_scene_get_root(self), real_path, seen);
}

void dio_scene_check_object(gpointer object, DioProblems *problems)
{
    dio_object_load_files(object);
    dio_object_check(object, problems);
    const char *name = dio_object_get_foreign_class(object);
    if (!name)
        return;
    const char *own = DIO_OBJECT(object)->name;
    DioProblem *notice =
        own ? dio_problems_add(problems, NULL, 0, object, _("%s “%s” is kept, but not implemented"),
                               name, own)
            : dio_problems_add(problems, NULL, 0, object, _("%s is kept, but not implemented"),
                               name);
    if (notice)
        notice->is_notice = TRUE;
}

/* The objects that can have something to report. */
static GPtrArray *list_suspects(const DioScene *self)
{
    GPtrArray *list = g_ptr_array_new();
    DioIdIter iter = {&dio_scene_get_graph(self)->objects};

    for (DioObject *object; (object = dio_id_iter_next(&iter));)
        if (object->type->check || object->has_rare)
            g_ptr_array_add(list, object);
    dio_sort_by_address(list);
    return list;
}

/* Fetches a later object from memory, and the arrays of a nearer one that is a mesh. GCC would drop
 * a call to it, which has no effect that it can see. */
G_ALWAYS_INLINE static inline void fetch_ahead(const GPtrArray *list, guint index)
{
    const char *later = list->pdata[MIN(index + 16, list->len - 1)];
    const DioObject *soon = list->pdata[MIN(index + 8, list->len - 1)];

    for (gsize at = 0; at < sizeof(DioMesh); at += DIO_CACHE_LINE)
        __builtin_prefetch(later + at);
    if (soon->type == &dio_mesh_type) {
        __builtin_prefetch(((const DioMesh *) soon)->positions);
        __builtin_prefetch(((const DioMesh *) soon)->normals);
        __builtin_prefetch(((const DioMesh *) soon)->indices);
    }
}

void dio_scene_check(DioScene *self, DioProblems *problems)
{
    dio_scene_load_files(self, NULL, NULL);

    /* Most objects have nothing to report. The rest are asked again, in a steady order. */
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    g_autoptr(DioProblems) found = dio_problems_new();
    g_autoptr(GPtrArray) all = list_suspects(self);
    for (guint i = 0; i < all->len; i++) {
        DioObject *object = all->pdata[i];
        fetch_ahead(all, i);
        if (object->type->check)
            dio_object_check(object, found);
        if (dio_problems_count(found) > 0 || dio_object_get_foreign_class(object)) {
            g_ptr_array_add(objects, object);
            dio_problems_take(NULL, found);
        }
    }
    g_ptr_array_sort(objects, dio_object_compare_ids);

    /* One notice serves all the small parts of a class, such as a shader's uniforms. */
    g_autoptr(GHashTable) classes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];
        if (object->type != &dio_opaque_type ||
            g_hash_table_add(classes, (gpointer) dio_object_get_foreign_class(object)))
            dio_scene_check_object(object, problems);
    }
}
