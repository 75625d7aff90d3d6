#include "render/cull/shadow-views.h"

/* One map serves depths up to this ratio, until there are too few maps for that. */
#define CASCADE_RATIO 3
/* The finest map is sized as if nothing were nearer than this share of the farthest depth. */
#define LEAST_DEPTH 2e-3
/* Sizes go in this many steps to a doubling, so that edges do not crawl as the eye moves. */
#define SIZE_STEPS 4
/* Degrees from the axis. A map cannot reach 90, and grows coarse well before. */
#define WIDEST_CONE 80
/* Room for the filter at a map's edge. */
#define MARGIN 1.01

static void aim(DioView *out, DioVec3 direction, double fov)
{
    const DioVec3 up = fabs(direction.z) < 0.9 ? dio_vec3(0, 0, 1) : dio_vec3(0, 1, 0);

    dio_view_init(out, dio_vec3(0, 0, 0), direction, up, fov, DIO_SHADOW_SIZE, DIO_SHADOW_SIZE);
}

static void move_to(DioView *view, DioVec3 eye)
{
    memcpy(&view->eye_to_world.m[12], &eye, sizeof eye);
    dio_mat4_invert(&view->eye_to_world, &view->world_to_eye);
}

/* Around what @view sees between two depths. Its size does not change as the view turns. */
static DioBound bound_slice(const DioView *view, double from, double to)
{
    const double x = MAX(fabs(view->left), fabs(view->right));
    const double y = MAX(fabs(view->bottom), fabs(view->top));
    const double spread = x * x + y * y;
    const double middle = MIN((from + to) / 2 * (view->orthographic ? 1 : 1 + spread), to);
    const double corner = view->orthographic ? spread : spread * to * to;

    return (DioBound){dio_mat4_transform_point(&view->eye_to_world, dio_vec3(0, 0, -middle)),
                      sqrt(corner + (to - middle) * (to - middle))};
}

static void cover(DioView *out, DioVec3 direction, DioBound bound)
{
    const double size = exp2(ceil(log2(2 * bound.radius * MARGIN) * SIZE_STEPS) / SIZE_STEPS);
    const double texel = size / DIO_SHADOW_SIZE;

    aim(out, direction, 90);
    dio_view_set_orthographic(out, size);
    const DioVec3 center = dio_mat4_transform_vector(&out->world_to_eye, bound.center);
    const DioVec3 snapped = {round(center.x / texel) * texel, round(center.y / texel) * texel,
                             center.z};
    move_to(out, dio_mat4_transform_vector(&out->eye_to_world, snapped));
}

guint dio_shadow_views_fit(const DioShadowLamp *lamp, const DioView *view, DioBound scene,
                           double nearest, double farthest, DioView out[DIO_MAX_CASCADES])
{
    if (nearest > farthest || !(scene.radius > 0) || dio_vec3_length(lamp->direction) == 0)
        return 0;
    if (lamp->is_spot) {
        aim(out, lamp->direction, 2 * CLAMP(lamp->cutoff, 0.1, WIDEST_CONE) * MARGIN);
        move_to(out, lamp->position);
        out->far_clip = lamp->range;
        return 1;
    }

    const double start = MAX(nearest, farthest * LEAST_DEPTH);
    const double ratio = view->orthographic || !(start > 0) ? 1 : farthest / start;
    const guint count = (guint) CLAMP(ceil(log(ratio) / log(CASCADE_RATIO)), 1, DIO_MAX_CASCADES);
    for (guint i = 0; i < count; i++) {
        const double end = farthest / pow(ratio, (double) (count - 1 - i) / count);
        const DioBound slice = bound_slice(view, nearest, end);

        cover(&out[i], lamp->direction, slice.radius < scene.radius ? slice : scene);
        if (slice.radius >= scene.radius)
            return i + 1;
        nearest = end;
    }
    return count;
}
