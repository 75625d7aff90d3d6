#include "scene/paging/wants.h"

#include "scene/nodes/lod.h"
#include "scene/walk/walk.h"

/* The priority of what holds the eye, in radii of distance, and of what has no place. */
#define NEAREST 0.05
#define TOP_PRIORITY 1e9
/* What is left of a priority a step further in. */
#define DECAY 0.999
/* Copies and shared groups may have more paths than files by far. */
#define MAX_VISITS 200000

typedef struct {
    const DioStage *stage;
    GArray *wants;
    GArray *priorities; /* double: of each node on the way down */
    GHashTable *whole;  /* the shared nodes that have been asked for whole */
} Search;

static void want(Search *self, DioNode *node, double priority)
{
    const DioWant item = {(DioProxy *) node, priority};

    if (dio_node_has_own(node, DIO_TRAIT_PAGED))
        g_array_append_val(self->wants, item);
}

/* All that it takes not to be pending, in view or not, so that turning shows no hole. */
static void want_whole(Search *self, DioNode *node, double priority)
{
    if (!(node->traits & DIO_TRAIT_PAGED) ||
        (node->object.n_users > 1 && !g_hash_table_add(self->whole, node)))
        return;

    const DioLinks *children = dio_node_get_children(node);
    const guint count = dio_node_as_paged_lod(node)
                            ? dio_lod_count_base(dio_node_as_paged_lod(node))
                            : children->length;

    want(self, node, priority);
    for (guint i = 0; i < count; i++)
        want_whole(self, dio_links_target(children, i), priority * DECAY);
}

/* Levels that add to what shows are found by the walk. Those that replace one another must be whole
 * first, and each stays as a stand-in for the next. */
static void want_levels(Search *self, const DioLod *lod, const DioVisit *visit, double priority)
{
    const DioLinks *children = &lod->group.children;
    const double measure = self->stage->force_lod
                               ? dio_lod_get_level_measure(lod, self->stage->lod_level)
                               : dio_lod_measure(lod, visit->view, &visit->world);
    guint end = children->length;
    gboolean adds = TRUE;

    while (end > 0 && !dio_lod_wants(lod, end - 1, measure))
        end--;
    for (guint i = 0; i < end; i++) {
        const guint level_end = dio_lod_get_level_end(lod, i);

        adds = adds && dio_lod_wants(lod, i, measure);
        if (!adds)
            want_whole(self, dio_links_target(children, i), priority);
        if (i + 1 == level_end)
            priority *= DECAY;
    }
}

static gboolean enter(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Search *self = data;
    const DioLod *lod = dio_node_as_paged_lod(visit->node);
    const gboolean has_place = visit->bound.radius >= 0 && isfinite(visit->bound.radius);
    double priority = g_array_index(self->priorities, double, self->priorities->len - 1) * DECAY;

    if (has_place && !dio_view_may_see(visit->view, visit->bound))
        return FALSE;
    if (has_place)
        priority = MIN(priority, dio_view_measure_nearest(visit->view, visit->bound, NEAREST));
    /* The tag is set below levels. What nothing stands in for would leave a hole, and goes first.
     */
    want(self, visit->node, priority + (visit->tag ? 0 : TOP_PRIORITY));
    if (lod)
        want_levels(self, lod, visit, priority);
    if (lod && dio_lod_count_base(lod) > 0)
        dio_walk_set_tag(walk, self);
    /* What a level holds is wanted less than the level was. */
    priority *= DECAY * DECAY;
    g_array_append_val(self->priorities, priority);
    return TRUE;
}

static void leave(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    GArray *priorities = ((Search *) data)->priorities;

    g_array_set_size(priorities, priorities->len - 1);
}

void dio_stage_list_wants(const DioStage *stage, GArray *wants)
{
    static const DioVisitor visitor = {enter, leave, .wanted = DIO_TRAIT_PAGED,
                                       .sift = dio_sift_by_view};
    g_autoptr(GArray) priorities = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GHashTable) whole = g_hash_table_new(NULL, NULL);
    const double top = TOP_PRIORITY;
    DioStage brief = *stage;

    brief.limit = MAX_VISITS;
    g_array_append_val(priorities, top);
    dio_stage_visit(&brief, NULL, &visitor, &(Search){stage, wants, priorities, whole});
}
