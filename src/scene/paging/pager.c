#include "scene/paging/pager.h"

#include "scene/paging/page.h"
#include "scene/paging/tiles.h"
#include "scene/paging/wants.h"

/* Of one step: how long it takes files in, and how much of them the next frame has to upload. */
#define STEP_MICROSECONDS 5000
#define STEP_BYTES (24u << 20)
#define MAX_LOADING 96
/* Of the room, what is asked for. The rest keeps a file at the edge from coming and going. */
#define FILL 0.92
/* Of the room, how far files that no view wants may fill it. They are quick to read again, and the
 * process takes more than is counted here. */
#define SPARE_FILL 0.5
#define FIRST_GUESS (1u << 20)
/* Above what any view wants. */
#define KEPT_PRIORITY 1e12

struct DioPager {
    DioScene *scene; /* borrowed */
    DioLedger ledger;
    GHashTable *pages; /* by the handle of the model */
    guint n_ready;
    guint64 round;
    GPtrArray *kept; /* of DioPath */
    DioFindings findings;
};

/* One pass over what is wanted. */
typedef struct {
    DioPagingMode mode;
    DioPaging result;
    gsize room;
    gsize used;     /* by what has been passed */
    gsize promised; /* to those of them that are loading */
    gsize shown;    /* by those that have come into the tree */
    gint64 deadline;
    guint n_loading;
    GPtrArray *awaited; /* of handles */
} Round;

static DioPager *get_pager(DioScene *scene)
{
    if (!scene->pager) {
        scene->pager = g_new0(DioPager, 1);
        scene->pager->scene = scene;
        scene->pager->pages = g_hash_table_new(NULL, NULL);
        scene->pager->kept = g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref);
    }
    scene->pager->ledger.resources = scene->resources;
    return scene->pager;
}

static GPtrArray *list_pages(const DioPager *self)
{
    GPtrArray *pages = g_ptr_array_sized_new(g_hash_table_size(self->pages));
    GHashTableIter iter;
    gpointer page;

    for (g_hash_table_iter_init(&iter, self->pages); g_hash_table_iter_next(&iter, NULL, &page);)
        g_ptr_array_add(pages, page);
    return pages;
}

void dio_pager_free(DioPager *self)
{
    g_autoptr(GPtrArray) pages = list_pages(self);

    g_ptr_array_unref(self->kept);
    for (guint i = 0; i < pages->len; i++)
        dio_page_free(pages->pdata[i], &self->ledger);
    g_hash_table_unref(self->pages);
    dio_ledger_clear(&self->ledger);
    dio_findings_clear(&self->findings);
    g_free(self);
}

/* Returns whether anything left the tree. */
static gboolean hide(const DioPage *page)
{
    gboolean was_shown = FALSE;

    for (guint i = 0; i < page->proxies->len; i++) {
        DioProxy *proxy = page->proxies->pdata[i];

        if (proxy->page == page && proxy->is_called) {
            dio_proxy_call(proxy, FALSE);
            was_shown = TRUE;
        }
    }
    return was_shown;
}

static gboolean evict(DioPager *self, DioPage *page)
{
    const gsize cost = dio_page_get_cost(page, &self->ledger);
    const gboolean was_shown = hide(page);

    for (guint i = 0; i < page->proxies->len && page->is_ready; i++)
        ((DioProxy *) page->proxies->pdata[i])->weight = cost;
    self->n_ready -= page->is_ready;
    g_hash_table_remove(self->pages, page->handles->pdata[0]);
    dio_page_free(page, &self->ledger);
    return was_shown;
}

static void give_page(DioPager *self, DioProxy *proxy)
{
    const DioNeed need = dio_proxy_get_need(proxy);
    DioResource *handle = dio_resources_hold(self->scene->resources, &need);
    DioPage *page = g_hash_table_lookup(self->pages, handle);

    if (page) {
        dio_resource_release(handle);
    } else {
        page = dio_page_new(handle);
        g_hash_table_insert(self->pages, handle, page);
    }
    dio_page_add_proxy(page, proxy);
}

static gsize guess_cost(const DioPager *self, const DioProxy *proxy)
{
    return proxy->weight   ? proxy->weight
           : self->n_ready ? self->ledger.cost / self->n_ready
                           : FIRST_GUESS;
}

static gboolean may_ask(const DioPager *self, const DioProxy *proxy, Round *round)
{
    if (round->mode == DIO_PAGING_WAIT)
        return TRUE;
    if (round->used > 0 &&
        (double) (round->used + guess_cost(self, proxy)) > FILL * (double) round->room) {
        round->result.is_cut = TRUE;
        return FALSE;
    }
    if (round->n_loading < MAX_LOADING && g_get_monotonic_time() < round->deadline)
        return TRUE;
    round->result.pending++;
    round->used += guess_cost(self, proxy);
    return FALSE;
}

static void advance(DioPager *self, DioPage *page, const DioWant *want, Round *round)
{
    const gboolean was_ready = page->is_ready;

    page->round = self->round;
    page->priority = want->priority;
    if (dio_page_advance(page, &self->ledger, round->mode == DIO_PAGING_STEP)) {
        self->n_ready += !was_ready;
        round->used += dio_page_get_cost(page, &self->ledger);
        return;
    }
    round->used += guess_cost(self, want->proxy);
    round->promised += guess_cost(self, want->proxy);
    round->result.pending++;
    round->n_loading++;
    for (guint i = page->n_seen; i < page->handles->len; i++)
        g_ptr_array_add(round->awaited, page->handles->pdata[i]);
}

static void show(DioPager *self, DioProxy *proxy, Round *round)
{
    g_autoptr(GError) error = NULL;

    if (round->mode == DIO_PAGING_STEP && round->shown > 0 &&
        (round->shown > STEP_BYTES || g_get_monotonic_time() > round->deadline)) {
        round->result.pending++;
        return;
    }
    dio_proxy_call(proxy, TRUE);
    round->shown += 1 + dio_page_get_cost(proxy->page, &self->ledger) / proxy->page->proxies->len;
    round->result.changed = TRUE;
    dio_object_peek_need(proxy, 0, &error);
    dio_findings_add(&self->findings, proxy->scene, error);
}

static void serve(DioPager *self, const DioWant *want, Round *round)
{
    DioProxy *proxy = want->proxy;

    if (!proxy->page && proxy->waits && may_ask(self, proxy, round))
        give_page(self, proxy);
    if (!proxy->page)
        return;
    if (proxy->page->round != self->round)
        advance(self, proxy->page, want, round);
    if (proxy->page->is_ready && !proxy->is_called)
        show(self, proxy, round);
}

static void keep(const DioPath *last, GArray *wants)
{
    for (const DioPath *step = dio_path_is_valid(last) ? last : NULL; step; step = step->parent) {
        DioNode *node = dio_path_get_node(step);
        const DioWant want = {(DioProxy *) node,
                              step == last ? 0 : KEPT_PRIORITY * (1 + 1.0 / (1 + step->depth))};

        if (dio_node_has_own(node, DIO_TRAIT_PAGED))
            g_array_append_val(wants, want);
    }
}

static void list_kept(const DioPager *self, GArray *wants)
{
    for (guint i = 0; i < self->kept->len; i++)
        keep(self->kept->pdata[i], wants);
}

static int compare_wants(gconstpointer left, gconstpointer right)
{
    const DioWant *a = left, *b = right;
    return (a->priority < b->priority) - (a->priority > b->priority);
}

/* The first to go comes first. A file comes before the one that it is in. */
static int compare_pages(gconstpointer left, gconstpointer right)
{
    const DioPage *a = *(DioPage *const *) left, *b = *(DioPage *const *) right;

    return a->round != b->round ? (a->round > b->round) - (a->round < b->round)
                                : (a->priority > b->priority) - (a->priority < b->priority);
}

static gboolean is_over(const DioPager *self, const Round *round, double share)
{
    return (double) (self->ledger.cost + round->promised) > share * (double) round->room;
}

static void make_room(DioPager *self, Round *round)
{
    g_autoptr(GPtrArray) pages = list_pages(self);
    /* Some are kept however much is wanted, so that turning to and fro reads nothing. */
    const double fill = CLAMP(1.25 * (double) round->used / (double) round->room, SPARE_FILL, 1);

    if (is_over(self, round, fill))
        g_ptr_array_sort(pages, compare_pages);
    for (guint i = 0; i < pages->len; i++) {
        DioPage *page = pages->pdata[i];
        const gboolean is_wanted = page->round == self->round;
        const gboolean goes = is_wanted ? round->mode == DIO_PAGING_STEP && page->is_ready &&
                                              page->priority < KEPT_PRIORITY &&
                                              i + 1 < pages->len && is_over(self, round, 1)
                                        : !page->is_ready || is_over(self, round, fill);

        if (goes) {
            round->result.is_cut |= is_wanted;
            round->result.changed |= evict(self, page);
        }
    }
}

/* What the budget leaves beside the files that are not paged, which do not get all of it. */
static gsize measure_room(const DioPager *self)
{
    const gsize budget = dio_resources_get_budget(self->scene->resources);
    const gsize size = dio_resources_get_size(self->scene->resources);
    const gsize others = size - MIN(size, self->ledger.stored);

    return MAX(budget - MIN(others, budget / 4 * 3), 1);
}

static void update(DioScene *scene)
{
    dio_scene_update(scene, dio_scene_get_graph(scene)->time);
}

static void run_round(DioPager *self, const DioStage *stages, guint count, Round *round)
{
    g_autoptr(GArray) wants = g_array_new(FALSE, FALSE, sizeof(DioWant));

    dio_resources_collect(self->scene->resources);
    dio_node_refresh(dio_scene_get_root(self->scene));
    for (guint i = 0; i < count; i++) {
        dio_stage_list_wants(&stages[i], wants);
        if (stages[i].isolate)
            keep(stages[i].isolate, wants);
    }
    list_kept(self, wants);
    g_array_sort(wants, compare_wants);

    self->round++;
    round->room = measure_room(self);
    round->deadline = g_get_monotonic_time() + STEP_MICROSECONDS;
    for (guint i = 0; i < wants->len; i++)
        serve(self, &g_array_index(wants, DioWant, i), round);
}

DioPaging dio_scene_page(const DioStage *stages, guint count, DioPagingMode mode)
{
    DioScene *scene = stages->scene;

    dio_node_refresh(dio_scene_get_root(scene));
    if (!scene->resources || (!(dio_scene_get_root(scene)->traits & DIO_TRAIT_PAGED) &&
                              (!scene->pager || g_hash_table_size(scene->pager->pages) == 0)))
        return (DioPaging){0};

    DioPager *self = get_pager(scene);
    g_autoptr(GPtrArray) awaited = g_ptr_array_new();
    gboolean changed = FALSE;
    Round round;

    do {
        dio_resources_wait((DioResource **) awaited->pdata, awaited->len, NULL);
        g_ptr_array_set_size(awaited, 0);
        round = (Round){mode, .awaited = awaited};
        run_round(self, stages, count, &round);
        /* What a file shows, and so what that wants, may depend on the time. */
        if (round.result.changed)
            update(scene);
        changed |= round.result.changed;
    } while (mode == DIO_PAGING_WAIT && (round.result.changed || round.result.pending > 0));

    /* What has just come may want more. */
    round.result.pending += round.result.changed && round.result.pending == 0;
    round.result.changed = FALSE;
    make_room(self, &round);
    if (round.result.changed)
        update(scene);
    round.result.changed |= changed;
    round.result.cost = self->ledger.cost;
    return round.result;
}

/* Borrowed, in an array that the caller owns. */
static GPtrArray *list_unkept(const DioPager *self)
{
    g_autoptr(GArray) wants = g_array_new(FALSE, FALSE, sizeof(DioWant));
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    GPtrArray *pages = list_pages(self);

    dio_node_refresh(dio_scene_get_root(self->scene));
    list_kept(self, wants);
    for (guint i = 0; i < wants->len; i++)
        g_hash_table_add(kept, g_array_index(wants, DioWant, i).proxy->page);
    for (guint i = pages->len; i-- > 0;)
        if (g_hash_table_contains(kept, pages->pdata[i]))
            g_ptr_array_remove_index_fast(pages, i);
    return pages;
}

void dio_scene_unpage(DioScene *self)
{
    g_autoptr(GPtrArray) pages = self->pager ? list_unkept(self->pager) : NULL;
    gboolean changed = FALSE;

    for (guint i = 0; pages && i < pages->len; i++)
        changed |= hide(pages->pdata[i]);
    if (changed)
        update(self);
}

void dio_scene_keep_pages(DioScene *self, const GPtrArray *paths)
{
    GPtrArray *kept = get_pager(self)->kept;

    g_ptr_array_set_size(kept, 0);
    for (guint i = 0; i < paths->len && dio_scene_get_root(self)->traits & DIO_TRAIT_PAGED; i++)
        g_ptr_array_add(kept, dio_path_ref(paths->pdata[i]));
}

const DioProblems *dio_scene_get_paging_problems(const DioScene *self)
{
    return self->pager ? self->pager->findings.problems : NULL;
}

void dio_scene_add_paging_problem(DioScene *self, const GError *error)
{
    dio_findings_add(&get_pager(self)->findings, NULL, error);
}

void dio_scene_forget_pages(DioScene *self)
{
    if (!self->pager)
        return;

    g_autoptr(GPtrArray) pages = list_unkept(self->pager);
    for (guint i = 0; i < pages->len; i++)
        evict(self->pager, pages->pdata[i]);
    dio_findings_clear(&self->pager->findings);
}

guint64 dio_scene_get_paging_revision(const DioScene *self)
{
    return self->resources ? dio_resources_get_models(self->resources)->paging_revision : 0;
}
