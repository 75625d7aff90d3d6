#include "formats/export/bake/piece.h"

#include "formats/export/hash.h"
#include "scene/crop/cut.h"
#include "scene/geometry/mesh.h"

static GBytes *share(GBytes *bytes)
{
    return bytes && g_bytes_get_size(bytes) > 0 ? g_bytes_ref(bytes) : NULL;
}

static void replace(GBytes **member, GBytes *bytes)
{
    g_clear_pointer(member, g_bytes_unref);
    *member = share(bytes);
    g_clear_pointer(&bytes, g_bytes_unref);
}

void dio_baked_piece_init(DioBakedPiece *self, const DioSurface *surface)
{
    *self = (DioBakedPiece){.positions = share(surface->positions),
                            .normals = share(surface->normals),
                            .colors = share(surface->colors),
                            .triangles = share(surface->triangles),
                            .lines = share(surface->lines),
                            .points = share(surface->points),
                            .origin = surface->origin,
                            .n_vertices = surface->n_vertices};
    for (guint i = 0; i < surface->n_uv_sets; i++)
        self->uv_sets[i] = share(surface->uv_sets[i]);
}

void dio_baked_piece_init_copy(DioBakedPiece *self, const DioBakedPiece *other)
{
    GBytes **arrays[] = {&self->positions, &self->normals, &self->colors,
                         &self->triangles, &self->lines,   &self->points};

    *self = *other;
    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
        *arrays[i] = share(*arrays[i]);
    for (guint i = 0; i < DIO_N_UNITS; i++)
        self->uv_sets[i] = share(self->uv_sets[i]);
}

void dio_baked_piece_clear(DioBakedPiece *self)
{
    GBytes **arrays[] = {&self->positions, &self->normals, &self->colors,
                         &self->triangles, &self->lines,   &self->points};

    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
        replace(arrays[i], NULL);
    for (guint i = 0; i < DIO_N_UNITS; i++)
        replace(&self->uv_sets[i], NULL);
}

gboolean dio_baked_piece_equal(const DioBakedPiece *a, const DioBakedPiece *b)
{
    for (guint i = 0; i < DIO_N_UNITS; i++)
        if (!dio_bytes_equal(a->uv_sets[i], b->uv_sets[i]))
            return FALSE;
    return a->geometry == b->geometry && a->finish == b->finish && a->is_cut == b->is_cut &&
           (!a->is_cut || dio_bytes_equal(a->positions, b->positions)) &&
           dio_bytes_equal(a->normals, b->normals) && dio_bytes_equal(a->colors, b->colors) &&
           dio_bytes_equal(a->triangles, b->triangles) && dio_bytes_equal(a->lines, b->lines) &&
           dio_bytes_equal(a->points, b->points);
}

gboolean dio_baked_piece_has_one_color(const DioBakedPiece *self, DioColor *color)
{
    const float *rgba = dio_bytes_elements(self->colors, 1, NULL);

    for (gsize i = 4; rgba && i < (gsize) self->n_vertices * 4; i++)
        if (rgba[i] != rgba[i % 4])
            return FALSE;
    if (rgba)
        *color = (DioColor){rgba[0], rgba[1], rgba[2], rgba[3]};
    return rgba != NULL;
}

gboolean dio_baked_piece_has_translucent_color(const DioBakedPiece *self)
{
    const float *rgba = dio_bytes_elements(self->colors, 1, NULL);

    for (gsize i = 0; rgba && i < self->n_vertices; i++)
        if (rgba[i * 4 + 3] < 1)
            return TRUE;
    return FALSE;
}

double dio_baked_piece_move_origin(DioBakedPiece *self, DioVec3 origin)
{
    const DioVec3 offset = dio_vec3_sub(self->origin, origin);
    double error_size = 0;

    if (dio_vec3_length(offset) > 0)
        replace(&self->positions, dio_positions_shift(self->positions, offset, &error_size));
    self->origin = origin;
    return error_size;
}

void dio_baked_piece_crop(DioBakedPiece *self, const DioCropping *crops, const DioMat4 *world)
{
    if (!crops || dio_baked_piece_is_empty(self))
        return;

    DioSurface whole = {.positions = self->positions,
                        .normals = self->normals,
                        .colors = self->colors,
                        .uv_sets = self->uv_sets,
                        .triangles = self->triangles,
                        .lines = self->lines,
                        .points = self->points,
                        .origin = self->origin,
                        .n_vertices = self->n_vertices};
    g_autoptr(DioCutSurface) cut = NULL;
    const DioBakedPiece old = *self;

    for (guint i = 0; i < DIO_N_UNITS; i++)
        whole.n_uv_sets = self->uv_sets[i] ? i + 1 : whole.n_uv_sets;
    dio_surface_measure(&whole);
    if (dio_cropping_cut(crops, &whole, world, &cut) == DIO_REGION_KEPT)
        return;
    dio_baked_piece_clear(self);
    if (cut)
        dio_baked_piece_init(self, cut);
    self->geometry = old.geometry;
    self->finish = old.finish;
    self->is_cut = TRUE;
}

void dio_baked_piece_reverse(DioBakedPiece *self)
{
    gsize count;
    const guint32 *corners = dio_bytes_elements(self->triangles, sizeof(guint32), &count);
    guint32 *reversed = g_new(guint32, count);

    for (gsize i = 0; i < count; i++)
        reversed[i] = corners[i - i % 3 + (3 - i % 3) % 3];
    replace(&self->triangles, g_bytes_new_take(reversed, count * sizeof(guint32)));
}

void dio_baked_piece_outline(DioBakedPiece *self, GBytes *inner_edges, gboolean corners)
{
    GBytes **target = corners ? &self->points : &self->lines;
    gsize count, n_old;
    const guint32 *from = dio_bytes_elements(self->triangles, sizeof(guint32), &count);
    const guint32 *old = dio_bytes_elements(*target, sizeof(guint32), &n_old);
    const guint8 *inner = dio_bytes_elements(inner_edges, 1, NULL);
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(guint32));

    g_array_append_vals(indices, old, n_old);
    for (gsize i = 0; i < count; i++) {
        const guint32 edge[] = {from[i], from[i - i % 3 + (i + 1) % 3]};
        if (!inner || !(inner[i / 3] >> i % 3 & 1))
            g_array_append_vals(indices, edge, corners ? 1 : 2);
    }
    replace(target, dio_bytes_take_array(indices));
    replace(&self->triangles, NULL);
}

void dio_baked_piece_compute_uvs(DioBakedPiece *self, const DioUvRecipe *recipe)
{
    const float *positions = dio_bytes_elements(self->positions, 1, NULL);
    const float *given = dio_bytes_elements(self->uv_sets[recipe->set], 1, NULL);
    float(*uvs)[2] = g_malloc_n(self->n_vertices, sizeof *uvs);

    for (gsize i = 0; i < self->n_vertices; i++) {
        const DioVec3 at = dio_vec3_add(self->origin, dio_vec3_from_floats(positions + 3 * i));
        double in[4] = {given ? given[2 * i] : 0, given ? given[2 * i + 1] : 0, 0, 1};
        for (guint c = 0; c < 4; c++) {
            const DioVec4 plane = recipe->planes[c];
            if (recipe->generated[c])
                in[c] = dio_vec3_dot(at, dio_vec3(plane.x, plane.y, plane.z)) + plane.w;
        }
        const DioVec4 out =
            dio_mat4_transform(&recipe->matrix, (DioVec4){in[0], in[1], in[2], in[3]});
        const double q = out.w != 0 ? out.w : 1;
        uvs[i][0] = (float) CLAMP(out.x / q, -G_MAXFLOAT, G_MAXFLOAT);
        uvs[i][1] = (float) CLAMP(out.y / q, -G_MAXFLOAT, G_MAXFLOAT);
    }
    for (guint i = 0; i < DIO_N_UNITS; i++)
        replace(&self->uv_sets[i], NULL);
    replace(&self->uv_sets[0], g_bytes_new_take(uvs, self->n_vertices * sizeof *uvs));
}

void dio_baked_piece_settle_uvs(DioBakedPiece *self, guint n_used)
{
    const gsize size = (gsize) self->n_vertices * 2 * sizeof(float);
    const gboolean is_mesh = dio_object_is_a(self->geometry, &dio_mesh_type);
    guint end = DIO_N_UNITS;

    for (; end > MAX(n_used, 1) &&
           (!self->uv_sets[end - 1] || (!is_mesh && self->uv_sets[end - 1] == self->uv_sets[0]));
         end--)
        replace(&self->uv_sets[end - 1], NULL);
    n_used = end > 1 ? end : n_used;
    for (guint i = 0; i < n_used; i++)
        if (!self->uv_sets[i])
            replace(&self->uv_sets[i], g_bytes_new_take(g_malloc0(size), size));
}
