#include "scene/geometry/geometry.h"
#include "scene/cloud/cloud.h"
#include "scene/geometry/vertex-attribute.h"
#include "scene/opaque.h"
#include "scene/state/state-set.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("state", REFERENCE, DioGeometry, state), .label = N_("State"),
     .tooltip = N_("The render state for this geometry alone"), .effect = DIO_EFFECT_BOUNDS,
     .target = &dio_state_set_type},
    {DIO_FIELD("mask", MASK, DioGeometry, mask), .label = N_("Mask"),
     .tooltip = N_("With no bit set, the geometry is left out"), .effect = DIO_EFFECT_BOUNDS,
     .initial = {G_MAXUINT32}, .flags = DIO_FIELD_ADVANCED},
    {0},
};

static void drop_surface(DioObject *object)
{
    DioSurface *surface = g_steal_pointer(&DIO_GEOMETRY(object)->surface);
    if (!surface)
        return;
    GBytes *const arrays[] = {surface->positions, surface->normals,    surface->colors,
                              surface->uvw,       surface->triangles,  surface->lines,
                              surface->points,    surface->inner_edges};
    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_bytes_unref(arrays[i]);
    for (guint i = 0; i < surface->n_uv_sets; i++)
        g_bytes_unref(surface->uv_sets[i]);
    g_free(surface->uv_sets);
    g_clear_pointer(&surface->attributes, g_array_unref);
    g_clear_pointer(&surface->cloud, dio_cloud_unref);
    g_free(surface->accelerator);
    g_free(surface);
}

void dio_geometry_invalidate(DioGeometry *self)
{
    drop_surface(&self->object);
    dio_object_touch(self, DIO_EFFECT_BOUNDS);
}

static void changed(DioObject *object, const DioField *field)
{
    if (field->effect == DIO_EFFECT_BOUNDS &&
        (!dio_field_is_reference(field) || field->target == &dio_vertex_attribute_type))
        drop_surface(object);
}

const DioType dio_geometry_type = {
    DIO_TYPE("Geometry", DioGeometry, &dio_object_type),
    .label = N_("Geometry"),
    .description = N_("What a shape draws"),
    .icon = "dio-mesh-symbolic",
    .fields = fields,
    .flags = DIO_TYPE_ABSTRACT,
    .placeholder = &dio_opaque_geometry_type,
    .klass = &(const DioGeometryClass){0},
    .finalize = drop_surface,
    .changed = changed,
};

static inline void add_point(float *min, float *max, const float *point)
{
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        min[axis] = MIN(point[axis], min[axis]);
        max[axis] = MAX(point[axis], max[axis]);
    }
}

static void add_to_box(DioAabb *box, GBytes *positions, GBytes *primitives)
{
    gsize count;
    const guint32 *indices = dio_bytes_elements(primitives, sizeof *indices, &count);
    const float *xyz = dio_bytes_elements(positions, 1, NULL);
    if (count == 0)
        return;
    float min[3] = {HUGE_VALF, HUGE_VALF, HUGE_VALF}, max[3] = {-HUGE_VALF, -HUGE_VALF, -HUGE_VALF};
    /* Where a mesh uses each vertex several times, it is quicker to mark them first. */
    const gsize n_vertices = g_bytes_get_size(positions) / sizeof(float[3]);
    if (n_vertices <= 64) {
        guint64 used = 0;
        for (gsize i = 0; i < count; i++)
            used |= (guint64) 1 << indices[i];
        for (; used; used &= used - 1)
            add_point(min, max, xyz + 3 * (gsize) __builtin_ctzll(used));
    } else if (count > 1000 && count > 2 * n_vertices) {
        g_autofree guint8 *used = g_malloc0(n_vertices);
        for (gsize i = 0; i < count; i++)
            used[indices[i]] = TRUE;
        for (gsize i = 0; i < n_vertices; i++)
            if (used[i])
                add_point(min, max, xyz + 3 * i);
    } else {
        for (gsize i = 0; i < count; i++)
            add_point(min, max, xyz + 3 * (gsize) indices[i]);
    }
    dio_aabb_add(box, &(DioAabb){dio_vec3_from_floats(min), dio_vec3_from_floats(max)});
}

GBytes *dio_positions_shift(GBytes *positions, DioVec3 offset, double *error_size)
{
    const double by[] = {offset.x, offset.y, offset.z};
    gsize count;
    const float *given = dio_bytes_elements(positions, sizeof *given, &count);
    float *shifted = g_new(float, count);

    for (gsize i = 0; i < count; i++) {
        const double exact = given[i] + by[i % 3];
        shifted[i] = (float) CLAMP(exact, -G_MAXFLOAT, G_MAXFLOAT);
        if (error_size)
            *error_size = MAX(*error_size, fabs(shifted[i] - exact));
    }
    return g_bytes_new_take(shifted, count * sizeof *shifted);
}

GBytes *dio_indices_new_in_order(guint32 count)
{
    guint32 *indices = g_new(guint32, count);

    for (guint32 i = 0; i < count; i++)
        indices[i] = i;
    return g_bytes_new_take(indices, count * sizeof *indices);
}

void dio_surface_measure(DioSurface *self)
{
    self->box = DIO_AABB_EMPTY;
    add_to_box(&self->box, self->positions, self->triangles);
    add_to_box(&self->box, self->positions, self->lines);
    add_to_box(&self->box, self->positions, self->points);
}

static gboolean is_cloud(const DioSurface *self)
{
    gsize count;

    dio_bytes_elements(self->points, sizeof(guint32), &count);
    return count >= (self->closes_gaps ? 1 : DIO_CLOUD_LEAST) && !self->triangles && !self->lines;
}

DioSurface *dio_geometry_get_surface(DioGeometry *self)
{
    if (self->surface)
        return self->surface;
    const DioGeometryClass *klass = self->object.type->klass;
    DioSurface *surface = self->surface = g_new0(DioSurface, 1);
    if (klass->tessellate)
        klass->tessellate(self, surface);
    dio_surface_measure(surface);
    if (is_cloud(surface))
        surface->cloud = dio_cloud_new(surface->positions, surface->points, &surface->box);
    return surface;
}
