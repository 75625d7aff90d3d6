#include "scene/nodes/billboard.h"

#include <glib/gi18n-lib.h>

static const DioField use_fields[] = {
    {DIO_FIELD("position", VEC3, DioBillboardUse, position), .label = N_("Position"),
     .tooltip = N_("Where this child stands, and turns"), .unit = DIO_UNIT_METRES},
    {0},
};

const DioType dio_billboard_use_type = {
    DIO_TYPE("BillboardUse", DioBillboardUse, &dio_use_type),
    .label = N_("Billboard Use"),
    .description = N_("Where a child of a billboard stands"),
    .icon = "dio-billboard-symbolic",
    .fields = use_fields,
    .flags = DIO_TYPE_INTERNAL,
};

static const DioChoice modes[] = {
    {"axial", N_("About the Axis")},
    {"point-eye", N_("Upright on Screen")},
    {"point-world", N_("Freely in the World")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("mode", ENUM, DioBillboard, mode), .label = N_("Turning"),
     .tooltip = N_("How the children turn towards the eye"), .effect = DIO_EFFECT_BOUNDS,
     .choices = modes},
    {DIO_FIELD("axis", VEC3, DioBillboard, axis), .label = N_("Axis"),
     .tooltip = N_("What they turn about"), .effect = DIO_EFFECT_BOUNDS, .initial = {0, 0, 1}},
    {DIO_FIELD("normal", VEC3, DioBillboard, normal), .label = N_("Normal"),
     .tooltip = N_("The direction in which they face before turning"), .effect = DIO_EFFECT_BOUNDS,
     .initial = {0, -1, 0}},
    {0},
};

static DioVec3 position_of(const DioBillboard *self, guint index)
{
    return ((const DioBillboardUse *) dio_links_at(&self->group.children, index)->use)->position;
}

/* The shortest turn between unit vectors. */
static DioQuat turn_between(DioVec3 from, DioVec3 to)
{
    const DioVec3 axis = dio_vec3_cross(from, to);
    const double sine = dio_vec3_length(axis);
    return dio_quat_from_axis(sine > 1e-12 ? axis : dio_vec3_perpendicular(from),
                              DIO_DEGREES(atan2(sine, dio_vec3_dot(from, to))));
}

/* About Z and then up or down, so that it never rolls. */
static DioQuat turn_upright(DioVec3 to_eye)
{
    const double heading = atan2(to_eye.x, 0 - to_eye.y);
    const double elevation = atan2(to_eye.z, hypot(to_eye.x, to_eye.y));

    return dio_quat_from_angles(dio_vec3(-DIO_DEGREES(elevation), 0, DIO_DEGREES(heading)));
}

static DioQuat find_turn(const DioBillboard *self, DioVec3 to_eye, DioVec3 screen_up)
{
    const DioVec3 normal = dio_vec3_normalize(self->normal);
    if (self->mode == DIO_BILLBOARD_AXIAL) {
        const DioVec3 side = dio_vec3_normalize(dio_vec3_cross(self->axis, normal));
        return dio_quat_from_axis(self->axis, DIO_DEGREES(atan2(dio_vec3_dot(to_eye, side),
                                                                dio_vec3_dot(to_eye, normal))));
    }
    if (self->mode == DIO_BILLBOARD_POINT_WORLD) {
        const gboolean is_usual = dio_vec3_distance(self->axis, dio_vec3(0, 0, 1)) == 0 &&
                                  dio_vec3_distance(self->normal, dio_vec3(0, -1, 0)) == 0;
        return is_usual ? turn_upright(to_eye) : turn_between(normal, to_eye);
    }

    DioMat4 axes;
    DioVec3 unused;
    DioQuat facing;
    const DioVec3 right = dio_vec3_normalize(dio_vec3_cross(screen_up, to_eye));
    dio_mat4_from_axes(right, dio_vec3_cross(to_eye, right), to_eye, dio_vec3(0, 0, 0), &axes);
    dio_mat4_decompose(&axes, &unused, &facing, &unused);
    return dio_quat_multiply(facing, turn_between(normal, dio_vec3(0, 0, 1)));
}

static void place(const DioNode *node, guint index, const DioView *view, DioMat4 *world)
{
    const DioBillboard *self = (const DioBillboard *) node;
    const DioVec3 position = position_of(self, index);
    DioQuat turn = DIO_QUAT_IDENTITY;
    DioMat4 eye, local;
    if (view && dio_mat4_invert(world, &eye)) {
        dio_mat4_multiply(&eye, &view->eye_to_world, &eye);
        const DioVec3 to_eye = view->orthographic
                                   ? dio_mat4_column(&eye, 2)
                                   : dio_vec3_sub(dio_mat4_column(&eye, 3), position);
        turn = find_turn(self, dio_vec3_normalize(to_eye), dio_mat4_column(&eye, 1));
    }
    dio_mat4_compose(position, turn, dio_vec3(1, 1, 1), &local);
    dio_mat4_multiply(world, &local, world);
}

static DioBound bound(DioNode *node, DioBound children)
{
    const DioBillboard *self = (const DioBillboard *) node;
    DioBound all = DIO_BOUND_EMPTY;
    for (guint i = 0; i < self->group.children.length; i++) {
        const DioBound child = DIO_NODE(dio_links_target(&self->group.children, i))->bound;
        if (child.radius >= 0)
            all = dio_bound_union(all, (DioBound){position_of(self, i),
                                                  dio_vec3_length(child.center) + child.radius});
    }
    return all;
}

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_VIEW_DEPENDENT;
}

const DioType dio_billboard_type = {
    DIO_TYPE("Billboard", DioBillboard, &dio_group_type),
    .label = N_("Billboard"),
    .description = N_("Turns its children towards the eye"),
    .icon = "dio-billboard-symbolic",
    .fields = fields,
    .use_type = &dio_billboard_use_type,
    .use_field = "children",
    .klass =
        &(const DioNodeClass){
            .children = dio_group_get_children, .place = place, .bound = bound, .traits = traits},
};
