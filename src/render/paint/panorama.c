#include "render/paint/panorama.h"

#include "scene/state/srgb.h"

#include <cglm/cglm.h>

#define STUDIO_SIZE 128
/* For an image, as its own size warrants. */
#define MIN_SIZE 64
#define MAX_SIZE 256
#define MAX_HALF_FLOAT 65000.0f
/* The cube maps that blurring reads, from the sharpest down to a few texels a face. */
#define N_SOURCES 7
#define HARMONICS_SIZE 16

/* A rectangle of light that faces the middle of the studio. Its sides are at distance 1. */
typedef struct {
    float bearing, elevation; /* degrees; bearing 0 is +X and −90 is the front */
    float half_width, half_height;
    vec3 light;
} Softbox;

static const Softbox softboxes[] = {
    {-128, 46, 0.36f, 0.26f, {6.2f, 5.95f, 5.6f}}, /* key */
    {-12, 20, 0.16f, 0.42f, {1.0f, 1.1f, 1.25f}},  /* fill */
    {118, 28, 0.5f, 0.11f, {4.6f, 4.7f, 5.0f}},    /* rim */
    {40, 78, 0.3f, 0.3f, {1.5f, 1.5f, 1.5f}},      /* top */
};

/* For each face: its middle, and the ways in which its columns and rows count. */
static const vec3 face_axes[DIO_N_FACES][3] = {
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
};

static inline float dot(const vec3 a, const vec3 b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static DioRadiance allocate(guint width, guint height)
{
    return (DioRadiance){width, height, g_new0(float, (gsize) width *height * 3)};
}

static DioRadiance allocate_cube(guint size)
{
    return allocate(size, size * DIO_N_FACES);
}

static inline float *texel_at(const DioRadiance *self, gsize x, gsize y)
{
    return &self->rgb[(y * self->width + x) * 3];
}

/* Sets @way to the direction of a cube map's texel, and returns its solid angle. */
static float get_direction(const DioRadiance *cube, guint x, guint y, vec3 way)
{
    const vec3 *axes = face_axes[y / cube->width];
    const float step = 2 / (float) cube->width;
    const float s = ((float) x + 0.5f) * step - 1,
                t = ((float) (y % cube->width) + 0.5f) * step - 1;
    const float scale = 1 / sqrtf(1 + s * s + t * t);

    for (guint i = 0; i < 3; i++)
        way[i] = (axes[0][i] + s * axes[1][i] + t * axes[2][i]) * scale;
    return step * step * scale * scale * scale;
}

/* Adds @weight times the value at @u, @v, from 0 to 1 across @height rows from @first_row. */
static inline void add_filtered(const DioRadiance *self, guint first_row, guint height, float u,
                                float v, float weight, vec3 sum)
{
    const float x = glm_clamp(u * (float) self->width - 0.5f, 0, (float) self->width - 1);
    const float y = glm_clamp(v * (float) height - 0.5f, 0, (float) height - 1);
    const guint left = (guint) x, low = (guint) y, right = left + 1 < self->width ? 3 : 0;
    const float *below = texel_at(self, left, first_row + low);
    const float *above = texel_at(self, left, first_row + MIN(low + 1, height - 1));
    const float across = x - (float) left, up = y - (float) low;

    for (guint i = 0; i < 3; i++)
        sum[i] += weight * glm_lerp(glm_lerp(below[i], below[right + i], across),
                                    glm_lerp(above[i], above[right + i], across), up);
}

static inline void add_from_cube(const DioRadiance *cube, const vec3 way, float weight, vec3 sum)
{
    const float x = fabsf(way[0]), y = fabsf(way[1]), z = fabsf(way[2]);
    const guint axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2, face = axis * 2 + (way[axis] < 0);
    const float scale = 0.5f / fabsf(way[axis]);

    add_filtered(cube, face * cube->width, cube->width, dot(way, face_axes[face][1]) * scale + 0.5f,
                 dot(way, face_axes[face][2]) * scale + 0.5f, weight, sum);
}

static void add_softbox(const DioRadiance *cube, const Softbox *box)
{
    const float bearing = glm_rad(box->bearing), elevation = glm_rad(box->elevation);
    vec3 middle = {cosf(bearing) * cosf(elevation), sinf(bearing) * cosf(elevation),
                   sinf(elevation)};
    vec3 across = {-sinf(bearing), cosf(bearing), 0}, up, way;

    glm_vec3_cross(middle, across, up);
    for (guint y = 0; y < cube->height; y++) {
        for (guint x = 0; x < cube->width; x++) {
            get_direction(cube, x, y, way);
            const float depth = dot(way, middle);
            if (depth < 0.7f)
                continue;
            /* A rounded rectangle with a soft edge, a little brighter at its heart. */
            const float s = fabsf(dot(way, across)) / depth, t = fabsf(dot(way, up)) / depth;
            const float beyond =
                hypotf(MAX(s - box->half_width + 0.06f, 0), MAX(t - box->half_height + 0.06f, 0));
            const float share =
                (1 - glm_smoothstep(0.03f, 0.09f, beyond)) * (1.15f - s * s - t * t);
            glm_vec3_muladds((float *) box->light, share, texel_at(cube, x, y));
        }
    }
}

static DioRadiance draw_studio(void)
{
    static const vec3 floor = {0.34f, 0.325f, 0.31f}, wall = {0.27f, 0.28f, 0.3f};
    const DioRadiance cube = allocate_cube(STUDIO_SIZE);
    vec3 way;

    for (guint y = 0; y < cube.height; y++) {
        for (guint x = 0; x < cube.width; x++) {
            float *texel = texel_at(&cube, x, y);
            get_direction(&cube, x, y, way);
            /* The floor darkens towards the wall, which gives metal a horizon to reflect. */
            const float rise = glm_smoothstep(-0.04f, 0.03f, way[2]),
                        side = 0.5f * way[0] + 0.4f * way[1];
            const float lower =
                (0.3f + 0.7f * glm_smoothstep(0, 0.75f, -way[2])) * (1 - 0.6f * side);
            const float upper =
                (1.7f - 1.25f * glm_smoothstep(0, 0.55f, way[2])) * (1 - 0.5f * side);
            for (guint i = 0; i < 3; i++)
                texel[i] = glm_lerp(floor[i] * lower, wall[i] * upper, rise);
        }
    }
    for (guint i = 0; i < G_N_ELEMENTS(softboxes); i++)
        add_softbox(&cube, &softboxes[i]);
    return cube;
}

DioRadiance dio_radiance_from_image(const DioImage *image, guint max_side)
{
    const DioRadiance out = allocate(MIN(image->width, max_side), MIN(image->height, max_side));
    float decoded[256];

    for (guint i = 0; i < G_N_ELEMENTS(decoded); i++)
        decoded[i] = (float) dio_srgb_to_linear(i / 255.0);
    for (gsize y = 0; y < out.height; y++) {
        const gsize low = y * image->height / out.height,
                    top = (y + 1) * image->height / out.height;
        for (gsize x = 0; x < out.width; x++) {
            const gsize left = x * image->width / out.width,
                        end = (x + 1) * image->width / out.width;
            float *sum = texel_at(&out, x, y);
            for (gsize row = low; row < top; row++)
                for (gsize at = row * image->width + left; at < row * image->width + end; at++)
                    for (guint i = 0; i < 3; i++)
                        sum[i] += image->radiance ? image->radiance[at * 3 + i]
                                                  : decoded[image->pixels[at * 4 + i]];
            for (guint i = 0; i < 3; i++)
                sum[i] = fminf(sum[i] / (float) ((top - low) * (end - left)), MAX_HALF_FLOAT);
        }
    }
    return out;
}

static DioRadiance unwrap(const DioImage *image)
{
    const guint size = CLAMP(1u << g_bit_storage(image->width / 8), MIN_SIZE, MAX_SIZE);
    const DioRadiance flat = dio_radiance_from_image(image, 3 * size);
    const DioRadiance cube = allocate_cube(size);
    vec3 way;

    for (guint y = 0; y < cube.height; y++) {
        for (guint x = 0; x < cube.width; x++) {
            get_direction(&cube, x, y, way);
            add_filtered(&flat, 0, flat.height, 0.5f - atan2f(way[1], way[0]) / (2 * GLM_PIf),
                         0.5f + asinf(way[2]) / GLM_PIf, 1, texel_at(&cube, x, y));
        }
    }
    g_free(flat.rgb);
    return cube;
}

static DioRadiance halve(const DioRadiance *cube)
{
    const DioRadiance out = allocate_cube(cube->width / 2);

    for (guint y = 0; y < cube->height; y++)
        for (guint x = 0; x < cube->width; x++)
            glm_vec3_muladds(texel_at(cube, x, y), 0.25f, texel_at(&out, x / 2, y / 2));
    return out;
}

typedef struct {
    vec3 way; /* about +Z, along which it also weighs */
    const DioRadiance *source;
} Ray;

/* Spreads rays over the GGX lobe. Each reads a source as coarse as the gap to its neighbours. */
static guint cast_rays(const DioRadiance *sources, double roughness, guint wanted, Ray *rays)
{
    const double a2 = pow(roughness, 4), golden_angle = G_PI * (3 - sqrt(5));
    const double texel = 4 * G_PI / (sources->width * sources->height);
    guint count = 0;

    for (guint i = 0; i < wanted; i++) {
        const double share = (i + 0.5) / wanted, cos2 = (1 - share) / (1 + (a2 - 1) * share);
        const double z = 2 * cos2 - 1, r = sqrt(1 - z * z), spread = cos2 * (a2 - 1) + 1;
        const double gap = 4 * G_PI * spread * spread / (a2 * wanted);
        const double level = CLAMP(0.5 * log2(gap / texel) + 1, 0, N_SOURCES - 1);
        if (z > 0)
            rays[count++] = (Ray){{(float) (r * cos(i * golden_angle)),
                                   (float) (r * sin(i * golden_angle)), (float) z},
                                  &sources[(guint) level]};
    }
    return count;
}

static DioRadiance blur(const DioRadiance *sources, guint level)
{
    const DioRadiance out = allocate_cube(sources[level].width);
    const guint wanted = 4u << (level + level / 2 + 1);
    g_autofree Ray *rays = g_new(Ray, wanted);
    const guint n_rays =
        cast_rays(sources, 1 - sqrt(1 - (double) level / DIO_BLUR_LEVELS), wanted, rays);
    float total = 0;
    mat3 frame;
    vec3 way;

    for (guint i = 0; i < n_rays; i++)
        total += rays[i].way[2];
    for (guint y = 0; y < out.height; y++) {
        for (guint x = 0; x < out.width; x++) {
            get_direction(&out, x, y, frame[2]);
            /* No texel's middle lies on the axis. */
            glm_vec3_crossn(GLM_ZUP, frame[2], frame[0]);
            glm_vec3_cross(frame[2], frame[0], frame[1]);
            for (guint i = 0; i < n_rays; i++) {
                glm_mat3_mulv(frame, rays[i].way, way);
                add_from_cube(rays[i].source, way, rays[i].way[2] / total, texel_at(&out, x, y));
            }
        }
    }
    return out;
}

static void find_harmonics(DioPanorama *self, const DioRadiance *cube)
{
    /* Each function's norm squared, times the share of it that the cosine lobe passes. */
    static const float factors[DIO_N_HARMONICS] = {1,     2,     2,       2,      3.75f,
                                                   3.75f, 3.75f, 0.3125f, 0.9375f};
    vec3 way;

    for (guint row = 0; row < cube->height; row++) {
        for (guint column = 0; column < cube->width; column++) {
            const float share = get_direction(cube, column, row, way) / (4 * GLM_PIf);
            const float x = way[0], y = way[1], z = way[2];
            const float values[] = {1, x, y, z, x * y, y * z, x * z, 3 * z * z - 1, x * x - y * y};
            for (guint i = 0; i < DIO_N_HARMONICS; i++)
                glm_vec3_muladds(texel_at(cube, column, row), share * factors[i] * values[i],
                                 self->harmonics[i]);
        }
    }
}

void dio_panorama_init(DioPanorama *self, const DioImage *image)
{
    DioRadiance sources[N_SOURCES] = {image ? unwrap(image) : draw_studio()};

    *self = (DioPanorama){.levels = {sources[0]}};
    for (guint i = 1; i < N_SOURCES; i++) {
        sources[i] = halve(&sources[i - 1]);
        if (sources[i].width == HARMONICS_SIZE)
            find_harmonics(self, &sources[i]);
    }
    for (guint i = 1; i < DIO_BLUR_LEVELS; i++)
        self->levels[i] = blur(sources, i);
    for (guint i = 1; i < N_SOURCES; i++)
        g_free(sources[i].rgb);
}

void dio_panorama_clear(DioPanorama *self)
{
    for (guint i = 0; i < DIO_BLUR_LEVELS; i++)
        g_clear_pointer(&self->levels[i].rgb, g_free);
}
