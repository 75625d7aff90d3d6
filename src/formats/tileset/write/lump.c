#include "formats/tileset/write/lump.h"

#include <meshoptimizer.h>

/* A way of simplifying that leaves more than this times the target gives way to a rougher one. */
#define SLACK 1.5

void dio_lump_init(DioLump *self, DioPatchKind kind, DioVec3 center)
{
    *self = (DioLump){kind, center, g_array_new(FALSE, TRUE, sizeof(DioLumpVertex)),
                      g_array_new(FALSE, FALSE, sizeof(guint32))};
}

void dio_lump_clear(DioLump *self)
{
    g_clear_pointer(&self->vertices, g_array_unref);
    g_clear_pointer(&self->indices, g_array_unref);
}

static guint32 *get_indices(const DioLump *self)
{
    return (guint32 *) self->indices->data;
}

static void set_floats(float *to, DioVec3 from)
{
    const gboolean is_sound = fabs(from.x) + fabs(from.y) + fabs(from.z) < G_MAXFLOAT;

    to[0] = is_sound ? (float) from.x : 0;
    to[1] = is_sound ? (float) from.y : 0;
    to[2] = is_sound ? (float) from.z : 0;
}

void dio_lump_add(DioLump *self, const DioPatch *patch)
{
    const DioBakedPiece *piece = &patch->piece;
    const float *positions = dio_patch_get_floats(piece->positions);
    const float *normals = dio_patch_get_floats(piece->normals);
    const float *colors = dio_patch_get_floats(piece->colors);
    const DioVec3 x = dio_mat4_column(&patch->world, 0), y = dio_mat4_column(&patch->world, 1),
                  z = dio_mat4_column(&patch->world, 2);
    const gboolean is_mirrored = dio_mat4_determinant(&patch->world) < 0;
    const guint first = self->vertices->len, first_index = self->indices->len;
    gsize count;
    const guint32 *given = dio_patch_get_indices(patch, self->kind, &count);
    DioMat4 turn;

    dio_mat4_from_axes(dio_vec3_cross(y, z), dio_vec3_cross(z, x), dio_vec3_cross(x, y),
                       dio_vec3(0, 0, 0), &turn);
    g_array_set_size(self->vertices, first + piece->n_vertices);
    for (gsize i = 0; i < piece->n_vertices; i++) {
        DioLumpVertex *vertex = dio_lump_at(self, first + i);
        const DioVec3 at =
            dio_mat4_transform_point(&patch->world, dio_vec3_from_floats(positions + 3 * i));

        set_floats(vertex->position, dio_vec3_sub(at, self->center));
        if (normals)
            set_floats(vertex->normal,
                       dio_vec3_scale(dio_vec3_normalize(dio_mat4_transform_vector(
                                          &turn, dio_vec3_from_floats(normals + 3 * i))),
                                      is_mirrored ? -1 : 1));
        if (colors)
            memcpy(vertex->color, colors + 4 * i, sizeof vertex->color);
    }
    for (guint set = 0; set < DIO_LUMP_UV_SETS && piece->uv_sets[set]; set++) {
        const float *uvs = dio_patch_get_floats(piece->uv_sets[set]);

        for (gsize i = 0; i < piece->n_vertices; i++)
            memcpy(dio_lump_at(self, first + i)->uv_sets[set], uvs + 2 * i, 2 * sizeof(float));
        self->n_uv_sets = MAX(self->n_uv_sets, set + 1);
    }
    self->has_normals |= normals != NULL;
    self->has_colors |= colors != NULL;

    const gsize width = self->kind + 1;
    g_array_set_size(self->indices, first_index + count * width);
    for (gsize i = 0; i < count * width; i += width)
        for (gsize k = 0; k < width; k++)
            get_indices(self)[first_index + i + k] =
                first + given[i + (is_mirrored ? width - 1 - k : k)];
}

/* Joins the vertices whose @keys are equal, and drops the unused. */
static void join(DioLump *self, gconstpointer keys, gsize key_size)
{
    const gsize n_vertices = self->vertices->len, count = self->indices->len;
    g_autofree guint *places = g_new(guint, n_vertices);

    /* meshoptimizer takes only whole triangles. */
    while (self->indices->len % 3)
        g_array_append_vals(self->indices, &(guint32){*get_indices(self)}, 1);

    const gsize left = meshopt_generateVertexRemap(places, get_indices(self), self->indices->len,
                                                   keys, n_vertices, key_size);
    g_array_set_size(self->indices, count);
    for (gsize i = 0; i < count; i++)
        get_indices(self)[i] = places[get_indices(self)[i]];
    meshopt_remapVertexBuffer(self->vertices->data, self->vertices->data, n_vertices,
                              sizeof(DioLumpVertex), places);
    g_array_set_size(self->vertices, left);
}

static void join_equal(DioLump *self)
{
    join(self, self->vertices->data, sizeof(DioLumpVertex));
}

void dio_lump_weld(DioLump *self, double step)
{
    g_autofree float *keys = g_new(float, 3 * (gsize) self->vertices->len);

    /* Adding zero makes the two zeros one. */
    for (gsize i = 0; i < 3 * (gsize) self->vertices->len; i++) {
        const float at = dio_lump_at(self, i / 3)->position[i % 3];
        keys[i] = (step > 0 ? (float) round(at / step) : at) + 0.0f;
    }
    join(self, keys, 3 * sizeof(float));
}

/* Borders stay where they can, so that neighbours still meet; then seams. */
static void simplify_triangles(DioLump *self, gsize target)
{
    enum { KEEP_BORDERS, KEEP_SEAMS, KEEP_SURFACE, KEEP_NOTHING };

    join_equal(self);
    for (guint way = KEEP_BORDERS; way <= KEEP_NOTHING; way++) {
        if ((double) self->indices->len <= 3 * (double) target * (way == KEEP_BORDERS ? 1 : SLACK))
            return;
        if (way == KEEP_SURFACE)
            dio_lump_weld(self, 0);

        const gsize count = self->indices->len, n_vertices = self->vertices->len;
        g_autofree guint32 *given = g_memdup2(get_indices(self), count * sizeof(guint32));
        const float *positions = dio_lump_at(self, 0)->position;
        const gsize left =
            way == KEEP_NOTHING
                ? meshopt_simplifySloppy(get_indices(self), given, count, positions, n_vertices,
                                         sizeof(DioLumpVertex), 3 * target, 1, NULL)
                : meshopt_simplify(get_indices(self), given, count, positions, n_vertices,
                                   sizeof(DioLumpVertex), 3 * target, 0.02f,
                                   way == KEEP_BORDERS ? meshopt_SimplifyLockBorder : 0, NULL);

        if (left > 0)
            g_array_set_size(self->indices, left);
        else
            memcpy(get_indices(self), given, count * sizeof(guint32));
    }
}

static void simplify_points(DioLump *self, gsize target)
{
    join_equal(self);

    const gsize left = meshopt_simplifyPoints(get_indices(self), dio_lump_at(self, 0)->position,
                                              self->vertices->len, sizeof(DioLumpVertex),
                                              MIN(target, self->vertices->len));
    g_array_set_size(self->indices, MAX(left, 1));
}

void dio_lump_simplify(DioLump *self, gsize target)
{
    const gsize width = self->kind + 1;

    if (self->indices->len <= target * width)
        return;
    if (self->kind == DIO_PATCH_TRIANGLES)
        simplify_triangles(self, target);
    else if (self->kind == DIO_PATCH_POINTS)
        simplify_points(self, target);

    /* Of lines, and of triangles that nothing could join, every so many stay. */
    const gsize count = self->indices->len / width;
    if ((double) count <= (double) target * SLACK)
        return;
    for (gsize i = 0; i < target; i++)
        memmove(get_indices(self) + i * width, get_indices(self) + i * count / target * width,
                width * sizeof(guint32));
    g_array_set_size(self->indices, target * width);
}

void dio_lump_smooth(DioLump *self)
{
    for (guint i = 0; i < self->vertices->len; i++)
        set_floats(dio_lump_at(self, i)->normal, dio_vec3(0, 0, 0));
    for (guint i = 0; i < self->indices->len; i += 3) {
        const guint32 *corners = get_indices(self) + i;
        const DioVec3 from = dio_vec3_from_floats(dio_lump_at(self, corners[0])->position);
        const DioVec3 normal = dio_vec3_cross(
            dio_vec3_sub(dio_vec3_from_floats(dio_lump_at(self, corners[1])->position), from),
            dio_vec3_sub(dio_vec3_from_floats(dio_lump_at(self, corners[2])->position), from));

        for (guint k = 0; k < 3; k++) {
            float *sum = dio_lump_at(self, corners[k])->normal;
            set_floats(sum, dio_vec3_add(dio_vec3_from_floats(sum), normal));
        }
    }
}

static GBytes *extract(const DioLump *self, gsize offset, gsize width)
{
    float *floats = g_new(float, width * self->vertices->len);

    for (gsize i = 0; i < self->vertices->len; i++)
        memcpy(floats + width * i, (char *) dio_lump_at(self, i) + offset, width * sizeof(float));
    return g_bytes_new_take(floats, width * self->vertices->len * sizeof(float));
}

void dio_lump_finish(DioLump *self, const DioFinish *finish, DioCargo *cargo)
{
    DioPatch patch = {.finish = finish};

    if (self->indices->len == 0)
        return;
    join_equal(self);
    dio_mat4_from_translation(self->center, &patch.world);
    patch.piece.n_vertices = self->vertices->len;
    patch.piece.positions = extract(self, offsetof(DioLumpVertex, position), 3);
    if (self->has_normals)
        patch.piece.normals = extract(self, offsetof(DioLumpVertex, normal), 3);
    if (self->has_colors)
        patch.piece.colors = extract(self, offsetof(DioLumpVertex, color), 4);
    for (gsize set = 0; set < self->n_uv_sets; set++)
        patch.piece.uv_sets[set] =
            extract(self, offsetof(DioLumpVertex, uv_sets) + set * 2 * sizeof(float), 2);
    *dio_patch_list(&patch, self->kind) =
        g_bytes_new(get_indices(self), self->indices->len * sizeof(guint32));
    g_array_append_val(cargo->patches, patch);
}
