#include "edit/transform/joint.h"

#include "edit/animation/keying.h"

#include <glib/gi18n-lib.h>

static const DioVec3 unit_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

void dio_joint_init(DioJoint *self, DioDof *dof, const DioMat4 *parent)
{
    *self = (DioJoint){dof, *parent, .origin = dof->origin};
    memcpy(self->freedoms, dof->freedoms, sizeof self->freedoms);
    dio_dof_get_frame(dof, &self->space);
    dio_mat4_multiply(parent, &self->space, &self->space);

    /* A mirror turns the other way. */
    const double hand = dio_mat4_determinant(&self->space) < 0 ? -1 : 1;
    for (guint axis = 0; axis < 3; axis++) {
        const DioVec3 gimbal = dio_vec3_scale(dio_dof_get_gimbal(dof, axis), hand);
        const DioVec3 own = dio_quat_rotate(dio_dof_get_turn(dof), unit_axes[axis]);

        self->gimbals[axis] = dio_vec3_normalize(dio_mat4_transform_vector(&self->space, gimbal));
        self->axes[axis] = dio_vec3_normalize(dio_mat4_transform_vector(&self->space, own));
    }
}

static DioDofMotion get_motion(DioTool tool)
{
    return tool == DIO_TOOL_ROTATE  ? DIO_DOF_TURN
           : tool == DIO_TOOL_SCALE ? DIO_DOF_SCALE
                                    : DIO_DOF_MOVE;
}

static gboolean is_locked(const DioFreedom *freedom, guint axis)
{
    const DioRange range = dio_freedom_get_range(freedom, axis);
    return range.min == range.max;
}

/* In the gizmo's terms, from where it is shown. */
static DioRange find_reach(const DioJoint *self, DioDofMotion motion, guint axis)
{
    const DioRange range = dio_freedom_get_range(&self->freedoms[motion], axis);
    const double now =
        dio_freedom_limit(&self->freedoms[motion], axis, self->freedoms[motion].value[axis]);
    const double unit =
        motion == DIO_DOF_MOVE ? dio_vec3_length(dio_mat4_column(&self->space, axis)) : 1;

    if (motion != DIO_DOF_SCALE)
        return (DioRange){(range.min - now) * unit, (range.max - now) * unit};
    if (now == 0)
        return (DioRange){-HUGE_VAL, HUGE_VAL};
    return (DioRange){fmin(range.min / now, range.max / now),
                      fmax(range.min / now, range.max / now)};
}

/* Towards what it carries, so that the arc lies where that swings. */
static DioVec3 find_spoke(const DioJoint *self, DioVec3 pivot, guint axis)
{
    const DioBound bound =
        dio_bound_transform(dio_node_get_bound(DIO_NODE(self->dof)), &self->parent);
    const DioVec3 axle = self->gimbals[axis];
    const DioVec3 side = dio_vec3_cross(axle, dio_vec3_sub(bound.center, pivot));

    if (bound.radius > 0 && dio_vec3_length(side) > 0.01 * bound.radius)
        return dio_vec3_normalize(dio_vec3_cross(side, axle));

    const DioVec3 across = dio_vec3_cross(axle, self->axes[(axis + 1) % 3]);
    return dio_vec3_length(across) > 1e-6 ? dio_vec3_normalize(dio_vec3_cross(across, axle))
                                          : dio_vec3_perpendicular(axle);
}

void dio_joint_confine_gizmo(const DioJoint *self, DioGizmo *gizmo)
{
    const DioDofMotion motion = get_motion(gizmo->tool);
    const DioVec3 pivot = dio_mat4_column(&gizmo->frame, 3);
    DioVec3 axes[3];

    if (dio_mat4_determinant(&self->space) == 0)
        return;
    for (guint axis = 0; axis < 3; axis++)
        axes[axis] = motion == DIO_DOF_TURN ? self->gimbals[axis]
                     : motion == DIO_DOF_SCALE
                         ? self->axes[axis]
                         : dio_vec3_normalize(dio_mat4_column(&self->space, axis));
    dio_mat4_from_axes(axes[0], axes[1], axes[2], pivot, &gizmo->frame);
    if (gizmo->tool == DIO_TOOL_PIVOT)
        return;

    gizmo->is_confined = TRUE;
    gizmo->omitted = motion == DIO_DOF_TURN ? 1U << DIO_HANDLE_VIEW : 0;
    for (guint axis = 0; axis < 3; axis++) {
        gizmo->reach[axis] = find_reach(self, motion, axis);
        gizmo->spokes[axis] = find_spoke(self, pivot, axis);
        if (is_locked(&self->freedoms[motion], axis))
            gizmo->omitted |= 1U << axis | 1U << DIO_HANDLE_VIEW |
                              1U << (DIO_HANDLE_YZ + (axis + 1) % 3) |
                              1U << (DIO_HANDLE_YZ + (axis + 2) % 3);
    }
}

/* Of the free gimbals, the one that lies nearest the motion's axis takes the turn. */
static void find_turn(const DioJoint *self, const DioMotion *motion, double *changes)
{
    double best = 0;
    guint chosen = 0;

    for (guint axis = 0; axis < 3; axis++) {
        const double along = dio_vec3_dot(self->gimbals[axis], motion->axis);

        if (!is_locked(&self->freedoms[DIO_DOF_TURN], axis) && fabs(along) > fabs(best)) {
            best = along;
            chosen = axis;
        }
    }
    if (fabs(best) > 0.7)
        changes[chosen] = best < 0 ? -motion->degrees : motion->degrees;
}

/* What @motion adds to each value. FALSE if a zero scale is in the way. */
static gboolean find_changes(const DioJoint *self, const DioMotion *motion, double *changes)
{
    const DioFreedom *scale = &self->freedoms[DIO_DOF_SCALE];
    DioMat4 inverse;

    if (motion->tool == DIO_TOOL_ROTATE) {
        find_turn(self, motion, changes);
    } else if (motion->tool == DIO_TOOL_SCALE) {
        if (!dio_motion_get_scaling(motion, &inverse))
            return FALSE;
        for (guint axis = 0; axis < 3; axis++) {
            const DioVec3 own = self->axes[axis];
            const double factor = dio_vec3_dot(dio_mat4_transform_vector(&inverse, own), own);

            changes[axis] = (factor - 1) * dio_freedom_limit(scale, axis, scale->value[axis]);
        }
    } else {
        if (!dio_mat4_invert(motion->tool == DIO_TOOL_PIVOT ? &self->parent : &self->space,
                             &inverse))
            return FALSE;

        const DioVec3 offset = dio_mat4_transform_vector(
            &inverse, dio_mat4_transform_vector(&motion->frame, motion->amount));
        memcpy(changes, &offset, sizeof offset);
    }
    return TRUE;
}

gboolean dio_joint_apply(const DioJoint *self, DioDocument *document, const DioMotion *motion,
                         GError **error)
{
    const gboolean places = motion->tool == DIO_TOOL_PIVOT;
    const DioField *field = places ? dio_object_find_field(self->dof, "origin")
                                   : dio_dof_get_field(get_motion(motion->tool), FALSE);
    const DioFreedom freedom = places
                                   ? (DioFreedom){{self->origin.x, self->origin.y, self->origin.z}}
                                   : self->freedoms[get_motion(motion->tool)];
    DioValue value = {DIO_KIND_VEC3}, present;
    double changes[3] = {0};

    if (!find_changes(self, motion, changes))
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is in a space with a scale of zero"),
                        dio_object_get_label(self->dof));
    for (guint axis = 0; axis < 3; axis++) {
        const double start = dio_freedom_limit(&freedom, axis, freedom.value[axis]);
        const double end =
            dio_freedom_limit(&freedom, axis, dio_tidy_number(start + changes[axis], start));

        /* An axis that stays may be driven past its limits, and is left alone. */
        value.numbers[axis] = end == start ? freedom.value[axis] : end;
    }
    dio_object_peek(self->dof, field, &present);
    return dio_value_equal(&present, &value) ||
           (places ? dio_edit_set : dio_edit_set_shown)(document, self->dof, field, &value, error);
}
