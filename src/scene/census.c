#include "scene/census.h"
#include "core/limits.h"
#include "scene/geometry/geometry.h"
#include "scene/rig/rigged-shape.h"

/* Corners transformed for the price of one path. */
#define CORNERS_PER_PATH 64

typedef struct {
    guint64 triangles, instances;
} Counts;

typedef struct {
    DioCensus *result;
    GHashTable *counts; /* of shared nodes */
    gint64 budget;
} Census;

static const DioLinks *geometry_of(const DioNode *node)
{
    static const DioLinks none;
    return dio_object_is_a(node, &dio_shape_type) ? &((const DioShape *) node)->geometry : &none;
}

static guint64 add(guint64 a, guint64 b)
{
    return a > G_MAXUINT64 - b ? G_MAXUINT64 : a + b;
}

static Counts count(Census *self, DioNode *node)
{
    const Counts *known = node->object.n_users > 1 ? g_hash_table_lookup(self->counts, node) : NULL;
    if (known)
        return *known;
    Counts sum = {0, 1};
    const DioLinks *children = dio_node_get_children(node), *geometry = geometry_of(node);
    for (guint i = 0; i < geometry->length; i++)
        sum.triangles +=
            dio_surface_count_triangles(dio_geometry_get_surface(dio_links_target(geometry, i)));
    for (guint i = 0; i < children->length; i++) {
        const Counts below = count(self, dio_links_target(children, i));
        sum = (Counts){add(sum.triangles, below.triangles), add(sum.instances, below.instances)};
    }
    if (node->object.n_users > 1)
        g_hash_table_insert(self->counts, node, g_memdup2(&sum, sizeof sum));
    return sum;
}

static gboolean holds(const DioAabb *outer, const DioAabb *inner)
{
    return outer->min.x <= inner->min.x && outer->min.y <= inner->min.y &&
           outer->min.z <= inner->min.z && outer->max.x >= inner->max.x &&
           outer->max.y >= inner->max.y && outer->max.z >= inner->max.z;
}

/* A box then stays as tight as it was. */
static gboolean keeps_axes(const DioMat4 *matrix)
{
    for (guint i = 0; i < 12; i++)
        if (i % 5 != 0 && matrix->m[i] != 0)
            return FALSE;
    return TRUE;
}

static void measure_surface(Census *self, const DioSurface *surface, const DioMat4 *world)
{
    gsize n_corners;
    const guint32 *corners = dio_bytes_elements(surface->triangles, sizeof *corners, &n_corners);
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);
    DioMat4 placed;
    world = dio_surface_place(surface, world, &placed);
    const DioAabb around = dio_aabb_transform(&surface->box, world);
    if (holds(&self->result->box, &around))
        return;
    if (n_corners > 0 && !surface->lines && !surface->points && keeps_axes(world)) {
        dio_aabb_add_point(&self->result->box, dio_mat4_transform_point(world, surface->box.min));
        dio_aabb_add_point(&self->result->box, dio_mat4_transform_point(world, surface->box.max));
        return;
    }
    for (gsize i = 0; i < n_corners; i++)
        dio_aabb_add_point(&self->result->box,
                           dio_mat4_transform_point(
                               world, dio_vec3_from_floats(positions + 3 * (gsize) corners[i])));
    self->budget -= (gint64) (n_corners / CORNERS_PER_PATH);
}

static void measure(Census *self, DioNode *node, const DioMat4 *world)
{
    const DioBound bound = dio_bound_transform(node->bound, world);
    const DioVec3 reach = {bound.radius, bound.radius, bound.radius};
    const DioAabb around = {dio_vec3_sub(bound.center, reach), dio_vec3_add(bound.center, reach)};
    if (!(node->traits & DIO_TRAIT_UNBOUNDED) &&
        (bound.radius < 0 || holds(&self->result->box, &around)))
        return;
    if (--self->budget < 0) {
        self->result->loose = TRUE;
        dio_aabb_add(&self->result->box, &around);
        return;
    }

    const DioLinks *children = dio_node_get_children(node), *geometry = geometry_of(node);
    for (guint i = 0; i < geometry->length; i++)
        measure_surface(self, dio_shape_get_surface((DioShape *) node, i), world);
    for (guint i = 0; i < children->length; i++) {
        DioMat4 inner = *world;
        dio_node_place(node, i, NULL, &inner);
        measure(self, dio_links_target(children, i), &inner);
    }
}

void dio_census_take(DioCensus *self, DioNode *node, const DioMat4 *world)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Census census = {self, known, DIO_MAX_PATHS};
    dio_node_refresh(node);
    const Counts counts = count(&census, node);
    *self = (DioCensus){counts.triangles, counts.instances, DIO_AABB_EMPTY};
    if (counts.triangles > 0)
        measure(&census, node, world);
}
