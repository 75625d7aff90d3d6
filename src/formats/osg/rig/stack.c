/* A stack of elements as Transforms. The usual stack, a bind matrix and then a translation, a
 * rotation and a scale, is one Transform. Any other becomes a chain of them, so that each animated
 * element is still a field of its own. */
#include "formats/osg/kept.h"
#include "formats/osg/rig/reading.h"
#include "scene/nodes/transform.h"

/* The order in which a Transform applies its fields, outermost first. */
typedef enum { NOTHING, RESIDUAL, TRANSLATION, ABOUT_Z, ABOUT_Y, ABOUT_X, SCALE } Slot;

typedef struct {
    DioOsgReader *reader;
    const char *target;
    DioObject *node;
    DioTransform *current;
    DioPose pose;
    Slot filled;
    const char *first_animated; /* the name of that element of the current Transform, or NULL */
} Chain;

static void start_pose(Chain *self, const DioMat4 *residual)
{
    self->pose = (DioPose){.scale = {1, 1, 1},
                           .rotation = dio_rotation_from_quat(DIO_QUAT_IDENTITY),
                           .residual = *residual};
    self->filled = NOTHING;
}

static void store_pose(Chain *self)
{
    DioOsgReader *reader = self->reader;
    const DioPose *pose = &self->pose;
    const DioValue residual = DIO_VALUE(MATRIX, .matrix = pose->residual);

    dio_osg_set(reader, self->current, "translation", &DIO_VALUE(VEC3, .vec3 = pose->translation));
    dio_osg_set(reader, self->current, "rotation",
                &DIO_VALUE(ROTATION, .rotation = pose->rotation));
    dio_osg_set(reader, self->current, "scale", &DIO_VALUE(VEC3, .vec3 = pose->scale));
    dio_object_set_named(self->current, "pivot", &DIO_VALUE(VEC3));
    if (!dio_value_is_finite(&residual))
        return;
    dio_object_set_named(self->current, "matrix",
                         self->filled > RESIDUAL || self->first_animated
                             ? &residual
                             : &DIO_VALUE(MATRIX, .matrix = dio_mat4_identity));
    if (self->filled <= RESIDUAL && !self->first_animated)
        dio_transform_set_matrix(self->current, &pose->residual);
}

/* The innermost Transform has the children, and the name. */
static void add_transform(Chain *self)
{
    DioObject *outer = DIO_OBJECT(self->current);
    DioTransform *inner = dio_osg_create(self->reader, &dio_transform_type);
    const DioLinks *children = &self->current->group.children;
    g_autofree char *name =
        outer->name ? g_strdup_printf("%s (%s)", outer->name, self->first_animated) : NULL;

    store_pose(self);
    for (guint i = 0; i < children->length; i++)
        dio_object_link(inner, "children", dio_links_target(children, i));
    dio_object_splice(outer, dio_group_children_field(), 0, children->length, NULL, 0);
    dio_object_link(outer, "children", inner);
    dio_object_set_named(inner, "name", &DIO_VALUE_STRING(outer->name));
    dio_object_set_named(outer, "name", &DIO_VALUE_STRING(name));
    g_hash_table_insert(self->reader->rigs->joints, self->node, inner);
    self->current = inner;
    self->first_animated = NULL;
}

static void make_room(Chain *self, Slot first, Slot last)
{
    DioMat4 so_far = dio_mat4_identity;

    if (self->filled >= first) {
        if (self->first_animated)
            add_transform(self);
        else
            dio_pose_to_matrix(&self->pose, &so_far);
        start_pose(self, &so_far);
    }
    self->filled = last;
}

static gboolean is_animated(const Chain *self, const char *name)
{
    g_autofree char *key = name ? dio_osg_channel_key(self->target, name) : NULL;
    return key && g_hash_table_contains(self->reader->rigs->animated, key);
}

static void offer(Chain *self, const char *name, const char *field, int component, double factor)
{
    DioPort port = dio_port(self->current, field);

    if (!is_animated(self, name))
        return;
    port.component = component;
    dio_osg_add_input(self->reader->rigs, self->node, self->target, name, port, factor);
    if (!self->first_animated)
        self->first_animated = name;
}

static void add_scale(Chain *self, const char *name, DioVec3 scale)
{
    make_room(self, SCALE, SCALE);
    self->pose.scale = scale;
    offer(self, name, "scale", DIO_WHOLE, 1);
}

static void add_matrix(Chain *self, const char *name, const DioMat4 *matrix)
{
    const DioVec3 diagonal = {matrix->m[0], matrix->m[5], matrix->m[10]};
    DioMat4 scaling;

    dio_mat4_compose(dio_vec3(0, 0, 0), DIO_QUAT_IDENTITY, diagonal, &scaling);
    if (is_animated(self, name)) {
        /* A channel replaces the whole residual, so what came before needs its own Transform. */
        if (self->filled > NOTHING && !self->first_animated)
            self->first_animated = "matrix";
    } else if (dio_mat4_near(matrix, &dio_mat4_identity, 0)) {
        return;
    } else if (self->filled > RESIDUAL && self->filled < SCALE &&
               dio_mat4_near(matrix, &scaling, 1e-12)) {
        add_scale(self, NULL, diagonal);
        return;
    }
    make_room(self, RESIDUAL, RESIDUAL);
    dio_mat4_multiply(&self->pose.residual, matrix, &self->pose.residual);
    offer(self, name, "matrix", DIO_WHOLE, 1);
}

static void add_translation(Chain *self, const char *name, DioVec3 translation)
{
    make_room(self, TRANSLATION, TRANSLATION);
    self->pose.translation = translation;
    offer(self, name, "translation", DIO_WHOLE, 1);
}

static void add_quaternion(Chain *self, const char *name, DioQuat rotation)
{
    make_room(self, ABOUT_Z, ABOUT_X);
    self->pose.rotation = dio_rotation_from_quat(rotation);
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

    DioValue angles = DIO_VALUE(ROTATION, .rotation = self->pose.rotation);
    dio_value_set_component(&angles, (guint) component, radians * factor);
    self->pose.rotation = angles.rotation;
    offer(self, name, "rotation", component, factor);
}

static void add_element(Chain *self, const DioOsgAnimated *element)
{
    const double *n = element->numbers;
    const gboolean given = element->has_numbers;
    const DioVec3 vector = {n[0], n[1], n[2]};
    const char *name = element->name ? element->name : "";
    DioMat4 matrix = dio_mat4_identity;

    switch (dio_osg_words_find(DIO_OSG_ELEMENT_WORDS, element->class_name,
                               strlen(element->class_name))) {
    case DIO_ELEMENT_MATRIX:
        if (given)
            memcpy(matrix.m, n, sizeof matrix.m);
        add_matrix(self, name, &matrix);
        break;
    case DIO_ELEMENT_TRANSLATE:
        add_translation(self, name, vector);
        break;
    case DIO_ELEMENT_QUATERNION:
        add_quaternion(self, name, given ? (DioQuat){n[0], n[1], n[2], n[3]} : DIO_QUAT_IDENTITY);
        break;
    case DIO_ELEMENT_ROTATE:
        add_turn(self, name, vector, element->angle);
        break;
    case DIO_ELEMENT_SCALE:
        add_scale(self, name, given ? vector : dio_vec3(1, 1, 1));
        break;
    default: /* a nested callback */
        break;
    }
}

/* The earliest files have no stack, but a bind pose on the bone that the channels are added to. */
static void add_early_pose(Chain *self)
{
    double position[3] = {0}, q[4], scale[3] = {1, 1, 1};
    DioMat4 bind;

    if (!dio_osg_kept_get_numbers(self->node, "bindQuaternion", NULL, q, 4))
        return;
    dio_osg_kept_get_numbers(self->node, "bindPosition", NULL, position, 3);
    dio_osg_kept_get_numbers(self->node, "bindScale", NULL, scale, 3);
    dio_mat4_compose(dio_vec3(position[0], position[1], position[2]),
                     dio_quat_normalize((DioQuat){q[0], q[1], q[2], q[3]}),
                     dio_vec3(scale[0], scale[1], scale[2]), &bind);
    add_matrix(self, NULL, &bind);
    add_translation(self, "position", dio_vec3(0, 0, 0));
    add_quaternion(self, "quaternion", DIO_QUAT_IDENTITY);
    add_scale(self, "scale", dio_vec3(1, 1, 1));
}

void dio_osg_apply_stack(DioOsgReader *reader, DioObject *transform, const DioOsgAnimated *callback)
{
    Chain chain = {reader, callback->name, transform, (DioTransform *) transform};
    DioOsgKept kept;

    dio_osg_kept_get(transform, &kept);
    if (!*kept.variant)
        dio_osg_set_variant(reader, transform, DIO_OSG_STACKED);
    if (!transform->name)
        dio_object_set_named(transform, "name", &DIO_VALUE_STRING(callback->name));

    start_pose(&chain, &dio_mat4_identity);
    for (guint i = 0; callback->parts && i < callback->parts->len; i++)
        add_element(&chain, dio_osg_animated_at(callback->parts, i));
    if (!callback->parts)
        add_early_pose(&chain);
    store_pose(&chain);
}
