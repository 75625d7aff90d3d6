/* The operations that send a node along a Path, and a camera after a node. */
#include "edit/animation/wiring.h"
#include "edit/operations/operation.h"
#include "edit/placement.h"
#include "engines/aim.h"
#include "engines/blend.h"
#include "engines/engines.h"
#include "engines/route.h"
#include "scene/far-pivot.h"
#include "scene/nodes/camera.h"

#include <glib/gi18n-lib.h>

/* In radii of what is chased, and as a part of that distance. */
#define CHASE_DISTANCE 3.5
#define CHASE_HEIGHT 0.3

typedef struct {
    DioObject object;
    char *path;
    gint32 front, loop;
    double duration, speed, bank, bank_limit;
} Following;

typedef struct {
    DioObject object;
    double distance, lag;
} Chasing;

/* The Path that @path is, or only places. Borrowed, or NULL. */
static DioCourse *as_course(const DioPath *path)
{
    DioNode *node = dio_path_get_node(path);

    if (dio_object_is_a(node, &dio_transform_type))
        node = dio_node_get_main_child(node);
    return dio_object_is_a(node, &dio_course_type) ? (DioCourse *) node : NULL;
}

/* The last among the targets, or else the scene's only one. Borrowed, or NULL. */
static DioCourse *guess_course(const DioTargets *targets)
{
    for (guint i = targets->paths->len; i-- > 0;)
        if (as_course(targets->paths->pdata[i]))
            return as_course(targets->paths->pdata[i]);

    g_autoptr(GPtrArray) all =
        dio_graph_list(dio_document_get_graph(targets->document), &dio_course_type);
    return all->len == 1 ? all->pdata[0] : NULL;
}

static DioCourse *find_course(const DioTargets *targets, const char *name, GError **error)
{
    gpointer found = NULL;

    if (name && *name)
        found = dio_graph_lookup(dio_document_get_graph(targets->document), name, error);
    else if (!(found = guess_course(targets)))
        dio_fail(error, DIO_ERROR_NOT_FOUND, _("Choose a path, or draw one with Draw Path"));
    if (found && !dio_object_is_a(found, &dio_course_type)) {
        dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is no path"), dio_object_get_label(found));
        return NULL;
    }
    return found;
}

static gboolean has_follower(const DioTargets *targets, GError **error)
{
    for (guint i = 0; i < targets->paths->len; i++)
        if (!as_course(targets->paths->pdata[i]))
            return TRUE;
    return dio_fail(error, DIO_ERROR_REFUSED, _("Select what is to follow the path"));
}

static void suggest_course(const DioTargets *targets, gpointer arguments)
{
    const DioObject *course = DIO_OBJECT(guess_course(targets));
    const DioGraph *graph = dio_document_get_graph(targets->document);

    if (course)
        dio_object_set_named(
            arguments, "path",
            &DIO_VALUE_STRING(course->name && dio_graph_lookup(graph, course->name, NULL) == course
                                  ? course->name
                                  : course->id));
}

/* The Transform to drive. One that stands a model upright keeps doing so, under a new one. Returns
 * one reference, or NULL. */
static DioPath *make_carrier(DioDocument *document, DioPath *path, GError **error)
{
    g_autoptr(DioPath) own = dio_edit_ensure_transform(document, path, error);
    g_autoptr(GPtrArray) wrapped = dio_paths_new();
    DioPose pose;

    if (!own)
        return NULL;

    const DioTransform *transform = (DioTransform *) dio_path_get_node(own);
    dio_transform_get_pose(transform, &pose);
    if (dio_mat4_near(&pose.residual, &dio_mat4_identity, 0) &&
        (dio_object_is_driven(transform, dio_object_find_field(transform, "rotation")) ||
         dio_quat_rotate(dio_rotation_to_quat(pose.rotation), dio_vec3(0, 0, 1)).z > 1 - 1e-9))
        return g_steal_pointer(&own);

    g_ptr_array_add(wrapped, dio_path_ref(own));
    g_autoptr(DioPath) outer = dio_edit_wrap(document, wrapped, &dio_transform_type, error);
    const DioValue pivot =
        DIO_VALUE(VEC3, .vec3 = dio_mat4_transform_point(&pose.residual, pose.translation));
    return outer &&
                   dio_edit_set_named(document, dio_path_get_node(outer), "pivot", &pivot, error) &&
                   dio_edit_set_named(document, dio_path_get_node(outer), "translation", &pivot,
                                      error)
               ? g_steal_pointer(&outer)
               : NULL;
}

/* Replaces what drives the field @name of @object, and deletes engines that then drive nothing. */
static gboolean rewire(DioDocument *document, DioPort source, gpointer object, const char *name,
                       GError **error)
{
    const DioPort target = dio_port(object, name);
    g_autoptr(GArray) wires = dio_object_list_wires(object);

    dio_edit_disconnect_field(document, object, target.field);
    for (guint i = 0; i < wires->len; i++) {
        const DioWire *wire = &g_array_index(wires, DioWire, i);
        if (wire->target.object == object && wire->target.field == target.field &&
            wire->source.object->graph && dio_object_is_engine(wire->source.object))
            dio_edit_sweep(document, wire->source.object);
    }
    return dio_edit_connect(document, source, target, error);
}

static gboolean drive_pose(DioDocument *document, DioObject *engine, gpointer transform,
                           GError **error)
{
    return rewire(document, dio_port(engine, "value"), transform, "translation", error) &&
           rewire(document, dio_port(engine, "rotation"), transform, "rotation", error);
}

static gboolean send_along(DioDocument *document, DioPath *path, DioCourse *course,
                           DioObject *arguments, GError **error)
{
    g_autoptr(DioPath) carrier = make_carrier(document, path, error);

    if (!carrier)
        return FALSE;
    if (dio_route_is_carried(course, dio_path_get_node(carrier)))
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is inside “%s”: move it out first"),
                        dio_object_get_label(course),
                        dio_object_get_label(dio_path_get_node(carrier)));

    g_autoptr(DioObject) engine = dio_object_new(&dio_follow_path_type);
    DioValue value;

    engine->name = dio_document_make_name(document, _(engine->type->label));
    for (const DioField *field = arguments->type->fields; field->name; field++) {
        dio_object_peek(arguments, field, &value);
        if (!field->target)
            dio_object_set_named(engine, field->name, &value);
    }
    dio_edit_adopt(document, engine);
    return dio_edit_link(document, engine, dio_object_find_field(engine, "path"), 0, course,
                         error) &&
           drive_pose(document, engine, dio_path_get_node(carrier), error);
}

static gboolean follow_path(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                            GError **error)
{
    DioCourse *course = find_course(targets, ((const Following *) arguments)->path, error);
    g_autoptr(GPtrArray) followers = g_ptr_array_new();

    if (!course)
        return FALSE;
    if (!(dio_spline_get_length(dio_course_get_spline(course)) > 0))
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” needs two points or more"),
                        dio_object_get_label(course));
    for (guint i = 0; i < targets->paths->len; i++)
        if (!as_course(targets->paths->pdata[i]))
            g_ptr_array_add(followers, targets->paths->pdata[i]);

    g_autoptr(GPtrArray) operands = dio_edit_get_operands(targets->document, followers, error);
    for (guint i = 0; operands && i < operands->len; i++)
        if (!send_along(targets->document, operands->pdata[i], course, DIO_OBJECT(arguments),
                        error))
            return FALSE;
    return operands != NULL;
}

const DioOperation dio_follow_path_operation = {
    .name = "follow-path",
    .label = N_("Follow Path"),
    .description = N_("Sends each target along a path at an even speed, facing the way it goes"),
    .parameters = DIO_PARAMETERS(
        Following,
        {DIO_FIELD("path", STRING, Following, path), .label = N_("Path"),
         .tooltip = N_("Left out, it is the one among the targets, or the scene’s only one"),
         .target = &dio_course_type},
        {DIO_FIELD("duration", DOUBLE, Following, duration), .label = N_("Duration"),
         .tooltip = N_("How long the whole path takes"), .unit = DIO_UNIT_SECONDS, .initial = {10},
         .hard = {0.001, 1e9}},
        {DIO_FIELD("speed", DOUBLE, Following, speed), .label = N_("Speed"),
         .tooltip = N_("In metres a second; 0 goes by the duration"), .unit = DIO_UNIT_SPEED,
         .hard = {0, 1e9}},
        {DIO_FIELD("loop", ENUM, Following, loop), .label = N_("Loop"),
         .tooltip = N_("Whether it stops, starts over or turns back at the end"),
         .choices = dio_loop_choices, .initial = {DIO_LOOP_LOOP}},
        {DIO_FIELD("front", ENUM, Following, front), .label = N_("Front"),
         .tooltip = N_("The axis that the rotation points along the path"),
         .choices = dio_front_choices},
        {DIO_FIELD("bank", DOUBLE, Following, bank), .label = N_("Banking"),
         .tooltip = N_("How much it leans into turns: 1 as an aircraft does, below 0 outwards"),
         .initial = {1}, .hard = {-100, 100}},
        {DIO_FIELD("bank-limit", DOUBLE, Following, bank_limit), .label = N_("Bank Limit"),
         .tooltip = N_("The most that it leans"), .unit = DIO_UNIT_DEGREES, .initial = {60},
         .hard = {0, 90}}),
    .least = 1,
    .applies = has_follower,
    .suggest = suggest_course,
    .run = follow_path,
    .items = DIO_MENU_ITEMS(
        {DIO_MENU_PLACING, .label = N_("Follow Path…"), .icon = "dio-follow-path-symbolic"}),
};

/* The Transform that carries @path about: the nearest whose place is driven, or else its own.
 * Returns one reference, or NULL. */
static DioPath *find_mover(DioDocument *document, DioPath *path, GError **error)
{
    for (DioPath *above = path; above->parent; above = above->parent) {
        const DioNode *node = dio_path_get_node(above);
        if (dio_object_is_a(node, &dio_transform_type) &&
            dio_object_is_driven(node, dio_object_find_field(node, "translation")))
            return dio_path_ref(above);
    }
    return dio_edit_ensure_transform(document, path, error);
}

/* @mover and the camera stand in one space, which may be scaled or lie on its side. */
static DioObject *make_chase(DioDocument *document, DioPath *mover, const Chasing *chasing)
{
    g_autoptr(DioObject) engine = dio_object_new(&dio_chase_type);
    const double radius = dio_node_get_bound(dio_path_get_node(mover)).radius;
    DioMat4 world, back = dio_mat4_identity;

    dio_path_get_world(mover, NULL, &world);
    dio_mat4_invert(&world, &back);

    const double wanted = chasing->distance > 0 ? chasing->distance * dio_mat4_max_scale(&back)
                                                : CHASE_DISTANCE * (radius > 0 ? radius : 1);
    const DioVec3 offset = dio_round_to_millimetres(dio_vec3(wanted, wanted * CHASE_HEIGHT, 0));

    engine->name = dio_document_make_name(document, _(engine->type->label));
    dio_object_set_named(engine, "distance", &DIO_VALUE(DOUBLE, .number = fmin(offset.x, 1e9)));
    dio_object_set_named(engine, "height", &DIO_VALUE(DOUBLE, .number = fmin(offset.y, 1e9)));
    dio_object_set_named(engine, "lag", &DIO_VALUE(DOUBLE, .number = chasing->lag));
    dio_object_set_named(engine, "up",
                         &DIO_VALUE(VEC3, .vec3 = dio_vec3_normalize(dio_mat4_column(&back, 2))));
    dio_edit_adopt(document, engine);
    return engine;
}

static gboolean chase_camera(const DioTargets *targets, gconstpointer arguments,
                             DioOutcome *outcome, GError **error)
{
    DioDocument *document = targets->document;
    g_autoptr(DioPath) mover = find_mover(document, dio_paths_get_primary(targets->paths), error);

    if (!mover)
        return FALSE;
    if (!mover->parent)
        return dio_fail(error, DIO_ERROR_REFUSED, _("Select what the camera is to chase"));

    DioNode *target = dio_path_get_node(mover);
    const DioWire *turning = dio_wire_find(dio_port(target, "rotation"));
    DioObject *engine = make_chase(document, mover, arguments);
    g_autoptr(DioObject) rig = dio_object_new(&dio_transform_type);
    g_autoptr(DioObject) camera = dio_object_new(&dio_camera_type);

    rig->name = dio_document_make_name(document, _("Chase Camera"));
    dio_object_link(rig, "children", camera);
    dio_edit_adopt(document, rig);

    DioLink *link = dio_edit_link(document, mover->link->owner, dio_link_get_field(mover->link),
                                  DIO_APPEND, rig, error);
    if (!link || !rewire(document, dio_port(target, "translation"), engine, "target", error) ||
        !rewire(document, dio_port(target, "rotation"), engine, "heading", error) ||
        !drive_pose(document, engine, rig, error))
        return FALSE;
    /* With a wire, that engine would be shared, and so stay behind when its node is duplicated. */
    if (turning && dio_object_find_field(turning->source.object, "front")) {
        DioValue front;

        dio_object_peek(turning->source.object, dio_port(turning->source.object, "front").field,
                        &front);
        if (!dio_edit_set_named(document, engine, "front", &front, error))
            return FALSE;
    }

    g_autoptr(DioPath) made = dio_path_new_child(mover->parent, link);
    dio_selection_set_one(dio_document_get_selection(document), made);
    if (targets->stage)
        outcome->message = g_strdup(_("Press 0 to look through the chase camera"));
    return TRUE;
}

const DioOperation dio_chase_camera_operation = {
    .name = "chase-camera",
    .label = N_("Add Chase Camera"),
    .description = N_("Adds a camera that follows behind and above the last target, with lag"),
    .parameters =
        DIO_PARAMETERS(Chasing,
                       {DIO_FIELD("distance", DOUBLE, Chasing, distance), .label = N_("Distance"),
                        .tooltip = N_("How far behind it stays; 0 suits the target’s size"),
                        .unit = DIO_UNIT_METRES, .hard = {0, 1e9}},
                       {DIO_FIELD("lag", DOUBLE, Chasing, lag), .label = N_("Lag"),
                        .tooltip = N_("How late it follows turns and changes of speed"),
                        .unit = DIO_UNIT_SECONDS, .initial = {0.5}, .hard = {0, 60}}),
    .least = 1,
    .run = chase_camera,
    .items = DIO_MENU_ITEMS(
        {DIO_MENU_PLACING, .arguments = "distance=0", .icon = "dio-camera-symbolic"}),
};
