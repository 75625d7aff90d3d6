/* Cutting what is too much for one tile. */
#include "formats/tileset/write/cargo.h"

#include "formats/tileset/write/pictures.h"

#define MAX_PRIMITIVES 65536
/* Beyond the largest picture, which no cut makes smaller. */
#define MAX_TEXELS (32.0 * 1024 * 1024)
/* A patch of no more primitives stays whole, so that its copies share one mesh. */
#define SMALL_PATCH 8192
#define N_SHARES 4

/* Above 1 is too much. */
static double weigh(const DioCargo *self)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    double texels = 0, largest = 0;

    for (guint i = 0; i < self->patches->len; i++) {
        const DioTexture *texture = dio_cargo_at(self, i)->finish->maps[DIO_MAP_BASE_COLOR].texture;

        if (texture && g_hash_table_add(seen, (gpointer) texture)) {
            const double own = dio_tile_texture_count_texels(texture);
            texels += own;
            largest = MAX(largest, own);
        }
    }
    return fmax((double) dio_cargo_count_primitives(self) / MAX_PRIMITIVES,
                (texels - largest) / MAX_TEXELS);
}

gboolean dio_cargo_is_heavy(const DioCargo *self)
{
    return weigh(self) > 1;
}

static inline DioVec3 find_middle(const DioPatch *patch, const float *positions,
                                  const guint32 *corners, guint count)
{
    DioVec3 sum = {0, 0, 0};

    for (guint i = 0; i < count; i++)
        sum = dio_vec3_add(sum, dio_vec3_from_floats(positions + 3 * (gsize) corners[i]));
    return dio_mat4_transform_point(&patch->world, dio_vec3_scale(sum, 1.0 / count));
}

/* Around the middles of its primitives. */
static DioAabb measure_middles(const DioPatch *patch)
{
    const float *positions = dio_patch_get_floats(patch->piece.positions);
    DioAabb box = DIO_AABB_EMPTY;

    for (DioPatchKind kind = 0; kind < DIO_N_PATCH_KINDS; kind++) {
        gsize count;
        const guint32 *indices = dio_patch_get_indices(patch, kind, &count);

        for (gsize i = 0; i < count; i++) {
            const DioVec3 at = find_middle(patch, positions, indices + i * (kind + 1), kind + 1);
            if (isfinite(at.x + at.y + at.z))
                dio_aabb_add_point(&box, at);
        }
    }
    return box;
}

static GBytes *take_indices(guint32 *indices, gsize count)
{
    /* With none, this frees them. */
    indices = g_renew(guint32, indices, count);
    return indices ? g_bytes_new_take(indices, count * sizeof *indices) : NULL;
}

/* Both halves keep all the vertices. */
static void cut_patch(const DioPatch *patch, DioVec3 axis, double at, DioCargo *halves[2])
{
    const float *positions = dio_patch_get_floats(patch->piece.positions);
    DioPatch sides[] = {*patch, *patch};

    for (DioPatchKind kind = 0; kind < DIO_N_PATCH_KINDS; kind++) {
        gsize count, used[] = {0, 0};
        const guint32 *corners = dio_patch_get_indices(patch, kind, &count);
        guint32 *lists[] = {g_new(guint32, count * (kind + 1)), g_new(guint32, count * (kind + 1))};

        for (gsize i = 0; i < count; i++, corners += kind + 1) {
            const guint side =
                dio_vec3_dot(find_middle(patch, positions, corners, kind + 1), axis) > at;

            for (guint k = 0; k <= kind; k++)
                lists[side][used[side]++] = corners[k];
        }
        for (guint side = 0; side < 2; side++)
            *dio_patch_list(&sides[side], kind) = take_indices(lists[side], used[side]);
    }
    for (guint side = 0; side < 2; side++) {
        sides[side].piece.geometry = NULL;
        if (!dio_baked_piece_is_empty(&sides[side].piece))
            dio_cargo_add(halves[side], &sides[side]);
        for (DioPatchKind kind = 0; kind < DIO_N_PATCH_KINDS; kind++)
            g_bytes_unref(*dio_patch_list(&sides[side], kind));
    }
}

/* Across its longest side. FALSE if that leaves all in one half. */
static gboolean halve(const DioCargo *self, DioCargo *halves[2])
{
    const gboolean has_many = dio_cargo_count_primitives(self) > MAX_PRIMITIVES;
    g_autofree DioAabb *boxes = g_new(DioAabb, self->patches->len);
    DioAabb box = DIO_AABB_EMPTY;

    for (guint i = 0; i < self->patches->len; i++) {
        boxes[i] = measure_middles(dio_cargo_at(self, i));
        if (!has_many || dio_patch_count_primitives(dio_cargo_at(self, i)) <= SMALL_PATCH)
            boxes[i].min = boxes[i].max = dio_aabb_center(&boxes[i]);
        if (isfinite(boxes[i].min.x))
            dio_aabb_add(&box, &boxes[i]);
    }

    const DioVec3 axis = dio_aabb_get_long_axis(&box);
    const double at = dio_vec3_dot(dio_aabb_center(&box), axis);
    halves[0] = dio_cargo_new(), halves[1] = dio_cargo_new();
    for (guint i = 0; i < self->patches->len; i++) {
        const guint side = dio_vec3_dot(boxes[i].min, axis) > at;

        if (side == (dio_vec3_dot(boxes[i].max, axis) > at))
            dio_cargo_add(halves[side], dio_cargo_at(self, i));
        else
            cut_patch(dio_cargo_at(self, i), axis, at, halves);
    }
    if (!dio_cargo_is_empty(halves[0]) && !dio_cargo_is_empty(halves[1]))
        return TRUE;
    dio_cargo_free(halves[0]);
    dio_cargo_free(halves[1]);
    return FALSE;
}

DioVec3 dio_aabb_get_long_axis(const DioAabb *self)
{
    const DioVec3 size = dio_vec3_sub(self->max, self->min);

    if (size.z > size.x && size.z > size.y)
        return dio_vec3(0, 0, 1);
    return size.y > size.x ? dio_vec3(0, 1, 0) : dio_vec3(1, 0, 0);
}

GPtrArray *dio_cargo_cut(const DioCargo *self)
{
    DioCargo *halves[2];

    if (!halve(self, halves))
        return NULL;

    GPtrArray *shares = g_ptr_array_new_with_free_func((GDestroyNotify) dio_cargo_free);
    g_ptr_array_add(shares, halves[0]);
    g_ptr_array_add(shares, halves[1]);
    while (shares->len < N_SHARES) {
        guint heaviest = 0;

        for (guint i = 1; i < shares->len; i++)
            if (weigh(shares->pdata[i]) > weigh(shares->pdata[heaviest]))
                heaviest = i;
        if (!dio_cargo_is_heavy(shares->pdata[heaviest]) || !halve(shares->pdata[heaviest], halves))
            break;
        g_ptr_array_remove_index(shares, heaviest);
        g_ptr_array_add(shares, halves[0]);
        g_ptr_array_add(shares, halves[1]);
    }
    return shares;
}

static void pick(GBytes **array, gsize width, const GArray *vertices)
{
    const float *given = dio_patch_get_floats(*array);

    if (!given)
        return;

    float *picked = g_new(float, width * vertices->len);
    for (guint i = 0; i < vertices->len; i++)
        memcpy(picked + width * i, given + width * g_array_index(vertices, guint32, i),
               width * sizeof(float));
    g_bytes_unref(*array);
    *array = g_bytes_new_take(picked, width * vertices->len * sizeof(float));
}

static void compact(DioPatch *patch)
{
    DioBakedPiece *piece = &patch->piece;
    /* Each plus 1. The pages of it that stay zero cost nothing. */
    g_autofree guint32 *numbers = g_new0(guint32, piece->n_vertices);
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(guint32));

    for (DioPatchKind kind = 0; kind < DIO_N_PATCH_KINDS; kind++) {
        gsize count;
        const guint32 *given = dio_patch_get_indices(patch, kind, &count);
        guint32 *indices = g_new(guint32, count * (kind + 1));

        for (gsize i = 0; i < count * (kind + 1); i++) {
            if (!numbers[given[i]])
                numbers[given[i]] = g_array_append_vals(vertices, &given[i], 1)->len;
            indices[i] = numbers[given[i]] - 1;
        }
        g_bytes_unref(*dio_patch_list(patch, kind));
        *dio_patch_list(patch, kind) = take_indices(indices, count * (kind + 1));
    }
    pick(&piece->positions, 3, vertices);
    pick(&piece->normals, 3, vertices);
    pick(&piece->colors, 4, vertices);
    for (guint i = 0; i < DIO_N_UNITS; i++)
        pick(&piece->uv_sets[i], 2, vertices);
    piece->n_vertices = vertices->len;
}

void dio_cargo_compact(DioCargo *self)
{
    for (guint i = 0; i < self->patches->len; i++)
        if (!dio_cargo_at(self, i)->piece.geometry)
            compact(dio_cargo_at(self, i));
}
