#include "edit/transform/gizmo.h"

/* How near a handle the pointer must be, in logical pixels. */
#define REACH 8

DioVec3 dio_gizmo_get_axis(const DioGizmo *self, DioHandle handle)
{
    if (handle == DIO_HANDLE_VIEW)
        return dio_mat4_column(&self->view.eye_to_world, 2);
    if (handle <= DIO_HANDLE_Z)
        return dio_mat4_column(&self->frame, handle);
    return dio_vec3_normalize(dio_vec3_cross(dio_mat4_column(&self->frame, (handle + 1) % 3),
                                             dio_mat4_column(&self->frame, (handle + 2) % 3)));
}

double dio_gizmo_get_ring_radius(DioHandle handle)
{
    return handle == DIO_HANDLE_VIEW ? 1.08 : 0.88;
}

DioVec3 dio_gizmo_get_sight(const DioGizmo *self)
{
    if (self->view.orthographic)
        return dio_gizmo_get_axis(self, DIO_HANDLE_VIEW);
    return dio_vec3_normalize(
        dio_vec3_sub(dio_view_get_eye(&self->view), dio_mat4_column(&self->frame, 3)));
}

double dio_gizmo_get_pixel(const DioGizmo *self)
{
    return dio_view_get_pixel_size(&self->view, dio_mat4_column(&self->frame, 3)) *
           self->view.scale;
}

static DioVec3 combine(DioVec3 a, double of_a, DioVec3 b, double of_b)
{
    return dio_vec3_add(dio_vec3_scale(a, of_a), dio_vec3_scale(b, of_b));
}

/* The half that faces the eye, or all of a ring that is seen from its face or is a joint's. */
static guint make_ring(const DioGizmo *self, DioHandle handle, DioVec3 *points)
{
    const DioVec3 axle = dio_gizmo_get_axis(self, handle), sight = dio_gizmo_get_sight(self);
    const gboolean whole =
        handle == DIO_HANDLE_VIEW || self->is_confined || fabs(dio_vec3_dot(axle, sight)) > 0.97;
    const DioVec3 side =
        whole ? dio_vec3_perpendicular(axle) : dio_vec3_normalize(dio_vec3_cross(sight, axle));
    const DioVec3 front = dio_vec3_cross(axle, side);
    const double radius = dio_gizmo_get_ring_radius(handle);

    for (guint i = 0; i < DIO_GIZMO_MAX_POINTS; i++) {
        const double angle = (whole ? 2 : 1) * G_PI * i / (DIO_GIZMO_MAX_POINTS - 1);
        points[i] = combine(side, radius * cos(angle), front, radius * sin(angle));
    }
    return DIO_GIZMO_MAX_POINTS;
}

/* In units of the gizmo's size, from its origin. */
static guint make_outline(const DioGizmo *self, DioHandle handle, DioVec3 *points)
{
    const DioVec3 axis = dio_gizmo_get_axis(self, handle);
    const double facing = fabs(dio_vec3_dot(axis, dio_gizmo_get_sight(self)));

    if (self->tool == DIO_TOOL_ROTATE)
        return handle <= DIO_HANDLE_Z || handle == DIO_HANDLE_VIEW ? make_ring(self, handle, points)
                                                                   : 0;
    if (handle == DIO_HANDLE_VIEW) {
        points[0] = dio_vec3(0, 0, 0);
        return 1;
    }
    if (handle <= DIO_HANDLE_Z) {
        points[0] = dio_vec3_scale(axis, 0.18);
        points[1] = axis;
        return facing < 0.98 ? 2 : 0;
    }

    const DioVec3 a = dio_mat4_column(&self->frame, (handle + 1) % 3);
    const DioVec3 b = dio_mat4_column(&self->frame, (handle + 2) % 3);
    for (guint i = 0; i < 4; i++)
        points[i] = combine(a, i == 1 || i == 2 ? 0.55 : 0.33, b, i >= 2 ? 0.55 : 0.33);
    return facing > 0.2 ? 4 : 0;
}

guint dio_gizmo_get_outline(const DioGizmo *self, DioHandle handle,
                            DioVec2 points[DIO_GIZMO_MAX_POINTS])
{
    const DioVec3 origin = dio_mat4_column(&self->frame, 3);
    const double size = DIO_GIZMO_SIZE * dio_gizmo_get_pixel(self);
    DioVec3 outline[DIO_GIZMO_MAX_POINTS];

    if (self->tool == DIO_TOOL_SELECT || self->omitted & 1u << handle || !(size > 0) ||
        !dio_view_project(&self->view, origin, points))
        return 0;

    const guint length = make_outline(self, handle, outline);
    for (guint i = 0; i < length; i++) {
        if (!dio_view_project(&self->view, combine(origin, 1, outline[i], size), &points[i]))
            return 0;
    }
    return length;
}

gboolean dio_gizmo_locate_angle(const DioGizmo *self, guint axis, double degrees, DioVec2 *out)
{
    const DioQuat turn = dio_quat_from_axis(dio_gizmo_get_axis(self, axis), degrees);
    const double radius =
        dio_gizmo_get_ring_radius(axis) * DIO_GIZMO_SIZE * dio_gizmo_get_pixel(self);

    return dio_view_project(&self->view,
                            combine(dio_mat4_column(&self->frame, 3), 1,
                                    dio_quat_rotate(turn, self->spokes[axis]), radius),
                            out);
}

guint dio_gizmo_get_limits(const DioGizmo *self, guint axis, DioVec2 points[DIO_GIZMO_MAX_POINTS])
{
    const DioRange reach = self->reach[axis];
    const gboolean turns = self->tool == DIO_TOOL_ROTATE;
    const guint count = turns ? DIO_GIZMO_MAX_POINTS : 2;
    /* A factor moves the tip of the handle. */
    const double unit =
        self->tool == DIO_TOOL_SCALE ? DIO_GIZMO_SIZE * dio_gizmo_get_pixel(self) : 1;

    if (!self->is_confined || self->omitted & 1U << axis ||
        !(reach.max - reach.min <= (turns ? 360 : G_MAXDOUBLE)))
        return 0;
    for (guint i = 0; i < count; i++) {
        const double at = reach.min + (reach.max - reach.min) * i / (count - 1);
        const DioVec3 along =
            combine(dio_mat4_column(&self->frame, 3), 1, dio_gizmo_get_axis(self, axis), at * unit);

        if (turns ? !dio_gizmo_locate_angle(self, axis, at, &points[i])
                  : !dio_view_project(&self->view, along, &points[i]))
            return 0;
    }
    return count;
}

static double distance_to_segment(DioVec2 p, DioVec2 a, DioVec2 b)
{
    const double x = b.x - a.x, y = b.y - a.y, squared = x * x + y * y;
    const double t = squared > 0 ? CLAMP(((p.x - a.x) * x + (p.y - a.y) * y) / squared, 0, 1) : 0;

    return hypot(a.x + t * x - p.x, a.y + t * y - p.y);
}

static gboolean quad_holds(const DioVec2 *corners, DioVec2 p)
{
    guint left = 0;

    for (guint i = 0; i < 4; i++) {
        const DioVec2 a = corners[i], b = corners[(i + 1) % 4];
        left += (b.x - a.x) * (p.y - a.y) > (b.y - a.y) * (p.x - a.x);
    }
    return left == 0 || left == 4;
}

DioHandle dio_gizmo_find_handle(const DioGizmo *self, DioVec2 pixel)
{
    DioHandle found = DIO_HANDLE_NONE;
    double nearest = REACH * self->view.scale;

    for (DioHandle handle = 0; handle < DIO_HANDLE_NONE; handle++) {
        DioVec2 points[DIO_GIZMO_MAX_POINTS];
        const guint length = dio_gizmo_get_outline(self, handle, points);
        double distance = length == 4 && quad_holds(points, pixel) ? 0 : HUGE_VAL;

        if (length == 1 && distance_to_segment(pixel, points[0], points[0]) <=
                               (DIO_GIZMO_MIDDLE + 3) * self->view.scale)
            return handle;
        for (guint i = 1; i < length; i++)
            distance = MIN(distance, distance_to_segment(pixel, points[i - 1], points[i]));
        if (distance < nearest) {
            nearest = distance;
            found = handle;
        }
    }
    return found;
}
