/* The part of scene/particles/sprites.h that makes vertices into primitives, in order. */
#include "scene/particles/sprites.h"

/* Makes each pair of vertices the two edges of a band that faces the eye. */
static void widen_ribbon(const DioSpriteVertices *self)
{
    DioVec3 way = {0, 0, 1};

    for (gsize i = 0; i < self->count; i++) {
        float *pair = &self->positions[6 * i];
        const DioVec3 place = dio_vec3_from_floats(pair);
        const DioVec3 next = i + 1 < self->count ? dio_vec3_from_floats(pair + 6) : place;
        const DioVec3 sight =
            self->is_orthographic ? dio_vec3_scale(self->back, -1) : dio_vec3_sub(place, self->eye);
        const float reach = pair[3], along = pair[4];

        way = dio_vec3_distance(next, place) > 0 ? dio_vec3_sub(next, place) : way;

        const DioVec3 side = dio_vec3_scale(dio_vec3_normalize(dio_vec3_cross(way, sight)), reach);
        const DioVec3 edges[] = {dio_vec3_sub(place, side), dio_vec3_add(place, side)};
        for (gsize edge = 0; edge < 2; edge++) {
            pair[3 * edge] = (float) edges[edge].x;
            pair[3 * edge + 1] = (float) edges[edge].y;
            pair[3 * edge + 2] = (float) edges[edge].z;
            self->uvs[4 * i + 2 * edge] = along;
            self->uvs[4 * i + 2 * edge + 1] = (float) edge;
        }
    }
}

/* @count times the @length indices of @pattern, each time @stride vertices on. */
static GBytes *repeat_indices(const guint32 *pattern, guint length, guint stride, gsize count)
{
    guint32 *indices = g_new(guint32, count * length);

    for (gsize i = 0; i < count; i++)
        for (guint k = 0; k < length; k++)
            indices[i * length + k] = (guint32) (i * stride + pattern[k]);
    return g_bytes_new_take(indices, count * length * sizeof *indices);
}

static GBytes *repeat_uvs(const float *pattern, gsize size, gsize count)
{
    char *uvs = g_malloc_n(count, size);

    for (gsize i = 0; i < count; i++)
        memcpy(uvs + i * size, pattern, size);
    return g_bytes_new_take(uvs, count * size);
}

static void join_squares(DioSprites *self, gsize count)
{
    static const guint32 triangles[] = {0, 1, 2, 0, 2, 3};
    static const float uvs[] = {0, 0, 1, 0, 1, 1, 0, 1};

    if (!self->square_uvs || g_bytes_get_size(self->square_uvs) < count * sizeof uvs) {
        g_bytes_unref(self->square_uvs);
        g_bytes_unref(self->square_triangles);
        self->square_uvs = repeat_uvs(uvs, sizeof uvs, 2 * count);
        self->square_triangles = repeat_indices(triangles, 6, 4, 2 * count);
    }
    self->surface.triangles =
        g_bytes_new_from_bytes(self->square_triangles, 0, count * sizeof triangles);
    if (!self->uvs)
        self->uvs = g_bytes_new_from_bytes(self->square_uvs, 0, count * sizeof uvs);
}

static void join(DioSprites *self, DioParticleForm form, gsize count)
{
    if (form == DIO_PARTICLE_POINT) {
        self->surface.points = repeat_indices((const guint32[]){0}, 1, 1, count);
        self->uvs = repeat_uvs((const float[]){0.5F, 0.5F}, sizeof(float[2]), count);
    } else if (form == DIO_PARTICLE_STREAK) {
        self->surface.lines = repeat_indices((const guint32[]){0, 1}, 2, 2, count);
        self->uvs = repeat_uvs((const float[]){0, 0, 1, 1}, sizeof(float[4]), count);
    } else if (form == DIO_PARTICLE_RIBBON) {
        self->surface.triangles =
            repeat_indices((const guint32[]){0, 1, 3, 0, 3, 2}, 6, 2, count - 1);
    } else {
        join_squares(self, count);
    }
}

typedef struct {
    float depth;
    guint32 first; /* of its indices */
} Rank;

static int compare_ranks(gconstpointer a, gconstpointer b)
{
    const Rank *x = a, *y = b;
    return x->depth < y->depth ? -1 : x->depth > y->depth ? 1 : x->first < y->first ? -1 : 1;
}

static void sort(const DioSpriteVertices *self, double sign, GBytes **list)
{
    g_autoptr(GBytes) before = *list;
    gsize length;
    const guint32 *indices = dio_bytes_elements(before, sizeof *indices, &length);
    const guint each = (guint) (length / self->count);
    g_autofree Rank *ranks = g_new(Rank, self->count);
    guint32 *sorted = g_new(guint32, length);

    for (guint i = 0; i < self->count; i++) {
        const float *corners = &self->positions[3 * (gsize) i * self->n_corners];
        const DioVec3 twice_middle =
            dio_vec3_add(dio_vec3_from_floats(corners),
                         dio_vec3_from_floats(corners + 3 * (gsize) (self->n_corners / 2)));

        ranks[i] = (Rank){(float) (sign * dio_vec3_dot(twice_middle, self->back)), i * each};
    }
    qsort(ranks, self->count, sizeof *ranks, compare_ranks);
    for (gsize i = 0; i < self->count; i++)
        memcpy(&sorted[i * each], &indices[ranks[i].first], each * sizeof *indices);
    *list = g_bytes_new_take(sorted, length * sizeof *sorted);
}

void dio_sprites_join(DioSprites *self, const DioParticles *particles,
                      const DioSpriteVertices *vertices)
{
    DioSurface *surface = &self->surface;

    join(self, particles->form, vertices->count);
    if (particles->form == DIO_PARTICLE_RIBBON)
        widen_ribbon(vertices);
    else if (particles->order != DIO_PARTICLES_BY_AGE)
        sort(vertices, particles->order == DIO_PARTICLES_FAR_FIRST ? 1 : -1,
             surface->points  ? &surface->points
             : surface->lines ? &surface->lines
                              : &surface->triangles);
}
