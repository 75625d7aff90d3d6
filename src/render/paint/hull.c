#include "render/paint/hull.h"

#include "render/paint/gpu-mesh.h"

/* Each vertex is compared with each vertex and each triangle, so larger meshes are not examined. */
#define MAX_VERTICES 1024
#define MAX_TRIANGLES 2048
/* Rounding, as a share of the mesh's size. */
#define SLACK 2e-5
/* The eye keeps this share of the size from the mesh, which the near plane could otherwise cut. */
#define CLEARANCE 0.05

typedef struct {
    guint n_points;
    DioVec3 points[MAX_VERTICES];  /* each place once */
    guint16 numbers[MAX_VERTICES]; /* the point of each vertex */
    double slack;
} Welded;

static void weld(Welded *self, const DioSurface *surface)
{
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);

    self->n_points = 0;
    self->slack = dio_vec3_distance(surface->box.min, surface->box.max) * SLACK;
    for (gsize i = 0; i < surface->n_vertices; i++) {
        const DioVec3 point = dio_vec3_from_floats(&positions[i * 3]);
        guint number = 0;
        for (; number < self->n_points; number++) {
            const DioVec3 gap = dio_vec3_sub(self->points[number], point);
            if (dio_vec3_dot(gap, gap) <= self->slack * self->slack * 1e-4)
                break;
        }
        if (number == self->n_points)
            self->points[self->n_points++] = point;
        self->numbers[i] = number;
    }
}

/* How far the points reach behind and before the plane through @origin. */
static DioRange measure(const Welded *self, DioVec3 origin, DioVec3 normal)
{
    DioRange range = {0, 0};

    for (guint i = 0; i < self->n_points; i++) {
        const double height = dio_vec3_dot(normal, dio_vec3_sub(self->points[i], origin));
        range = (DioRange){MIN(range.min, height), MAX(range.max, height)};
    }
    return range;
}

/* Adds the triangles' edges to @edges, as start · MAX_VERTICES + end. FALSE unless every triangle
 * has the whole mesh behind it. */
static gboolean list_convex_edges(const Welded *self, const DioDrawMesh *mesh, GHashTable *edges)
{
    const guint32 *corners = dio_bytes_elements(mesh->surface.triangles, 1, NULL);

    for (guint i = 0; i < mesh->n_triangles; i++, corners += 3) {
        const guint at[] = {self->numbers[corners[0]], self->numbers[corners[1]],
                            self->numbers[corners[2]]};
        if (at[0] == at[1] || at[1] == at[2] || at[2] == at[0])
            continue;

        const DioVec3 origin = self->points[at[0]];
        const DioVec3 normal = dio_vec3_normalize(dio_vec3_cross(
            dio_vec3_sub(self->points[at[1]], origin), dio_vec3_sub(self->points[at[2]], origin)));
        const DioRange range = measure(self, origin, normal);
        if (range.max > self->slack || range.min >= -self->slack)
            return FALSE;
        for (guint k = 0; k < 3; k++)
            g_hash_table_add(edges, GUINT_TO_POINTER(at[k] * MAX_VERTICES + at[(k + 1) % 3]));
    }
    return TRUE;
}

/* Sets the plane of the rim, the edges that only one triangle has. FALSE if it is not one plane
 * with the mesh before it. */
static gboolean find_opening(const Welded *self, GHashTable *edges, DioHull *hull)
{
    g_autofree Welded *rim = g_new(Welded, 1);
    DioVec3 area = {0, 0, 0};
    GHashTableIter iter;
    gpointer edge;

    rim->n_points = 0;
    g_hash_table_iter_init(&iter, edges);
    while (g_hash_table_iter_next(&iter, &edge, NULL)) {
        const guint start = GPOINTER_TO_UINT(edge) / MAX_VERTICES,
                    end = GPOINTER_TO_UINT(edge) % MAX_VERTICES;
        if (g_hash_table_contains(edges, GUINT_TO_POINTER(end * MAX_VERTICES + start)))
            continue;
        if (rim->n_points == MAX_VERTICES)
            return FALSE;
        rim->points[rim->n_points++] = self->points[start];
        area = dio_vec3_add(area, dio_vec3_cross(self->points[start], self->points[end]));
    }
    if (rim->n_points == 0)
        return TRUE;

    const DioVec3 normal = dio_vec3_normalize(area);
    const DioRange flatness = measure(rim, rim->points[0], normal),
                   body = measure(self, rim->points[0], normal);
    hull->opening = normal;
    hull->offset = dio_vec3_dot(normal, rim->points[0]);
    return flatness.max - flatness.min <= self->slack && body.min >= -self->slack &&
           body.max > self->slack;
}

static DioHull *examine(const DioDrawMesh *mesh)
{
    DioHull *hull = g_new0(DioHull, 1);

    if (mesh->surface.n_vertices > MAX_VERTICES || mesh->n_triangles > MAX_TRIANGLES)
        return hull;

    g_autofree Welded *welded = g_new(Welded, 1);
    g_autoptr(GHashTable) edges = g_hash_table_new(NULL, NULL);
    weld(welded, &mesh->surface);
    hull->is_convex = list_convex_edges(welded, mesh, edges) && find_opening(welded, edges, hull);
    return hull;
}

gboolean dio_hull_hides_backs(DioDrawMesh *mesh, const DioInstance *instances, guint count,
                              DioVec3 eye)
{
    DioGpuMesh *gpu = dio_draw_mesh_get_gpu(mesh);
    const double clear =
        dio_vec3_distance(mesh->surface.box.min, mesh->surface.box.max) * (0.5 + CLEARANCE);

    if (!gpu->hull)
        gpu->hull = examine(mesh);
    for (guint i = 0; gpu->hull->is_convex && i < count; i++) {
        const float(*rows)[4] = instances[i].rows;
        const DioVec3 x = dio_vec3_from_floats(rows[0]), y = dio_vec3_from_floats(rows[1]),
                      z = dio_vec3_from_floats(rows[2]);
        const DioVec3 first = dio_vec3_cross(y, z);
        const double volume = dio_vec3_dot(x, first);
        /* The eye in the mesh's own space. */
        const DioVec3 own = dio_vec3_scale(
            dio_vec3_add(dio_vec3_scale(first, eye.x - rows[0][3]),
                         dio_vec3_add(dio_vec3_scale(dio_vec3_cross(z, x), eye.y - rows[1][3]),
                                      dio_vec3_scale(dio_vec3_cross(x, y), eye.z - rows[2][3]))),
            1 / volume);
        const DioVec3 away = dio_vec3_sub(own, mesh->center);

        if (!(volume > 0 && dio_vec3_dot(away, away) > clear * clear &&
              dio_vec3_dot(gpu->hull->opening, own) >= gpu->hull->offset))
            return FALSE;
    }
    return gpu->hull->is_convex;
}
