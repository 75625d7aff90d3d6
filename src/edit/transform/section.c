#include "edit/transform/section.h"

/* The rectangle stands clear of what it cuts. */
#define MARGIN 1.15
/* Of a flat box's longest side, how thick it counts as. */
#define THINNEST 0.1
/* Nudges from the middle of the box to beyond its side. */
#define STEPS 20
#define FINE 0.1
#define TURN_DEGREES 15

static DioVec3 get_column(const DioSectionPlane *self, gsize column)
{
    return dio_mat4_column(&self->frame, column);
}

static DioVec3 get_sight(const DioSectionPlane *self, const DioView *view)
{
    return dio_gizmo_get_sight(&(DioGizmo){DIO_TOOL_MOVE, self->frame, *view});
}

void dio_section_fit(DioSectionPlane *self, const DioAabb *box)
{
    const gboolean is_empty = dio_aabb_is_empty(box);
    const DioVec3 size = is_empty ? dio_vec3(0, 0, 0) : dio_vec3_sub(box->max, box->min);
    const double longest = MAX(size.x, MAX(size.y, size.z));
    const double least = longest > 0 ? THINNEST * longest : 1;

    self->size = dio_vec3(MAX(size.x, least), MAX(size.y, least), MAX(size.z, least));
    dio_mat4_from_axes(get_column(self, 0), get_column(self, 1), get_column(self, 2),
                       is_empty ? dio_vec3(0, 0, 0) : dio_aabb_center(box), &self->frame);
}

void dio_section_init(DioSectionPlane *self, const DioAabb *box, const DioView *view)
{
    const DioVec3 back = dio_mat4_column(&view->eye_to_world, 2);
    const double x = fabs(back.x), y = fabs(back.y), z = fabs(back.z);

    self->frame = dio_mat4_identity;
    dio_section_fit(self, box);
    dio_section_face(self, dio_mat4_column(&dio_mat4_identity, z > MAX(x, y) ? 2 : y >= x), view);
}

void dio_section_face(DioSectionPlane *self, DioVec3 direction, const DioView *view)
{
    const double sign = dio_vec3_dot(direction, get_sight(self, view)) < 0 ? -1 : 1;
    const DioVec3 z = dio_vec3_scale(dio_vec3_normalize(direction), sign);
    const DioVec3 level = dio_vec3_cross(dio_vec3(0, 0, 1), z);
    const DioVec3 x = dio_vec3_length(level) > 1e-6 ? dio_vec3_normalize(level) : dio_vec3(1, 0, 0);

    dio_mat4_from_axes(x, dio_vec3_cross(z, x), z, get_column(self, 3), &self->frame);
}

void dio_section_flip(DioSectionPlane *self)
{
    dio_mat4_from_axes(dio_vec3_scale(get_column(self, 0), -1), get_column(self, 1),
                       dio_vec3_scale(get_column(self, 2), -1), get_column(self, 3), &self->frame);
}

double dio_section_get_reach(const DioSectionPlane *self, guint axis)
{
    const DioVec3 way = get_column(self, axis);

    return MARGIN / 2 * dio_vec3_dot(dio_vec3(fabs(way.x), fabs(way.y), fabs(way.z)), self->size);
}

DioVec4 dio_section_get_plane(const DioSectionPlane *self)
{
    const DioVec3 z = get_column(self, 2);

    return (DioVec4){-z.x, -z.y, -z.z, dio_vec3_dot(z, get_column(self, 3))};
}

DioGizmo dio_section_get_gizmo(const DioSectionPlane *self, DioTool tool, const DioView *view)
{
    const guint handles =
        tool == DIO_TOOL_MOVE ? 1u << DIO_HANDLE_Z : 1u << DIO_HANDLE_X | 1u << DIO_HANDLE_Y;
    DioGizmo gizmo = {tool, self->frame, *view, ~handles};
    const double facing = dio_vec3_dot(get_column(self, 2), get_sight(self, view));

    /* An arrow that is seen end on cannot be dragged, so it is laid aslant, between the rings. */
    if (tool == DIO_TOOL_MOVE && fabs(facing) > 0.95) {
        const DioVec3 slant =
            dio_vec3_scale(dio_vec3_add(get_column(self, 0), get_column(self, 1)), -G_SQRT2 / 2);
        dio_mat4_from_axes(dio_vec3_cross(get_column(self, 2), slant), get_column(self, 2), slant,
                           get_column(self, 3), &gizmo.frame);
    }
    return gizmo;
}

DioHandle dio_section_find_handle(const DioSectionPlane *self, const DioView *view, DioVec2 pixel,
                                  DioGizmo *gizmo)
{
    *gizmo = dio_section_get_gizmo(self, DIO_TOOL_MOVE, view);
    if (dio_gizmo_find_handle(gizmo, pixel) == DIO_HANDLE_NONE)
        *gizmo = dio_section_get_gizmo(self, DIO_TOOL_ROTATE, view);
    return dio_gizmo_find_handle(gizmo, pixel);
}

void dio_section_move(DioSectionPlane *self, const DioMotion *motion)
{
    const gboolean turns = motion->tool == DIO_TOOL_ROTATE;
    const DioQuat turn =
        turns ? dio_quat_from_axis(motion->axis, motion->degrees) : DIO_QUAT_IDENTITY;
    const DioVec3 slide = dio_vec3_scale(get_column(self, 2), turns ? 0 : motion->amount.z);

    dio_mat4_from_axes(dio_quat_rotate(turn, get_column(self, 0)),
                       dio_quat_rotate(turn, get_column(self, 1)),
                       dio_quat_rotate(turn, get_column(self, 2)),
                       dio_vec3_add(get_column(self, 3), slide), &self->frame);
}

void dio_section_nudge(DioSectionPlane *self, const DioView *view, DioVec3 push, gboolean fine)
{
    const double rate = fine ? FINE : 1;
    const DioVec3 way =
        dio_mat4_transform_vector(&view->eye_to_world, dio_vec3(-push.y, push.x, 0));
    const double along_x = dio_vec3_dot(way, get_column(self, 0));
    const double along_y = dio_vec3_dot(way, get_column(self, 1));
    const gboolean about_y = fabs(along_y) > fabs(along_x);

    if (push.z != 0)
        dio_section_move(
            self,
            &(DioMotion){DIO_TOOL_MOVE,
                         .amount = {0, 0, push.z * rate * dio_section_get_reach(self, 2) / STEPS}});
    else
        dio_section_move(self, &(DioMotion){DIO_TOOL_ROTATE, .axis = get_column(self, about_y),
                                            .degrees = copysign(TURN_DEGREES * rate,
                                                                about_y ? along_y : along_x)});
}
