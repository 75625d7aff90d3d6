#include "edit/transform/navigator.h"

#define MIN_DISTANCE 1e-5
#define MAX_DISTANCE 1e13
/* How much of the view a framed box takes. */
#define FILL 0.8
#define APPROACH_STEPS 8

static const DioVec2 side_angles[DIO_N_SIDES] = {
    [DIO_SIDE_RIGHT] = {90, 0}, [DIO_SIDE_BACK] = {180, 0}, [DIO_SIDE_TOP] = {0, 90},
    [DIO_SIDE_LEFT] = {-90, 0}, [DIO_SIDE_FRONT] = {0, 0},  [DIO_SIDE_BOTTOM] = {0, -90},
};

/* The columns are rightwards, up and backwards. */
static DioMat4 get_axes(const DioNavigator *self)
{
    const double yaw = DIO_RADIANS(self->yaw), pitch = DIO_RADIANS(self->pitch);
    const DioVec3 right = {cos(yaw), sin(yaw), 0};
    const DioVec3 back = {sin(yaw) * cos(pitch), -cos(yaw) * cos(pitch), sin(pitch)};
    DioMat4 axes;

    dio_mat4_from_axes(right, dio_vec3_cross(back, right), back, dio_vec3(0, 0, 0), &axes);
    return axes;
}

static DioMat4 get_inverse_axes(const DioNavigator *self)
{
    DioMat4 axes = get_axes(self);

    dio_mat4_invert(&axes, &axes);
    return axes;
}

static DioVec3 to_world(const DioNavigator *self, DioVec3 vector)
{
    const DioMat4 axes = get_axes(self);

    return dio_mat4_transform_vector(&axes, vector);
}

/* Metres from the bottom of the view to its top, at the centre. */
static double get_span(const DioNavigator *self)
{
    return 2 * self->distance * tan(DIO_RADIANS(self->fov) / 2);
}

void dio_navigator_init(DioNavigator *self)
{
    *self = (DioNavigator){.distance = 8, .yaw = 30, .pitch = 22, .fov = 40};
}

DioVec3 dio_navigator_get_eye(const DioNavigator *self)
{
    return dio_vec3_add(self->center, to_world(self, dio_vec3(0, 0, self->distance)));
}

void dio_navigator_get_view(const DioNavigator *self, int width, int height, DioView *out)
{
    dio_view_init(out, dio_navigator_get_eye(self), self->center, to_world(self, dio_vec3(0, 1, 0)),
                  self->fov, width, height);
    if (self->orthographic)
        dio_view_set_orthographic(out, get_span(self));
}

void dio_navigator_adopt(DioNavigator *self, const DioView *view)
{
    const DioVec3 right = dio_mat4_column(&view->eye_to_world, 0);
    const DioVec3 back = dio_mat4_column(&view->eye_to_world, 2);
    const gboolean vertical = hypot(back.x, back.y) < 1e-6;

    self->pitch = DIO_DEGREES(asin(CLAMP(back.z, -1, 1)));
    self->yaw = DIO_DEGREES(vertical ? atan2(right.y, right.x) : atan2(back.x, -back.y));
    self->orthographic = view->orthographic;
    self->until_turned = FALSE;
    if (view->orthographic)
        self->distance *= (view->top - view->bottom) / get_span(self);
    else
        self->fov = CLAMP(DIO_DEGREES(2 * atan((view->top - view->bottom) / 2)), 1, 170);
    self->distance = CLAMP(self->distance, MIN_DISTANCE, MAX_DISTANCE);
    self->center = dio_vec3_sub(dio_view_get_eye(view), dio_vec3_scale(back, self->distance));
}

/* For an @offset from the centre, along the eye's axes. */
static double distance_to_show(const DioNavigator *self, DioVec3 offset, int width, int height)
{
    const double reach = MAX(fabs(offset.x) * height / width, fabs(offset.y));

    return reach / (tan(DIO_RADIANS(self->fov) / 2) * FILL) + (self->orthographic ? 0 : offset.z);
}

void dio_navigator_frame(DioNavigator *self, const DioAabb *box, int width, int height)
{
    const DioVec3 half = dio_vec3_scale(dio_vec3_sub(box->max, box->min), 0.5);
    const DioMat4 to_eye = get_inverse_axes(self);
    double distance = 0;

    if (dio_aabb_is_empty(box) || !isfinite(dio_vec3_length(half)))
        return;

    for (guint i = 0; i < 8; i++) {
        const DioVec3 corner = dio_mat4_transform_vector(
            &to_eye,
            dio_vec3(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z));
        distance = fmax(distance, distance_to_show(self, corner, width, height));
    }

    self->center = dio_aabb_center(box);
    /* The eye stays outside what is seen end on. */
    distance = MAX(distance, dio_vec3_length(half) / FILL);
    if (distance > 0)
        self->distance = CLAMP(distance, MIN_DISTANCE, MAX_DISTANCE);
}

static gboolean find_leaf(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    gboolean *found = data;

    *found |= visit->node->bound.radius > 0 && dio_node_get_children(visit->node)->length == 0;
    if (*found)
        dio_walk_skip_copies(walk);
    return !*found;
}

void dio_navigator_approach(DioNavigator *self, const DioStage *stage)
{
    DioNavigator nearer = *self;
    DioStage trial = *stage;
    DioView view;

    trial.view = &view;
    for (guint step = 0; step < APPROACH_STEPS; step++) {
        gboolean found = FALSE;

        dio_navigator_get_view(&nearer, stage->view->width, stage->view->height, &view);
        if (!dio_stage_walk(&trial, NULL, find_leaf, &found))
            return;
        /* One step more, so that more than the very nearest shape is in range. */
        if (found && step > 0)
            self->distance = nearer.distance / 2;
        if (found)
            return;
        nearer.distance /= 2;
    }
}

void dio_navigator_include(DioNavigator *self, DioVec3 point, int width, int height)
{
    const DioMat4 to_eye = get_inverse_axes(self);
    const double distance = distance_to_show(
        self, dio_mat4_transform_vector(&to_eye, dio_vec3_sub(point, self->center)), width, height);

    if (distance > self->distance && distance < 10 * self->distance)
        self->distance = distance * 1.15;
}

void dio_navigator_focus(DioNavigator *self, DioVec3 point)
{
    const DioVec3 back = to_world(self, dio_vec3(0, 0, 1));
    const double nearer = dio_vec3_dot(dio_vec3_sub(point, self->center), back);

    if (!self->orthographic && self->distance - nearer < MIN_DISTANCE)
        return;
    self->center = dio_vec3_add(self->center, dio_vec3_scale(back, nearer));
    if (!self->orthographic)
        self->distance -= nearer;
}

void dio_navigator_orbit(DioNavigator *self, DioVec3 pivot, double yaw, double pitch)
{
    const DioMat4 to_eye = get_inverse_axes(self);
    const DioVec3 offset = dio_mat4_transform_vector(&to_eye, dio_vec3_sub(self->center, pivot));

    self->yaw = remainder(self->yaw + yaw, 360);
    self->pitch = CLAMP(self->pitch + pitch, -90, 90);
    self->center = dio_vec3_add(pivot, to_world(self, offset));
    if (self->until_turned)
        self->orthographic = self->until_turned = FALSE;
}

void dio_navigator_pan(DioNavigator *self, double x, double y)
{
    const double span = get_span(self);

    self->center = dio_vec3_add(self->center, to_world(self, dio_vec3(-x * span, y * span, 0)));
}

void dio_navigator_zoom(DioNavigator *self, DioVec3 point, double factor)
{
    const double distance = CLAMP(self->distance * factor, MIN_DISTANCE, MAX_DISTANCE);

    self->center = dio_vec3_add(
        point, dio_vec3_scale(dio_vec3_sub(self->center, point), distance / self->distance));
    self->distance = distance;
}

void dio_navigator_fly(DioNavigator *self, DioVec3 step)
{
    self->center = dio_vec3_add(self->center, to_world(self, dio_vec3(step.x, 0, -step.y)));
    self->center.z += step.z;
}

void dio_navigator_look_from(DioNavigator *self, DioSide side)
{
    self->yaw = side_angles[side].x;
    self->pitch = side_angles[side].y;
    self->until_turned |= !self->orthographic;
    self->orthographic = TRUE;
}

DioSide dio_navigator_get_side(const DioNavigator *self)
{
    DioSide side = 0;

    while (side < DIO_N_SIDES &&
           (self->yaw != side_angles[side].x || self->pitch != side_angles[side].y))
        side++;
    return side;
}

DioVec3 dio_navigator_get_point(const DioNavigator *self, const DioView *view, DioVec2 pixel)
{
    const DioRay ray = dio_view_get_ray(view, pixel.x, pixel.y);
    const DioVec3 back = dio_mat4_column(&view->eye_to_world, 2);
    const double distance = dio_vec3_dot(dio_vec3_sub(self->center, ray.origin), back) /
                            dio_vec3_dot(ray.direction, back);

    return dio_vec3_add(ray.origin, dio_vec3_scale(ray.direction, distance));
}
