#include "fixture.h"

#include "core/error.h"
#include "edit/add.h"
#include "edit/animation/playback.h"
#include "edit/transform/gizmo.h"
#include "edit/transform/poser.h"
#include "edit/transform/viewpoint.h"
#include "edit/transform/visibility.h"
#include "scene/explain/absence.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/auto-transform.h"
#include "scene/nodes/nested-camera.h"
#include "scene/nodes/shape.h"
#include "scene/pick/model.h"
#include "scene/text/text.h"

static const DioVec3 origin = {0, 0, 0}, unit = {1, 1, 1};

static gboolean apply(Fixture *f, DioMotion motion, GError **error)
{
    dio_document_begin(f->document, "Move");
    g_autoptr(DioPoser) poser =
        dio_poser_new(f->document, dio_document_get_selected(f->document), &f->stage, error);
    return dio_document_end(f->document, poser && dio_poser_apply(poser, &motion, error));
}

static void move(Fixture *f, DioVec3 offset)
{
    g_assert_true(apply(f, dio_motion_from_offset(DIO_TOOL_MOVE, offset), NULL));
}

static void rotate(Fixture *f, DioVec3 axis, double degrees)
{
    DioMotion motion = {DIO_TOOL_ROTATE, .axis = axis, .degrees = degrees};

    g_assert_true(dio_poser_find_frame(dio_document_get_selected(f->document), &f->stage, FALSE,
                                       &motion.frame));
    g_assert_true(apply(f, motion, NULL));
}

static void test_child_moves_once(Fixture *f, gconstpointer data)
{
    DioTransform *parent = add_box(f, f->root, origin, unit);
    DioTransform *child = add_box(f, parent, dio_vec3(1, 0, 0), unit);
    const guint steps = dio_document_get_n_steps(f->document);

    select_node(f, child);
    select_node(f, parent);
    move(f, dio_vec3(0, 0, 2));
    assert_near(to_world(f, child, origin), dio_vec3(1, 0, 2));
    assert_near(child->translation, dio_vec3(1, 0, 0));
    g_assert_cmpuint(dio_document_get_n_steps(f->document), ==, steps + 1);
}

static void test_instances_move_once(Fixture *f, gconstpointer data)
{
    DioTransform *shared = add_box(f, add_box(f, f->root, origin, unit), origin, unit);
    DioTransform *other = add_box(f, f->root, dio_vec3(5, 0, 0), unit);

    dio_edit_link(f->document, other, dio_group_children_field(), DIO_APPEND, shared, NULL);
    select_node(f, shared);
    move(f, dio_vec3(0, 1, 0));
    assert_near(shared->translation, dio_vec3(0, 1, 0));
}

static void test_bare_shape(Fixture *f, gconstpointer data)
{
    gpointer shape = add(f, f->root, "children", &dio_shape_type);

    set(f, add(f, shape, "geometry", &dio_box_type), "center", &DIO_VALUE(VEC3, .vec3 = {7, 0, 0}));
    select_node(f, shape);
    rotate(f, dio_vec3(0, 0, 1), 90);
    g_assert_true(
        dio_object_is_a(dio_links_target(dio_node_get_children(f->root), 0), &dio_transform_type));
    assert_near(to_world(f, shape, dio_vec3(8, 0, 0)), dio_vec3(7, 1, 0));

    dio_document_undo(f->document);
    g_assert_true(dio_links_target(dio_node_get_children(f->root), 0) == shape);
}

static void test_typed_values(Fixture *f, gconstpointer data)
{
    DioTransform *box = add_box(f, f->root, dio_vec3(0.1, 1.0 / 3, 0), unit);

    set(f, box, "rotation", &DIO_VALUE(ROTATION, .rotation = {10, 20, 720, DIO_ROTATION_ANGLES}));
    select_node(f, box);
    move(f, dio_vec3(0.2, 0, 0));
    rotate(f, dio_vec3(0, 0, -1), -400);
    g_assert_true(dio_value_equal(&DIO_VALUE(VEC3, .vec3 = box->translation),
                                  &DIO_VALUE(VEC3, .vec3 = {0.3, 1.0 / 3, 0})));
    g_assert_true(
        dio_value_equal(&DIO_VALUE(ROTATION, .rotation = box->rotation),
                        &DIO_VALUE(ROTATION, .rotation = {10, 20, 1120, DIO_ROTATION_ANGLES})));

    rotate(f, dio_vec3(1, 0, 0), 5);
    g_assert_true(dio_rotation_is_angles(box->rotation));
    g_assert_cmpfloat_with_epsilon(box->rotation.z, 1120, 10);
}

static DioVec3 random_vec3(GRand *random, double low, double high)
{
    const double x = g_rand_double_range(random, low, high);
    const double y = g_rand_double_range(random, low, high);

    return dio_vec3(x, y, g_rand_double_range(random, low, high));
}

static DioQuat random_quat(GRand *random)
{
    return dio_rotation_to_quat(dio_rotation_from_angles(random_vec3(random, -180, 180)));
}

static DioVec3 expect(const DioMotion *motion, DioVec3 point)
{
    const DioVec3 center = dio_mat4_column(&motion->frame, 3), a = motion->amount;
    DioMat4 inverse;

    if (motion->tool == DIO_TOOL_PIVOT)
        return point;
    if (motion->tool == DIO_TOOL_MOVE)
        return dio_vec3_add(point, dio_mat4_transform_vector(&motion->frame, a));
    if (motion->tool == DIO_TOOL_ROTATE)
        return dio_vec3_add(center,
                            dio_quat_rotate(dio_quat_from_axis(motion->axis, motion->degrees),
                                            dio_vec3_sub(point, center)));
    dio_mat4_invert(&motion->frame, &inverse);
    point = dio_mat4_transform_point(&inverse, point);
    return dio_mat4_transform_point(&motion->frame,
                                    dio_vec3(point.x * a.x, point.y * a.y, point.z * a.z));
}

/* Whatever the pose and its parent, mirrors included, the geometry goes where the motion says. */
static void test_any_motion(Fixture *f, gconstpointer data)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(12);

    for (guint i = 0; i < 2000; i++) {
        DioMotion motion = {DIO_TOOL_MOVE + i % 4};
        DioPose pose = {.residual = dio_mat4_identity};
        DioMat4 parent, before, after;
        DioVec3 scale = random_vec3(random, 0.5, 2);

        /* Under an uneven scale a turn stays a turn in the parent's space, and not in the world. */
        if (motion.tool == DIO_TOOL_ROTATE)
            scale.y = scale.z = scale.x;
        scale.x *= i % 3 ? 1 : -1;
        dio_mat4_compose(dio_vec3(1, 2, 3), random_quat(random), scale, &parent);
        dio_mat4_compose(dio_vec3(4, 0, -1), random_quat(random), unit, &motion.frame);
        motion.amount = random_vec3(random, 0.2, 3);
        motion.axis = dio_vec3_normalize(random_vec3(random, -1, 1));
        motion.degrees = g_rand_double_range(random, -500, 500);
        pose.translation = random_vec3(random, -5, 5);
        pose.scale = random_vec3(random, 0.5, 2);
        pose.pivot = random_vec3(random, -1, 1);
        pose.rotation = i % 5 ? dio_rotation_from_angles(random_vec3(random, -400, 400))
                              : dio_rotation_from_quat(random_quat(random));

        dio_pose_to_matrix(&pose, &before);
        g_assert_true(dio_motion_apply(&motion, &parent, &pose));
        dio_pose_to_matrix(&pose, &after);
        dio_mat4_multiply(&parent, &before, &before);
        dio_mat4_multiply(&parent, &after, &after);

        const DioVec3 point = random_vec3(random, -2, 2);
        assert_near(dio_mat4_transform_point(&after, point),
                    expect(&motion, dio_mat4_transform_point(&before, point)));
        g_assert_cmpint(dio_rotation_is_angles(pose.rotation), ==, i % 5 != 0);
    }
}

static void test_local_scale(Fixture *f, gconstpointer data)
{
    DioTransform *box = add_box(f, f->root, dio_vec3(1, 2, 3), unit);
    DioMotion motion = {DIO_TOOL_SCALE, .amount = {2, 1, 1}};

    set(f, box, "rotation", &DIO_VALUE(ROTATION, .rotation = {10, 20, 30, DIO_ROTATION_ANGLES}));
    select_node(f, box);
    dio_poser_find_frame(dio_document_get_selected(f->document), &f->stage, TRUE, &motion.frame);
    g_assert_true(apply(f, motion, NULL));
    assert_near(box->scale, dio_vec3(2, 1, 1));
    g_assert_true(dio_object_is_default(box, dio_object_find_field(box, "matrix")));
}

static void test_keys_and_wires(Fixture *f, gconstpointer data)
{
    DioTransform *box = add_box(f, f->root, origin, unit),
                 *leader = add_box(f, f->root, unit, unit);
    g_autoptr(GError) error = NULL;

    select_node(f, box);
    dio_playback_get(f->document)->auto_key = TRUE;
    move(f, dio_vec3(1, 0, 0));
    dio_document_set_time(f->document, 2);
    move(f, dio_vec3(4, 0, 0));
    dio_document_set_time(f->document, 1);
    g_assert_cmpfloat_with_epsilon(box->translation.x, 3, 1e-6);
    g_assert_false(dio_object_is_driven(box, dio_object_find_field(box, "rotation")));

    dio_playback_get(f->document)->auto_key = FALSE;
    dio_edit_connect(f->document, dio_port(leader, "translation"), dio_port(box, "translation"),
                     NULL);
    g_assert_false(apply(f, dio_motion_from_offset(DIO_TOOL_MOVE, unit), &error));
    g_assert_error(error, DIO_ERROR, DIO_ERROR_REFUSED);
}

static void test_locked_and_hidden(Fixture *f, gconstpointer data)
{
    DioTransform *box = add_box(f, f->root, origin, unit);
    const guint steps = dio_document_get_n_steps(f->document);
    DioMat4 frame;

    select_node(f, box);
    for (DioObjectFlags flag = DIO_OBJECT_HIDDEN; flag <= DIO_OBJECT_LOCKED; flag *= 2) {
        dio_edit_toggle_flag(f->document, dio_document_get_selected(f->document), flag);
        g_assert_true(dio_paths_have_flag(dio_selection_get_paths(f->selection), flag));
        g_assert_false(
            dio_poser_find_frame(dio_document_get_selected(f->document), &f->stage, FALSE, &frame));
        g_assert_false(apply(f, dio_motion_from_offset(DIO_TOOL_MOVE, unit), NULL));
        dio_edit_clear_flag(f->document, flag);
        g_assert_true(
            dio_poser_find_frame(dio_document_get_selected(f->document), &f->stage, FALSE, &frame));
    }
    g_assert_cmpuint(dio_document_get_n_steps(f->document), ==, steps);
}

static void test_camera_from_view(Fixture *f, gconstpointer data)
{
    g_assert_true(dio_edit_set_camera(f->document, NULL, &f->view, NULL));
    g_autoptr(GPtrArray) cameras = dio_scene_list_cameras(f->stage.scene, 10);
    g_assert_cmpuint(cameras->len, ==, 1);

    for (guint i = 0; i < 2; i++) {
        DioView seen;
        dio_camera_path_get_view(cameras->pdata[0], 800, 600, &seen);
        g_assert_true(dio_mat4_near(&seen.eye_to_world, &f->view.eye_to_world, 1e-9));
        g_assert_cmpint(seen.orthographic, ==, f->view.orthographic);
        g_assert_cmpfloat_with_epsilon(seen.top, f->view.top, 1e-6);

        dio_view_init(&f->view, dio_vec3(4, 5, 6), unit, dio_vec3(0, 0, 1), 30, 800, 600);
        dio_view_set_orthographic(&f->view, 12);
        g_assert_true(dio_edit_set_camera(f->document, cameras->pdata[0], &f->view, NULL));
    }
}

static void test_far_content_turns_in_place(Fixture *f, gconstpointer unused)
{
    const DioVec3 place = {500000, 5400000, 0};
    DioTransform *site = add(f, f->root, "children", &dio_transform_type);
    DioTransform *box = add_box(f, site, place, unit);
    DioMat4 frame;

    select_node(f, site);
    g_assert_true(
        dio_poser_find_frame(dio_document_get_selected(f->document), &f->stage, FALSE, &frame));
    assert_near(dio_mat4_column(&frame, 3), place);
    rotate(f, dio_vec3(0, 0, 1), 90);
    assert_near(to_world(f, box, dio_vec3(1, 0, 0)), dio_vec3(500000, 5400001, 0));
}

static DioVec3 add_seen_from(Fixture *f, DioVec3 eye)
{
    dio_selection_set(f->selection, NULL, 0);
    dio_view_init(&f->view, eye, dio_vec3_add(eye, dio_vec3(0, 1, 0)), dio_vec3(0, 0, 1), 45, 800,
                  600);
    g_assert_true(dio_edit_add_in_view(f->document, dio_document_get_primary(f->document),
                                       &dio_box_type, &f->view, NULL));
    return ((DioTransform *) dio_path_get_node(dio_selection_get_primary(f->selection)))
        ->translation;
}

static void test_new_nodes_are_in_view(Fixture *f, gconstpointer unused)
{
    add_box(f, f->root, dio_vec3(500000, 5400000, 0), unit);
    assert_near(add_seen_from(f, dio_vec3(500000, 5399990, 0.25)),
                dio_vec3(500000, 5399999.5, 0.25));
    assert_near(add_seen_from(f, dio_vec3(3, -10, 0)), origin);
    /* Past the boxes, and with one at the origin. */
    g_assert_cmpfloat(dio_vec3_distance(add_seen_from(f, dio_vec3(500003, 5399990, 0)),
                                        dio_vec3(500003, 5400000, 0)),
                      <, 1);
}

static void test_new_nodes_of_a_town_are_at_its_origin(Fixture *f, gconstpointer unused)
{
    add_box(f, f->root, dio_vec3(3000, 0, 0), unit);
    add_box(f, f->root, dio_vec3(-3000, 0, 0), unit);
    assert_near(add_seen_from(f, dio_vec3(3000, -10, 0)), origin);
}

static void test_on_a_display(Fixture *f, gconstpointer unused)
{
    DioTransform *outside = add_box(f, f->root, origin, unit);
    DioNode *display = add(f, f->root, "children", &dio_nested_camera_type);
    DioTransform *panel = add_box(f, display, dio_vec3(4, 2, 0), unit);
    DioGizmo gizmo = {DIO_TOOL_MOVE};
    DioVec2 before, after;
    DioGizmoDrag drag;

    select_node(f, display);
    g_assert_false(dio_poser_find_frame(dio_document_get_selected(f->document), &f->stage, FALSE,
                                        &gizmo.frame));
    select_node(f, outside);
    select_node(f, panel);
    DioPath *path = dio_selection_get_primary(f->selection);
    g_assert_true(dio_pick_model(path, NULL, NULL) == path);
    g_assert_true(dio_poser_find_frame(dio_document_get_selected(f->document), &f->stage, FALSE,
                                       &gizmo.frame));
    dio_stage_get_view(&f->stage, path, &gizmo.view);
    g_assert_true(dio_view_project(&gizmo.view, dio_mat4_column(&gizmo.frame, 3), &before));

    dio_gizmo_drag_begin(&drag, &gizmo, DIO_HANDLE_VIEW, before);
    dio_gizmo_drag_update(&drag, (DioVec2){before.x - 50, before.y + 20}, 0);
    g_assert_true(apply(f, drag.motion, NULL));
    g_assert_true(dio_view_project(&gizmo.view, to_world(f, panel, origin), &after));
    g_assert_cmpfloat(hypot(after.x - (before.x - 50), after.y - (before.y + 20)), <, 1);
    assert_near(outside->translation, origin);
}

static void test_new_text_faces_the_viewer(Fixture *f, gconstpointer unused)
{
    const DioType *const holders[] = {&dio_nested_camera_type, &dio_auto_transform_type,
                                      &dio_group_type};

    for (gsize i = 0; i < G_N_ELEMENTS(holders); i++) {
        g_assert_true(dio_edit_add(f->document, NULL, holders[i], NULL, NULL));
        g_autoptr(DioPath) holder = dio_path_ref(dio_selection_get_primary(f->selection));

        for (guint n = 0; n < 2; n++) {
            g_assert_true(
                dio_edit_add_in_view(f->document, holder, &dio_text_type, &f->view, NULL));
            DioPath *path = dio_selection_get_primary(f->selection);
            g_assert_true(dio_path_equal(path->parent, holder));
            g_autoptr(GArray) none = dio_explain_presence(&f->stage, path);
            g_assert_cmpuint(none->len, ==, 0);

            const gint32 other = holders[i] == &dio_group_type ? DIO_TEXT_XY : DIO_TEXT_XZ;
            set(f, dio_path_get_node(path), "plane", &DIO_VALUE(ENUM, .integer = other));
            g_autoptr(GArray) reasons = dio_explain_presence(&f->stage, path);
            g_assert_cmpuint(reasons->len, ==, 1);
            g_assert_cmpint(g_array_index(reasons, DioReason, 0).kind, ==, DIO_REASON_BACK_FACING);
        }
    }
}

int main(int argc, char **argv)
{
    static const Test tests[] = {
        {"/poser/selected-child-moves-once", test_child_moves_once},
        {"/poser/instances-move-once", test_instances_move_once},
        {"/poser/bare-shape", test_bare_shape},
        {"/poser/typed-values", test_typed_values},
        {"/poser/any-motion", test_any_motion},
        {"/poser/local-scale", test_local_scale},
        {"/poser/keys-and-wires", test_keys_and_wires},
        {"/poser/locked-and-hidden", test_locked_and_hidden},
        {"/poser/camera-from-view", test_camera_from_view},
        {"/poser/far-content-turns-in-place", test_far_content_turns_in_place},
        {"/poser/new-nodes-are-in-view", test_new_nodes_are_in_view},
        {"/poser/new-nodes-of-a-town", test_new_nodes_of_a_town_are_at_its_origin},
        {"/poser/on-a-display", test_on_a_display},
        {"/poser/new-text-faces-the-viewer", test_new_text_faces_the_viewer},
        {0},
    };

    return run_tests(argc, argv, tests);
}
