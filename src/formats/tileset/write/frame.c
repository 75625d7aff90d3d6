#include "formats/tileset/write/frame.h"

#include "core/error.h"
#include "formats/export/bake/placing.h"
#include "formats/export/hash.h"

#include <glib/gi18n-lib.h>

/* In metres. One matrix is right to 2 mm so far around its point. */
#define FLAT_WITHIN 160
/* The origin is on a grid of this size, so that adding blocks seldom moves it. */
#define ORIGIN_STEP 20000
#define MAX_CELLS 4096

static DioVec3 snap(DioVec3 at, double step)
{
    return dio_vec3(round(at.x / step) * step + 0.0, round(at.y / step) * step + 0.0,
                    round(at.z / step) * step + 0.0);
}

gboolean dio_tile_frame_init(DioTileFrame *self, const DioScene *scene, GError **error)
{
    g_autoptr(GError) own = NULL;
    g_autoptr(DioPlace) place = dio_place_new_for_context(dio_scene_get_context(scene), &own);
    const DioBound *bound = &dio_scene_get_root(scene)->bound;
    const DioVec3 origin =
        bound->radius >= 0 ? snap(bound->center, ORIGIN_STEP) : dio_vec3(0, 0, 0);
    DioGeodetic at;
    DioMat4 fit, level;

    *self = (DioTileFrame){NULL, dio_mat4_identity, dio_mat4_identity};
    if (own)
        return dio_fail(error, DIO_ERROR_VALUE, "%s", own->message);
    if (!place || !dio_place_is_on_earth(place))
        return TRUE;
    if (!dio_place_get_frame(place, origin, &fit) || !dio_place_to_geodetic(place, origin, &at))
        return dio_fail(error, DIO_ERROR_VALUE, _("The scene lies outside “%s”"),
                        dio_place_get_name(place));

    dio_earth_frame(at, &level);
    const DioVec3 up = dio_mat4_column(&level, 2);
    DioVec3 ahead = dio_vec3_cross(up, dio_mat4_column(&fit, 0));
    ahead = dio_vec3_length(ahead) > 0.1 ? dio_vec3_normalize(ahead) : dio_mat4_column(&level, 1);
    dio_mat4_from_axes(dio_vec3_cross(ahead, up), ahead, up, dio_mat4_column(&fit, 3),
                       &self->to_earth);
    dio_mat4_invert(&self->to_earth, &self->from_earth);
    self->place = g_steal_pointer(&place);
    return TRUE;
}

void dio_tile_frame_clear(DioTileFrame *self)
{
    g_clear_pointer(&self->place, dio_place_unref);
}

static gboolean fit_at(const DioTileFrame *self, DioVec3 at, DioMat4 *out)
{
    if (!dio_place_get_frame(self->place, at, out))
        return FALSE;
    dio_mat4_multiply(&self->from_earth, out, out);
    return TRUE;
}

typedef struct {
    DioVec3 middle;
    DioMat4 matrix;
} Cell;

static guint hash_cell(gconstpointer key)
{
    return dio_hash_memory(key, sizeof(DioVec3));
}

static gboolean cells_equal(gconstpointer a, gconstpointer b)
{
    return dio_vec3_distance(((const Cell *) a)->middle, ((const Cell *) b)->middle) == 0;
}

/* Moves each vertex, so that @matrix in place of the patch's own takes it to its place. */
static gboolean bend(const DioTileFrame *self, DioPatch *patch, const DioMat4 *matrix)
{
    g_autoptr(GHashTable) cells = g_hash_table_new_full(hash_cell, cells_equal, g_free, NULL);
    const gsize count = 3 * (gsize) patch->piece.n_vertices;
    const float *given = dio_patch_get_floats(patch->piece.positions);
    g_autofree float *bent = g_new(float, count);
    const Cell *cell = NULL;
    DioMat4 back;

    if (!dio_mat4_invert(matrix, &back))
        return TRUE;
    for (gsize i = 0; i < count; i += 3) {
        DioVec3 at = dio_mat4_transform_point(&patch->world, dio_vec3_from_floats(given + i));
        const DioVec3 middle = snap(at, FLAT_WITHIN);

        if (!cell || !cells_equal(cell, &middle))
            cell = g_hash_table_lookup(cells, &middle);
        if (!cell) {
            Cell made = {middle};

            if (!fit_at(self, middle, &made.matrix))
                return FALSE;
            dio_mat4_multiply(&back, &made.matrix, &made.matrix);
            if (g_hash_table_size(cells) >= MAX_CELLS)
                g_hash_table_remove_all(cells);
            cell = g_memdup2(&made, sizeof made);
            g_hash_table_add(cells, (gpointer) cell);
        }
        at = dio_mat4_transform_point(&cell->matrix, at);
        bent[i] = (float) at.x, bent[i + 1] = (float) at.y, bent[i + 2] = (float) at.z;
    }
    g_bytes_unref(patch->piece.positions);
    patch->piece.positions = g_bytes_new_take(g_steal_pointer(&bent), count * sizeof(float));
    return TRUE;
}

static DioAabb measure(const DioBakedPiece *piece)
{
    const float *positions = dio_patch_get_floats(piece->positions);
    DioAabb box = DIO_AABB_EMPTY;

    for (gsize i = 0; i < piece->n_vertices; i++)
        dio_aabb_add_point(&box, dio_vec3_from_floats(positions + 3 * i));
    return box;
}

gboolean dio_tile_frame_place(const DioTileFrame *self, DioPatch *patch)
{
    if (!self->place)
        return TRUE;

    const DioAabb box = measure(&patch->piece);
    const DioBound bound = dio_bound_transform(dio_aabb_to_bound(&box), &patch->world);
    DioPlacing parts[2];
    DioMat4 matrix;

    if (!fit_at(self, bound.center, &matrix))
        return FALSE;

    const DioVec3 wanted = dio_mat4_transform_point(&matrix, bound.center);
    dio_mat4_multiply(&matrix, &patch->world, &matrix);
    /* glTF's nodes drop a slight shear, which would move a mesh that lies far from its origin. */
    if (dio_placing_split(&matrix, parts) == 1) {
        dio_placing_to_matrix(parts, &matrix);
        parts->translation =
            dio_vec3_sub(wanted, dio_mat4_transform_vector(&matrix, dio_aabb_center(&box)));
        dio_placing_to_matrix(parts, &matrix);
    }
    if (bound.radius > FLAT_WITHIN && !bend(self, patch, &matrix))
        return FALSE;
    patch->world = matrix;
    return TRUE;
}
