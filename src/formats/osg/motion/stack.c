/* A stack of elements as Transforms. The usual stack, a bind matrix and then a translation, a
 * rotation and a scale, is one Transform. Any other becomes a chain of them, so that each driven
 * element is still a field of its own. Below, an element has a name only if it is driven. */
#include "formats/osg/motion/common.h"

/* The order in which a Transform applies its fields, outermost first. */
typedef enum { NOTHING, RESIDUAL, TRANSLATION, ABOUT_Z, ABOUT_Y, ABOUT_X, SCALE } Slot;

typedef struct {
    DioOsgStack stack;
    DioOsgLevel level;
    Slot filled;
} Chain;

static void start_level(Chain *self, const DioMat4 *residual)
{
    self->level = (DioOsgLevel){{.scale = {1, 1, 1},
                                 .rotation = dio_rotation_from_quat(DIO_QUAT_IDENTITY),
                                 .residual = *residual}};
    self->filled = NOTHING;
}

static void end_level(Chain *self)
{
    DioPose *pose = &self->level.pose;
    const DioValue residual = DIO_VALUE(MATRIX, .matrix = pose->residual);
    const gboolean is_finite = dio_value_is_finite(&residual);
    const gboolean is_lone = self->filled <= RESIDUAL && !self->level.first_driven;

    if (!is_finite || is_lone)
        pose->residual = dio_mat4_identity;
    if (is_finite && is_lone)
        dio_pose_fit(pose, &residual.matrix);
    g_array_append_val(self->stack.levels, self->level);
}

static void make_room(Chain *self, Slot first, Slot last)
{
    DioMat4 so_far = dio_mat4_identity;

    if (self->filled >= first) {
        if (self->level.first_driven)
            end_level(self);
        else
            dio_pose_to_matrix(&self->level.pose, &so_far);
        start_level(self, &so_far);
    }
    self->filled = last;
}

static void offer(Chain *self, const char *name, const char *field, int component, double factor)
{
    const DioOsgOffer made = {name, field, self->stack.levels->len, component, factor};

    if (!name)
        return;
    g_array_append_val(self->stack.offers, made);
    if (!self->level.first_driven)
        self->level.first_driven = name;
}

static void add_scale(Chain *self, const char *name, DioVec3 scale)
{
    make_room(self, SCALE, SCALE);
    self->level.pose.scale = scale;
    offer(self, name, "scale", DIO_WHOLE, 1);
}

static void add_matrix(Chain *self, const char *name, const DioMat4 *matrix)
{
    const DioVec3 diagonal = {matrix->m[0], matrix->m[5], matrix->m[10]};
    DioMat4 scaling;

    dio_mat4_compose(dio_vec3(0, 0, 0), DIO_QUAT_IDENTITY, diagonal, &scaling);
    if (name) {
        /* A channel replaces the whole residual, so what came before needs its own Transform. */
        if (self->filled > NOTHING && !self->level.first_driven)
            self->level.first_driven = "matrix";
    } else if (dio_mat4_near(matrix, &dio_mat4_identity, 0)) {
        return;
    } else if (self->filled > RESIDUAL && self->filled < SCALE &&
               dio_mat4_near(matrix, &scaling, 1e-12)) {
        add_scale(self, NULL, diagonal);
        return;
    }
    make_room(self, RESIDUAL, RESIDUAL);
    dio_mat4_multiply(&self->level.pose.residual, matrix, &self->level.pose.residual);
    offer(self, name, "matrix", DIO_WHOLE, 1);
}

static void add_translation(Chain *self, const char *name, DioVec3 translation)
{
    make_room(self, TRANSLATION, TRANSLATION);
    self->level.pose.translation = translation;
    offer(self, name, "translation", DIO_WHOLE, 1);
}

static void add_quaternion(Chain *self, const char *name, DioQuat rotation)
{
    make_room(self, ABOUT_Z, ABOUT_X);
    self->level.pose.rotation = dio_rotation_from_quat(rotation);
    offer(self, name, "rotation", DIO_WHOLE, 1);
}

static void add_turn(Chain *self, const char *name, DioVec3 axis, double radians)
{
    const int component = axis.y == 0 && axis.z == 0   ? 0
                          : axis.x == 0 && axis.z == 0 ? 1
                          : axis.x == 0 && axis.y == 0 ? 2
                                                       : -1;
    const double sum = axis.x + axis.y + axis.z, factor = DIO_DEGREES((sum > 0) - (sum < 0));

    if (component < 0) {
        /* Turn that axis to Z, and back afterwards. */
        const DioVec3 z = dio_vec3_normalize(axis), x = dio_vec3_perpendicular(z);
        DioMat4 frame;
        dio_mat4_from_axes(x, dio_vec3_cross(z, x), z, dio_vec3(0, 0, 0), &frame);
        add_matrix(self, NULL, &frame);
        add_turn(self, name, dio_vec3(0, 0, 1), radians);
        dio_mat4_invert(&frame, &frame);
        add_matrix(self, NULL, &frame);
        return;
    }
    make_room(self, (Slot) (ABOUT_X - component), (Slot) (ABOUT_X - component));

    DioValue angles = DIO_VALUE(ROTATION, .rotation = self->level.pose.rotation);
    dio_value_set_component(&angles, (guint) component, radians * factor);
    self->level.pose.rotation = angles.rotation;
    offer(self, name, "rotation", component, factor);
}

static void add_element(Chain *self, const DioOsgRecord *element, const char *name)
{
    if (dio_osg_record_is(element, "osgAnimation::StackedMatrixElement")) {
        DioMat4 matrix;
        dio_osg_value_numbers(dio_osg_record_get(element, "Matrix"), matrix.m, 16);
        add_matrix(self, name, &matrix);
    } else if (dio_osg_record_is(element, "osgAnimation::StackedQuaternionElement")) {
        double q[4];
        dio_osg_value_numbers(dio_osg_record_get(element, "Quaternion"), q, 4);
        add_quaternion(self, name, (DioQuat){q[0], q[1], q[2], q[3]});
    } else if (dio_osg_record_is(element, "osgAnimation::StackedRotateAxisElement")) {
        const DioVec3 axis = dio_osg_get_vec3(element, "Axis");
        add_turn(self, name,
                 dio_value_is_finite(&DIO_VALUE(VEC3, .vec3 = axis)) ? axis : (DioVec3){0},
                 dio_osg_record_get_number(element, "Angle"));
    } else if (dio_osg_record_is(element, "osgAnimation::StackedTranslateElement")) {
        add_translation(self, name, dio_osg_get_vec3(element, "Translate"));
    } else if (dio_osg_record_is(element, "osgAnimation::StackedScaleElement")) {
        add_scale(self, name, dio_osg_get_vec3(element, "Scale"));
    }
}

DioOsgStack dio_osg_stack_resolve(const DioOsgRecord *callback, const DioOsgValue *driven)
{
    const DioOsgValue *elements = dio_osg_record_get(callback, "StackedTransforms");
    Chain chain = {{g_array_new(FALSE, FALSE, sizeof(DioOsgLevel)),
                    g_array_new(FALSE, FALSE, sizeof(DioOsgOffer))}};

    start_level(&chain, &dio_mat4_identity);
    for (gsize i = 0; i < dio_osg_value_count(elements); i++) {
        const DioOsgRecord *element = dio_osg_record_at(elements, i);
        const gboolean is_driven = element && dio_osg_value_number(driven, i) != 0;

        add_element(&chain, element, is_driven ? dio_osg_record_get_text(element, "Name") : NULL);
    }
    end_level(&chain);
    return chain.stack;
}

void dio_osg_stack_clear(DioOsgStack *self)
{
    g_clear_pointer(&self->levels, g_array_unref);
    g_clear_pointer(&self->offers, g_array_unref);
}

static DioValue get_authored(gconstpointer object, const char *name)
{
    DioValue value;

    dio_object_peek_authored(object, dio_object_find_field(object, name), &value);
    return value;
}

DioPose dio_osg_get_authored_pose(gconstpointer transform)
{
    return (DioPose){get_authored(transform, "translation").vec3,
                     get_authored(transform, "scale").vec3, get_authored(transform, "pivot").vec3,
                     get_authored(transform, "rotation").rotation,
                     get_authored(transform, "matrix").matrix};
}
