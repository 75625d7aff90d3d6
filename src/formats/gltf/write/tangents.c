/* Viewers derive tangents only from a normal map, so a material that has none and needs them is
 * not valid without. */
#include "formats/gltf/write/writer.h"

static gboolean needs_tangents(const DioFinish *finish)
{
    return !finish->maps[DIO_MAP_NORMAL].texture &&
           (dio_gltf_keeps(finish->keeper, "json/extensions/KHR_materials_anisotropy") ||
            dio_gltf_keeps(finish->keeper,
                           "json/extensions/KHR_materials_clearcoat/clearcoatNormalTexture"));
}

static gboolean keeps_tangents(const DioGeometry *geometry)
{
    return dio_gltf_keeps(geometry, "json/attributes/TANGENT") &&
           dio_gltf_get_kept_size(geometry, "digest") == dio_gltf_digest(geometry);
}

typedef struct {
    DioVec3 u, v;
} Slopes;

/* For each vertex, the sums of the directions in which the coordinates grow. The caller frees them.
 */
static Slopes *sum_slopes(const DioBakedPiece *piece)
{
    const float *positions = g_bytes_get_data(piece->positions, NULL);
    const float(*uvs)[2] = g_bytes_get_data(piece->uv_sets[0], NULL);
    Slopes *sums = g_new0(Slopes, piece->n_vertices);
    gsize count;
    const guint32(*triangles)[3] = dio_bytes_elements(piece->triangles, sizeof *triangles, &count);

    for (gsize i = 0; i < count; i++) {
        const guint32 *corners = triangles[i];
        const DioVec3 first = dio_vec3_from_floats(positions + 3 * (gsize) corners[0]);
        DioVec3 edges[2];
        DioVec2 steps[2];

        for (guint k = 0; k < 2; k++) {
            const gsize other = corners[k + 1];
            edges[k] = dio_vec3_sub(dio_vec3_from_floats(positions + 3 * other), first);
            steps[k] =
                (DioVec2){uvs[other][0] - uvs[corners[0]][0], uvs[other][1] - uvs[corners[0]][1]};
        }
        const double sign = steps[0].x * steps[1].y < steps[1].x * steps[0].y ? -1 : 1;
        const DioVec3 u = dio_vec3_sub(dio_vec3_scale(edges[0], sign * steps[1].y),
                                       dio_vec3_scale(edges[1], sign * steps[0].y));
        const DioVec3 v = dio_vec3_sub(dio_vec3_scale(edges[1], sign * steps[0].x),
                                       dio_vec3_scale(edges[0], sign * steps[1].x));
        for (guint k = 0; k < 3; k++)
            sums[corners[k]] =
                (Slopes){dio_vec3_add(sums[corners[k]].u, u), dio_vec3_add(sums[corners[k]].v, v)};
    }
    return sums;
}

GBytes *dio_gltf_make_tangents(const DioBakedPiece *piece, const DioFinish *finish)
{
    if (!piece->triangles || !piece->normals || !piece->uv_sets[0] || !needs_tangents(finish) ||
        (!piece->is_cut && keeps_tangents(piece->geometry)))
        return NULL;

    g_autofree Slopes *slopes = sum_slopes(piece);
    const float *normals = g_bytes_get_data(piece->normals, NULL);
    float(*tangents)[4] = g_malloc_n(piece->n_vertices, sizeof *tangents);

    for (gsize i = 0; i < piece->n_vertices; i++) {
        const DioVec3 normal = dio_vec3_from_floats(normals + 3 * i);
        DioVec3 along = dio_vec3_cross(dio_vec3_cross(normal, slopes[i].u), normal);

        if (!isnormal(dio_vec3_length(along)))
            along = dio_vec3_cross(normal, dio_vec3(normal.z == 0 && normal.x == 0,
                                                    normal.x != 0 || normal.z != 0, 0));
        along = isnormal(dio_vec3_length(along)) ? dio_vec3_normalize(along) : dio_vec3(1, 0, 0);

        const DioVec3 turned = dio_gltf_turn_vector(along, DIO_TO_GLTF);
        const float side = dio_vec3_dot(dio_vec3_cross(normal, along), slopes[i].v) < 0 ? -1 : 1;
        memcpy(tangents[i], (float[]){(float) turned.x, (float) turned.y, (float) turned.z, side},
               sizeof *tangents);
    }
    return g_bytes_new_take(tangents, piece->n_vertices * sizeof *tangents);
}
