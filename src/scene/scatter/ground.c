#include "scene/scatter/ground.h"

#include "scene/crop/cut.h"
#include "scene/paging/tiles.h"
#include "scene/pick/bvh.h"
#include "scene/walk/offscreen.h"
#include "scene/walk/walk.h"

/* So many footings share one search for the patches near them. */
#define BATCH 256
#define MAX_TILES_A_DEPTH 256
#define SLACK 1e-9

typedef struct {
    DioSurface surface; /* owns its positions, triangles and accelerator, and has nothing else */
    DioMat4 matrix;
    DioAabb box;
    gsize first; /* of its triangles, among all */
    gboolean mirrored;
} Patch;

struct DioGround {
    GArray *patches;
    gsize n_triangles;
    gboolean is_too_large;
    double *areas; /* up to and including each triangle; NULL until they are measured */
    double steepest;
    gboolean is_inverted; /* its faces are wound to look down */
};

static void clear_patch(gpointer data)
{
    Patch *self = data;

    g_bytes_unref(self->surface.positions);
    g_bytes_unref(self->surface.triangles);
    g_free(self->surface.accelerator);
}

static void add_patch(DioGround *self, const DioPart *part, const DioCropping *cropping)
{
    g_autoptr(DioCutSurface) cut = NULL;

    if (dio_cropping_cut(cropping, part->surface, part->matrix, &cut) == DIO_REGION_CUT ||
        (cut && !cut->triangles))
        return;

    const DioSurface *surface = cut ? cut : part->surface;
    DioMat4 placed;
    const DioMat4 *matrix = dio_surface_place(surface, part->matrix, &placed);
    const Patch patch = {
        {.n_vertices = surface->n_vertices,
         .positions = g_bytes_ref(surface->positions),
         .triangles = g_bytes_ref(surface->triangles),
         .box = surface->box},
        *matrix,
        dio_aabb_transform(&surface->box, matrix),
        self->n_triangles,
        dio_mat4_determinant(matrix) < 0,
    };

    g_array_append_val(self->patches, patch);
    self->n_triangles += dio_surface_count_triangles(surface);
}

/* What the pager brings differs with the view, and so does not count. */
static gboolean is_left_out(const DioVisit *visit, const DioVisit *parent)
{
    const DioLod *lod = parent && parent->node->traits & DIO_TRAIT_PAGED
                            ? dio_node_as_paged_lod(parent->node)
                            : NULL;

    return dio_node_has_own(visit->node, DIO_TRAIT_PAGED) ||
           (lod ? visit->absence & ~DIO_ABSENCE_UNCHOSEN ||
                      !dio_lod_shows_for_good(lod, visit->index)
                : parent && visit->absence);
}

static gboolean gather(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    DioGround *self = data;
    DioNode *node = visit->node;
    DioParts i;

    if (is_left_out(visit, dio_walk_get_parent(walk)) || dio_node_get_class(node)->get_copies ||
        dio_node_follows_eye(node) || dio_node_is_offscreen(node))
        return FALSE;
    for (dio_parts_init(&i, node, NULL, &visit->world); dio_parts_next(&i);)
        if (i.part.shows && i.part.role == DIO_ROLE_SURFACE &&
            dio_surface_count_triangles(i.part.surface) > 0)
            add_patch(self, &i.part, visit->cropping);
    if (self->n_triangles > DIO_MAX_GROUND_TRIANGLES)
        dio_walk_stop(walk);
    return TRUE;
}

DioGround *dio_ground_new(DioNode *node, const DioMat4 *world)
{
    static const DioStage stage = {.force_lod = TRUE,
                                   .lod_level = DIO_FINEST_LEVEL,
                                   .limit = DIO_MAX_GROUND_PATHS,
                                   .shows_hidden = TRUE};
    DioGround *self = g_new0(DioGround, 1);

    dio_node_load_coarse_tiles(node, MAX_TILES_A_DEPTH);
    self->patches = g_array_new(FALSE, FALSE, sizeof(Patch));
    g_array_set_clear_func(self->patches, clear_patch);
    self->is_too_large = !dio_stage_visit_node(
        &stage, node, world, &(DioVisitor){gather, .flags = DIO_VISIT_ABSENT}, self);
    if (self->is_too_large) {
        g_array_set_size(self->patches, 0);
        self->n_triangles = 0;
    }
    return self;
}

void dio_ground_free(DioGround *self)
{
    g_array_unref(self->patches);
    g_free(self->areas);
    g_free(self);
}

static Patch *get_patch(const DioGround *self, guint index)
{
    return &g_array_index(self->patches, Patch, index);
}

gboolean dio_ground_equal(const DioGround *a, const DioGround *b)
{
    if (!a || !b)
        return a == b;
    if (a->patches->len != b->patches->len || a->is_too_large != b->is_too_large)
        return FALSE;
    for (guint i = 0; i < a->patches->len; i++) {
        const Patch *x = get_patch(a, i), *y = get_patch(b, i);

        if (x->surface.positions != y->surface.positions ||
            x->surface.triangles != y->surface.triangles ||
            !dio_mat4_near(&x->matrix, &y->matrix, SLACK))
            return FALSE;
    }
    return TRUE;
}

gboolean dio_ground_is_empty(const DioGround *self)
{
    return self->n_triangles == 0;
}

gboolean dio_ground_is_too_large(const DioGround *self)
{
    return self->is_too_large;
}

static void get_corners(const Patch *self, gsize triangle, DioVec3 out[3])
{
    const float *positions = g_bytes_get_data(self->surface.positions, NULL);
    const guint32 *indices = g_bytes_get_data(self->surface.triangles, NULL);

    for (gsize i = 0; i < 3; i++)
        out[i] = dio_mat4_transform_point(
            &self->matrix, dio_vec3_from_floats(positions + 3 * (gsize) indices[3 * triangle + i]));
}

/* As long as twice its area. */
static DioVec3 get_normal(const DioVec3 corners[3], gboolean reversed)
{
    return dio_vec3_scale(
        dio_vec3_cross(dio_vec3_sub(corners[1], corners[0]), dio_vec3_sub(corners[2], corners[0])),
        reversed ? -1 : 1);
}

static double sum_areas(DioGround *self)
{
    const double least = cos(DIO_RADIANS(self->steepest)) - SLACK;
    double sum = 0;

    for (guint i = 0; i < self->patches->len; i++) {
        const Patch *patch = get_patch(self, i);
        const gsize count = dio_surface_count_triangles(&patch->surface);

        for (gsize k = 0; k < count; k++) {
            DioVec3 corners[3];
            get_corners(patch, k, corners);

            const DioVec3 normal = get_normal(corners, patch->mirrored != self->is_inverted);
            const double length = dio_vec3_length(normal);
            if (isfinite(length) && normal.z >= least * length)
                sum += length / 2;
            self->areas[patch->first + k] = sum;
        }
    }
    return sum;
}

double dio_ground_measure(DioGround *self, double steepest)
{
    if (self->n_triangles == 0)
        return 0;
    if (!self->areas || steepest != self->steepest) {
        self->areas = g_renew(double, self->areas, self->n_triangles);
        self->steepest = steepest;
        self->is_inverted = FALSE;
        if (sum_areas(self) == 0) {
            self->is_inverted = TRUE;
            sum_areas(self);
        }
    }
    return self->areas[self->n_triangles - 1];
}

static gsize find_triangle(const DioGround *self, double area)
{
    gsize low = 0;

    for (gsize high = self->n_triangles - 1; low < high;) {
        const gsize middle = (low + high) / 2;
        if (self->areas[middle] > area)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static const Patch *find_patch(const DioGround *self, gsize triangle)
{
    guint low = 0;

    for (guint high = self->patches->len; high - low > 1;)
        *(get_patch(self, (low + high) / 2)->first <= triangle ? &low : &high) = (low + high) / 2;
    return get_patch(self, low);
}

DioFooting dio_ground_locate(const DioGround *self, DioVec2 share)
{
    const double area = share.x * self->areas[self->n_triangles - 1];
    const gsize triangle = find_triangle(self, area);
    const Patch *patch = find_patch(self, triangle);
    const double before = triangle > 0 ? self->areas[triangle - 1] : 0;
    const double out = sqrt((area - before) / MAX(self->areas[triangle] - before, 1e-300));
    DioVec3 corners[3];

    get_corners(patch, triangle - patch->first, corners);
    const DioVec3 arm = dio_vec3_add(dio_vec3_sub(corners[1], corners[0]),
                                     dio_vec3_scale(dio_vec3_sub(corners[2], corners[1]), share.y));
    return (DioFooting){
        dio_vec3_add(corners[0], dio_vec3_scale(arm, out)),
        dio_vec3_normalize(get_normal(corners, patch->mirrored != self->is_inverted))};
}

/* A vertical line, and the nearest place found on it. */
typedef struct {
    const Patch *patch;
    DioVec3 from;
    DioFooting *found;
    double distance;
} Plumb;

static gboolean overlap_in_plan(const DioAabb *a, const DioAabb *b)
{
    return a->min.x <= b->max.x + SLACK && b->min.x <= a->max.x + SLACK &&
           a->min.y <= b->max.y + SLACK && b->min.y <= a->max.y + SLACK;
}

static gboolean enter_box(const DioAabb *box, gpointer data)
{
    const Plumb *self = data;
    const DioAabb placed = dio_aabb_transform(box, &self->patch->matrix);

    return overlap_in_plan(&placed, &(DioAabb){self->from, self->from});
}

static gboolean meet_triangle(const DioVec3 own[3], gpointer data)
{
    Plumb *self = data;
    DioVec3 corners[3];

    for (guint i = 0; i < 3; i++)
        corners[i] =
            dio_vec3_sub(dio_mat4_transform_point(&self->patch->matrix, own[i]), self->from);

    const DioVec3 normal = get_normal(corners, FALSE);
    if (!(fabs(normal.z) > SLACK * dio_vec3_length(normal)))
        return TRUE;
    for (guint i = 0; i < 3; i++)
        if (dio_vec3_cross(corners[i], corners[(i + 1) % 3]).z / normal.z < -SLACK)
            return TRUE;

    const double rise = dio_vec3_dot(normal, corners[0]) / normal.z;
    if (fabs(rise) < self->distance) {
        self->distance = fabs(rise);
        *self->found = (DioFooting){{self->from.x, self->from.y, self->from.z + rise},
                                    dio_vec3_normalize(dio_vec3_scale(normal, 1 / normal.z))};
    }
    return TRUE;
}

static void drop_batch(DioGround *self, DioFooting *footings, guint count)
{
    static const DioTriangleQuery query = {enter_box, meet_triangle};
    DioAabb box = DIO_AABB_EMPTY;
    Plumb plumbs[BATCH];

    for (guint i = 0; i < count; i++) {
        plumbs[i] = (Plumb){NULL, footings[i].point, &footings[i], HUGE_VAL};
        dio_aabb_add_point(&box, footings[i].point);
    }
    for (guint k = 0; k < self->patches->len; k++) {
        Patch *patch = get_patch(self, k);

        if (!overlap_in_plan(&patch->box, &box))
            continue;
        for (guint i = 0; i < count; i++) {
            plumbs[i].patch = patch;
            dio_surface_search(&patch->surface, &query, &plumbs[i]);
        }
    }
}

void dio_ground_drop(DioGround *self, DioFooting *footings, guint count)
{
    for (guint first = 0; first < count; first += BATCH)
        drop_batch(self, footings + first, MIN(BATCH, count - first));
}
