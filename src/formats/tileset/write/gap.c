/* How far points lie from a mesh. */
#include "formats/tileset/write/cargo.h"

#include <meshoptimizer.h>

#define RUN 4

/* A line or a point repeats its last corner. */
typedef struct {
    float corners[3][3];
} Triangle;

typedef struct {
    float min[3], max[3];
} Box;

/* Triangles in the order of a space-filling curve, under a complete binary tree: box 1 is its root,
 * and box n_leaves + i is around run i. */
struct DioGapIndex {
    DioVec3 center;
    Triangle *triangles;
    Box *boxes;
    gsize count, n_leaves;
};

static Triangle *list_triangles(const DioCargo *cargo, DioVec3 center, gsize total)
{
    Triangle *triangles = g_new0(Triangle, total), *next = triangles;

    for (guint i = 0; i < cargo->patches->len; i++) {
        const DioPatch *patch = dio_cargo_at(cargo, i);
        const float *positions = dio_patch_get_floats(patch->piece.positions);
        g_autofree float *placed = g_new(float, 3 * (gsize) patch->piece.n_vertices);

        for (gsize j = 0; j < 3 * (gsize) patch->piece.n_vertices; j += 3) {
            const DioVec3 at = dio_vec3_sub(
                dio_mat4_transform_point(&patch->world, dio_vec3_from_floats(positions + j)),
                center);
            placed[j] = (float) at.x, placed[j + 1] = (float) at.y, placed[j + 2] = (float) at.z;
        }
        for (DioPatchKind kind = 0; kind < DIO_N_PATCH_KINDS; kind++) {
            gsize count;
            const guint32 *indices = dio_patch_get_indices(patch, kind, &count);

            for (gsize j = 0; j < count; j++, next++, indices += kind + 1)
                for (guint k = 0; k < 3; k++)
                    memcpy(next->corners[k], placed + 3 * (gsize) indices[MIN(k, kind)],
                           sizeof next->corners[k]);
        }
    }
    return triangles;
}

static inline void grow(Box *self, const float *min, const float *max)
{
    for (guint c = 0; c < 3; c++) {
        self->min[c] = MIN(min[c], self->min[c]);
        self->max[c] = MAX(max[c], self->max[c]);
    }
}

DioGapIndex *dio_gap_index_new(const DioCargo *cargo, DioVec3 center)
{
    const gsize count = dio_cargo_count_primitives(cargo);
    g_autofree Triangle *given = list_triangles(cargo, center, count);
    g_autofree guint *places = g_new(guint, count);
    DioGapIndex *self = g_new(DioGapIndex, 1);

    *self = (DioGapIndex){center, g_new(Triangle, count), NULL, count, 1};
    meshopt_spatialSortRemap(places, given->corners[0], count, sizeof *given);
    while (self->n_leaves * RUN < count)
        self->n_leaves *= 2;
    self->boxes = g_new(Box, 2 * self->n_leaves);
    for (gsize i = 0; i < 2 * self->n_leaves; i++)
        self->boxes[i] = (Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (gsize i = 0; i < count; i++) {
        self->triangles[places[i]] = given[i];
        for (guint k = 0; k < 3; k++)
            grow(&self->boxes[self->n_leaves + places[i] / RUN], given[i].corners[k],
                 given[i].corners[k]);
    }
    for (gsize i = 2 * self->n_leaves - 1; i > 1; i--)
        grow(&self->boxes[i / 2], self->boxes[i].min, self->boxes[i].max);
    return self;
}

void dio_gap_index_free(DioGapIndex *self)
{
    g_free(self->triangles);
    g_free(self->boxes);
    g_free(self);
}

/* These give squares of distances. @from and @to are relative to the point. */
static inline double measure_edge(DioVec3 from, DioVec3 to)
{
    const DioVec3 along = dio_vec3_sub(to, from);
    const double length = dio_vec3_dot(along, along), reach = -dio_vec3_dot(from, along);
    const DioVec3 nearest = reach <= 0 ? from
                            : reach >= length
                                ? to
                                : dio_vec3_add(from, dio_vec3_scale(along, reach / length));

    return dio_vec3_dot(nearest, nearest);
}

static double measure_triangle(const Triangle *self, DioVec3 point)
{
    const DioVec3 a = dio_vec3_sub(dio_vec3_from_floats(self->corners[0]), point);
    const DioVec3 b = dio_vec3_sub(dio_vec3_from_floats(self->corners[1]), point);
    const DioVec3 c = dio_vec3_sub(dio_vec3_from_floats(self->corners[2]), point);
    const DioVec3 normal = dio_vec3_cross(dio_vec3_sub(b, a), dio_vec3_sub(c, a));
    const double size = dio_vec3_dot(normal, normal), height = dio_vec3_dot(a, normal);

    if (size > 0 && dio_vec3_dot(dio_vec3_cross(a, b), normal) >= 0 &&
        dio_vec3_dot(dio_vec3_cross(b, c), normal) >= 0 &&
        dio_vec3_dot(dio_vec3_cross(c, a), normal) >= 0)
        return height * height / size;

    const double ab = measure_edge(a, b), bc = measure_edge(b, c), ca = measure_edge(c, a);
    const double nearer = MIN(ab, bc);
    return MIN(nearer, ca);
}

static inline float measure_box(const Box *self, const float *point)
{
    float sum = 0;

    for (guint c = 0; c < 3; c++) {
        const float below = self->min[c] - point[c], above = point[c] - self->max[c];
        const float outside = MAX(below, above);
        sum += outside > 0 ? outside * outside : 0;
    }
    return sum;
}

typedef struct {
    DioVec3 point;
    float floats[3];
    double best, enough;
    gsize nearest;
} Search;

static void search(const DioGapIndex *self, gsize box, Search *state)
{
    if (box >= self->n_leaves) {
        const gsize first = (box - self->n_leaves) * RUN, end = MIN(first + RUN, self->count);

        for (gsize i = first; i < end && state->best > state->enough; i++) {
            const double distance = measure_triangle(&self->triangles[i], state->point);
            if (distance < state->best)
                state->best = distance, state->nearest = i;
        }
        return;
    }

    const float distances[] = {measure_box(&self->boxes[2 * box], state->floats),
                               measure_box(&self->boxes[2 * box + 1], state->floats)};
    const guint nearer = distances[1] < distances[0];
    for (guint i = 0; i < 2 && state->best > state->enough; i++)
        if (distances[nearer ^ i] < state->best)
            search(self, 2 * box + (nearer ^ i), state);
}

static void widen(const DioGapIndex *self, Search *state)
{
    gsize box = self->n_leaves + state->nearest / RUN;

    if (measure_box(&self->boxes[box], state->floats) < state->best)
        search(self, box, state);
    for (; box > 1 && state->best > state->enough; box /= 2)
        if (measure_box(&self->boxes[box ^ 1], state->floats) < state->best)
            search(self, box ^ 1, state);
}

double dio_gap_index_measure(const DioGapIndex *self, const GArray *samples, double least)
{
    Search state = {.enough = least * least};

    /* A point matters only if it is further than all before. Most are near the triangle that the
     * last was, so the search widens from there. */
    for (guint i = 0; i < samples->len; i++) {
        const DioVec3 at = dio_vec3_sub(g_array_index(samples, DioVec3, i), self->center);

        state = (Search){
            at, {(float) at.x, (float) at.y, (float) at.z}, HUGE_VAL, state.enough, state.nearest};
        /* At first only for a triangle that is near enough, which rules out most boxes. */
        state.best = state.enough * (1 + 1e-6) + G_MINFLOAT;
        widen(self, &state);
        if (state.best <= state.enough)
            continue;
        state.best = HUGE_VAL;
        widen(self, &state);
        if (isfinite(state.best))
            state.enough = MAX(state.enough, state.best);
    }
    return sqrt(state.enough);
}
