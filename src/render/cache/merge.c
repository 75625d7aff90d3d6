#include "render/cache/merge.h"

#include "render/cull/instances.h"

#include <string.h>

guint dio_merge_get_layout(const DioDrawMesh *mesh)
{
    const DioSurface *surface = &mesh->surface;
    guint layout = (guint) (surface->uvw != NULL) << DIO_N_ATTRIBUTES;

    if (surface->lines || surface->points || surface->n_vertices > DIO_MERGE_MAX_VERTICES)
        return 0;
    for (guint i = 0; i < DIO_ATTRIBUTE_UV0 + MAX(surface->n_uv_sets, 1); i++)
        if (dio_surface_get_array(surface, i).bytes)
            layout |= 1u << (dio_surface_repeats_array(surface, i) ? i + DIO_N_ATTRIBUTES : i);
    return layout;
}

static void place_vectors(float *to, const float *from, gsize n_vertices, const DioMat4 *matrix)
{
    for (gsize i = 0; i < n_vertices * 3; i += 3) {
        const DioVec3 placed = dio_mat4_transform_point(matrix, dio_vec3_from_floats(&from[i]));
        to[i] = (float) placed.x;
        to[i + 1] = (float) placed.y;
        to[i + 2] = (float) placed.z;
    }
}

static void copy_array(float *to, const DioMergePart *part, guint attribute, DioVec3 origin)
{
    const DioVertexArray array = dio_surface_get_array(&part->mesh->surface, attribute);
    const float *from = g_bytes_get_data(array.bytes, NULL);
    const gsize n_vertices = part->mesh->surface.n_vertices;
    DioMat4 matrix = *part->matrix;

    if (attribute == DIO_ATTRIBUTE_POSITION) {
        matrix.m[12] -= origin.x;
        matrix.m[13] -= origin.y;
        matrix.m[14] -= origin.z;
        place_vectors(to, from, n_vertices, &matrix);
    } else if (attribute == DIO_ATTRIBUTE_NORMAL) {
        DioVec3 axes[3];
        dio_mat4_get_normal_axes(part->matrix, axes);
        dio_mat4_from_axes(axes[0], axes[1], axes[2], dio_vec3(0, 0, 0), &matrix);
        place_vectors(to, from, n_vertices, &matrix);
    } else {
        memcpy(to, from, n_vertices * array.components * sizeof(float));
    }
}

static void merge_triangles(DioSurface *out, const DioMergePart *parts, guint n_parts)
{
    gsize n_triangles = 0, next = 0;
    guint32 base = 0;

    for (guint i = 0; i < n_parts; i++)
        n_triangles += parts[i].mesh->n_triangles;
    guint32 *corners = g_new(guint32, n_triangles * 3);
    guint8 *inner = g_new0(guint8, n_triangles);

    for (guint i = 0; i < n_parts; i++) {
        const DioSurface *surface = &parts[i].mesh->surface;
        const gsize length = parts[i].mesh->n_triangles;
        const guint32 *from = dio_bytes_elements(surface->triangles, 1, NULL);
        for (gsize k = 0; k < length * 3; k++)
            corners[next * 3 + k] = from[k] + base;
        if (surface->inner_edges)
            memcpy(&inner[next], g_bytes_get_data(surface->inner_edges, NULL), length);
        next += length;
        base += surface->n_vertices;
    }
    out->n_vertices = base;
    out->triangles = g_bytes_new_take(corners, n_triangles * 3 * sizeof(guint32));
    out->inner_edges = g_bytes_new_take(inner, n_triangles);
}

DioDrawMesh *dio_merge(const DioMergePart *parts, guint n_parts, DioVec3 origin)
{
    DioSurface surface = {0};

    merge_triangles(&surface, parts, n_parts);
    for (guint attribute = 0; attribute < DIO_N_ATTRIBUTES; attribute++) {
        DioVertexArray array = dio_surface_get_array(&parts[0].mesh->surface, attribute);
        if (!array.bytes)
            continue;
        if (dio_surface_repeats_array(&parts[0].mesh->surface, attribute)) {
            array.bytes = g_bytes_ref(dio_surface_get_array(&surface, attribute - 1).bytes);
            dio_surface_take_array(&surface, attribute, array);
            continue;
        }
        const gsize length = (gsize) surface.n_vertices * array.components;
        float *values = g_new(float, length), *next = values;
        for (guint i = 0; i < n_parts; i++) {
            copy_array(next, &parts[i], attribute, origin);
            next += (gsize) parts[i].mesh->surface.n_vertices * array.components;
        }
        array.bytes = g_bytes_new_take(values, length * sizeof(float));
        dio_surface_take_array(&surface, attribute, array);
    }

    DioDrawMesh *mesh = dio_draw_mesh_new(&surface, NULL);
    dio_surface_release(&surface);
    return mesh;
}
