#include "scene/walk/box.h"

#include "scene/cloud/search.h"
#include "scene/crop/cut.h"
#include "scene/nodes/lod.h"
#include "scene/walk/offscreen.h"

/* Of the whole, what is too small to look into once there are too many paths. */
#define COARSE_GRAIN 0.06

/* Past so many clusters of copies, a box that need not be exact takes the rest whole. */
#define ROUGH_CLUSTERS 400

typedef struct {
    DioFit fit;
    DioAabb box;
    double grain;     /* a node with a smaller bound counts as that */
    guint64 clusters; /* of copies, that may yet be looked into */
} Measure;

DioAabb dio_bound_to_aabb(DioBound self)
{
    const DioVec3 half = {self.radius, self.radius, self.radius};
    return (DioAabb){dio_vec3_sub(self.center, half), dio_vec3_add(self.center, half)};
}

gboolean dio_aabb_holds(const DioAabb *self, const DioAabb *inner)
{
    return self->min.x <= inner->min.x && self->min.y <= inner->min.y &&
           self->min.z <= inner->min.z && self->max.x >= inner->max.x &&
           self->max.y >= inner->max.y && self->max.z >= inner->max.z;
}

/* A box then stays as tight as it was. */
static gboolean keeps_axes(const DioMat4 *matrix)
{
    for (guint i = 0; i < 12; i++)
        if (i % 5 != 0 && matrix->m[i] != 0)
            return FALSE;
    return TRUE;
}

static gsize add_vertices(DioAabb *self, const DioSurface *surface, GBytes *list,
                          const DioMat4 *world)
{
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);
    gsize length;
    const guint32 *indices = dio_bytes_elements(list, sizeof *indices, &length);

    for (gsize i = 0; i < length; i++)
        dio_aabb_add_point(self,
                           dio_mat4_transform_point(
                               world, dio_vec3_from_floats(positions + 3 * (gsize) indices[i])));
    return length;
}

gsize dio_aabb_add_part(DioAabb *self, const DioPart *part, DioFit fit)
{
    const DioSurface *surface = part->surface;
    DioMat4 placed;

    if (part->plate) {
        DioVec3 corners[4];
        dio_part_get_corners(part, corners);
        for (guint i = 0; i < 4; i++)
            dio_aabb_add_point(self, corners[i]);
        return 4;
    }
    if (dio_aabb_is_empty(&surface->box))
        return 0;

    const DioMat4 *world = dio_surface_place(surface, part->matrix, &placed);
    const DioAabb around = dio_aabb_transform(&surface->box, world);
    if (fit == DIO_FIT_BOXES || dio_aabb_holds(self, &around)) {
        dio_aabb_add(self, &around);
        return 0;
    }
    if (keeps_axes(world) && (fit == DIO_FIT_VERTICES || (!surface->lines && !surface->points))) {
        dio_aabb_add_point(self, dio_mat4_transform_point(world, surface->box.min));
        dio_aabb_add_point(self, dio_mat4_transform_point(world, surface->box.max));
        return 0;
    }

    const gsize count = add_vertices(self, surface, surface->triangles, world);
    if (fit == DIO_FIT_TRIANGLES)
        return count;
    dio_surface_enclose_points(surface, world, self);
    return count + add_vertices(self, surface, surface->lines, world);
}

static void add_trimmed(DioAabb *self, const DioAabb *box, const DioCropping *cropping)
{
    const DioAabb left = dio_cropping_trim_box(cropping, *box);

    dio_aabb_add(self, &left);
}

/* A search of a cloud for the kept points that widen a box. */
typedef struct {
    DioAabb *box;
    const DioCropping *cropping;
    const DioMat4 *world;
} Gleaning;

static gboolean may_widen(const DioAabb *cell, double cover, gpointer data)
{
    const Gleaning *self = data;
    const DioAabb left =
        dio_cropping_trim_box(self->cropping, dio_aabb_transform(cell, self->world));

    return !dio_aabb_holds(self->box, &left);
}

static gboolean glean(DioVec3 point, double cover, gpointer data)
{
    const Gleaning *self = data;
    const DioVec3 placed = dio_mat4_transform_point(self->world, point);

    if (!dio_aabb_holds(self->box, &(DioAabb){placed, placed}) &&
        dio_cropping_keeps(self->cropping, placed))
        dio_aabb_add_point(self->box, placed);
    return TRUE;
}

gsize dio_aabb_add_cropped_part(DioAabb *self, const DioPart *part, DioFit fit,
                                const DioCropping *cropping)
{
    g_autoptr(DioCutSurface) cut = NULL;
    DioAabb around = DIO_AABB_EMPTY;
    DioPart left = *part;
    DioMat4 placed;

    if (!cropping)
        return dio_aabb_add_part(self, part, fit);
    dio_aabb_add_part(&around, part, DIO_FIT_BOXES);
    around = dio_cropping_trim_box(cropping, around);
    if (fit == DIO_FIT_BOXES || part->plate || dio_aabb_holds(self, &around)) {
        dio_aabb_add(self, &around);
        return 0;
    }
    if (part->surface->cloud) {
        if (fit == DIO_FIT_VERTICES)
            dio_surface_search_points(
                part->surface, &(DioPointQuery){may_widen, glean, {0, 0, -1}},
                &(Gleaning){self, cropping,
                            dio_surface_place(part->surface, part->matrix, &placed)});
        return 0;
    }
    if (dio_cropping_cut(cropping, part->surface, part->matrix, &cut) == DIO_REGION_CUT)
        return part->surface->n_vertices;
    left.surface = cut ? cut : part->surface;
    return part->surface->n_vertices + dio_aabb_add_part(self, &left, fit);
}

/* Whether only its bound says where it is. */
static gboolean is_unknown(const Measure *self, const DioNode *node)
{
    const DioLod *lod = dio_node_as_paged_lod(node);

    return dio_node_has_own(node, DIO_TRAIT_PENDING) ||
           (lod && self->fit != DIO_FIT_BOXES && dio_lod_adds(lod));
}

static gboolean measure(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Measure *self = data;
    const DioAabb around = dio_bound_to_aabb(visit->bound);
    DioParts i;

    if (visit->bound.radius < 0 || dio_aabb_holds(&self->box, &around) ||
        dio_node_is_offscreen(visit->node))
        return FALSE;
    if (visit->bound.radius < self->grain ||
        (is_unknown(self, visit->node) && isfinite(visit->bound.radius))) {
        add_trimmed(&self->box, &around, visit->cropping);
        return FALSE;
    }
    /* What is sized in pixels has only a place, and what follows the eye not even that. */
    if (dio_node_has_own(visit->node, DIO_TRAIT_UNBOUNDED)) {
        const DioBound own = dio_bound_transform(visit->node->bound, &visit->world);
        const DioAabb reach = dio_bound_to_aabb(own);

        if (own.radius > 0 && dio_node_get_class(visit->node)->get_part)
            add_trimmed(&self->box, &reach, visit->cropping);
        else if (!dio_node_follows_eye(visit->node))
            dio_aabb_add_point(&self->box, visit->bound.center);
        return FALSE;
    }
    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);)
        if (i.part.shows)
            dio_aabb_add_cropped_part(&self->box, &i.part, self->fit, visit->cropping);
    return TRUE;
}

static gboolean sift(const DioVisit *visit, const DioAabb *box, gpointer data)
{
    Measure *self = data;

    if (dio_aabb_holds(&self->box, box))
        return FALSE;
    if (self->clusters == 0) {
        add_trimmed(&self->box, box, visit->cropping);
        return FALSE;
    }
    self->clusters--;
    return TRUE;
}

static const DioVisitor visitor = {measure, .sift = sift};

DioAabb dio_node_get_box(DioNode *node)
{
    const DioStage stage = {.force_lod = TRUE, .shows_hidden = TRUE};
    Measure state = {DIO_FIT_BOXES, DIO_AABB_EMPTY, .clusters = ROUGH_CLUSTERS};

    return dio_stage_visit_node(&stage, node, &dio_mat4_identity, &visitor, &state)
               ? state.box
               : dio_bound_to_aabb(node->bound);
}

DioAabb dio_stage_get_box(const DioStage *self, DioPath *path, gboolean exact)
{
    /* Sizes must not come and go with the distance, so the first level of detail stands for all. */
    DioStage steady = *self;
    steady.lod_level = self->force_lod ? self->lod_level : 0;
    steady.force_lod = TRUE;

    Measure state = {exact ? DIO_FIT_VERTICES : DIO_FIT_BOXES, DIO_AABB_EMPTY,
                     .clusters = exact ? G_MAXUINT64 : ROUGH_CLUSTERS};
    if (dio_stage_visit(&steady, path, &visitor, &state) || self->isolate)
        return state.box;

    DioMat4 world = dio_mat4_identity;
    if (path)
        dio_stage_get_world(self, path, &world);

    const DioNode *node = path ? dio_path_get_node(path) : dio_scene_get_root(self->scene);
    const DioBound bound = dio_bound_transform(node->bound, &world);
    state.grain = bound.radius * COARSE_GRAIN;
    state.clusters = 0;
    return dio_stage_visit(&steady, path, &visitor, &state) ? state.box : dio_bound_to_aabb(bound);
}
