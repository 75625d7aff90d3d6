#include "scene/resources.h"
#include "core/limits.h"
#include "core/pool.h"

#include <stdlib.h>

/* Of a load that somebody waits for: above any that is only asked for, and below a loop's. */
#define AWAITED (G_MAXDOUBLE / 2)

typedef struct {
    gpointer item;
    GError *error;
    gsize size;
} Outcome;

/* One reading. Its outcome is the worker's until the work is idle. */
typedef struct {
    DioWork work;
    const DioLoader *loader;
    const DioNeed *need;
    GCancellable *cancellable;
    Outcome outcome;
    double priority;
    gboolean is_wanted; /* a cancelled one starts again if it has been asked for since */
} Load;

struct DioResource {
    DioNeed need;   /* owns what it points to */
    char *identity; /* the path that it is known by */
    DioResources *cache;
    guint n_holds;
    gboolean is_forgotten;
    Load *load;
    Outcome outcome;
    GQueue *queue; /* which one it is in, by `link` */
    GList link;
};

/* Each handle is in one queue, and in the table unless it is forgotten. */
struct DioResources {
    const DioLoader *loaders;
    GHashTable *table;
    GQueue loading;
    GQueue held;
    GQueue spare;   /* ready for whoever asks; the first was released longest ago */
    GQueue useless; /* to be dropped */
    gsize size, budget;
    DioOpenModels models;
};

char *dio_real_path(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : g_strdup(path);
}

static guint hash_handle(gconstpointer handle)
{
    const DioResource *self = handle;
    return (self->identity ? g_str_hash(self->identity) : g_direct_hash(self->need.data)) ^
           (self->need.part ? g_str_hash(self->need.part) : 0);
}

static gboolean handles_equal(gconstpointer left, gconstpointer right)
{
    const DioResource *a = left, *b = right;
    return a->need.kind == b->need.kind && a->need.data == b->need.data &&
           g_strcmp0(a->identity, b->identity) == 0 &&
           g_strcmp0(a->need.variant, b->need.variant) == 0 &&
           g_strcmp0(a->need.part, b->need.part) == 0;
}

/* Moves it to the queue that it now belongs in. */
static void sort_out(DioResource *self)
{
    DioResources *cache = self->cache;
    GQueue *queue = self->load                                  ? &cache->loading
                    : self->n_holds > 0                         ? &cache->held
                    : self->outcome.item && !self->is_forgotten ? &cache->spare
                                                                : &cache->useless;

    if (queue == self->queue)
        return;
    if (self->queue)
        g_queue_unlink(self->queue, &self->link);
    self->link.data = self;
    self->queue = queue;
    g_queue_push_tail_link(queue, &self->link);
}

static void outcome_clear(Outcome *self, const DioResourceKind *kind)
{
    if (self->item)
        kind->free(self->item);
    g_clear_error(&self->error);
    *self = (Outcome){0};
}

static void unload(DioResource *self)
{
    self->cache->size -= self->outcome.size;
    outcome_clear(&self->outcome, self->need.kind);
}

static void drop(DioResource *self)
{
    dio_resource_forget(self);
    g_queue_unlink(self->queue, &self->link);
    unload(self);
    g_bytes_unref(self->need.data);
    g_free((char *) self->need.path);
    g_free((char *) self->need.variant);
    g_free((char *) self->need.part);
    g_free(self->identity);
    g_free(self);
}

static DioResource *hold(DioResource *self)
{
    self->n_holds++;
    sort_out(self);
    return self;
}

DioResource *dio_resources_hold(DioResources *self, const DioNeed *need)
{
    const gboolean is_embedded = need->data && g_bytes_get_size(need->data) > 0;
    DioResource probe = {{need->kind, is_embedded ? NULL : need->path,
                          is_embedded ? need->data : NULL,
                          need->variant && *need->variant ? need->variant : NULL,
                          need->part && *need->part ? need->part : NULL},
                         .cache = self};

    if (!is_embedded && !(need->path && *need->path))
        return NULL;

    g_autofree char *real_path =
        !is_embedded && need->kind->follows_links ? dio_real_path(need->path) : NULL;
    probe.identity = real_path ? real_path : (char *) probe.need.path;
    DioResource *handle = g_hash_table_lookup(self->table, &probe);
    if (handle)
        return hold(handle);

    handle = g_memdup2(&probe, sizeof probe);
    handle->need.path = g_strdup(probe.need.path);
    handle->need.data = is_embedded ? g_bytes_ref(need->data) : NULL;
    handle->need.variant = g_strdup(probe.need.variant);
    handle->need.part = g_strdup(probe.need.part);
    handle->identity = g_strdup(probe.identity);
    g_hash_table_add(self->table, handle);
    return hold(handle);
}

DioResource *dio_resources_hold_failure(DioResources *self, GError *error)
{
    DioResource *handle = g_new(DioResource, 1);

    *handle = (DioResource){.cache = self, .is_forgotten = TRUE, .outcome.error = error};
    return hold(handle);
}

void dio_resource_release(DioResource *self)
{
    if (!self)
        return;
    self->n_holds--;
    sort_out(self);
}

DioResourceState dio_resource_get_state(const DioResource *self)
{
    return self->load            ? DIO_RESOURCE_LOADING
           : self->outcome.item  ? DIO_RESOURCE_READY
           : self->outcome.error ? DIO_RESOURCE_FAILED
                                 : DIO_RESOURCE_UNLOADED;
}

const DioNeed *dio_resource_get_need(const DioResource *self)
{
    return &self->need;
}

gpointer dio_resource_peek(const DioResource *self, GError **error)
{
    if (self->outcome.error && error)
        g_propagate_error(error, g_error_copy(self->outcome.error));
    return self->outcome.item;
}

gsize dio_resource_get_size(const DioResource *self)
{
    return self->outcome.size;
}

static const DioLoader *find_loader(const DioResources *self, const DioResourceKind *kind)
{
    const DioLoader *loader = self->loaders;

    while (loader->kind && loader->kind != kind)
        loader++;
    g_assert(loader->kind);
    return loader;
}

gpointer dio_resources_read(const DioResources *self, const DioNeed *need,
                            GCancellable *cancellable, GError **error)
{
    return find_loader(self, need->kind)->read(need, cancellable, error);
}

static void run_load(gpointer data)
{
    Load *self = data;
    Outcome *outcome = &self->outcome;

    if (g_cancellable_is_cancelled(self->cancellable))
        return;
    outcome->item = self->loader->read(self->need, self->cancellable, &outcome->error);
    if (outcome->item)
        outcome->size = self->need->kind->measure(outcome->item) +
                        (self->need->data ? g_bytes_get_size(self->need->data) : 0);
}

static void start_load(DioResource *self, double priority)
{
    const DioLoader *loader = find_loader(self->cache, self->need.kind);

    self->load = g_new(Load, 1);
    *self->load = (Load){{run_load, self->load}, loader, &self->need, g_cancellable_new()};
    sort_out(self);
    dio_work_start(&self->load->work, priority);
}

void dio_resource_request(DioResource *self, double priority)
{
    if (self->outcome.item || self->outcome.error)
        return;
    if (self->load)
        dio_work_set_priority(&self->load->work, priority);
    else
        start_load(self, priority);
    self->load->priority = priority;
    self->load->is_wanted = TRUE;
}

/* Once its work is idle. */
static void end_load(DioResource *self)
{
    g_autofree Load *load = g_steal_pointer(&self->load);

    /* A reader that was cancelled may have left things out. */
    if (g_cancellable_is_cancelled(load->cancellable))
        outcome_clear(&load->outcome, self->need.kind);
    g_object_unref(load->cancellable);
    self->outcome = load->outcome;
    self->cache->size += self->outcome.size;
    sort_out(self);
    if (load->is_wanted)
        dio_resource_request(self, load->priority);
}

void dio_resource_cancel(DioResource *self)
{
    if (!self->load)
        return;
    self->load->is_wanted = FALSE;
    g_cancellable_cancel(self->load->cancellable);
    if (dio_work_withdraw(&self->load->work))
        end_load(self);
}

static void finish_load(DioResource *self)
{
    if (!self->load)
        return;
    dio_work_finish(&self->load->work);
    self->load->is_wanted = FALSE;
    end_load(self);
}

/* On whichever thread cancels. */
static void cancel_all(GCancellable *cause, gpointer cancellables)
{
    const GPtrArray *all = cancellables;

    for (guint i = 0; i < all->len; i++)
        g_cancellable_cancel(all->pdata[i]);
}

gboolean dio_resources_wait(DioResource *const *handles, guint count, GCancellable *cancellable)
{
    g_autoptr(GPtrArray) cancellables = g_ptr_array_new_with_free_func(g_object_unref);

    for (guint i = 0; i < count; i++) {
        if (handles[i]->load && g_cancellable_is_cancelled(handles[i]->load->cancellable))
            finish_load(handles[i]);
        dio_resource_request(handles[i], AWAITED);
        if (handles[i]->load)
            g_ptr_array_add(cancellables, g_object_ref(handles[i]->load->cancellable));
    }

    const gulong handler =
        cancellable && cancellables->len > 0
            ? g_cancellable_connect(cancellable, G_CALLBACK(cancel_all), cancellables, NULL)
            : 0;
    for (guint i = 0; i < count; i++)
        if (handles[i]->load)
            dio_work_help(&handles[i]->load->work);
    for (guint i = 0; i < count; i++)
        finish_load(handles[i]);
    g_cancellable_disconnect(cancellable, handler);
    return !g_cancellable_is_cancelled(cancellable);
}

void dio_resources_collect(DioResources *self)
{
    for (GList *link = self->loading.head, *next; link; link = next) {
        DioResource *handle = link->data;

        next = link->next;
        if (dio_work_is_idle(&handle->load->work))
            end_load(handle);
        else if (handle->n_holds == 0)
            dio_resource_cancel(handle);
    }
    /* Dropping a model releases what it held. */
    while (self->useless.head || (self->spare.head && self->size > self->budget))
        drop(g_queue_peek_head(self->useless.head ? &self->useless : &self->spare));
}

void dio_resources_set_budget(DioResources *self, gsize budget)
{
    self->budget = budget;
}

gsize dio_resources_get_budget(const DioResources *self)
{
    return self->budget;
}

gsize dio_resources_get_size(const DioResources *self)
{
    return self->size;
}

void dio_resource_forget(DioResource *self)
{
    if (!self->is_forgotten)
        g_hash_table_remove(self->cache->table, self);
    self->is_forgotten = TRUE;
    sort_out(self);
}

static GPtrArray *list_handles(const DioResources *self)
{
    const GQueue *const queues[] = {&self->loading, &self->held, &self->spare, &self->useless};
    GPtrArray *handles = g_ptr_array_new();

    for (gsize i = 0; i < G_N_ELEMENTS(queues); i++)
        for (const GList *link = queues[i]->head; link; link = link->next)
            g_ptr_array_add(handles, link->data);
    return handles;
}

GPtrArray *dio_resources_find(const DioResources *self, const char *path)
{
    g_autofree char *real_path = dio_real_path(path);
    GPtrArray *found = list_handles(self);

    for (guint i = found->len; i-- > 0;) {
        const DioResource *handle = found->pdata[i];

        if (!handle->identity ||
            !g_str_equal(handle->identity, handle->need.kind->follows_links ? real_path : path))
            g_ptr_array_remove_index_fast(found, i);
    }
    return found;
}

static void adopt(DioResources *self, DioResource *handle)
{
    DioResource *known = handle->is_forgotten ? NULL : g_hash_table_lookup(self->table, handle);

    if (known && known->outcome.item)
        handle->is_forgotten = TRUE;
    else if (known)
        dio_resource_forget(known);
    if (!handle->is_forgotten)
        g_hash_table_add(self->table, handle);
    handle->cache = self;
    self->size += handle->outcome.size;
    sort_out(handle);
    if (handle->outcome.item && handle->need.kind->move)
        handle->need.kind->move(handle->outcome.item, self);
}

void dio_resources_merge(DioResources *self, DioResources *other)
{
    g_autoptr(GPtrArray) handles = list_handles(other);

    g_hash_table_remove_all(other->table);
    g_ptr_array_set_size(other->models.scenes, 0);
    other->size = 0;
    for (guint i = 0; i < handles->len; i++)
        adopt(self, handles->pdata[i]);
}

DioOpenModels *dio_resources_get_models(DioResources *self)
{
    return &self->models;
}

DioResources *dio_resources_new(const DioLoader *loaders)
{
    DioResources *self = g_atomic_rc_box_new0(DioResources);

    self->loaders = loaders;
    self->table = g_hash_table_new(hash_handle, handles_equal);
    self->budget = DIO_RESOURCE_BUDGET;
    self->models.scenes = g_ptr_array_new();
    return self;
}

DioResources *dio_resources_new_like(const DioResources *other)
{
    DioResources *self = dio_resources_new(other->loaders);

    self->budget = other->budget;
    return self;
}

DioResources *dio_resources_ref(DioResources *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void clear(gpointer data)
{
    DioResources *self = data;
    g_autoptr(GPtrArray) handles = list_handles(self);

    g_ptr_array_set_size(self->models.scenes, 0);
    for (guint i = 0; i < handles->len; i++)
        dio_resource_cancel(handles->pdata[i]);
    /* Items go before any handle does, since models hold handles. */
    for (guint i = 0; i < handles->len; i++) {
        finish_load(handles->pdata[i]);
        unload(handles->pdata[i]);
    }
    g_warn_if_fail(g_queue_is_empty(&self->held));
    for (guint i = 0; i < handles->len; i++)
        drop(handles->pdata[i]);
    g_hash_table_unref(self->table);
    g_ptr_array_unref(self->models.scenes);
}

void dio_resources_unref(DioResources *self)
{
    g_atomic_rc_box_release_full(self, clear);
}
