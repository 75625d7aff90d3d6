#include "scene/sim/dof.h"

#include <glib/gi18n-lib.h>

/* By DioDofOrder: the axes from the outermost gimbal in. */
static const guint gimbals[][3] = {{0, 1, 2}, {0, 2, 1}, {2, 0, 1},
                                   {2, 1, 0}, {1, 0, 2}, {1, 2, 0}};
static const DioVec3 unit_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

const DioField *dio_dof_get_field(DioDofMotion motion, gboolean shown)
{
    static const char *const names[][2] = {{"translation", "shown-translation"},
                                           {"rotation", "shown-rotation"},
                                           {"scale", "shown-scale"}};

    return dio_type_find_field(&dio_dof_type, names[motion][shown != FALSE]);
}

DioRange dio_freedom_get_range(const DioFreedom *self, guint axis)
{
    if (!(self->limited >> axis & 1))
        return (DioRange){-HUGE_VAL, HUGE_VAL};
    return (DioRange){MIN(self->min[axis], self->max[axis]), MAX(self->min[axis], self->max[axis])};
}

double dio_freedom_limit(const DioFreedom *self, guint axis, double value)
{
    const DioRange range = dio_freedom_get_range(self, axis);
    return CLAMP(value, range.min, range.max);
}

/* As in OpenSceneGraph, only a rising value bounces: a falling one stays at its lower limit. */
double dio_freedom_advance(const DioFreedom *self, guint axis, double seconds)
{
    const DioRange range = dio_freedom_get_range(self, axis);
    const double span = range.max - range.min;
    const double start = CLAMP(self->value[axis], range.min, range.max);
    const double value = start + self->rate[axis] * seconds;

    if (!isfinite(value))
        return start;
    if (self->rate[axis] <= 0 || span == 0 || !isfinite(2 * span) ||
        (value >= range.min && value <= range.max))
        return CLAMP(value, range.min, range.max);
    return range.min + fabs(remainder(value - range.min, 2 * span));
}

void dio_dof_get_frame(const DioDof *self, DioMat4 *out)
{
    dio_mat4_compose(self->origin, dio_rotation_to_quat(self->axes), dio_vec3(1, 1, 1), out);
    dio_mat4_multiply(out, &self->skew, out);
}

static double get_shown(const DioDof *self, DioDofMotion motion, guint axis)
{
    return dio_freedom_advance(&self->freedoms[motion], axis, self->animated ? self->time : 0);
}

DioVec3 dio_dof_get_shown(const DioDof *self, DioDofMotion motion)
{
    return dio_vec3(get_shown(self, motion, 0), get_shown(self, motion, 1),
                    get_shown(self, motion, 2));
}

/* By the gimbals outside that of the axis @inner; for a fourth axis, by all. */
static DioQuat turn_outside(const DioDof *self, guint inner)
{
    DioQuat turn = DIO_QUAT_IDENTITY;

    for (guint i = 0; i < 3 && gimbals[self->order][i] != inner; i++) {
        const guint axis = gimbals[self->order][i];
        const double degrees = get_shown(self, DIO_DOF_TURN, axis);

        if (degrees != 0)
            turn = dio_quat_multiply(turn, dio_quat_from_axis(unit_axes[axis], degrees));
    }
    return turn;
}

DioQuat dio_dof_get_turn(const DioDof *self)
{
    return turn_outside(self, 3);
}

DioVec3 dio_dof_get_gimbal(const DioDof *self, guint axis)
{
    return dio_quat_rotate(turn_outside(self, axis), unit_axes[axis]);
}

void dio_dof_get_matrix(const DioDof *self, DioMat4 *out)
{
    DioMat4 frame, put;

    dio_mat4_compose(dio_dof_get_shown(self, DIO_DOF_MOVE), dio_dof_get_turn(self),
                     dio_dof_get_shown(self, DIO_DOF_SCALE), out);
    dio_dof_get_frame(self, &frame);
    /* At rest it must not move its children even by rounding. */
    if (dio_mat4_near(out, &dio_mat4_identity, 0) || !dio_mat4_invert(&frame, &put))
        return;
    dio_mat4_multiply(out, &put, out);
    dio_mat4_multiply(&frame, out, out);
}

void dio_dof_get_pose(const DioDof *self, DioPose *out)
{
    *out = (DioPose){.translation = dio_dof_get_shown(self, DIO_DOF_MOVE),
                     .scale = dio_dof_get_shown(self, DIO_DOF_SCALE),
                     .rotation = dio_rotation_from_quat(dio_dof_get_turn(self))};
    dio_dof_get_frame(self, &out->residual);
}

gboolean dio_dof_runs(const DioDof *self)
{
    for (guint i = 0; self->animated && i < 3 * DIO_N_DOF_MOTIONS; i++) {
        const DioRange range = dio_freedom_get_range(&self->freedoms[i / 3], i % 3);

        if (self->freedoms[i / 3].rate[i % 3] != 0 && range.min < range.max)
            return TRUE;
    }
    return FALSE;
}

static void evaluate(DioObject *object)
{
    DioDof *self = (DioDof *) object;
    gboolean has_moved = FALSE;

    for (guint i = 0; i < 3 * DIO_N_DOF_MOTIONS; i++) {
        double *shown = &self->freedoms[i / 3].shown[i % 3];
        const double now = get_shown(self, i / 3, i % 3);

        has_moved |= *shown != now;
        *shown = now;
    }
    if (has_moved && self->animated)
        dio_object_touch(self, DIO_EFFECT_BOUNDS);
}

static double rests_until(DioObject *object, double now)
{
    return dio_dof_runs((DioDof *) object) ? now : HUGE_VAL;
}

static void place(const DioNode *node, guint index, const DioView *view, DioMat4 *world)
{
    const DioDof *self = (const DioDof *) node;
    DioMat4 local;

    dio_dof_get_matrix(self, &local);
    if (self->absolute)
        *world = view ? view->eye_to_world : dio_mat4_identity;
    dio_mat4_multiply(world, &local, world);
}

static DioBound bound(DioNode *node, DioBound children)
{
    const DioDof *self = (const DioDof *) node;
    DioMat4 local;

    dio_dof_get_matrix(self, &local);
    return self->absolute ? DIO_BOUND_EMPTY : dio_bound_transform(children, &local);
}

static DioTraits traits(const DioNode *node)
{
    return ((const DioDof *) node)->absolute ? DIO_TRAIT_VIEW_DEPENDENT | DIO_TRAIT_UNBOUNDED : 0;
}

const DioType dio_dof_type = {
    DIO_TYPE("DOFTransform", DioDof, &dio_group_type),
    .label = N_("DOF Transform"),
    .description = N_("A joint: moves its children in a frame of its own, within limits"),
    .icon = "dio-dof-symbolic",
    .fields = dio_dof_fields,
    .klass =
        &(const DioNodeClass){
            .children = dio_group_get_children, .place = place, .bound = bound, .traits = traits},
    .evaluate = evaluate,
    .rests_until = rests_until,
};
