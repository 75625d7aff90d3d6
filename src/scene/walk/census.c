#include "scene/walk/census.h"

#include "core/limits.h"
#include "scene/nodes/lod.h"
#include "scene/walk/box.h"

/* Corners transformed for the price of one path. */
#define CORNERS_PER_PATH 64

typedef struct {
    guint64 triangles, instances, points;
} Counts;

typedef struct {
    DioCensus *result;
    GHashTable *counts; /* of shared nodes */
    gint64 budget;
    Counts sum;
    GHashTable *unloaded; /* may be NULL */
} Census;

static guint64 add(guint64 a, guint64 b)
{
    return a > G_MAXUINT64 - b ? G_MAXUINT64 : a + b;
}

static guint64 multiply(guint64 a, guint64 b)
{
    return b > 0 && a > G_MAXUINT64 / b ? G_MAXUINT64 : a * b;
}

static Counts add_counts(Counts a, Counts b)
{
    return (Counts){add(a.triangles, b.triangles), add(a.instances, b.instances),
                    add(a.points, b.points)};
}

static guint64 count_triangles(const DioPart *part)
{
    return part->role == DIO_ROLE_SURFACE && !part->is_fleeting
               ? dio_surface_count_triangles(part->surface)
               : 0;
}

static guint64 count_points(const DioPart *part)
{
    return part->geometry && part->surface->points
               ? g_bytes_get_size(part->surface->points) / sizeof(guint32)
               : 0;
}

/* Of the node itself, before its parts and children. */
static inline Counts count_own(const Census *self, const DioNode *node)
{
    const DioCensus *file = node->traits & DIO_TRAIT_PENDING && self->unloaded
                                ? g_hash_table_lookup(self->unloaded, node)
                                : NULL;

    return file ? (Counts){file->triangles, add(file->instances, 1), file->points} : (Counts){0, 1};
}

/* Object by object, however many paths there are. */
static Counts count(Census *self, DioNode *node)
{
    const Counts *known = node->object.n_users > 1 ? g_hash_table_lookup(self->counts, node) : NULL;
    if (known)
        return *known;

    const DioLinks *children = dio_node_get_children(node);
    const DioCopies *copies = dio_node_get_copies(node);
    const DioLod *lod = dio_node_as_paged_lod(node);
    Counts sum = count_own(self, node);
    DioParts parts;
    for (dio_parts_init(&parts, node, NULL, &dio_mat4_identity); dio_parts_next(&parts);)
        sum = add_counts(sum, (Counts){count_triangles(&parts.part), 0, count_points(&parts.part)});
    for (guint i = 0; i < children->length; i++) {
        const Counts one = count(self, dio_links_target(children, i));
        const guint times = copies ? dio_copies_count(copies, i) : 1;
        /* The points of coarser levels are a choice of the same. */
        const gboolean repeats = lod && !dio_lod_wants(lod, i, lod->finest);

        sum =
            add_counts(sum, (Counts){multiply(one.triangles, times), multiply(one.instances, times),
                                     repeats ? 0 : multiply(one.points, times)});
    }
    if (node->object.n_users > 1)
        g_hash_table_insert(self->counts, node, g_memdup2(&sum, sizeof sum));
    return sum;
}

/* Whether nothing in the node could widen the box, or there is no time to find out. */
static gboolean is_settled(Census *self, const DioVisit *visit)
{
    const DioBound bound = isinf(visit->bound.radius)
                               ? dio_bound_transform(visit->node->bound, &visit->world)
                               : visit->bound;
    const DioAabb around = dio_cropping_trim_box(visit->cropping, dio_bound_to_aabb(bound));

    if (dio_node_is_display(visit->node))
        return TRUE;
    if (!(visit->node->traits & DIO_TRAIT_UNBOUNDED) &&
        (bound.radius < 0 || dio_aabb_holds(&self->result->box, &around)))
        return TRUE;
    if (--self->budget >= 0)
        return FALSE;
    self->result->loose = TRUE;
    dio_aabb_add(&self->result->box, &around);
    return TRUE;
}

static gboolean sift(const DioVisit *visit, const DioAabb *box, gpointer data)
{
    Census *self = data;

    if (dio_aabb_holds(&self->result->box, box))
        return FALSE;
    if (self->budget > 0)
        return TRUE;
    self->result->loose = TRUE;
    dio_aabb_add(&self->result->box, box);
    return FALSE;
}

/* Counts too, so that the scene is walked once. The tag is set where all below is counted. */
static gboolean measure(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Census *self = data;
    Counts own = count_own(self, visit->node);
    DioParts i;

    if (visit->absence & DIO_ABSENCE_UNCHOSEN &&
        dio_node_get_copies(dio_walk_get_parent(walk)->node))
        return FALSE;

    const gboolean stops = is_settled(self, visit);
    if (!visit->tag && (stops || dio_node_get_copies(visit->node))) {
        self->sum = add_counts(self->sum, count(self, visit->node));
        dio_walk_set_tag(walk, self);
    }
    if (self->budget < 0 && visit->node->traits & DIO_TRAIT_UNBOUNDED) {
        self->result->loose = TRUE;
        dio_walk_skip_copies(walk);
    }
    if (stops)
        return FALSE;
    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);) {
        const guint64 triangles = count_triangles(&i.part);

        own.triangles += triangles;
        own.points += count_points(&i.part);
        if (triangles > 0)
            self->budget -=
                (gint64) (dio_aabb_add_cropped_part(&self->result->box, &i.part, DIO_FIT_TRIANGLES,
                                                    visit->cropping) /
                          CORNERS_PER_PATH);
    }
    if (!visit->tag)
        self->sum = add_counts(self->sum, own);
    return i.count == 0;
}

void dio_census_take(DioCensus *self, DioNode *node, const DioMat4 *world)
{
    dio_census_take_with(self, node, world, NULL);
}

void dio_census_take_with(DioCensus *self, DioNode *node, const DioMat4 *world,
                          GHashTable *unloaded)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Census census = {self, known, DIO_MAX_PATHS, .unloaded = unloaded};

    *self = (DioCensus){.box = DIO_AABB_EMPTY};
    dio_stage_visit_node(&(DioStage){.limit = G_MAXUINT64}, node, world,
                         &(DioVisitor){measure, .flags = DIO_VISIT_ABSENT, .sift = sift}, &census);
    if (census.sum.triangles == 0)
        *self = (DioCensus){.box = DIO_AABB_EMPTY};
    self->triangles = census.sum.triangles;
    self->instances = census.sum.instances;
    /* The walk has met those of every level. */
    self->points = census.sum.points > 0 ? count(&census, node).points : 0;
}

guint64 dio_node_count_triangles(DioNode *node)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(NULL, NULL, NULL, g_free);

    dio_node_refresh(node);
    return count(&(Census){.counts = known}, node).triangles;
}
