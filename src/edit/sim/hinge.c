/* Puts nodes under a DOFTransform that turns about one of their edges, and does nothing else. */
#include "edit/operations/operation.h"
#include "edit/placement.h"
#include "scene/far-pivot.h"
#include "scene/sim/dof.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioObject object;
    gint32 axis;
    gint32 side; /* 0 is the middle; then the low and the high side of each axis */
    DioVec2 limits;
} Hinging;

static const DioChoice axes[] = {{"x", N_("X")}, {"y", N_("Y")}, {"z", N_("Z")}, {NULL}};
static const DioChoice sides[] = {
    {"middle", N_("Middle")}, {"min-x", N_("−X Side")},
    {"max-x", N_("+X Side")}, {"min-y", N_("−Y Side")},
    {"max-y", N_("+Y Side")}, {"min-z", N_("−Z Side")},
    {"max-z", N_("+Z Side")}, {NULL},
};

/* In the node's own space, where it is a Transform. */
static DioAabb measure(const DioTargets *targets, DioPath *path)
{
    const DioStage stage = {dio_document_get_scene(targets->document), .isolate = path};
    return dio_stage_get_box(&stage, path, TRUE);
}

/* A flap hinges along its length, at the far side of its width. */
static void suggest(const DioTargets *targets, gpointer arguments)
{
    Hinging *self = arguments;
    DioPath *path = dio_paths_get_primary(targets->paths);
    DioPath *transform = dio_path_find_transform(path);
    const DioAabb box = measure(targets, transform ? transform : path);
    const double sizes[] = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    gint32 longest = 0;

    if (dio_aabb_is_empty(&box))
        return;
    for (gint32 axis = 1; axis < 3; axis++)
        longest = sizes[axis] > sizes[longest] ? axis : longest;

    const gint32 next = (longest + 1) % 3, last = (longest + 2) % 3;
    self->axis = longest;
    self->side = 2 + 2 * (sizes[next] >= sizes[last] ? next : last);
}

static DioVec3 find_side(const DioAabb *box, gint32 side)
{
    if (dio_aabb_is_empty(box))
        return dio_vec3(0, 0, 0);

    const DioVec3 middle = dio_aabb_center(box), corner = side % 2 ? box->min : box->max;
    const gint32 axis = side > 0 ? (side - 1) / 2 : -1;

    return dio_vec3(axis == 0 ? corner.x : middle.x, axis == 1 ? corner.y : middle.y,
                    axis == 2 ? corner.z : middle.z);
}

/* The frame takes the axes of a lone Transform, so that a swept flap turns about its own edge. */
static gboolean place_frame(const DioTargets *targets, DioPath *path, gint32 side, GError **error)
{
    DioDof *dof = (DioDof *) dio_path_get_node(path);
    const DioLinks *children = &dof->group.children;
    const gboolean is_placed = children->length == 1 &&
                               dio_object_is_a(dio_links_target(children, 0), &dio_transform_type);
    g_autoptr(DioPath) measured =
        is_placed ? dio_path_new_child(path, dio_links_at(children, 0)) : dio_path_ref(path);
    const DioAabb box = measure(targets, measured);
    DioPose pose = {.rotation = dio_rotation_from_angles(dio_vec3(0, 0, 0))};
    DioMat4 matrix = dio_mat4_identity;

    if (is_placed) {
        dio_transform_get_pose(dio_links_target(children, 0), &pose);
        dio_pose_to_matrix(&pose, &matrix);
    }

    const DioVec3 origin = dio_mat4_transform_point(&matrix, find_side(&box, side));
    return dio_edit_set_named(targets->document, dof, "origin",
                              &DIO_VALUE(VEC3, .vec3 = dio_round_to_millimetres(origin)), error) &&
           dio_edit_set_named(targets->document, dof, "axes",
                              &DIO_VALUE(ROTATION, .rotation = pose.rotation), error);
}

static gboolean hinge(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                      GError **error)
{
    const Hinging *self = arguments;
    DioDocument *document = targets->document;
    g_autoptr(GPtrArray) paths = dio_paths_new();
    const DioValue all = DIO_VALUE(ENUM, .integer = DIO_ALL_AXES);
    DioValue least = {DIO_KIND_VEC3}, most = {DIO_KIND_VEC3};

    /* A shape and the Transform that places it are one thing to the user. */
    for (guint i = 0; i < targets->paths->len; i++) {
        DioPath *own = targets->paths->pdata[i], *transform = dio_path_find_transform(own);
        g_ptr_array_add(paths, dio_path_ref(transform && transform->parent ? transform : own));
    }

    g_autoptr(DioPath) path = dio_edit_wrap(document, paths, &dio_dof_type, error);
    if (!path || !place_frame(targets, path, self->side, error))
        return FALSE;

    DioNode *dof = dio_path_get_node(path);
    g_autofree char *wish = g_strdup_printf(
        _("%s Hinge"), dio_object_get_label(dio_links_target(dio_node_get_children(dof), 0)));
    g_autofree char *name = dio_document_make_name(document, wish);

    if (targets->stage)
        outcome->message = g_strdup(_("Turn the hinge with E, and move its axis with P"));
    least.numbers[self->axis] = MIN(self->limits.x, self->limits.y);
    most.numbers[self->axis] = MAX(self->limits.x, self->limits.y);
    return dio_edit_set_named(document, dof, "name", &DIO_VALUE_STRING(name), error) &&
           dio_edit_set_named(document, dof, "min-rotation", &least, error) &&
           dio_edit_set_named(document, dof, "max-rotation", &most, error) &&
           dio_edit_set_named(document, dof, "limit-rotation", &all, error) &&
           dio_edit_set_named(document, dof, "limit-translation", &all, error) &&
           dio_edit_set_named(document, dof, "limit-scale", &all, error);
}

const DioOperation dio_hinge_operation = {
    .name = "hinge",
    .label = N_("Hinge"),
    .description = N_("Puts the nodes in a DOF Transform that turns about one of their edges"),
    .parameters = DIO_PARAMETERS(
        Hinging,
        {DIO_FIELD("axis", ENUM, Hinging, axis), .label = N_("Axis"), .choices = axes,
         .tooltip = N_("What it turns about; a lone Transform gives its own axes")},
        {DIO_FIELD("side", ENUM, Hinging, side), .label = N_("Through"), .choices = sides,
         .tooltip = N_("The side of the nodes’ box that the axis lies in")},
        {DIO_FIELD("limits", VEC2, Hinging, limits), .label = N_("Limits"), .initial = {-30, 30},
         .tooltip = N_("The least and the greatest angle"), .keys = dio_range_components,
         .unit = DIO_UNIT_DEGREES}),
    .title = N_("Hinge"),
    .verb = N_("_Hinge"),
    .least = 1,
    .suggest = suggest,
    .run = hinge,
    .items = DIO_MENU_ITEMS(
        {DIO_MENU_WRAPPING, .label = N_("Wrap in Hinge…"), .icon = "dio-dof-symbolic"}),
};
