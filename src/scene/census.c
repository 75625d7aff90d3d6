#include "scene/census.h"
#include "core/limits.h"
#include "scene/geometry/geometry.h"
#include "scene/geometry/mesh.h"
#include "scene/nodes/transform.h"
#include "scene/rig/rigged-shape.h"

/* Corners transformed for the price of one path. */
#define CORNERS_PER_PATH 64
#define BATCH 32
#define CACHE_LINE 64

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

static Counts add_counts(Counts a, Counts b)
{
    return (Counts){add(a.triangles, b.triangles), add(a.instances, b.instances)};
}

static Counts count_own(const DioLinks *geometry)
{
    Counts sum = {0, 1};
    for (guint i = 0; i < geometry->length; i++)
        sum.triangles +=
            dio_surface_count_triangles(dio_geometry_get_surface(dio_links_target(geometry, i)));
    return sum;
}

static Counts count(Census *self, DioNode *node)
{
    const Counts *known = node->object.n_users > 1 ? g_hash_table_lookup(self->counts, node) : NULL;
    if (known)
        return *known;
    Counts sum = count_own(geometry_of(node));
    const DioLinks *children = dio_node_get_children(node);
    for (guint i = 0; i < children->length; i++)
        sum = add_counts(sum, count(self, dio_links_target(children, i)));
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
    DioMat4 placed;
    world = dio_surface_place(surface, world, &placed);
    const DioAabb around = dio_aabb_transform(&surface->box, world);
    if (holds(&self->result->box, &around))
        return;

    gsize n_corners;
    const guint32 *corners = dio_bytes_elements(surface->triangles, sizeof *corners, &n_corners);
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);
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

/* Walking down from each of many children waits for memory at every step. Going down from a batch
 * of them together, a step at a time, waits once for the batch. GCC would drop a call to it, which
 * has no effect that it can see. */
G_ALWAYS_INLINE static inline void fetch_batch(const DioLinks *children, guint first)
{
    const guint count = MIN(BATCH, children->length - first);
    const DioLink *links[BATCH];

    for (guint i = 0; i < count; i++)
        __builtin_prefetch(links[i] = dio_links_at(children, first + i));
    for (guint depth = 0; depth < 3; depth++) {
        for (guint i = 0; i < count; i++)
            for (gsize at = 0; links[i] && at < sizeof(DioTransform); at += CACHE_LINE)
                __builtin_prefetch((const char *) links[i]->target + at);
        for (guint i = 0; i < count; i++) {
            DioObject *object = links[i] ? links[i]->target : NULL;
            const DioLinks *below =
                !object                               ? NULL
                : object->type == &dio_transform_type ? &((DioGroup *) object)->children
                : object->type == &dio_shape_type     ? &((DioShape *) object)->geometry
                                                      : NULL;

            if (object && object->type == &dio_mesh_type)
                __builtin_prefetch(DIO_GEOMETRY(object)->surface);
            links[i] = below && below->length > 0 ? dio_links_at(below, 0) : NULL;
            __builtin_prefetch(links[i]);
        }
    }
}

/* Counts too, so that the scene is walked once. */
static Counts measure(Census *self, DioNode *node, const DioMat4 *world)
{
    const DioBound bound = dio_bound_transform(node->bound, world);
    const DioVec3 reach = {bound.radius, bound.radius, bound.radius};
    const DioAabb around = {dio_vec3_sub(bound.center, reach), dio_vec3_add(bound.center, reach)};
    if (!(node->traits & DIO_TRAIT_UNBOUNDED) &&
        (bound.radius < 0 || holds(&self->result->box, &around)))
        return count(self, node);
    if (--self->budget < 0) {
        self->result->loose = TRUE;
        dio_aabb_add(&self->result->box, &around);
        return count(self, node);
    }

    const DioLinks *children = dio_node_get_children(node), *geometry = geometry_of(node);
    Counts sum = count_own(geometry);
    for (guint i = 0; i < geometry->length; i++)
        measure_surface(self, dio_shape_get_surface((DioShape *) node, i), world);
    for (guint i = 0; i < children->length; i++) {
        DioMat4 inner = *world;
        if (i % BATCH == 0 && children->length - i >= BATCH / 4)
            fetch_batch(children, i);
        dio_node_place(node, i, NULL, &inner);
        sum = add_counts(sum, measure(self, dio_links_target(children, i), &inner));
    }
    return sum;
}

void dio_census_take(DioCensus *self, DioNode *node, const DioMat4 *world)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Census census = {self, known, DIO_MAX_PATHS};
    dio_node_refresh(node);
    *self = (DioCensus){.box = DIO_AABB_EMPTY};
    const Counts counts = measure(&census, node, world);
    if (counts.triangles == 0)
        *self = (DioCensus){.box = DIO_AABB_EMPTY};
    self->triangles = counts.triangles;
    self->instances = counts.instances;
}
