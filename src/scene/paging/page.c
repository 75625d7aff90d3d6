#include "scene/paging/page.h"

#include "scene/models.h"

typedef struct {
    guint n_pages;
    gsize cost, stored;
} Share;

void dio_ledger_clear(DioLedger *self)
{
    g_clear_pointer(&self->shares, g_hash_table_unref);
}

static void enter(DioLedger *self, DioResource *handle)
{
    if (!self->shares)
        self->shares = g_hash_table_new_full(NULL, NULL, NULL, g_free);

    Share *share = g_hash_table_lookup(self->shares, handle);
    if (!share) {
        const DioResourceKind *kind = dio_resource_get_need(handle)->kind;
        gconstpointer item = dio_resource_peek(handle, NULL);

        share = g_new0(Share, 1);
        share->stored = dio_resource_get_size(handle);
        share->cost = share->stored + (item && kind->measure_drawn ? kind->measure_drawn(item) : 0);
        self->cost += share->cost;
        self->stored += share->stored;
        g_hash_table_insert(self->shares, handle, share);
    }
    share->n_pages++;
}

static void strike(DioLedger *self, DioResource *handle)
{
    Share *share = g_hash_table_lookup(self->shares, handle);

    if (--share->n_pages > 0)
        return;
    self->cost -= share->cost;
    self->stored -= share->stored;
    g_hash_table_remove(self->shares, handle);
}

DioPage *dio_page_new(DioResource *model)
{
    DioPage *self = g_new0(DioPage, 1);

    self->handles = g_ptr_array_new_with_free_func((GDestroyNotify) dio_resource_release);
    self->proxies = g_ptr_array_new_with_free_func(dio_object_unref);
    g_ptr_array_add(self->handles, model);
    return self;
}

void dio_page_free(DioPage *self, DioLedger *ledger)
{
    for (guint i = 0; i < self->proxies->len; i++) {
        DioProxy *proxy = self->proxies->pdata[i];
        if (proxy->page == self)
            proxy->page = NULL;
    }
    for (guint i = 0; i < self->handles->len; i++) {
        DioResource *handle = self->handles->pdata[i];
        const DioNeed *need = dio_resource_get_need(handle);

        if (self->is_ready)
            strike(ledger, handle);
        /* Kept as a spare, it would lie outside the ledger. A picture's file takes no room. */
        if (dio_resource_get_state(handle) == DIO_RESOURCE_READY &&
            (need->kind == &dio_model_kind || need->data) &&
            !(ledger->shares && g_hash_table_contains(ledger->shares, handle)))
            dio_resource_forget(handle);
    }
    g_ptr_array_unref(self->proxies);
    g_ptr_array_unref(self->handles);
    g_free(self);
}

void dio_page_add_proxy(DioPage *self, DioProxy *proxy)
{
    const guint count = self->proxies->len;

    /* Those of evicted models go now and then, at each power of two. */
    for (guint i = count & (count - 1) ? 0 : count; i-- > 0;) {
        DioProxy *old = self->proxies->pdata[i];

        if (old->page == self && !old->node.object.graph)
            old->page = NULL;
        if (old->page != self)
            g_ptr_array_remove_index_fast(self->proxies, i);
    }
    proxy->page = self;
    g_ptr_array_add(self->proxies, dio_object_ref(proxy));
}

/* Each comes once, so that files which name one another come to an end. */
static void add_needs(DioPage *self, DioResources *resources, const DioScene *model)
{
    g_autoptr(GPtrArray) needed = g_ptr_array_new();
    g_autoptr(GHashTable) held = g_hash_table_new(NULL, NULL);

    dio_resources_hold_needs(resources, model, needed);
    for (guint i = 0; needed->len > 0 && i < self->handles->len; i++)
        g_hash_table_add(held, self->handles->pdata[i]);
    for (guint i = 0; i < needed->len; i++) {
        if (g_hash_table_add(held, needed->pdata[i]))
            g_ptr_array_add(self->handles, needed->pdata[i]);
        else
            dio_resource_release(needed->pdata[i]);
    }
}

static gboolean is_loaded(const DioResource *handle)
{
    return dio_resource_get_state(handle) >= DIO_RESOURCE_READY;
}

static gboolean warm(const DioPage *self)
{
    gboolean is_warm = TRUE;

    for (guint i = 0; i < self->handles->len; i++) {
        const DioResourceKind *kind = dio_resource_get_need(self->handles->pdata[i])->kind;
        gpointer item = dio_resource_peek(self->handles->pdata[i], NULL);

        if (item && kind->warm)
            is_warm &= kind->warm(item, self->priority);
    }
    return is_warm;
}

gboolean dio_page_advance(DioPage *self, DioLedger *ledger, gboolean warms)
{
    if (self->is_ready)
        return TRUE;
    for (; self->n_seen < self->handles->len && is_loaded(self->handles->pdata[self->n_seen]);
         self->n_seen++) {
        const DioResource *handle = self->handles->pdata[self->n_seen];
        const DioScene *model = dio_resource_get_need(handle)->kind == &dio_model_kind
                                    ? dio_resource_peek(handle, NULL)
                                    : NULL;
        if (model && !model->is_open)
            add_needs(self, ledger->resources, model);
    }
    for (guint i = self->n_seen; i < self->handles->len; i++)
        dio_resource_request(self->handles->pdata[i], self->priority);
    if (self->n_seen < self->handles->len || (warms && !warm(self)))
        return FALSE;

    for (guint i = 0; i < self->handles->len; i++)
        enter(ledger, self->handles->pdata[i]);
    self->is_ready = TRUE;
    return TRUE;
}

gsize dio_page_get_cost(const DioPage *self, const DioLedger *ledger)
{
    gsize cost = 0;

    for (guint i = 0; self->is_ready && i < self->handles->len; i++) {
        const Share *share = g_hash_table_lookup(ledger->shares, self->handles->pdata[i]);
        cost += share->cost / share->n_pages;
    }
    return cost;
}
