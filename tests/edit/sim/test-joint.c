#include "edit/animation/keying.h"
#include "edit/transform/poser.h"
#include "scene/sim/dof.h"
#include "scene/sim/light-points.h"
#include "scene/sim/multi-switch.h"
#include "support.h"

#define FLAP                                                                                       \
    "'flap': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box', 'size': [4, 2, 0.2]}"

/* Under a mirror, in a frame that is turned a quarter. */
static const char mirrored[] =
    "'world': {'type': 'Group', 'children': ['wing']},"
    "'wing': {'type': 'Transform', 'scale': [-2, 2, 2], 'children': ['joint']},"
    "'joint': {'type': 'DOFTransform', 'origin': [0, 1, 0], 'axes': [0, 0, 90], 'children': "
    "['flap'],"
    " 'limit-rotation': 'xyz', 'min-rotation': [-10, 0, 0], 'max-rotation': [40, 0, 0],"
    " 'limit-translation': 'xy', 'max-translation': [1, 0, 0]}," FLAP;

static DioStage select_joint(DioDocument *document)
{
    g_autoptr(DioPath) path = common_path(document, "0/0");

    dio_selection_set_one(dio_document_get_selection(document), path);
    dio_scene_update(dio_document_get_scene(document), 0);
    return (DioStage){dio_document_get_scene(document)};
}

static DioGizmo get_gizmo(DioDocument *document, DioTool tool)
{
    const DioStage stage = select_joint(document);
    DioGizmo gizmo = {tool};

    dio_view_init(&gizmo.view, dio_vec3(3, -9, 4), dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 45, 800,
                  600);
    g_assert_true(
        dio_poser_find_frame(dio_document_get_selected(document), &stage, FALSE, &gizmo.frame));
    dio_poser_confine_gizmo(dio_document_get_selected(document), &stage, &gizmo);
    return gizmo;
}

static void apply(DioDocument *document, const DioMotion *motion)
{
    const DioStage stage = select_joint(document);

    dio_document_begin(document, "Drag");
    DioPoser *poser = dio_poser_new(document, dio_document_get_selected(document), &stage, NULL);
    g_assert_true(dio_poser_apply(poser, motion, NULL));
    dio_poser_free(poser);
    dio_document_end(document, TRUE);
}

static DioVec3 to_world(DioDocument *document, const char *indices, DioVec3 point)
{
    g_autoptr(DioPath) path = common_path(document, indices);
    DioMat4 world;

    dio_path_get_inner_world(path, NULL, &world);
    return dio_mat4_transform_point(&world, point);
}

static void test_turns_within_limits(void)
{
    g_autoptr(DioDocument) document = common_open(mirrored, "");
    const DioDof *dof = common_find(document, "joint");
    const DioGizmo gizmo = get_gizmo(document, DIO_TOOL_ROTATE);
    const DioVec3 pivot = dio_mat4_column(&gizmo.frame, 3), tip = {1, 0, 0};
    const DioVec3 arm = dio_vec3_sub(to_world(document, "0/0", tip), pivot);
    DioVec2 points[DIO_GIZMO_MAX_POINTS], at;
    DioGizmoDrag drag;

    assert_vec3(pivot, 0, 2, 0);
    for (DioHandle handle = 0; handle < DIO_HANDLE_NONE; handle++)
        g_assert_cmpint(dio_gizmo_get_outline(&gizmo, handle, points) > 0, ==,
                        handle == DIO_HANDLE_X);
    g_assert_cmpuint(dio_gizmo_get_limits(&gizmo, 0, points), ==, DIO_GIZMO_MAX_POINTS);

    g_assert_true(dio_gizmo_locate_angle(&gizmo, 0, 0, &at));
    dio_gizmo_drag_begin(&drag, &gizmo, DIO_HANDLE_X, at);
    g_assert_true(dio_gizmo_locate_angle(&gizmo, 0, 70, &at));
    dio_gizmo_drag_update(&drag, at, 0);
    g_assert_cmpfloat(drag.motion.degrees, ==, 40);
    apply(document, &drag.motion);
    assert_vec3(dio_dof_get_shown(dof, DIO_DOF_TURN), 40, 0, 0);

    /* It has gone the way that the pointer did. */
    const DioVec3 expected = dio_quat_rotate(dio_quat_from_axis(drag.motion.axis, 40), arm);
    assert_vec3(dio_vec3_sub(to_world(document, "0/0", tip), pivot), expected.x, expected.y,
                expected.z);

    drag.motion.degrees = -500;
    apply(document, &drag.motion);
    g_assert_cmpfloat(dof->freedoms[DIO_DOF_TURN].value[0], ==, -10);
    g_assert_cmpuint(count_of(document, &dio_transform_type), ==, 1);
}

static void test_slides_and_moves_its_frame(void)
{
    g_autoptr(DioDocument) document = common_open(mirrored, "");
    const DioDof *dof = common_find(document, "joint");
    const DioGizmo gizmo = get_gizmo(document, DIO_TOOL_MOVE);
    DioMotion motion = dio_motion_from_offset(DIO_TOOL_MOVE, dio_vec3(5, 5, 5));

    g_assert_cmphex(~gizmo.omitted & 0x7f, ==,
                    1 << DIO_HANDLE_X | 1 << DIO_HANDLE_Z | 1 << DIO_HANDLE_ZX);
    g_assert_cmpfloat_with_epsilon(gizmo.reach[0].max, 2, 1e-9);
    apply(document, &motion);
    assert_vec3(dio_dof_get_shown(dof, DIO_DOF_MOVE), 1, 0, 2.5);

    motion.tool = DIO_TOOL_PIVOT;
    apply(document, &motion);
    assert_vec3(dof->origin, -2.5, 3.5, 2.5);
}

static void test_keys(void)
{
    g_autoptr(DioDocument) document = common_open(mirrored, "");
    gpointer dof = common_find(document, "joint");
    const DioGizmo gizmo = get_gizmo(document, DIO_TOOL_ROTATE);

    g_assert_true(dio_edit_key_paths(document, dio_document_get_selected(document), NULL));
    g_assert_true(dio_object_is_driven(dof, dio_dof_get_field(DIO_DOF_TURN, FALSE)));
    apply(document, &(DioMotion){DIO_TOOL_ROTATE, gizmo.frame,
                                 .axis = dio_gizmo_get_axis(&gizmo, DIO_HANDLE_X), 25});
    dio_scene_update(dio_document_get_scene(document), 0);
    assert_vec3(dio_dof_get_shown(dof, DIO_DOF_TURN), 25, 0, 0);
}

static void test_hinge_follows_a_swept_edge(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'children': ['swept']}, 'swept': {'type': 'Transform',"
        "'translation': [5, 0, 0], 'rotation': [0, 0, 90], 'children': ['flap']}," FLAP,
        "");

    run_operation(document, "hinge", "flap", "axis=x side=max-y limits=[-90,90]");
    gpointer dof = dio_links_target(dio_node_get_children(common_find(document, "world")), 0);

    assert_vec3(((DioDof *) dof)->origin, 4, 0, 0);
    dio_object_set_named(dof, "rotation", &DIO_VALUE(VEC3, .vec3 = {120, 7, 7}));
    assert_vec3(to_world(document, "0/0", dio_vec3(2, 1, 0)), 4, 2, 0);
    assert_vec3(to_world(document, "0/0", dio_vec3(2, -1, 0)), 4, 2, -2);
}

static void test_dropping_keeps_the_pose(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Group', 'children': ['joint', 'flap']}, 'joint': {'type':"
                    "'DOFTransform', 'origin': [1, 2, 3], 'rotation': [20, 0, 50]}," FLAP,
                    "");

    run_operation(document, "move-into", "flap", "group=joint");
    assert_vec3(to_world(document, "0/0/0", dio_vec3(1, 1, 1)), 1, 1, 1);
}

static const char tower[] =
    "'world': {'type': 'Group', 'children': ['tower']},"
    "'tower': {'type': 'Group', 'children': ['joint', 'lights', 'line']},"
    "'joint': {'type': 'DOFTransform', 'rotation': [0, 0, 20], 'children': ['states']},"
    "'states': {'type': 'MultiSwitch', 'sets': ['Whole', 'Gone'],"
    " 'children': [{'use': 'ball', 'on-in': [true, false]}]},"
    "'ball': {'type': 'Shape', 'geometry': ['sphere']}, 'sphere': {'type': 'Sphere'},"
    "'line': {'type': 'Path', 'points': [[0, 0, 0], [0, 0, 4]]},"
    "'lights': {'type': 'LightPoints', 'path': 'line'}";

static void assert_towers(DioDocument *document, guint least)
{
    DioGraph *graph = dio_document_get_graph(document);
    g_autoptr(GPtrArray) joints = dio_graph_list(graph, &dio_dof_type);
    g_autoptr(GPtrArray) switches = dio_graph_list(graph, &dio_multi_switch_type);
    g_autoptr(GPtrArray) lights = dio_graph_list(graph, &dio_light_points_type);
    gsize count;

    g_assert_cmpuint(joints->len, >=, least);
    g_assert_cmpuint(switches->len, ==, joints->len);
    g_assert_cmpuint(lights->len, >, 0);
    for (guint i = 0; i < joints->len; i++) {
        assert_vec3(dio_dof_get_shown(joints->pdata[i], DIO_DOF_TURN), 0, 0, 20);
        g_assert_cmpstr(dio_multi_switch_get_name(switches->pdata[i], 1), ==, "Gone");
        g_assert_true(dio_multi_switch_is_on(switches->pdata[i], 0, 0));
        g_assert_false(dio_multi_switch_is_on(switches->pdata[i], 1, 0));
    }
    for (guint i = 0; i < lights->len; i++) {
        dio_light_points_get_places(lights->pdata[i], &count);
        g_assert_cmpuint(count, ==, 5);
    }
}

static void test_levels_keep_them(void)
{
    g_autoptr(DioDocument) document = common_open(tower, "");

    run_operation(document, "generate-levels", "tower", "");
    assert_towers(document, 2);

    const DioLinks *levels = dio_node_get_children(
        dio_links_target(dio_node_get_children(common_find(document, "world")), 0));
    g_assert_cmpuint(levels->length, >, 1);
    for (guint i = 0; i < levels->length; i++)
        g_assert_true(
            dio_object_is_a(dio_links_target(dio_node_get_children(dio_links_target(levels, i)), 1),
                            &dio_light_points_type));
}

static void test_embedding_keeps_them(void)
{
    g_autofree char *text = common_project(tower, "");
    g_autofree char *objects = g_strdup_printf(
        "'world': {'type': 'Group', 'children': ['part']}, 'part': {'type': 'Proxy', 'file': '%s'}",
        common_write(common_new_folder(), "tower.diorama", text));
    g_autoptr(DioDocument) document = common_open(objects, "");

    run_operation(document, "embed", "part", "");
    assert_towers(document, 1);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/turns-within-limits", test_turns_within_limits);
    g_test_add_func("/slides-and-moves-its-frame", test_slides_and_moves_its_frame);
    g_test_add_func("/keys", test_keys);
    g_test_add_func("/hinge-follows-a-swept-edge", test_hinge_follows_a_swept_edge);
    g_test_add_func("/dropping-keeps-the-pose", test_dropping_keeps_the_pose);
    g_test_add_func("/embedding-keeps-them", test_embedding_keeps_them);
    g_test_add_func("/levels-keep-them", test_levels_keep_them);
    return common_run();
}
