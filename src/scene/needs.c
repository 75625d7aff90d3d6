#include "scene/needs.h"
#include "core/error.h"
#include "core/limits.h"
#include "scene/models.h"

#include <glib/gi18n-lib.h>

/* An object's, by need. Some are NULL. */
typedef struct {
    guint count;
    DioResource *handles[];
} Holds;

/* A scene whose files are being loaded, and the chain of those whose proxies have led to it. */
typedef struct Loading {
    DioResources *resources;
    GCancellable *cancellable;
    const struct Loading *outer;
    char *real_path; /* of the scene; owned */
    guint depth;
    const DioScene *scene;
} Loading;

static void loading_clear(Loading *self)
{
    g_free(self->real_path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loading, loading_clear)

static Loading begin(const DioScene *scene, DioResources *resources, GCancellable *cancellable,
                     const Loading *outer)
{
    return (Loading){resources,
                     cancellable,
                     outer,
                     scene->file ? dio_real_path(scene->file) : NULL,
                     outer ? outer->depth + 1 : 1,
                     scene};
}

static void holds_free(gpointer data)
{
    Holds *self = data;

    for (guint i = 0; i < self->count; i++)
        dio_resource_release(self->handles[i]);
    g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Holds, holds_free)

static const Holds *find_holds(const DioScene *scene, gconstpointer object)
{
    return scene && scene->holds ? g_hash_table_lookup(scene->holds, object) : NULL;
}

gpointer dio_object_peek_need(gconstpointer object, guint index, GError **error)
{
    const Holds *holds = find_holds(dio_object_get_scene(object), object);

    return holds && holds->handles[index] ? dio_resource_peek(holds->handles[index], error) : NULL;
}

static DioScene *peek_model(const DioResource *handle)
{
    return dio_resource_get_need(handle)->kind == &dio_model_kind ? dio_resource_peek(handle, NULL)
                                                                  : NULL;
}

static gboolean is_waiting_in(const DioObject *object, const DioGraph *graph)
{
    return object->graph == graph && (object->flags & DIO_OBJECT_REFILED);
}

static guint count_needs(const DioObject *object)
{
    const DioNeeds *needs = object->type->needs;
    return needs->defers && needs->defers(object) ? 0 : needs->count;
}

void dio_resources_hold_needs(DioResources *self, const DioScene *model, GPtrArray *handles)
{
    const DioGraph *graph = dio_scene_get_graph(model);

    for (guint i = 0; i < graph->refiled->len; i++) {
        const DioObject *object = graph->refiled->pdata[i];
        const DioNeeds *needs = object->type->needs;
        const guint count = !is_waiting_in(object, graph) ? 0
                            : needs->are_alternatives     ? MIN(count_needs(object), 1)
                                                          : count_needs(object);

        for (guint k = 0; k < count; k++) {
            const DioNeed need = needs->describe(object, k);
            DioResource *handle = dio_resources_hold(self, &need);

            if (handle)
                g_ptr_array_add(handles, handle);
        }
    }
}

/* Reading ahead has no order to keep, unlike the opening of models that follows it. */

/* Takes the hold on @handle, which may be NULL. */
static void want(DioResource *handle, GPtrArray *wanted)
{
    if (handle && dio_resource_get_state(handle) == DIO_RESOURCE_UNLOADED) {
        /* From now on it is loading, and so is not listed twice. */
        dio_resource_request(handle, 0);
        g_ptr_array_add(wanted, handle);
    } else {
        dio_resource_release(handle);
    }
}

static void want_for_scene(DioResources *resources, const DioScene *scene, GPtrArray *wanted)
{
    g_autoptr(GPtrArray) handles = g_ptr_array_new();

    dio_resources_hold_needs(resources, scene, handles);
    for (guint i = 0; i < handles->len; i++)
        want(handles->pdata[i], wanted);
}

static GPtrArray *wanted_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify) dio_resource_release);
}

/* Each round reads what the models of the round before need. */
static gboolean read_wanted(DioResources *resources, GPtrArray *wanted, GCancellable *cancellable)
{
    for (guint round = 1, done = 0; done < wanted->len; round++) {
        const guint end = wanted->len;

        if (!dio_resources_wait((DioResource **) wanted->pdata + done, end - done, cancellable))
            return FALSE;
        for (; done < end; done++)
            if (round < DIO_MAX_PROXY_DEPTH && peek_model(wanted->pdata[done]))
                want_for_scene(resources, peek_model(wanted->pdata[done]), wanted);
    }
    return TRUE;
}

gboolean dio_resources_read_ahead(DioResources *self, const DioNeed *needs, guint count,
                                  GCancellable *cancellable)
{
    g_autoptr(GPtrArray) wanted = wanted_new();

    for (guint i = 0; i < count; i++)
        want(dio_resources_hold(self, &needs[i]), wanted);
    return read_wanted(self, wanted, cancellable);
}

gboolean dio_refuse_nesting(const char *path, gboolean is_cycle, GError **error)
{
    return is_cycle
               ? dio_fail(error, DIO_ERROR_CYCLE, _("%s would include itself"), path)
               : dio_fail(error, DIO_ERROR_LIMIT, _("%s: proxies are nested more than %d deep"),
                          path, DIO_MAX_PROXY_DEPTH);
}

static gboolean may_include(const Loading *self, const DioNeed *need, GError **error)
{
    g_autofree char *real_path = dio_real_path(need->path);

    /* A file may show parts of itself. */
    for (const Loading *user = self; user && !(need->part && *need->part); user = user->outer)
        if (g_strcmp0(user->real_path, real_path) == 0)
            return dio_refuse_nesting(need->path, TRUE, error);
    return self->depth <= DIO_MAX_PROXY_DEPTH || dio_refuse_nesting(need->path, FALSE, error);
}

/* The longest chain of proxies that leads to @scene. @depths gets every scene on the way. */
static guint measure_depth(const DioScene *scene, GHashTable *depths)
{
    gpointer known;
    guint depth = 0;

    if (g_hash_table_lookup_extended(depths, scene, NULL, &known))
        return GPOINTER_TO_UINT(known);
    for (const DioLink *use = dio_scene_get_root(scene)->object.users; use; use = use->next_user) {
        const DioScene *outer = dio_object_get_scene(use->owner);
        const guint through = outer && outer != scene ? measure_depth(outer, depths) + 1 : 0;

        depth = MAX(depth, through);
    }
    g_hash_table_insert(depths, (gpointer) scene, GUINT_TO_POINTER(depth));
    return depth;
}

/* A paged file comes to a model that is open already, so the chain goes on above the loading. */
static gboolean may_join(const Loading *self, const DioScene *model, GError **error)
{
    const Loading *first = self;

    while (first->outer)
        first = first->outer;
    if (!first->scene->is_open)
        return TRUE;

    g_autoptr(GHashTable) above = g_hash_table_new(NULL, NULL);
    const guint depth = measure_depth(first->scene, above) + self->depth;
    const gboolean is_cycle = g_hash_table_contains(above, model);

    return (!is_cycle && depth <= DIO_MAX_PROXY_DEPTH) ||
           dio_refuse_nesting(model->file, is_cycle, error);
}

static gboolean load_scene(DioScene *scene, GCancellable *cancellable, const Loading *outer);

/* Holds a handle in @out, or NULL if @need names nothing. FALSE if it was cancelled. */
static gboolean meet(const Loading *self, DioNeed need, DioResource **out)
{
    GError *refusal = NULL;

    if (need.kind == &dio_model_kind && need.path && *need.path &&
        !may_include(self, &need, &refusal))
        *out = dio_resources_hold_failure(self->resources, refusal);
    else
        *out = dio_resources_hold(self->resources, &need);
    if (!*out)
        return TRUE;
    if (!dio_resources_wait(out, 1, self->cancellable))
        return FALSE;

    DioScene *model = peek_model(*out);
    if (model && !may_join(self, model, &refusal)) {
        dio_resource_release(*out);
        *out = dio_resources_hold_failure(self->resources, refusal);
        return TRUE;
    }
    if (!model || model->is_open)
        return TRUE;
    model->resources = self->resources;
    if (!load_scene(model, self->cancellable, self))
        return FALSE;
    dio_model_open(model);
    return TRUE;
}

static gboolean load_object(const Loading *self, DioObject *object)
{
    const DioNeeds *needs = object->type->needs;
    const gsize size = needs->count * sizeof(DioResource *);
    g_autoptr(Holds) holds = g_malloc0(sizeof *holds + size);
    DioScene *scene = dio_object_get_scene(object);

    holds->count = needs->count;
    for (guint i = 0, count = count_needs(object); i < count; i++) {
        if (!meet(self, needs->describe(object, i), &holds->handles[i]))
            return FALSE;
        if (needs->are_alternatives && holds->handles[i] &&
            dio_resource_peek(holds->handles[i], NULL))
            break;
    }

    const Holds *old = find_holds(scene, object);
    if (!old || memcmp(old->handles, holds->handles, size) != 0)
        dio_object_touch(object, needs->effect);
    if (!scene->holds)
        scene->holds = g_hash_table_new_full(NULL, NULL, NULL, holds_free);
    g_hash_table_insert(scene->holds, object, g_steal_pointer(&holds));
    object->flags &= ~DIO_OBJECT_REFILED;
    if (needs->settled)
        needs->settled(object);
    return TRUE;
}

static void release_object(DioScene *scene, DioObject *object)
{
    if (scene->holds && g_hash_table_remove(scene->holds, object) && !object->graph &&
        object->type->needs->settled)
        object->type->needs->settled(object);
}

static gboolean load_scene(DioScene *scene, GCancellable *cancellable, const Loading *outer)
{
    const DioGraph *graph = dio_scene_get_graph(scene);

    if (graph->refiled->len == 0 || !scene->resources)
        return TRUE;

    g_auto(Loading) self = begin(scene, scene->resources, cancellable, outer);
    g_autoptr(GPtrArray) wanted = wanted_new();
    want_for_scene(self.resources, scene, wanted);
    if (!read_wanted(self.resources, wanted, cancellable))
        return FALSE;
    for (guint i = 0; i < graph->refiled->len; i++) {
        DioObject *object = graph->refiled->pdata[i];

        if (object->graph != graph)
            release_object(scene, object);
        else if (is_waiting_in(object, graph) && !load_object(&self, object))
            return FALSE;
    }
    g_ptr_array_set_size(graph->refiled, 0);
    return TRUE;
}

gboolean dio_scene_load_files(DioScene *self, GCancellable *cancellable, GError **error)
{
    load_scene(self, cancellable, NULL);
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

void dio_object_load_files(gpointer object)
{
    const DioScene *scene =
        DIO_OBJECT(object)->flags & DIO_OBJECT_REFILED ? dio_object_get_scene(object) : NULL;

    if (scene && scene->resources) {
        g_auto(Loading) self = begin(scene, scene->resources, NULL, NULL);
        load_object(&self, object);
    }
}

DioScene *dio_resources_load_model(DioResources *self, const char *path, const DioScene *user,
                                   GCancellable *cancellable, GError **error)
{
    g_auto(Loading) loading = begin(user, self, cancellable, NULL);
    g_autoptr(DioResource) handle = NULL;

    if (meet(&loading, (DioNeed){&dio_model_kind, path}, &handle))
        return handle ? dio_resource_peek(handle, error) : NULL;
    g_cancellable_set_error_if_cancelled(cancellable, error);
    return NULL;
}

static void forget_embedded(gpointer object, gpointer value, gpointer unused)
{
    const Holds *holds = value;

    for (guint i = 0; i < holds->count; i++)
        if (holds->handles[i] && dio_resource_get_need(holds->handles[i])->data)
            dio_resource_forget(holds->handles[i]);
}

void dio_scene_forget_embedded(const DioScene *self)
{
    if (self->holds)
        g_hash_table_foreach(self->holds, forget_embedded, NULL);
}

void dio_scene_release_files(DioScene *self)
{
    g_clear_pointer(&self->holds, g_hash_table_unref);
}

const DioField *dio_object_find_embedding(gconstpointer object, const DioField *field)
{
    g_autofree char *name = g_strconcat(field->name, "-data", NULL);
    return dio_object_find_field(object, g_str_equal(field->name, "file") ? "data" : name);
}
