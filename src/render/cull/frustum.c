#include "render/cull/frustum.h"

/* The near plane as a share of a shape's radius: when the eye is within the shape's bounds, and at
 * the least when it skims them. Lower values cost depth precision. */
#define NEAR_WITHIN 2e-4
#define NEAR_SKIMMING 2e-5
/* The near plane as a share of the far one, at the least, for what is slight. */
#define NEAR_SLIGHT 1e-4
/* A sphere nearer than this share of its radius says too little of where its content begins. */
#define SETTLING_CLEARANCE 0.05

static DioHalfSpace to_world(const DioView *view, DioVec3 normal, double offset)
{
    const DioVec3 turned =
        dio_mat4_transform_vector(&view->eye_to_world, dio_vec3_normalize(normal));
    return (DioHalfSpace){turned, offset - dio_vec3_dot(turned, dio_view_get_eye(view))};
}

void dio_frustum_init(DioFrustum *self, const DioView *view)
{
    const double slope = !view->orthographic, shift = 1 - slope;
    const double x = MAX(fabs(view->left), fabs(view->right));
    const double y = MAX(fabs(view->bottom), fabs(view->top));

    *self = (DioFrustum){
        .sides =
            {
                to_world(view, dio_vec3(1, 0, slope * view->left), -shift * view->left),
                to_world(view, dio_vec3(-1, 0, -slope * view->right), shift * view->right),
                to_world(view, dio_vec3(0, 1, slope * view->bottom), -shift * view->bottom),
                to_world(view, dio_vec3(0, -1, -slope * view->top), shift * view->top),
            },
        .n_sides = 4,
        .depth = to_world(view, dio_vec3(0, 0, -1), 0),
        .eye = dio_view_get_eye(view),
        .orthographic = view->orthographic,
        .corner_cosine = 1 / sqrt(1 + x * x + y * y),
        .nearest = HUGE_VAL,
        .nearest_slight = HUGE_VAL,
        .farthest = -HUGE_VAL,
    };
    if (view->near_clip != 0 || !view->orthographic)
        self->sides[self->n_sides++] = to_world(view, dio_vec3(0, 0, -1), -view->near_clip);
    if (view->far_clip != 0)
        self->sides[self->n_sides++] = to_world(view, dio_vec3(0, 0, 1), view->far_clip);
}

static DioHalfSpace to_local(const DioHalfSpace *side, const DioMat4 *world)
{
    return (DioHalfSpace){
        {dio_vec3_dot(side->normal, dio_mat4_column(world, 0)),
         dio_vec3_dot(side->normal, dio_mat4_column(world, 1)),
         dio_vec3_dot(side->normal, dio_mat4_column(world, 2))},
        dio_half_space_distance(side, dio_mat4_column(world, 3)),
    };
}

void dio_frustum_localize(const DioFrustum *self, const DioMat4 *world, DioFrustum *out)
{
    *out = *self;
    for (guint i = 0; i < self->n_sides; i++)
        out->sides[i] = to_local(&self->sides[i], world);
    out->depth = to_local(&self->depth, world);
}

static void note(DioFrustum *self, double nearest, double farthest)
{
    if (!isfinite(nearest) || !isfinite(farthest))
        return;
    self->nearest = MIN(self->nearest, nearest);
    self->farthest = MAX(self->farthest, farthest);
}

DioSight dio_frustum_classify(DioFrustum *self, DioBound bound)
{
    double least = HUGE_VAL;

    for (guint i = 0; i < self->n_sides; i++) {
        const double distance = dio_half_space_distance(&self->sides[i], bound.center);
        least = MIN(least, distance);
    }
    if (least < -bound.radius)
        return DIO_SIGHT_NONE;

    const double depth = dio_half_space_distance(&self->depth, bound.center);
    if (least < bound.radius ||
        (!self->orthographic && depth < bound.radius * (1 + SETTLING_CLEARANCE)))
        return DIO_SIGHT_PART;
    note(self, depth - bound.radius, depth + bound.radius);
    return DIO_SIGHT_SETTLED;
}

void dio_frustum_note_sphere(DioFrustum *self, double depth, double radius)
{
    const double least = self->orthographic ? -HUGE_VAL : radius * NEAR_WITHIN;
    note(self, MAX(depth - radius, least), depth + radius);
}

void dio_frustum_note_box(DioFrustum *self, const DioAabb *box, const DioMat4 *world)
{
    const DioVec3 center = dio_mat4_transform_point(world, dio_aabb_center(box));
    const DioVec3 size = dio_vec3_sub(box->max, box->min), to_eye = dio_vec3_sub(self->eye, center);
    const double halves[] = {size.x / 2, size.y / 2, size.z / 2};
    const double depth = dio_half_space_distance(&self->depth, center);
    DioVec3 arms[3];
    double reach = 0, radius = 0, gap = 0;

    for (guint i = 0; i < 3; i++) {
        arms[i] = dio_vec3_scale(dio_mat4_column(world, i), halves[i]);
        reach += fabs(dio_vec3_dot(self->depth.normal, arms[i]));
    }
    if (self->orthographic || depth > reach * (1 + SETTLING_CLEARANCE)) {
        note(self, depth - reach, depth + reach);
        return;
    }
    if (depth + reach <= 0)
        return;

    /* The eye is at least as far from the box as from the slab between any two of its faces. */
    for (guint i = 0; i < 3; i++) {
        const DioVec3 across = dio_vec3_normalize(dio_vec3_cross(
            dio_mat4_column(world, (i + 1) % 3), dio_mat4_column(world, (i + 2) % 3)));
        gap = MAX(gap, fabs(dio_vec3_dot(across, to_eye)) - fabs(dio_vec3_dot(across, arms[i])));
        radius = MAX(radius, dio_vec3_length(arms[i]));
    }
    const double clear = MAX(depth - reach, gap * self->corner_cosine);
    note(self, clear > 0 ? MAX(clear, radius * NEAR_SKIMMING) : radius * NEAR_WITHIN,
         depth + reach);
}

void dio_frustum_slight(DioFrustum *self, double before)
{
    if (self->orthographic || self->nearest >= before)
        return;
    self->nearest_slight = MIN(self->nearest_slight, self->nearest);
    self->nearest = before;
}

void dio_frustum_get_projection(const DioFrustum *self, const DioView *view, DioMat4 *out)
{
    const double nearest =
        MIN(self->nearest, MAX(self->nearest_slight, self->farthest * NEAR_SLIGHT));
    const gboolean empty = nearest > self->farthest;
    double near_clip = empty ? 1 : nearest, far_clip = empty ? 2 : self->farthest;

    if (view->orthographic) {
        const double margin = MAX(far_clip - near_clip, view->top - view->bottom) * 0.1;
        near_clip -= margin;
        far_clip += margin;
    } else {
        far_clip = MAX(far_clip, 1e-9) * 1.1;
        near_clip = MAX(near_clip * 0.9, far_clip * 1e-12);
    }
    if (view->near_clip != 0)
        near_clip = view->near_clip;
    if (view->far_clip != 0)
        far_clip = view->far_clip;
    if (far_clip <= near_clip && view->near_clip == 0)
        near_clip = far_clip - fabs(far_clip) / 2;
    else if (far_clip <= near_clip)
        far_clip = near_clip + MAX(fabs(near_clip), 1);
    dio_view_get_projection(view, near_clip, far_clip, out);
}
