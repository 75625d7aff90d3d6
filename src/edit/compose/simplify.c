#include "edit/compose/simplify.h"

#include "scene/geometry/mesh.h"

#include <meshoptimizer.h>
#include <string.h>

#define MIN_SEGMENTS 6
#define N_STREAMS (4 + DIO_N_UNITS)

typedef struct {
    const DioSurface *surface;
    const float *positions, *normals;
    struct meshopt_Stream streams[N_STREAMS];
    const DioField *fields[N_STREAMS];
    gsize n_streams;
} Source;

static void add_stream(Source *self, const DioField *field, GBytes *array)
{
    const gsize size = dio_kind_size(field->kind);

    if (array) {
        self->fields[self->n_streams] = field;
        self->streams[self->n_streams++] =
            (struct meshopt_Stream){g_bytes_get_data(array, NULL), size, size};
    }
}

static void source_init(Source *self, const DioSurface *surface)
{
    *self = (Source){surface, dio_bytes_elements(surface->positions, 1, NULL),
                     dio_bytes_elements(surface->normals, 1, NULL)};
    add_stream(self, dio_type_find_field(&dio_mesh_type, "positions"), surface->positions);
    add_stream(self, dio_type_find_field(&dio_mesh_type, "normals"), surface->normals);
    add_stream(self, dio_type_find_field(&dio_mesh_type, "colors"), surface->colors);
    add_stream(self, dio_type_find_field(&dio_mesh_type, "uvw"), surface->uvw);
    for (guint unit = 0; unit < surface->n_uv_sets; unit++)
        add_stream(self, dio_mesh_uv_field(unit), surface->uv_sets[unit]);
}

/* Vertices that are equal in the first @n_streams count as one. Returns the number of indices. */
static gsize reduce(const Source *self, gsize n_streams, gsize target, double tolerance,
                    guint32 *welded, guint32 *out)
{
    gsize count;
    const guint32 *indices = dio_bytes_elements(self->surface->triangles, sizeof(guint32), &count);
    const gsize n_vertices = self->surface->n_vertices;

    meshopt_generateShadowIndexBufferMulti(welded, indices, count, n_vertices, self->streams,
                                           n_streams);

    /* The library takes every vertex that it is given at one place for a side of a seam, used or
     * not. */
    g_autofree guint32 *compact = g_memdup2(welded, count * sizeof(guint32));
    g_autofree guint32 *remap = g_new(guint32, n_vertices), *back = g_new(guint32, n_vertices);
    const gsize n_used = meshopt_optimizeVertexFetchRemap(remap, compact, count, n_vertices);
    g_autofree float *positions = g_new(float, 3 * n_used);

    meshopt_remapIndexBuffer(compact, compact, count, remap);
    meshopt_remapVertexBuffer(positions, self->positions, n_vertices, 3 * sizeof(float), remap);
    for (gsize i = 0; i < count; i++)
        back[compact[i]] = welded[i];

    count = meshopt_simplify(out, compact, count, positions, n_used, 3 * sizeof(float), target,
                             (float) tolerance, 0, NULL);
    meshopt_remapIndexBuffer(out, out, count, back);
    return count;
}

/* After welding by position alone, each corner takes the vertex there that best suits its face. */
static void restore_creases(const Source *self, const guint32 *welded, guint32 *corners,
                            gsize count)
{
    gsize n_original;
    const guint32 *original =
        dio_bytes_elements(self->surface->triangles, sizeof(guint32), &n_original);
    g_autofree guint32 *next =
        g_new0(guint32, self->surface->n_vertices); /* at the same place, plus 1 */
    g_autofree guint8 *chained = g_new0(guint8, self->surface->n_vertices);

    for (gsize i = 0; i < n_original; i++) {
        if (original[i] != welded[i] && !chained[original[i]]) {
            chained[original[i]] = TRUE;
            next[original[i]] = next[welded[i]];
            next[welded[i]] = original[i] + 1;
        }
    }
    for (guint32 *triangle = corners; triangle < corners + count; triangle += 3) {
        const DioVec3 a = dio_vec3_from_floats(self->positions + 3 * (gsize) triangle[0]);
        const DioVec3 face = dio_vec3_cross(
            dio_vec3_sub(dio_vec3_from_floats(self->positions + 3 * (gsize) triangle[1]), a),
            dio_vec3_sub(dio_vec3_from_floats(self->positions + 3 * (gsize) triangle[2]), a));

        for (gsize corner = 0; corner < 3; corner++) {
            double best = -HUGE_VAL;
            for (gsize other = triangle[corner] + 1; other != 0; other = next[other - 1]) {
                const double fit =
                    dio_vec3_dot(face, dio_vec3_from_floats(self->normals + 3 * (other - 1)));
                if (fit > best) {
                    best = fit;
                    triangle[corner] = other - 1;
                }
            }
        }
    }
}

static DioGeometry *make_mesh(const Source *self, guint32 *indices, gsize count)
{
    const gsize n_vertices = self->surface->n_vertices;
    g_autofree guint32 *remap = g_new(guint32, n_vertices);
    const gsize n_used = meshopt_optimizeVertexFetchRemap(remap, indices, count, n_vertices);
    DioMesh *mesh = dio_object_new(&dio_mesh_type);

    meshopt_remapIndexBuffer(indices, indices, count, remap);
    mesh->indices = g_bytes_new(indices, count * sizeof(guint32));
    dio_object_set_named(mesh, "origin", &DIO_VALUE(VEC3, .vec3 = self->surface->origin));
    for (gsize i = 0; i < self->n_streams; i++) {
        const gsize size = self->streams[i].size;
        gpointer elements = g_malloc_n(n_used, size);

        meshopt_remapVertexBuffer(elements, self->streams[i].data, n_vertices, size, remap);
        g_autoptr(GBytes) array = g_bytes_new_take(elements, n_used * size);
        dio_object_set(
            mesh, self->fields[i],
            &(DioValue){.kind = self->fields[i]->kind, .is_array = TRUE, .array = array});
    }
    return DIO_GEOMETRY(mesh);
}

DioGeometry *dio_simplify_surface(const DioSurface *surface, double share, double tolerance)
{
    const gsize n_triangles = dio_surface_count_triangles(surface);
    const gsize target = 3 * MAX((gsize) ((double) n_triangles * share), DIO_FEWEST_TRIANGLES);
    if (n_triangles <= DIO_FEWEST_TRIANGLES || surface->lines || surface->points)
        return NULL;

    g_autofree guint32 *welded = g_new(guint32, 3 * n_triangles),
                       *indices = g_new(guint32, 3 * n_triangles);
    Source source;

    source_init(&source, surface);
    gsize count = reduce(&source, source.n_streams, target, tolerance, welded, indices);

    /* Seams do not move, and a faceted model is all seams. */
    if (count > target + target / 2 && source.n_streams > 1) {
        count = reduce(&source, 1, target, tolerance, welded, indices);
        if (source.normals)
            restore_creases(&source, welded, indices, count);
    }
    return count > 0 && count < 3 * n_triangles ? make_mesh(&source, indices, count) : NULL;
}

DioGeometry *dio_simplify_solid(DioGeometry *solid, double share)
{
    const DioField *field = dio_object_find_field(solid, "segments");
    DioValue segments;

    dio_object_peek(solid, field, &segments);
    const int fewer = MAX((int) round(segments.integer * sqrt(share)), MIN_SEGMENTS);
    if (fewer >= segments.integer)
        return NULL;

    DioGeometry *copy = dio_object_copy_values(solid);
    dio_object_set(copy, field, &DIO_VALUE(INT, .integer = fewer));
    return copy;
}
