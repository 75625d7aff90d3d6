#include "edit/course/knob-drag.h"

#include "edit/animation/keying.h"

#include <glib/gi18n-lib.h>

/* Logical pixels that a point may be off a surface, and count as on it. */
#define RESTING 2
/* A level plane that is seen flatter than this cannot be dragged on. */
#define LEAST_SLOPE 0.1
#define SNAP_DEGREES 15

DioGizmo dio_knob_get_gizmo(const DioKnob *self, const DioView *view)
{
    DioGizmo gizmo = {DIO_TOOL_MOVE, .view = *view, .omitted = 1u << DIO_HANDLE_VIEW};

    dio_mat4_from_translation(dio_knob_get_place(self), &gizmo.frame);
    return gizmo;
}

char *dio_knob_get_step_label(const DioKnob *self)
{
    if (self->kind == DIO_KNOB_POINT)
        return g_strdup(_("Move Point"));
    if (self->kind == DIO_KNOB_INSERT)
        return g_strdup(_("Add Point"));
    return g_strdup_printf(_("Set %s"), _(self->field->label));
}

static gboolean rests_on_surface(const DioStage *stage, DioPath *path, DioVec3 place, DioVec2 pixel)
{
    DioVec3 foot;

    return dio_stage_find_footing(stage, path, pixel, FALSE, &foot) &&
           dio_vec3_distance(foot, place) <=
               dio_stage_pixels(stage, RESTING) * dio_view_get_pixel_size(stage->view, place);
}

/* Turns the gizmo's Z to @z. */
static void turn(DioGizmo *gizmo, DioVec3 z)
{
    const DioVec3 x = dio_vec3_perpendicular(z);

    dio_mat4_from_axes(x, dio_vec3_cross(z, x), z, dio_mat4_column(&gizmo->frame, 3),
                       &gizmo->frame);
}

void dio_knob_drag_begin(DioKnobDrag *self, const DioStage *stage, DioPath *path,
                         const DioKnob *knob, DioHandle handle, DioVec2 pixel)
{
    DioGizmo gizmo = dio_knob_get_gizmo(knob, stage->view);
    const DioVec3 axis = dio_vec3_normalize(dio_mat4_transform_vector(&knob->world, knob->axis));
    DioVec2 at = pixel;

    *self = (DioKnobDrag){path, *knob, .place = dio_knob_get_place(knob), knob->value.x};
    dio_view_project(stage->view, self->place, &at);
    self->slip = (DioVec2){at.x - pixel.x, at.y - pixel.y};
    if (knob->kind == DIO_KNOB_SLIDER) {
        turn(&gizmo, axis);
        handle = DIO_HANDLE_Z;
    } else if (knob->kind == DIO_KNOB_DIAL) {
        turn(&gizmo, dio_vec3_normalize(dio_vec3_cross(
                         axis, dio_mat4_transform_vector(&knob->world, knob->side))));
        handle = fabs(dio_vec3_dot(dio_mat4_column(&gizmo.frame, 2), dio_gizmo_get_sight(&gizmo))) <
                         LEAST_SLOPE
                     ? DIO_HANDLE_VIEW
                     : DIO_HANDLE_XY;
    } else if (handle == DIO_HANDLE_NONE) {
        handle =
            fabs(dio_gizmo_get_sight(&gizmo).z) < LEAST_SLOPE ? DIO_HANDLE_VIEW : DIO_HANDLE_XY;
        self->on_surface =
            knob->kind != DIO_KNOB_TANGENT && rests_on_surface(stage, path, self->place, at);
    }
    dio_gizmo_drag_begin(&self->drag, &gizmo, handle, pixel);
}

static gboolean to_own_space(const DioKnob *knob, DioVec3 *vector, GError **error)
{
    DioMat4 back;

    if (!dio_mat4_invert(&knob->world, &back))
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is in a space with a scale of zero"),
                        dio_object_get_label(knob->object));
    *vector = dio_mat4_transform_vector(&back, *vector);
    return TRUE;
}

/* Sums of round numbers leave digits that nobody meant. */
static double trim(double value)
{
    return fabs(value) < 1e6 ? round(value * 1e9) / 1e9 + 0.0 : value;
}

gboolean dio_edit_move_knob(DioDocument *self, const DioKnob *knob, DioVec3 offset, GError **error)
{
    if (!to_own_space(knob, &offset, error))
        return FALSE;

    const DioVec3 sum = dio_vec3_add(
        knob->value, dio_vec3_scale(offset, knob->kind == DIO_KNOB_TANGENT ? knob->rate : 1));
    const DioVec3 value = {trim(sum.x), trim(sum.y), trim(sum.z)};

    if (knob->kind == DIO_KNOB_INSERT)
        return dio_edit_insert_place(self, DIO_NODE(knob->object), knob->index, value, error);
    if (knob->kind == DIO_KNOB_PLACE)
        return dio_edit_set_shown(self, knob->object, knob->field, &DIO_VALUE(VEC3, .vec3 = value),
                                  error);
    return dio_edit_set_element(self, knob->object, knob->field, knob->index, value, error);
}

static double read_dial(const DioKnob *knob, DioVec3 offset, DioDragFlags flags)
{
    const DioVec3 spoke = dio_vec3_add(dio_vec3_sub(knob->place, knob->center), offset);
    const double step = flags & DIO_DRAG_SNAP ? (flags & DIO_DRAG_FINE ? 1 : SNAP_DEGREES) : 0.1;
    const double degrees =
        DIO_DEGREES(atan2(dio_vec3_dot(spoke, knob->side), dio_vec3_dot(spoke, knob->axis)));

    return round((knob->is_signed ? degrees : fabs(degrees)) / step) * step;
}

/* Keeps the opposite face in its place. */
static gboolean move_middle(const DioKnobDrag *self, DioDocument *document, GError **error)
{
    const DioKnob *knob = &self->knob;
    const DioVec3 sum = dio_vec3_add(
        knob->center, dio_vec3_scale(knob->axis, (self->number - knob->value.x) / knob->rate / 2));

    return dio_edit_set_shown(
        document, knob->object, dio_object_find_field(knob->object, knob->middle),
        &DIO_VALUE(VEC3, .vec3 = {trim(sum.x), trim(sum.y), trim(sum.z)}), error);
}

static gboolean set_number(DioKnobDrag *self, DioDocument *document, DioVec3 offset,
                           DioDragFlags flags, GError **error)
{
    const DioKnob *knob = &self->knob;
    const DioRange range = knob->field->hard;
    DioValue value;

    if (!to_own_space(knob, &offset, error))
        return FALSE;
    self->number = trim(knob->kind == DIO_KNOB_DIAL
                            ? read_dial(knob, offset, flags)
                            : knob->value.x + knob->rate * dio_vec3_dot(offset, knob->axis));
    if (range.min != range.max)
        self->number = CLAMP(self->number, range.min, range.max);
    dio_object_peek(knob->object, knob->field, &value);
    dio_value_set_component(&value, (guint) knob->index, self->number);
    /* One end of a range pushes the other along. */
    if (knob->field->keys == dio_range_components && value.vec2.x > value.vec2.y)
        value.vec2 = (DioVec2){self->number, self->number};
    return dio_edit_set_shown(document, knob->object, knob->field, &value, error) &&
           (!knob->middle || move_middle(self, document, error));
}

gboolean dio_knob_drag_update(DioKnobDrag *self, DioDocument *document, const DioStage *stage,
                              DioVec2 pixel, DioDragFlags flags, GError **error)
{
    const DioVec3 start = dio_knob_get_place(&self->knob);
    const DioGizmoDrag *drag = &self->drag;

    dio_gizmo_drag_update(&self->drag, pixel,
                          self->knob.kind == DIO_KNOB_DIAL ? flags & ~DIO_DRAG_SNAP : flags);
    if (self->on_surface)
        dio_stage_find_footing(
            stage, self->path,
            (DioVec2){drag->pointer.x + self->slip.x, drag->pointer.y + self->slip.y},
            (flags & DIO_DRAG_SNAP) != 0, &self->place);
    else
        self->place =
            dio_vec3_add(start, dio_mat4_transform_vector(&drag->gizmo.frame, drag->motion.amount));

    const DioVec3 offset = dio_vec3_sub(self->place, start);
    if (self->knob.kind == DIO_KNOB_SLIDER || self->knob.kind == DIO_KNOB_DIAL)
        return set_number(self, document, offset, flags, error);
    if (!dio_edit_move_knob(document, &self->knob, offset, error))
        return FALSE;
    if (self->knob.kind == DIO_KNOB_INSERT)
        self->knob.kind = DIO_KNOB_POINT;
    return TRUE;
}

char *dio_knob_drag_describe(const DioKnobDrag *self)
{
    if (self->knob.kind == DIO_KNOB_DIAL)
        return g_strdup_printf("%s %.6g°", _(self->knob.field->label), self->number);
    if (self->knob.kind == DIO_KNOB_SLIDER)
        return g_strdup_printf("%s %.6g", _(self->knob.field->label), self->number);
    return g_strdup_printf("X %.8g   Y %.8g   Z %.8g", trim(self->place.x), trim(self->place.y),
                           trim(self->place.z));
}
