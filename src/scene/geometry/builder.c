#include "scene/geometry/builder.h"

typedef struct {
    float x, y, z;
} Float3;

void dio_builder_init(DioBuilder *self)
{
    *self = (DioBuilder){
        .positions = g_array_new(FALSE, FALSE, sizeof(Float3)),
        .normals = g_array_new(FALSE, FALSE, sizeof(Float3)),
        .uv = g_array_new(FALSE, FALSE, 2 * sizeof(float)),
        .triangles = g_array_new(FALSE, FALSE, 3 * sizeof(guint32)),
        .inner_edges = g_array_new(FALSE, FALSE, 1),
    };
}

static Float3 narrow(DioVec3 v)
{
    return (Float3){(float) v.x, (float) v.y, (float) v.z};
}

void dio_builder_add_vertex(DioBuilder *self, DioVec3 position, DioVec3 normal, DioVec2 uv)
{
    const Float3 point = narrow(position), direction = narrow(dio_vec3_normalize(normal));
    const float coordinates[2] = {(float) uv.x, (float) uv.y};
    g_array_append_val(self->positions, point);
    g_array_append_val(self->normals, direction);
    g_array_append_vals(self->uv, coordinates, 1);
}

static gboolean coincide(const DioBuilder *self, guint32 a, guint32 b)
{
    const Float3 *p = &g_array_index(self->positions, Float3, a),
                 *q = &g_array_index(self->positions, Float3, b);
    return p->x == q->x && p->y == q->y && p->z == q->z;
}

static void add_triangle(DioBuilder *self, guint32 a, guint32 b, guint32 c, guint8 inner_edges)
{
    const guint32 corners[3] = {a, b, c};
    g_array_append_vals(self->triangles, corners, 1);
    g_array_append_val(self->inner_edges, inner_edges);
}

void dio_builder_close_grid(DioBuilder *self, guint columns, guint rows)
{
    for (guint row = 0; row + 1 < rows; row++) {
        for (guint column = 0; column + 1 < columns; column++) {
            const guint32 low = self->first + row * columns + column, high = low + columns;
            const gboolean has_bottom = !coincide(self, low, low + 1),
                           has_top = !coincide(self, high, high + 1);
            if (has_bottom)
                add_triangle(self, low, low + 1, high + 1, has_top ? 1 << 2 : 0);
            if (has_top)
                add_triangle(self, high, low, high + 1, has_bottom ? 1 << 1 : 0);
        }
    }
    self->first = self->positions->len;
}

/* Exact at right angles, so that poles close and boxes are round figures. */
static DioVec2 on_circle(double degrees)
{
    const DioVec2 point = {cos(DIO_RADIANS(degrees)), sin(DIO_RADIANS(degrees))};
    return fmod(degrees, 90) == 0 ? (DioVec2){rint(point.x), rint(point.y)} : point;
}

void dio_builder_add_ring(DioBuilder *self, int segments, DioVec2 point, DioVec2 normal, double v)
{
    for (int i = 0; i <= segments; i++) {
        const DioVec2 out = on_circle(360.0 * i / segments);
        dio_builder_add_vertex(self, dio_vec3(point.x * out.x, point.x * out.y, point.y),
                               dio_vec3(normal.x * out.x, normal.x * out.y, normal.y),
                               (DioVec2){(double) i / segments, v});
    }
}

void dio_builder_add_arc(DioBuilder *self, int segments, DioVec2 center, double radius,
                         DioRange degrees, DioRange v)
{
    const int steps = (int) ceil(segments * (degrees.max - degrees.min) / 360);
    for (int i = 0; i <= steps; i++) {
        const DioVec2 normal = on_circle(degrees.min + (degrees.max - degrees.min) * i / steps);
        dio_builder_add_ring(self, segments,
                             (DioVec2){center.x + radius * normal.x, center.y + radius * normal.y},
                             normal, v.min + (v.max - v.min) * i / steps);
    }
}

void dio_builder_close_rings(DioBuilder *self, int segments)
{
    const guint columns = (guint) segments + 1;
    dio_builder_close_grid(self, columns, (self->positions->len - self->first) / columns);
}

void dio_builder_add_disc(DioBuilder *self, int segments, double radius, double z, double facing)
{
    for (int ring = 0; ring < 2; ring++) {
        const double reach = (facing > 0) == (ring == 0) ? 1 : 0;
        for (int i = 0; i <= segments; i++) {
            const DioVec2 out = on_circle(360.0 * i / segments);
            dio_builder_add_vertex(
                self, dio_vec3(radius * reach * out.x, radius * reach * out.y, z),
                dio_vec3(0, 0, facing),
                (DioVec2){(1 + reach * out.x) / 2, (1 + facing * reach * out.y) / 2});
        }
    }
    dio_builder_close_rings(self, segments);
}

void dio_builder_finish(DioBuilder *self, const DioSolid *solid, DioSurface *surface)
{
    DioMat4 matrix;
    dio_mat4_compose(solid->center, dio_rotation_to_quat(solid->rotation), dio_vec3(1, 1, 1),
                     &matrix);
    const guint count = self->positions->len;
    for (guint i = 0; i < count; i++) {
        Float3 *position = &g_array_index(self->positions, Float3, i),
               *normal = &g_array_index(self->normals, Float3, i);
        *position = narrow(
            dio_mat4_transform_point(&matrix, dio_vec3(position->x, position->y, position->z)));
        *normal =
            narrow(dio_mat4_transform_vector(&matrix, dio_vec3(normal->x, normal->y, normal->z)));
    }

    const float color[4] = {(float) solid->color.r, (float) solid->color.g, (float) solid->color.b,
                            (float) solid->color.a};
    GArray *colors = g_array_sized_new(FALSE, FALSE, sizeof color, count);
    for (guint i = 0; i < count; i++)
        g_array_append_vals(colors, color, 1);

    surface->n_vertices = count;
    surface->positions = dio_bytes_take_array(self->positions);
    surface->normals = dio_bytes_take_array(self->normals);
    surface->colors = dio_bytes_take_array(colors);
    surface->triangles = dio_bytes_take_array(self->triangles);
    surface->inner_edges = dio_bytes_take_array(self->inner_edges);
    /* Every unit gets the coordinates, so that a second texture needs no more than adding. */
    g_autoptr(GBytes) uv = dio_bytes_take_array(self->uv);
    surface->n_uv_sets = DIO_N_UNITS;
    surface->uv_sets = g_new(GBytes *, DIO_N_UNITS);
    for (guint unit = 0; unit < DIO_N_UNITS; unit++)
        surface->uv_sets[unit] = g_bytes_ref(uv);
}
