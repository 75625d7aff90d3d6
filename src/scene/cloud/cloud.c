#include "scene/cloud/cloud.h"

#include "core/parallel.h"
#include "scene/cloud/curve.h"

#include <float.h>
#include <string.h>

#define LEAF_POINTS 192
#define LOOKAHEAD 16
/* Squares of twice the spacing leave a fiftieth of a surface open, where points lie at random. */
#define COVER_SPACINGS 2

G_STATIC_ASSERT(DIO_CLOUD_ALL == DIO_CURVE_LEVELS + 1);

/* How many points each level of a node has. */
typedef struct {
    guint32 counts[DIO_CLOUD_ALL + 1];
} Tally;

struct DioCloud {
    guint refs; /* under the lock of `clouds` */
    GBytes *positions, *points;
    DioAabb box;

    gsize is_built;
    DioCurve curve;
    GArray *nodes;   /* parents first */
    GArray *patches; /* guint32, while it is built */
    Tally *tallies;
};

/* Every cloud by its positions, so that an edit or a copy of a mesh does not sort it again. */
static GHashTable *clouds;
G_LOCK_DEFINE_STATIC(clouds);
static int builds_early;

static DioCloudNode *get_node(const DioCloud *self, guint32 number)
{
    return &g_array_index(self->nodes, DioCloudNode, number);
}

/* Cuts a node in two where the curve jumps furthest. Its points share at least @bits. */
static void split(DioCloud *self, guint32 number, guint bits)
{
    const guint32 first = get_node(self, number)->first, count = get_node(self, number)->count;
    const guint8 *shared = self->curve.shared + first, *jump = NULL;

    if (count <= LEAF_POINTS)
        return;
    while (!jump && bits < DIO_CURVE_BITS)
        jump = memchr(shared + 1, (int) bits++, count - 1);

    const guint32 half = jump ? (guint32) (jump - shared) : count / 2, children = self->nodes->len;
    const DioCloudNode halves[] = {{.first = first, .count = half},
                                   {.first = first + half, .count = count - half}};
    get_node(self, number)->children = children;
    g_array_append_vals(self->nodes, halves, 2);
    for (guint32 i = 0; i < 2; i++) {
        if (count > DIO_PATCH_POINTS && halves[i].count <= DIO_PATCH_POINTS)
            g_array_append_vals(self->patches, &(guint32){children + i}, 1);
        split(self, children + i, bits);
    }
}

G_ALWAYS_INLINE static inline void grow(DioCloudNode *self, const float *min, const float *max)
{
#pragma GCC unroll 3
    for (guint k = 0; k < 3; k++) {
        self->min[k] = min[k] < self->min[k] ? min[k] : self->min[k];
        self->max[k] = max[k] > self->max[k] ? max[k] : self->max[k];
    }
}

/* From its children's boxes, or else its points. */
static void enclose(const DioCloud *self, DioCloudNode *node)
{
    const float *positions = g_bytes_get_data(self->positions, NULL);
    const guint32 *order = self->curve.order + node->first;
    DioCloudNode own = *node;

    for (guint k = 0; k < 3; k++) {
        own.min[k] = FLT_MAX;
        own.max[k] = -FLT_MAX;
    }
    for (guint32 i = 0; own.children && i < 2; i++)
        grow(&own, get_node(self, own.children + i)->min, get_node(self, own.children + i)->max);
    for (guint32 i = 0; !own.children && i < own.count; i++) {
        const float *at = positions + 3 * (gsize) order[i];

        __builtin_prefetch(positions + 3 * (gsize) order[MIN(i + LOOKAHEAD, own.count - 1)]);
        grow(&own, at, at);
    }
    *node = own;
}

static void enclose_all(const DioCloud *self, DioCloudNode *node)
{
    for (guint32 i = 0; node->children && i < 2; i++)
        enclose_all(self, get_node(self, node->children + i));
    enclose(self, node);
}

/* The first level that the point at @place is in, unless it is the first of its node. */
G_ALWAYS_INLINE static inline guint get_level(const DioCloud *self, guint32 place)
{
    return self->curve.shared[place] / 3u + 1;
}

static void measure_patch(guint index, gpointer data)
{
    const DioCloud *self = data;
    DioCloudNode *node = get_node(self, g_array_index(self->patches, guint32, index));
    guint32 *counts = self->tallies[index].counts;

    enclose_all(self, node);
    node->tally = index;
    counts[0] = 1;
    for (guint32 i = 1; i < node->count; i++)
        counts[get_level(self, node->first + i)]++;
    for (guint level = 1; level <= DIO_CLOUD_ALL; level++)
        counts[level] += counts[level - 1];
}

/* For a node above the patches. The first point of its second half may share a cell. */
static void measure_upper(const DioCloud *self, DioCloudNode *node, guint32 tally)
{
    const DioCloudNode *halves = get_node(self, node->children);

    enclose(self, node);
    node->tally = tally;
    for (guint level = 0; level <= DIO_CLOUD_ALL; level++)
        self->tallies[tally].counts[level] = dio_cloud_count(self, &halves[0], level) +
                                             dio_cloud_count(self, &halves[1], level) -
                                             (level < get_level(self, halves[1].first));
}

static void build(DioCloud *self)
{
    const DioCloudNode root = {.count = (guint32) (g_bytes_get_size(self->points) / 4)};

    dio_curve_init(&self->curve, g_bytes_get_data(self->positions, NULL),
                   g_bytes_get_data(self->points, NULL), root.count, &self->box);
    self->nodes = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof root), &root, 1);
    self->patches =
        g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint32)), root.count <= DIO_PATCH_POINTS);
    split(self, 0, 0);

    guint32 n_tallies = self->patches->len;
    self->tallies = g_new0(Tally, 2 * (gsize) n_tallies);
    dio_parallel_for(n_tallies, measure_patch, self);
    for (guint32 i = self->nodes->len; i-- > 0;)
        if (get_node(self, i)->count > DIO_PATCH_POINTS)
            measure_upper(self, get_node(self, i), n_tallies++);
    g_clear_pointer(&self->patches, g_array_unref);
}

const DioCloudNode *dio_cloud_get_nodes(DioCloud *self)
{
    if (g_once_init_enter(&self->is_built)) {
        build(self);
        g_once_init_leave(&self->is_built, TRUE);
    }
    return get_node(self, 0);
}

void dio_clouds_build_early(void)
{
    g_atomic_int_set(&builds_early, TRUE);
}

DioCloud *dio_cloud_new(GBytes *positions, GBytes *points, const DioAabb *box)
{
    G_LOCK(clouds);
    clouds = clouds ? clouds : g_hash_table_new(NULL, NULL);

    DioCloud *self = g_hash_table_lookup(clouds, positions);
    if (!self || !g_bytes_equal(self->points, points)) {
        self = g_new(DioCloud, 1);
        *self = (DioCloud){0, g_bytes_ref(positions), g_bytes_ref(points), *box};
        g_hash_table_insert(clouds, positions, self);
    }
    self->refs++;
    G_UNLOCK(clouds);
    if (g_atomic_int_get(&builds_early))
        dio_cloud_get_nodes(self);
    return self;
}

DioCloud *dio_cloud_ref(DioCloud *self)
{
    G_LOCK(clouds);
    self->refs++;
    G_UNLOCK(clouds);
    return self;
}

void dio_cloud_unref(DioCloud *self)
{
    G_LOCK(clouds);
    const gboolean is_last = --self->refs == 0;
    if (is_last && g_hash_table_lookup(clouds, self->positions) == self)
        g_hash_table_remove(clouds, self->positions);
    G_UNLOCK(clouds);
    if (!is_last)
        return;
    g_bytes_unref(self->positions);
    g_bytes_unref(self->points);
    dio_curve_clear(&self->curve);
    g_clear_pointer(&self->nodes, g_array_unref);
    g_free(self->tallies);
    g_free(self);
}

guint32 dio_cloud_count(const DioCloud *self, const DioCloudNode *node, guint level)
{
    return self->tallies[node->tally].counts[level];
}

const guint32 *dio_cloud_get_order(const DioCloud *self)
{
    return self->curve.order;
}

guint32 *dio_cloud_list(const DioCloud *self, const DioCloudNode *node, guint level)
{
    const guint32 *order = self->curve.order + node->first;
    const guint8 *shared = self->curve.shared + node->first;
    guint32 *list = g_new(guint32, dio_cloud_count(self, node, level)), *next = list;

    *next++ = order[0];
    for (guint32 i = 1, count = node->count; i < count; i++)
        if (shared[i] < 3 * level)
            *next++ = order[i];
    return list;
}

double dio_cloud_get_cell(const DioCloud *self, guint level)
{
    return level < DIO_CLOUD_ALL ? self->curve.side / (1 << level) : 0;
}

guint dio_cloud_find_level(const DioCloud *self, const DioCloudNode *node, double size)
{
    guint level = 0;

    while (level < DIO_CLOUD_ALL && !(dio_cloud_get_cell(self, level) <= size))
        level++;
    return dio_cloud_count(self, node, level) >= 0.8 * node->count ? DIO_CLOUD_ALL : level;
}

double dio_cloud_get_cover(const DioCloud *self, const DioCloudNode *node)
{
    const guint32 n_apart = dio_cloud_count(self, node, DIO_CURVE_LEVELS);
    guint level = 0;

    /* While cells hold several points each, their number gives the area of the surface. */
    while (level < DIO_CURVE_LEVELS && dio_cloud_count(self, node, level + 1) <= n_apart / 3)
        level++;
    return COVER_SPACINGS * dio_cloud_get_cell(self, level) *
           sqrt((double) dio_cloud_count(self, node, level) / n_apart);
}
