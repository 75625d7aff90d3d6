/* The triangles are sorted along a Morton curve, and each FANOUT neighbours share a box, level upon
 * level. That builds in linear time, and the tree needs no pointers. */
#include "scene/pick/bvh.h"

#include <float.h>

#define FANOUT 8
#define MAX_LEVELS 12
#define SMALL_SURFACE 256
#define DIGIT_BITS 10

typedef struct {
    float min[3], max[3];
} Box;

/* One allocation. */
typedef struct {
    guint n_levels;
    gsize counts[MAX_LEVELS]; /* level 0 is the triangles, and the last has one box */
    Box *boxes[MAX_LEVELS];
    guint32 order[];
} Bvh;

typedef struct {
    const float *positions;
    const guint32 *indices;
    const Bvh *bvh;
    const DioTriangleQuery *query;
    gpointer data;
} Search;

static const float *corner(const Search *self, gsize triangle, guint which)
{
    return self->positions + 3 * (gsize) self->indices[3 * triangle + which];
}

/* Ten bits, with two zeros after each. */
static guint32 spread(float place)
{
    guint32 bits = place > 0 ? (guint32) MIN(place, 1023.f) : 0;

    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

static void sort_triangles(const Search *self, const DioAabb *box, gsize n, guint32 *order)
{
    const DioVec3 size = dio_vec3_sub(box->max, box->min);
    const float scale = 1024 / MAX(MAX(MAX(size.x, size.y), size.z), 1e-30);
    const float low[3] = {box->min.x, box->min.y, box->min.z};
    const guint32 mask = (1 << DIGIT_BITS) - 1;
    g_autofree guint64 *memory = g_new(guint64, 2 * n);
    guint64 *from = memory, *to = memory + n;
    guint32 starts[3][(1 << DIGIT_BITS) + 1] = {0};

    for (gsize i = 0; i < n; i++) {
        const float *a = corner(self, i, 0), *b = corner(self, i, 1), *c = corner(self, i, 2);
        guint32 code = 0;
        for (guint k = 0; k < 3; k++)
            code |= spread(((a[k] + b[k] + c[k]) * (1.f / 3) - low[k]) * scale) << k;
        for (guint pass = 0; pass < 3; pass++)
            starts[pass][(code >> pass * DIGIT_BITS & mask) + 1]++;
        from[i] = (guint64) code << 32 | i;
    }
    for (guint pass = 0; pass < 3; pass++) {
        for (guint digit = 1; digit <= mask; digit++)
            starts[pass][digit] += starts[pass][digit - 1];
        for (gsize i = 0; i < n; i++)
            to[starts[pass][from[i] >> (32 + pass * DIGIT_BITS) & mask]++] = from[i];

        guint64 *sorted = to;
        to = from;
        from = sorted;
    }
    for (gsize i = 0; i < n; i++)
        order[i] = (guint32) from[i];
}

static inline void grow(Box *box, const float *min, const float *max)
{
    for (guint k = 0; k < 3; k++) {
        box->min[k] = MIN(min[k], box->min[k]);
        box->max[k] = MAX(max[k], box->max[k]);
    }
}

static Box enclose(const Search *self, const Bvh *bvh, guint level, gsize index)
{
    const gsize end = MIN((index + 1) * FANOUT, bvh->counts[level - 1]);
    Box box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

    for (gsize i = index * FANOUT; i < end; i++) {
        if (level > 1) {
            grow(&box, bvh->boxes[level - 1][i].min, bvh->boxes[level - 1][i].max);
            continue;
        }
        for (guint which = 0; which < 3; which++) {
            const float *position = corner(self, bvh->order[i], which);
            grow(&box, position, position);
        }
    }
    return box;
}

static Bvh *build(const Search *self, const DioAabb *box, gsize n_triangles)
{
    Bvh shape = {1, {n_triangles}};
    gsize n_boxes = 0;

    for (gsize count = n_triangles; count > 1; n_boxes += count) {
        count = (count + FANOUT - 1) / FANOUT;
        shape.counts[shape.n_levels++] = count;
    }

    Bvh *bvh = g_malloc(sizeof *bvh + n_triangles * sizeof(guint32) + n_boxes * sizeof(Box));
    Box *next = (Box *) (bvh->order + n_triangles);

    *bvh = shape;
    sort_triangles(self, box, n_triangles, bvh->order);
    for (guint level = 1; level < bvh->n_levels; level++) {
        bvh->boxes[level] = next;
        for (gsize i = 0; i < bvh->counts[level]; i++)
            *next++ = enclose(self, bvh, level, i);
    }
    return bvh;
}

static gboolean offer(const Search *self, gsize triangle)
{
    DioVec3 corners[3];

    for (guint i = 0; i < 3; i++)
        corners[i] = dio_vec3_from_floats(corner(self, triangle, i));
    return self->query->triangle(corners, self->data);
}

static gboolean descend(const Search *self, guint level, gsize index)
{
    if (level == 0)
        return offer(self, self->bvh->order[index]);

    const Box *box = &self->bvh->boxes[level][index];
    const DioAabb wide = {dio_vec3_from_floats(box->min), dio_vec3_from_floats(box->max)};
    if (!self->query->enter(&wide, self->data))
        return TRUE;

    const gsize end = MIN((index + 1) * FANOUT, self->bvh->counts[level - 1]);
    for (gsize i = index * FANOUT; i < end; i++) {
        if (!descend(self, level - 1, i))
            return FALSE;
    }
    return TRUE;
}

void dio_surface_search(DioSurface *surface, const DioTriangleQuery *query, gpointer data)
{
    const gsize n_triangles = dio_surface_count_triangles(surface);
    Search search = {dio_bytes_elements(surface->positions, 1, NULL),
                     dio_bytes_elements(surface->triangles, 1, NULL), NULL, query, data};

    if (n_triangles == 0 || !query->enter(&surface->box, data))
        return;
    if (n_triangles <= SMALL_SURFACE) {
        gsize i = 0;
        while (i < n_triangles && offer(&search, i))
            i++;
        return;
    }
    if (!surface->accelerator)
        surface->accelerator = build(&search, &surface->box, n_triangles);
    search.bvh = surface->accelerator;
    descend(&search, search.bvh->n_levels - 1, 0);
}
