#include "edit/transform/gizmo.h"

#include <glib/gi18n-lib.h>

#define FINE 0.1
#define SNAP_PIXELS 6
#define SNAP_DEGREES 15
#define SNAP_SCALE 0.1

static DioVec3 get_origin(const DioGizmoDrag *self)
{
    return dio_mat4_column(&self->gizmo.frame, 3);
}

static gboolean uses_axis(DioHandle handle, guint axis)
{
    if (handle == DIO_HANDLE_VIEW)
        return TRUE;
    return handle <= DIO_HANDLE_Z ? handle == axis : handle % 3 != axis;
}

/* @step is 1 / n or a whole number: dividing gives 0.3 where multiplying would not. */
static double round_to(double value, double step)
{
    return (step < 1 ? round(value / step) / round(1 / step) : round(value / step) * step) + 0.0;
}

/* Where a pixel meets the plane through the origin, from the origin. FALSE past the horizon. */
static gboolean meet_plane(const DioGizmoDrag *self, DioVec3 normal, DioVec2 pixel, DioVec3 *out)
{
    const DioRay ray = dio_view_get_ray(&self->gizmo.view, pixel.x, pixel.y);
    const DioVec3 from = dio_vec3_sub(ray.origin, get_origin(self));
    const double slope = dio_vec3_dot(ray.direction, normal);

    if (fabs(slope) < 1e-3)
        return FALSE;

    const double distance = -dio_vec3_dot(from, normal) / slope;
    *out = dio_vec3_add(from, dio_vec3_scale(ray.direction, distance));
    return distance > 0 || self->gizmo.view.orthographic;
}

/* The same on the handle's own line or plane. */
static gboolean meet_handle(const DioGizmoDrag *self, DioVec2 pixel, DioVec3 *out)
{
    const DioVec3 axis = dio_gizmo_get_axis(&self->gizmo, self->handle);

    if (self->handle > DIO_HANDLE_Z)
        return meet_plane(self, axis, pixel, out);

    const DioVec3 across = dio_vec3_cross(axis, dio_gizmo_get_sight(&self->gizmo));
    if (!meet_plane(self, dio_vec3_normalize(dio_vec3_cross(across, axis)), pixel, out))
        return FALSE;
    *out = dio_vec3_scale(axis, dio_vec3_dot(*out, axis));
    return TRUE;
}

/* The power of ten, in metres, that spans at least @pixels. */
static double find_step(const DioGizmo *gizmo, double pixels)
{
    return pow(10, ceil(log10(pixels * dio_gizmo_get_pixel(gizmo))));
}

static void update_move(DioGizmoDrag *self, DioDragFlags flags)
{
    DioVec3 from, to;
    DioMat4 inverse;

    if (!meet_handle(self, self->start, &from) || !meet_handle(self, self->pointer, &to) ||
        !dio_mat4_invert(&self->gizmo.frame, &inverse))
        return;

    /* Unsnapped, steps only spare needless digits. */
    const double pixels =
        (flags & DIO_DRAG_SNAP ? SNAP_PIXELS : 0.1) * (flags & DIO_DRAG_FINE ? FINE : 1);
    const double step = find_step(&self->gizmo, pixels);
    const DioVec3 moved = dio_mat4_transform_vector(&inverse, dio_vec3_sub(to, from));

    self->motion.amount =
        dio_vec3(round_to(moved.x, step), round_to(moved.y, step), round_to(moved.z, step));
}

/* A ring that is seen from its edge is rolled like a wheel. */
static gboolean is_edge_on(const DioGizmoDrag *self)
{
    return fabs(dio_vec3_dot(self->motion.axis, dio_gizmo_get_sight(&self->gizmo))) < 0.3;
}

static void update_rotate(DioGizmoDrag *self, DioVec2 previous, DioDragFlags flags)
{
    const DioVec3 axle = self->motion.axis, sight = dio_gizmo_get_sight(&self->gizmo);
    DioVec3 from, to;

    if (is_edge_on(self)) {
        const DioVec3 tangent = dio_vec3_normalize(dio_vec3_cross(axle, sight));
        if (meet_plane(self, sight, previous, &from) && meet_plane(self, sight, self->pointer, &to))
            self->swept += DIO_DEGREES(dio_vec3_dot(dio_vec3_sub(to, from), tangent) /
                                       (DIO_GIZMO_SIZE * dio_gizmo_get_pixel(&self->gizmo)));
    } else if (meet_plane(self, axle, previous, &from) &&
               meet_plane(self, axle, self->pointer, &to)) {
        self->swept += DIO_DEGREES(
            atan2(dio_vec3_dot(dio_vec3_cross(from, to), axle), dio_vec3_dot(from, to)));
    }

    if (flags & DIO_DRAG_SNAP)
        self->motion.degrees = round_to(self->swept, flags & DIO_DRAG_FINE ? 1 : SNAP_DEGREES);
    else
        self->motion.degrees = round_to(self->swept, flags & DIO_DRAG_FINE ? 0.01 : 0.1);
}

static void update_scale(DioGizmoDrag *self, DioDragFlags flags)
{
    const double step =
        (flags & DIO_DRAG_SNAP ? SNAP_SCALE : 0.001) * (flags & DIO_DRAG_FINE ? FINE : 1);
    DioVec3 from, to;
    double factor;

    if (self->handle == DIO_HANDLE_VIEW) {
        const double outwards = self->pointer.x - self->start.x + self->start.y - self->pointer.y;
        factor = exp2(outwards / self->gizmo.view.scale / DIO_GIZMO_SIZE);
    } else if (meet_handle(self, self->start, &from) && meet_handle(self, self->pointer, &to) &&
               dio_vec3_length(from) > 0) {
        factor = dio_vec3_dot(to, from) / dio_vec3_dot(from, from);
    } else {
        return;
    }

    /* A scale of zero could never be dragged back. */
    factor = copysign(MAX(round_to(fabs(factor), step), step), factor);
    self->motion.amount =
        dio_vec3(uses_axis(self->handle, 0) ? factor : 1, uses_axis(self->handle, 1) ? factor : 1,
                 uses_axis(self->handle, 2) ? factor : 1);
}

void dio_gizmo_drag_begin(DioGizmoDrag *self, const DioGizmo *gizmo, DioHandle handle,
                          DioVec2 pixel)
{
    const double rest = gizmo->tool == DIO_TOOL_SCALE;

    *self = (DioGizmoDrag){
        *gizmo,
        handle,
        pixel,
        pixel,
        pixel,
        .motion = {gizmo->tool,
                   gizmo->frame,
                   {rest, rest, rest},
                   dio_gizmo_get_axis(gizmo, handle)},
    };

    const DioVec3 axle = self->motion.axis;
    if (is_edge_on(self) || !meet_plane(self, axle, pixel, &self->spoke))
        self->spoke = dio_vec3_cross(axle, dio_vec3_cross(dio_gizmo_get_sight(gizmo), axle));
    self->spoke = dio_vec3_normalize(self->spoke);
}

/* A turn that has met its limit comes back as soon as the pointer does. */
static void confine(DioGizmoDrag *self)
{
    const DioRange *reach = self->gizmo.reach;
    DioMotion *motion = &self->motion;

    if (motion->tool == DIO_TOOL_ROTATE && self->handle <= DIO_HANDLE_Z) {
        const DioRange own = reach[self->handle];

        motion->degrees = self->swept >= own.max   ? own.max
                          : self->swept <= own.min ? own.min
                                                   : CLAMP(motion->degrees, own.min, own.max);
        self->swept = CLAMP(self->swept, own.min, own.max);
    } else if (motion->tool != DIO_TOOL_ROTATE) {
        motion->amount = dio_vec3(CLAMP(motion->amount.x, reach[0].min, reach[0].max),
                                  CLAMP(motion->amount.y, reach[1].min, reach[1].max),
                                  CLAMP(motion->amount.z, reach[2].min, reach[2].max));
    }
}

void dio_gizmo_drag_update(DioGizmoDrag *self, DioVec2 pixel, DioDragFlags flags)
{
    const DioVec2 previous = self->pointer;
    const double rate = flags & DIO_DRAG_FINE ? FINE : 1;

    self->pointer.x += (pixel.x - self->last.x) * rate;
    self->pointer.y += (pixel.y - self->last.y) * rate;
    self->last = pixel;

    if (self->gizmo.tool == DIO_TOOL_ROTATE)
        update_rotate(self, previous, flags);
    else if (self->gizmo.tool == DIO_TOOL_SCALE)
        update_scale(self, flags);
    else
        update_move(self, flags);
    if (self->gizmo.is_confined)
        confine(self);
}

static double get_alignment(const DioGizmo *self, guint axis, guint screen_axis)
{
    return dio_vec3_dot(dio_mat4_column(&self->frame, axis),
                        dio_mat4_column(&self->view.eye_to_world, screen_axis));
}

/* From the pairing of all three that fits best, so that no axis is out of reach. */
static guint match_axis(const DioGizmo *self, guint screen_axis)
{
    static const guint pairings[][3] = {{0, 2, 1}, {1, 2, 0}, {0, 1, 2},
                                        {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
    double best = 0;
    guint axis = screen_axis;

    for (guint i = 0; i < G_N_ELEMENTS(pairings); i++) {
        double fit = 0;
        for (guint k = 0; k < 3; k++)
            fit += fabs(get_alignment(self, pairings[i][k], k));
        if (fit > best + 1e-9) {
            best = fit;
            axis = pairings[i][screen_axis];
        }
    }
    return axis;
}

DioMotion dio_gizmo_get_nudge(const DioGizmo *self, DioVec3 push, gboolean fine)
{
    const DioVec3 way = self->tool == DIO_TOOL_ROTATE ? dio_vec3(-push.y, push.x, push.z) : push;
    const guint screen_axis = way.x != 0 ? 0 : way.y != 0 ? 1 : 2;
    const guint axis = match_axis(self, screen_axis);
    const double sign = way.x + way.y + way.z, rate = fine ? FINE : 1;
    const double along = get_alignment(self, axis, screen_axis) < 0 ? -sign : sign;
    const double rest = self->tool == DIO_TOOL_SCALE;
    double amounts[] = {rest, rest, rest}, degrees = 0;

    if (self->tool == DIO_TOOL_ROTATE)
        degrees = along * SNAP_DEGREES * rate;
    else if (self->tool == DIO_TOOL_SCALE)
        amounts[axis] = pow(1 + SNAP_SCALE * rate, sign);
    else if (dio_gizmo_get_pixel(self) > 0)
        amounts[axis] = along * find_step(self, SNAP_PIXELS * rate);
    return (DioMotion){self->tool, self->frame, dio_vec3(amounts[0], amounts[1], amounts[2]),
                       dio_mat4_column(&self->frame, axis), degrees};
}

char *dio_gizmo_drag_describe(const DioGizmoDrag *self)
{
    const double amounts[] = {self->motion.amount.x, self->motion.amount.y, self->motion.amount.z};
    const gboolean scaling = self->gizmo.tool == DIO_TOOL_SCALE;

    if (self->gizmo.tool == DIO_TOOL_ROTATE)
        return g_strdup_printf("%.8g°", self->motion.degrees);
    if (scaling && self->handle == DIO_HANDLE_VIEW)
        return g_strdup_printf("× %.8g", amounts[0]);
    /* A lone arrow needs no name. */
    if (self->handle <= DIO_HANDLE_Z && self->gizmo.omitted == ~(1u << self->handle))
        return g_strdup_printf(_("%.8g m"), amounts[self->handle]);

    GString *text = g_string_new(NULL);
    for (guint i = 0; i < 3; i++) {
        if (!uses_axis(self->handle, i))
            continue;
        g_string_append_printf(text, "%s%c ", text->len ? "   " : "", "XYZ"[i]);
        /* Translators: a length in metres. */
        g_string_append_printf(text, scaling ? "× %.8g" : _("%.8g m"), amounts[i]);
    }
    return g_string_free(text, FALSE);
}
