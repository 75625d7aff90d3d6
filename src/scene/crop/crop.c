#include "scene/crop/crop.h"

#include "core/problems.h"
#include "scene/crop/cropping.h"
#include "scene/walk/box.h"

#include <glib/gi18n-lib.h>

/* The nodes that are looked into for a tighter bound. */
#define BOUND_BUDGET 256

static const DioChoice shapes[] = {{"box", N_("Box")}, {"polygon", N_("Polygon")}, {0}};
const DioChoice dio_crop_keep_choices[] = {
    {"inside", N_("Inside")}, {"outside", N_("Outside")}, {0}};

static const DioField fields[] = {
    {DIO_FIELD("enabled", BOOL, DioCrop, enabled), .label = N_("Enabled"),
     .tooltip = N_("Switch it off to see the children whole"), .initial = {TRUE},
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("keep", ENUM, DioCrop, keep), .label = N_("Keep"),
     .tooltip = N_("The side that shows"), .choices = dio_crop_keep_choices,
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("shape", ENUM, DioCrop, shape), .label = N_("Shape"),
     .tooltip = N_("What it cuts by"), .choices = shapes, .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("center", VEC3, DioCrop, center), .label = N_("Centre"),
     .tooltip = N_("The middle of the box"), .unit = DIO_UNIT_METRES, .only = "shape=box",
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("size", VEC3, DioCrop, size), .label = N_("Size"),
     .tooltip = N_("The length of the box’s sides"), .unit = DIO_UNIT_METRES,
     .initial = {10, 10, 10}, .hard = {0, G_MAXDOUBLE}, .only = "shape=box",
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("angle", DOUBLE, DioCrop, angle), .label = N_("Angle"),
     .tooltip = N_("How far the box is turned about Z"), .unit = DIO_UNIT_DEGREES,
     .soft = {-180, 180}, .only = "shape=box", .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("limit-height", BOOL, DioCrop, limits_height), .label = N_("Limit Height"),
     .tooltip = N_("Whether the polygon reaches only between two heights"), .only = "shape=polygon",
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("heights", VEC2, DioCrop, heights), .label = N_("Heights"),
     .tooltip = N_("The bottom and the top, where the height is limited"), .unit = DIO_UNIT_METRES,
     .initial = {0, 10}, .keys = dio_range_components, .only = "shape=polygon",
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("corners", VEC3, DioCrop, corners), .label = N_("Corners"),
     .tooltip = N_("The polygon, as seen from above; Z only places each handle"),
     .unit = DIO_UNIT_METRES, .flags = DIO_FIELD_MULTI | DIO_FIELD_PLACES, .only = "shape=polygon",
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("matrix", MATRIX, DioCrop, matrix), .label = N_("Matrix"),
     .tooltip = N_("Places the box or the polygon, and not the children"),
     .flags = DIO_FIELD_ADVANCED, .effect = DIO_EFFECT_BOUNDS},
    {0},
};

void dio_crop_get_box_matrix(const DioCrop *self, DioMat4 *out)
{
    dio_mat4_compose(self->center, dio_quat_from_axis(dio_vec3(0, 0, 1), self->angle),
                     dio_vec3(1, 1, 1), out);
}

static DioRegion *make_box(const DioCrop *self)
{
    const DioVec3 half = dio_vec3_scale(self->size, 0.5);
    DioVec2 corners[4];
    DioMat4 matrix;

    dio_crop_get_box_matrix(self, &matrix);
    for (guint i = 0; i < 4; i++) {
        const DioVec3 corner = dio_mat4_transform_point(
            &matrix, dio_vec3(i == 1 || i == 2 ? half.x : -half.x, i < 2 ? -half.y : half.y, 0));
        corners[i] = (DioVec2){corner.x, corner.y};
    }
    return dio_region_new(corners, 4, self->center.z - half.z, self->center.z + half.z,
                          self->keep == DIO_CROP_KEEP_OUTSIDE);
}

static DioRegion *make_polygon(const DioCrop *self)
{
    const DioVec2 heights = self->limits_height ? self->heights : (DioVec2){-HUGE_VAL, HUGE_VAL};
    DioVec2 corners[DIO_MAX_REGION_CORNERS];
    gsize count;
    const DioVec3 *given = dio_bytes_elements(self->corners, sizeof *given, &count);

    if (count > DIO_MAX_REGION_CORNERS)
        return NULL;
    for (gsize i = 0; i < count; i++)
        corners[i] = (DioVec2){given[i].x, given[i].y};
    return dio_region_new(corners, (guint) count, heights.x, heights.y,
                          self->keep == DIO_CROP_KEEP_OUTSIDE);
}

DioRegion *dio_crop_get_region(DioCrop *self)
{
    if (!self->region && self->enabled) {
        DioRegion *region = self->shape == DIO_CROP_BOX ? make_box(self) : make_polygon(self);
        if (region)
            self->region = region;
    }
    return self->region;
}

static void drop_region(DioObject *object)
{
    g_clear_pointer(&((DioCrop *) object)->region, dio_region_unref);
}

static void changed(DioObject *object, const DioField *field)
{
    drop_region(object);
}

static void check(DioObject *object, DioProblems *problems)
{
    const DioCrop *self = (const DioCrop *) object;
    gsize count;

    dio_bytes_elements(self->corners, sizeof(DioVec3), &count);
    if (self->shape == DIO_CROP_POLYGON && (count < 3 || count > DIO_MAX_REGION_CORNERS))
        dio_problems_add(problems, NULL, 0, object,
                         _("“%s” cuts nothing, because a polygon needs from 3 to %d corners"),
                         dio_object_get_label(object), DIO_MAX_REGION_CORNERS);
}

/* Whether the node's bound is no more than that around its children, wherever they are seen from.
 */
static gboolean may_look_into(DioNode *node)
{
    const DioNodeClass *klass = dio_node_get_class(node);

    return dio_node_get_children(node)->length > 0 && !klass->shows && !klass->get_pass &&
           !klass->get_coats &&
           !dio_node_has_own(node,
                             DIO_TRAIT_VIEW_DEPENDENT | DIO_TRAIT_UNBOUNDED | DIO_TRAIT_PAGED);
}

/* Adds what is left of @node's children to @box. A small part of a large, flat scene would
 * otherwise be as high as that is wide. */
static void enclose_children(DioNode *node, const DioMat4 *world, const DioCropping *cropping,
                             DioAabb *box, int *budget)
{
    const DioLinks *children = dio_node_get_children(node);

    for (guint i = 0; i < children->length; i++) {
        DioNode *child = dio_links_target(children, i);
        DioMat4 own = *world;

        dio_node_place(node, i, NULL, &own);

        const DioBound around = dio_bound_transform(child->bound, &own);
        const DioRegionSide side =
            around.radius < 0 ? DIO_REGION_CUT : dio_cropping_classify_bound(cropping, around);
        if (side == DIO_REGION_ACROSS && may_look_into(child) && (*budget)-- > 0) {
            enclose_children(child, &own, cropping, box, budget);
        } else if (side != DIO_REGION_CUT) {
            const DioAabb left = dio_cropping_trim_box(cropping, dio_bound_to_aabb(around));
            dio_aabb_add(box, &left);
        }
    }
}

static DioBound bound(DioNode *node, DioBound children)
{
    g_autoptr(DioCropping) cropping = dio_cropping_enter(NULL, node, &dio_mat4_identity);
    DioAabb left = DIO_AABB_EMPTY;

    if (!cropping || cropping->region->keeps_outside || children.radius < 0 ||
        !isfinite(children.radius))
        return children;
    enclose_children(node, &dio_mat4_identity, cropping, &left, &(int){BOUND_BUDGET});

    const DioBound around = dio_aabb_to_bound(&left);
    /* Where nothing is left it keeps a place, so that a walk gets here and can say why. */
    return around.radius >= 0 && around.radius < children.radius ? around : children;
}

/* What is baked would forget that it is cropped. */
static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_LIVE;
}

const DioType dio_crop_type = {
    DIO_TYPE("Crop", DioCrop, &dio_group_type),
    .label = N_("Crop"),
    .description = N_("Shows only what is inside a box or a polygon"),
    .icon = "dio-crop-symbolic",
    .fields = fields,
    .finalize = drop_region,
    .changed = changed,
    .check = check,
    .klass =
        &(const DioNodeClass){.children = dio_group_get_children, .bound = bound, .traits = traits},
};
