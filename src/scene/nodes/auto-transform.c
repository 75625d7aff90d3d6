#include "scene/nodes/auto-transform.h"
#include "scene/pixel-radius.h"

#include <glib/gi18n-lib.h>

/* OpenSceneGraph scales so that a sphere of this radius has a "pixel size" of 1. */
#define UNIT_RADIUS 0.48

static const DioChoice facings[] = {
    {"none", N_("Keeps Its Rotation")},
    {"screen", N_("Parallel to the Screen")},
    {"eye", N_("Towards the Eye")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("facing", ENUM, DioAutoTransform, facing), .label = N_("Facing"),
     .tooltip = N_("Where its +Z points, with its +Y up, in place of its rotation"),
     .effect = DIO_EFFECT_BOUNDS, .choices = facings, .initial = {DIO_FACING_SCREEN}},
    {DIO_FIELD("screen-scale", BOOL, DioAutoTransform, screen_scale),
     .label = N_("Scale to Screen"),
     .tooltip = N_("In place of its scale, make each unit of its children about one pixel"),
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("min-scale", DOUBLE, DioAutoTransform, min_scale), .label = N_("Least Scale"),
     .tooltip = N_("Scaling to the screen goes no lower"), .effect = DIO_EFFECT_BOUNDS,
     .hard = {0, G_MAXDOUBLE}, .soft = {0, 1}},
    {DIO_FIELD("max-scale", DOUBLE, DioAutoTransform, max_scale), .label = N_("Greatest Scale"),
     .tooltip = N_("Scaling to the screen goes no higher; 0 is no limit"),
     .effect = DIO_EFFECT_BOUNDS, .hard = {0, G_MAXDOUBLE}, .soft = {0, 1}},
    {DIO_FIELD("easing", DOUBLE, DioAutoTransform, easing), .label = N_("Easing"),
     .tooltip = N_("The share of the range over which the scale slows down before a limit"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {0.25}, .hard = {0, 1}, .flags = DIO_FIELD_ADVANCED},
    {0},
};

/* What a pixel spans at the origin of @to_eye. */
static double measure_pixel(const DioView *view, const DioMat4 *to_eye)
{
    const double unit = dio_view_get_pixel_radius(view, to_eye);
    return unit > 0 ? (view->orthographic ? 1 : -to_eye->m[14]) * unit : 1;
}

/* From @start on, a parabola takes over from the line and comes to rest at @limit. */
static double ease(double scale, double start, double limit, double outwards)
{
    const double width = (limit - start) * outwards, past = (scale - start) * outwards;

    if (past <= 0)
        return scale;
    return past >= 2 * width ? limit : scale - outwards * past * past / (4 * width);
}

static double limit_scale(const DioAutoTransform *self, double scale)
{
    const double least = self->min_scale, most = self->max_scale;
    const double span = least > 0 && most > 0 ? most - least : least + most;

    if (least > 0)
        scale = ease(scale, least + span * self->easing, least, -1);
    return most > 0 ? ease(scale, most - span * self->easing, most, 1) : scale;
}

static DioQuat find_turn(const DioAutoTransform *self, const DioView *view, const DioMat4 *to_eye)
{
    DioMat4 axes;
    DioVec3 unused;
    DioQuat turn;

    if (!dio_mat4_invert(to_eye, &axes))
        return DIO_QUAT_IDENTITY;

    const DioVec3 out = dio_vec3_normalize(
        dio_mat4_column(&axes, self->facing == DIO_FACING_EYE && !view->orthographic ? 3 : 2));
    const DioVec3 right = dio_vec3_normalize(dio_vec3_cross(dio_mat4_column(&axes, 1), out));
    dio_mat4_from_axes(right, dio_vec3_cross(out, right), out, dio_vec3(0, 0, 0), &axes);
    dio_mat4_decompose(&axes, &unused, &turn, &unused);
    return turn;
}

static void place(const DioNode *node, guint index, const DioView *view, DioMat4 *world)
{
    const DioAutoTransform *self = (const DioAutoTransform *) node;
    DioMat4 local;
    DioPose pose;

    dio_transform_get_pose(&self->transform, &pose);
    if (dio_transform_is_absolute(&self->transform))
        *world = view ? view->eye_to_world : dio_mat4_identity;
    if (view) {
        dio_mat4_from_translation(pose.translation, &local);
        dio_mat4_multiply(&pose.residual, &local, &local);
        dio_mat4_multiply(world, &local, &local);
        dio_mat4_multiply(&view->world_to_eye, &local, &local);
    }
    if (view && self->facing != DIO_FACING_NONE)
        pose.rotation = dio_rotation_from_quat(find_turn(self, view, &local));
    if (view && self->screen_scale) {
        const double scale = limit_scale(self, measure_pixel(view, &local) / UNIT_RADIUS);
        pose.scale = dio_vec3(scale, scale, scale);
    }
    dio_pose_to_matrix(&pose, &local);
    dio_mat4_multiply(world, &local, world);
}

static DioBound bound(DioNode *node, DioBound children)
{
    const DioAutoTransform *self = (const DioAutoTransform *) node;
    const DioBound still = ((const DioNodeClass *) dio_transform_type.klass)->bound(node, children);
    DioPose pose;

    if (still.radius < 0 || (self->facing == DIO_FACING_NONE && !self->screen_scale))
        return still;
    dio_transform_get_pose(&self->transform, &pose);

    const DioVec3 pivot = dio_mat4_transform_point(&pose.residual, pose.translation);
    return (DioBound){
        pivot, self->screen_scale ? 0 : dio_vec3_distance(pivot, still.center) + still.radius};
}

static DioTraits traits(const DioNode *node)
{
    const DioAutoTransform *self = (const DioAutoTransform *) node;

    if (self->screen_scale || dio_transform_is_absolute(&self->transform))
        return DIO_TRAIT_VIEW_DEPENDENT | DIO_TRAIT_UNBOUNDED;
    return self->facing == DIO_FACING_NONE ? 0 : DIO_TRAIT_VIEW_DEPENDENT;
}

const DioType dio_auto_transform_type = {
    DIO_TYPE("AutoTransform", DioAutoTransform, &dio_transform_type),
    .label = N_("Auto Transform"),
    .description = N_("Turns its children to the view, or keeps their size on the screen"),
    .icon = "dio-auto-transform-symbolic",
    .fields = fields,
    .klass =
        &(const DioNodeClass){
            .children = dio_group_get_children, .place = place, .bound = bound, .traits = traits},
};
