#include "scene/walk/copies.h"

#include "scene/nodes/transform.h"

#define LEAF_SIZE 16
#define AXIS_BITS 10
#define RADIX (1 << AXIS_BITS)

/* A copy's place along a curve that fills space. */
typedef struct {
    guint32 code, index;
} Key;

/* Puts two zero bits before each of the ten. */
static guint32 spread_bits(guint32 bits)
{
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

static guint32 to_cell(double offset)
{
    return offset > 0 ? spread_bits((guint32) MIN(offset, RADIX - 1)) : 0;
}

static void make_keys(const DioCopy *items, guint count, Key *keys)
{
    DioAabb box = DIO_AABB_EMPTY;

    for (guint i = 0; i < count; i++)
        dio_aabb_add_point(&box, items[i].position);

    const DioVec3 size = dio_vec3_sub(box.max, box.min);
    const double by = RADIX / MAX(MAX(size.x, size.y), MAX(size.z, 1e-30));
    for (guint i = 0; i < count; i++) {
        const DioVec3 at = dio_vec3_scale(dio_vec3_sub(items[i].position, box.min), by);
        keys[i] = (Key){to_cell(at.x) | to_cell(at.y) << 1 | to_cell(at.z) << 2, i};
    }
}

static void sort_by_digit(const Key *from, Key *to, guint count, guint shift)
{
    guint starts[RADIX + 1] = {0};

    for (guint i = 0; i < count; i++)
        starts[(from[i].code >> shift) % RADIX + 1]++;
    for (guint i = 1; i < RADIX; i++)
        starts[i] += starts[i - 1];
    for (guint i = 0; i < count; i++)
        to[starts[(from[i].code >> shift) % RADIX]++] = from[i];
}

/* Fills the items and runs, child by child and then by code. The caller frees the codes. */
static guint32 *sort_items(DioCopies *self, const DioCopy *items)
{
    g_autofree Key *keys = g_new0(Key, self->count);
    g_autofree Key *sorted = g_new0(Key, self->count);
    g_autofree guint *next = g_new0(guint, self->n_runs);
    g_autofree guint *earliest = g_new0(guint, self->n_runs);
    guint32 *codes = g_new0(guint32, self->count);

    make_keys(items, self->count, keys);
    sort_by_digit(keys, sorted, self->count, 0);
    sort_by_digit(sorted, keys, self->count, AXIS_BITS);
    sort_by_digit(keys, sorted, self->count, 2 * AXIS_BITS);
    for (guint i = 0; i < self->count; i++)
        if (self->runs[items[i].child].count++ == 0)
            earliest[items[i].child] = i;
    for (guint i = 1; i < self->n_runs; i++)
        next[i] = next[i - 1] + self->runs[i - 1].count;
    for (guint i = 0; i < self->count; i++) {
        const DioCopy *item = &items[sorted[i].index];
        const guint at = next[item->child]++;

        __builtin_prefetch(&items[sorted[MIN(i + 16, self->count - 1)].index]);
        self->items[at] = *item;
        codes[at] = sorted[i].code;
        if (sorted[i].index == earliest[item->child])
            self->runs[item->child].principal = at;
    }
    return codes;
}

/* Where the highest bit in which the codes differ turns to 1. */
static guint find_split(const guint32 *codes, guint count)
{
    const guint32 difference = codes[0] ^ codes[count - 1];
    guint low = 0, high = count - 1;

    if (!difference)
        return count / 2;

    const guint32 bit = 1U << (g_bit_storage(difference) - 1);
    while (high - low > 1)
        *(codes[(low + high) / 2] & bit ? &high : &low) = (low + high) / 2;
    return high;
}

static void widen(DioCopyCluster *self, const DioCopyCluster *inner)
{
    dio_aabb_add_point(&self->box, inner->box.min);
    dio_aabb_add_point(&self->box, inner->box.max);
    self->least_scale = MIN(self->least_scale, inner->least_scale);
    self->most_scale = MAX(self->most_scale, inner->most_scale);
}

static guint add_cluster(GArray *clusters, const DioCopy *items, const guint32 *codes, guint first,
                         guint count)
{
    DioCopyCluster self = {DIO_AABB_EMPTY, G_MAXFLOAT, 0, first, count};
    const guint index = clusters->len;

    g_array_append_val(clusters, self);
    if (count <= LEAF_SIZE) {
        for (const DioCopy *item = items + first; item < items + first + count; item++)
            widen(&self,
                  &(DioCopyCluster){{item->position, item->position}, item->scale, item->scale});
    } else {
        const guint split = find_split(codes + first, count);
        const guint low = add_cluster(clusters, items, codes, first, split);
        const guint high = add_cluster(clusters, items, codes, first + split, count - split);

        widen(&self, &g_array_index(clusters, DioCopyCluster, low));
        widen(&self, &g_array_index(clusters, DioCopyCluster, high));
    }
    self.end = clusters->len;
    g_array_index(clusters, DioCopyCluster, index) = self;
    return index;
}

DioCopies *dio_copies_new(const DioCopy *items, guint count, guint n_children)
{
    DioCopies *self = g_new(DioCopies, 1);

    *self = (DioCopies){
        1, count, 0, n_children, g_new(DioCopy, count), .runs = g_new0(DioCopyRun, n_children)};
    if (count == 0)
        return self;

    g_autofree guint32 *codes = sort_items(self, items);
    GArray *clusters = g_array_new(FALSE, FALSE, sizeof(DioCopyCluster));
    for (guint i = 0, first = 0; i < n_children; first += self->runs[i++].count)
        if (self->runs[i].count > 0)
            self->runs[i].top =
                add_cluster(clusters, self->items, codes, first, self->runs[i].count);
    self->n_clusters = clusters->len;
    self->clusters = (gpointer) g_array_free(clusters, FALSE);
    return self;
}

DioCopies *dio_copies_ref(const DioCopies *self)
{
    ((DioCopies *) self)->refs++;
    return (DioCopies *) self;
}

void dio_copies_unref(DioCopies *self)
{
    if (--self->refs > 0)
        return;
    g_free(self->items);
    g_free(self->clusters);
    g_free(self->runs);
    g_free(self);
}

static double get_reach(const DioCopyCluster *self, const DioNode *child)
{
    return self->most_scale * (dio_vec3_length(child->bound.center) + MAX(child->bound.radius, 0));
}

DioAabb dio_copy_cluster_get_box(const DioCopyCluster *self, const DioNode *child)
{
    const double reach = get_reach(self, child);
    const DioVec3 arm = {reach, reach, reach};

    return (DioAabb){dio_vec3_sub(self->box.min, arm), dio_vec3_add(self->box.max, arm)};
}

DioBound dio_copy_cluster_get_bound(const DioCopyCluster *self, const DioNode *child)
{
    return (DioBound){dio_aabb_center(&self->box),
                      dio_vec3_distance(self->box.min, self->box.max) / 2 + get_reach(self, child)};
}

void dio_copy_iter_init(DioCopyIter *self, const DioCopies *copies, guint child)
{
    *self = (DioCopyIter){copies};
    if (dio_copies_count(copies, child) == 0)
        return;
    self->cluster = copies->runs[child].top;
    self->last_cluster = copies->clusters[self->cluster].end;
}

const DioCopy *dio_copy_iter_next(DioCopyIter *self, DioClusterFunc matters, gpointer data)
{
    while (self->next == self->end) {
        if (self->cluster == self->last_cluster)
            return NULL;

        const DioCopyCluster *cluster = &self->copies->clusters[self->cluster];
        const gboolean enters = !matters || matters(cluster, data);
        const gboolean is_leaf = !matters || dio_copies_is_leaf(self->copies, self->cluster);

        self->cluster = enters && !is_leaf ? self->cluster + 1 : cluster->end;
        if (enters && is_leaf) {
            self->next = cluster->first;
            self->end = cluster->first + cluster->count;
        }
    }
    return &self->copies->items[self->next++];
}

DioNode *dio_copy_spell_out(const DioCopy *copy, DioNode *child)
{
    DioTransform *self = dio_object_new(&dio_transform_type);

    self->translation = copy->position;
    self->rotation = dio_rotation_from_quat(dio_quat_normalize(dio_copy_get_rotation(copy)));
    self->scale = dio_vec3(copy->scale, copy->scale, copy->scale);
    dio_object_link(self, "children", child);
    return DIO_NODE(self);
}
