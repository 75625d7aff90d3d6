#include "edit/transform/motion.h"

static const DioVec3 unit_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

double dio_tidy_number(double value, double before)
{
    const double noise = 1e-12 * MAX(1, fabs(value));
    const double rounded = round(value * 1e8) / 1e8;

    if (fabs(value - before) <= noise / 64)
        return before;
    return fabs(rounded - value) <= noise ? rounded + 0.0 : value;
}

static DioVec3 tidy_vec3(DioVec3 value, DioVec3 before)
{
    return (DioVec3){dio_tidy_number(value.x, before.x), dio_tidy_number(value.y, before.y),
                     dio_tidy_number(value.z, before.z)};
}

static void shift(DioVec3 *value, DioVec3 by)
{
    *value = tidy_vec3(dio_vec3_add(*value, by), *value);
}

/* Each of @angles, give or take whole turns, as near as it comes to @near. */
static DioVec3 wind_towards(DioVec3 angles, DioVec3 near)
{
    return (DioVec3){near.x + remainder(angles.x - near.x, 360),
                     near.y + remainder(angles.y - near.y, 360),
                     near.z + remainder(angles.z - near.z, 360)};
}

static DioRotation turn(DioRotation rotation, DioVec3 axis, double degrees)
{
    const DioQuat before = dio_rotation_to_quat(rotation);
    const DioRotation after = dio_rotation_from_quat(
        dio_quat_normalize(dio_quat_multiply(dio_quat_from_axis(axis, degrees), before)));

    if (!dio_rotation_is_angles(rotation))
        return after;

    /* About one of the three gimbals only that angle changes, and whole turns add up. */
    const DioVec3 typed = dio_rotation_to_angles(rotation);
    const DioVec3 gimbals[] = {
        dio_quat_rotate(before, unit_axes[0]),
        dio_quat_rotate(dio_quat_from_axis(unit_axes[2], typed.z), unit_axes[1]), unit_axes[2]};
    for (int i = 2; i >= 0; i--) {
        if (dio_vec3_length(dio_vec3_cross(gimbals[i], axis)) < 1e-9) {
            DioVec3 angles = typed;
            shift(&angles, dio_vec3_scale(unit_axes[i],
                                          dio_vec3_dot(gimbals[i], axis) > 0 ? degrees : -degrees));
            return dio_rotation_from_angles(angles);
        }
    }

    /* Two sets of angles give any rotation: take the one nearer to what was typed. */
    const DioVec3 found = dio_rotation_to_angles(after);
    const DioVec3 a = wind_towards(found, typed);
    const DioVec3 b = wind_towards(dio_vec3(found.x + 180, 180 - found.y, found.z + 180), typed);
    const gboolean first = dio_vec3_distance(a, typed) <= dio_vec3_distance(b, typed);
    return dio_rotation_from_angles(tidy_vec3(first ? a : b, typed));
}

gboolean dio_motion_get_scaling(const DioMotion *self, DioMat4 *out)
{
    DioMat4 axes = self->frame, inverse;

    axes.m[12] = axes.m[13] = axes.m[14] = 0;
    if (!dio_mat4_invert(&axes, &inverse))
        return FALSE;
    dio_mat4_compose(dio_vec3(0, 0, 0), DIO_QUAT_IDENTITY, self->amount, out);
    dio_mat4_multiply(&axes, out, out);
    dio_mat4_multiply(out, &inverse, out);
    return TRUE;
}

/* @local scales, about the pivot, in the space that the translation is in. */
static void stretch(DioPose *pose, const DioMat4 *local)
{
    const DioQuat rotation = dio_rotation_to_quat(pose->rotation);
    double factors[3];
    gboolean shears = FALSE;

    for (guint i = 0; i < 3; i++) {
        const DioVec3 axis = dio_quat_rotate(rotation, unit_axes[i]);
        const DioVec3 scaled = dio_mat4_transform_vector(local, axis);
        factors[i] = dio_vec3_dot(scaled, axis);
        shears |= dio_vec3_length(dio_vec3_cross(scaled, axis)) > 1e-7 * fabs(factors[i]);
    }
    if (!shears) {
        const DioVec3 s = pose->scale;
        pose->scale = tidy_vec3(dio_vec3(s.x * factors[0], s.y * factors[1], s.z * factors[2]), s);
        return;
    }

    const DioVec3 t = pose->translation;
    DioMat4 about;
    dio_mat4_from_axes(dio_mat4_column(local, 0), dio_mat4_column(local, 1),
                       dio_mat4_column(local, 2),
                       dio_vec3_sub(t, dio_mat4_transform_vector(local, t)), &about);
    dio_mat4_multiply(&pose->residual, &about, &pose->residual);
}

static gboolean move_pivot(DioPose *pose, DioVec3 offset)
{
    DioMat4 inner;

    dio_mat4_compose(dio_vec3(0, 0, 0), dio_rotation_to_quat(pose->rotation), pose->scale, &inner);
    if (!dio_mat4_invert(&inner, &inner))
        return FALSE;
    shift(&pose->translation, offset);
    shift(&pose->pivot, dio_mat4_transform_vector(&inner, offset));
    return TRUE;
}

DioMotion dio_motion_from_offset(DioTool tool, DioVec3 offset)
{
    return (DioMotion){tool, dio_mat4_identity, offset};
}

gboolean dio_motion_apply(const DioMotion *self, const DioMat4 *parent, DioPose *pose)
{
    DioMat4 space, inverse, linear;

    dio_mat4_multiply(parent, &pose->residual, &space);
    if (!dio_mat4_invert(&space, &inverse))
        return FALSE;

    if (self->tool == DIO_TOOL_MOVE || self->tool == DIO_TOOL_PIVOT) {
        const DioVec3 offset = dio_mat4_transform_vector(
            &inverse, dio_mat4_transform_vector(&self->frame, self->amount));
        if (self->tool == DIO_TOOL_PIVOT)
            return move_pivot(pose, offset);
        shift(&pose->translation, offset);
        return TRUE;
    }

    if (self->tool == DIO_TOOL_ROTATE)
        dio_mat4_compose(dio_vec3(0, 0, 0), dio_quat_from_axis(self->axis, self->degrees),
                         dio_vec3(1, 1, 1), &linear);
    else if (!dio_motion_get_scaling(self, &linear))
        return FALSE;

    const DioVec3 arm = dio_vec3_sub(dio_mat4_transform_point(&space, pose->translation),
                                     dio_mat4_column(&self->frame, 3));
    const DioVec3 swing = dio_vec3_sub(dio_mat4_transform_vector(&linear, arm), arm);
    shift(&pose->translation, dio_mat4_transform_vector(&inverse, swing));

    if (self->tool == DIO_TOOL_SCALE) {
        dio_mat4_multiply(&inverse, &linear, &linear);
        dio_mat4_multiply(&linear, &space, &linear);
        stretch(pose, &linear);
    } else if (self->degrees != 0) {
        const DioVec3 axis = dio_vec3_normalize(dio_mat4_transform_vector(&inverse, self->axis));
        pose->rotation = turn(pose->rotation, axis,
                              dio_mat4_determinant(&space) < 0 ? -self->degrees : self->degrees);
    }
    return TRUE;
}

void dio_pose_get_frame(const DioPose *pose, const DioMat4 *parent, DioMat4 *out)
{
    const DioQuat rotation = dio_rotation_to_quat(pose->rotation);
    DioMat4 space;
    DioVec3 axes[3];

    dio_mat4_multiply(parent, &pose->residual, &space);
    for (guint i = 0; i < 3; i++) {
        axes[i] = dio_vec3_normalize(
            dio_mat4_transform_vector(&space, dio_quat_rotate(rotation, unit_axes[i])));
    }
    dio_mat4_from_axes(axes[0], axes[1], axes[2],
                       dio_mat4_transform_point(&space, pose->translation), out);
}
