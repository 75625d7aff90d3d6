#include "formats/tileset/write/cargo.h"

#include "formats/tileset/write/pictures.h"

#define MAX_SAMPLES 8192
/* Of a patch, for the size of its texels. */
#define SAMPLED_TRIANGLES 61

typedef struct {
    gpointer data;
    GDestroyNotify destroy;
} Kept;

static void clear_patch(gpointer data)
{
    dio_baked_piece_clear(&((DioPatch *) data)->piece);
}

DioCargo *dio_cargo_new(void)
{
    DioCargo *self = g_new(DioCargo, 1);

    *self = (DioCargo){g_array_new(FALSE, FALSE, sizeof(DioPatch)),
                       g_array_new(FALSE, FALSE, sizeof(Kept))};
    g_array_set_clear_func(self->patches, clear_patch);
    return self;
}

void dio_cargo_free(DioCargo *self)
{
    if (!self)
        return;
    g_array_unref(self->patches);
    for (guint i = self->kept->len; i-- > 0;)
        g_array_index(self->kept, Kept, i).destroy(g_array_index(self->kept, Kept, i).data);
    g_array_unref(self->kept);
    g_free(self);
}

gpointer dio_cargo_keep(DioCargo *self, gpointer data, GDestroyNotify destroy)
{
    const Kept kept = {data, destroy};

    g_array_append_val(self->kept, kept);
    return data;
}

DioPatch *dio_cargo_add(DioCargo *self, const DioPatch *patch)
{
    const DioBakedPiece *piece = &patch->piece;
    GBytes *const arrays[] = {piece->positions, piece->normals, piece->colors,
                              piece->triangles, piece->lines,   piece->points};

    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
        if (arrays[i])
            g_bytes_ref(arrays[i]);
    for (guint i = 0; i < DIO_N_UNITS; i++)
        if (piece->uv_sets[i])
            g_bytes_ref(piece->uv_sets[i]);
    g_array_append_vals(self->patches, patch, 1);
    return dio_cargo_at(self, self->patches->len - 1);
}

void dio_cargo_absorb(DioCargo *self, DioCargo *other)
{
    for (guint i = 0; i < other->patches->len; i++)
        dio_cargo_add(self, dio_cargo_at(other, i));
    dio_cargo_keep(self, other, (GDestroyNotify) dio_cargo_free);
}

gsize dio_patch_count_primitives(const DioPatch *self)
{
    gsize total = 0, count;

    for (DioPatchKind kind = 0; kind < DIO_N_PATCH_KINDS; kind++) {
        dio_patch_get_indices(self, kind, &count);
        total += count;
    }
    return total;
}

gsize dio_cargo_count_primitives(const DioCargo *self)
{
    gsize total = 0;

    for (guint i = 0; i < self->patches->len; i++)
        total += dio_patch_count_primitives(dio_cargo_at(self, i));
    return total;
}

double dio_patch_measure_texel(const DioPatch *self, double *area)
{
    const DioFinishMap *map = &self->finish->maps[DIO_MAP_BASE_COLOR];
    const float *positions = dio_patch_get_floats(self->piece.positions);
    const float *uvs = map->texture ? dio_patch_get_floats(self->piece.uv_sets[map->uv_set]) : NULL;
    gsize count;
    const guint32 *indices = dio_patch_get_indices(self, DIO_PATCH_TRIANGLES, &count);
    const gsize step = count / SAMPLED_TRIANGLES + 1;
    double surface = 0, mapped = 0;

    for (gsize i = 0; uvs && i < count; i += step) {
        const gsize a = indices[3 * i], b = indices[3 * i + 1], c = indices[3 * i + 2];
        const DioVec3 from = dio_vec3_from_floats(positions + 3 * a);
        const DioVec3 to_b = dio_vec3_sub(dio_vec3_from_floats(positions + 3 * b), from);
        const DioVec3 to_c = dio_vec3_sub(dio_vec3_from_floats(positions + 3 * c), from);

        surface += dio_vec3_length(dio_vec3_cross(dio_mat4_transform_vector(&self->world, to_b),
                                                  dio_mat4_transform_vector(&self->world, to_c)));
        mapped += fabsf((uvs[2 * b] - uvs[2 * a]) * (uvs[2 * c + 1] - uvs[2 * a + 1]) -
                        (uvs[2 * c] - uvs[2 * a]) * (uvs[2 * b + 1] - uvs[2 * a + 1]));
    }
    if (uvs)
        mapped *= fabs(map->scale.x * map->scale.y) * dio_tile_texture_count_texels(map->texture);
    if (!(mapped > 0 && isfinite(surface / mapped)))
        return *area = 0;
    *area = surface * (double) step / 2;
    return sqrt(surface / mapped);
}

double dio_cargo_measure_texel(const DioCargo *self)
{
    double total = 0, texels = 0;

    for (guint i = 0; i < self->patches->len; i++) {
        double area;
        const double texel = dio_patch_measure_texel(dio_cargo_at(self, i), &area);

        total += area;
        texels += texel > 0 ? area / (texel * texel) : 0;
    }
    return texels > 0 ? sqrt(total / texels) : 0;
}

static guint8 *mark_used(const DioPatch *self)
{
    guint8 *used = g_malloc0(self->piece.n_vertices + 1);

    for (DioPatchKind kind = 0; kind < DIO_N_PATCH_KINDS; kind++) {
        gsize count;
        const guint32 *indices = dio_patch_get_indices(self, kind, &count);

        for (gsize i = 0; i < count * (kind + 1); i++)
            used[indices[i]] = TRUE;
    }
    return used;
}

DioAabb dio_cargo_measure(const DioCargo *self, GArray *samples)
{
    DioAabb box = DIO_AABB_EMPTY;
    gsize total = 0, wait = 0;

    for (guint i = 0; i < self->patches->len; i++)
        total += dio_cargo_at(self, i)->piece.n_vertices;
    for (guint i = 0; i < self->patches->len; i++) {
        const DioPatch *patch = dio_cargo_at(self, i);
        const float *positions = dio_patch_get_floats(patch->piece.positions);
        g_autofree guint8 *used = mark_used(patch);
        const guint first = samples ? samples->len : 0;
        const gsize skipped = total / MAX_SAMPLES;
        DioVec3 *sample = NULL;

        if (samples) {
            g_array_set_size(samples, first + patch->piece.n_vertices / (skipped + 1) + 1);
            sample = &g_array_index(samples, DioVec3, first);
        }
        for (gsize j = 0; j < patch->piece.n_vertices; j++) {
            const DioVec3 at =
                dio_mat4_transform_point(&patch->world, dio_vec3_from_floats(positions + 3 * j));

            if (!used[j] || !isfinite(at.x + at.y + at.z))
                continue;
            dio_aabb_add_point(&box, at);
            if (sample && wait-- == 0) {
                *sample++ = at;
                wait = skipped;
            }
        }
        if (samples)
            g_array_set_size(samples, (guint) (sample - &g_array_index(samples, DioVec3, 0)));
    }
    return box;
}
