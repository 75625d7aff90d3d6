/* Poses against glTF's own formula, through every kind of edit. */
#include "edit/clipboard.h"
#include "edit/structure.h"
#include "edit/transform/arrange.h"
#include "scene/pick/bones.h"
#include "scene/pick/pick.h"
#include "scene/rig/rigged-shape.h"
#include "scene/walk/census.h"
#include "tests/common.h"

/* A strip from z = 0 to 2 whose top follows the elbow, which is at z = 1. The mesh's own Transform
 * is far away, and counts for nothing. The one morph target widens the top. */
#define ARM                                                                                        \
    "'arm': {'type': 'Transform', 'name': 'Arm', 'children': ['holder', 'shoulder']},"             \
    "'holder': {'type': 'Transform', 'translation': [50, 0, 0], 'children': ['shape']},"           \
    "'shoulder': {'type': 'Transform', 'children': ['between']},"                                  \
    "'between': {'type': 'Transform', 'children': ['elbow']},"                                     \
    "'elbow': {'type': 'Transform', 'translation': [0, 0, 1]},"                                    \
    "'shape': {'type': 'RiggedShape', 'geometry': ['mesh'], 'skin': 'skin', 'weights': ['wide']}," \
    "'wide': {'type': 'MorphWeight'},"                                                             \
    "'skin': {'type': 'Skin', 'joints': ['shoulder', {'use': 'elbow', 'number': 1,"                \
    "  'inverse-bind': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,-1,1]}]},"                                  \
    "'mesh': {'type': 'RiggedMesh', 'mode': 'triangle-strip', 'influences': 5,"                    \
    "  'positions': [[0,0,0], [1,0,0], [0,0,1], [1,0,1], [0,0,2], [1,0,2]],"                       \
    "  'joint-numbers': [0,0,0,0,1, 0,0,0,0,1, 0,0,0,0,1, 0,0,0,0,1, 0,0,0,0,1, 0,0,0,0,1],"       \
    "  'joint-weights': [1,0,0,0,0, 2,2,0,0,0, 3,0,0,0,3, 1,1,1,1,4, 0,0,0,0,1, 0,0,0,0,7],"       \
    "  'morph-positions': [[0,0,0], [0,0,0], [0,0,0], [0,0,0], [0,0,0], [2,0,0]]}"

static DioDocument *open_arm(void)
{
    return common_open("'world': {'type': 'Group', 'children': ['arm']}," ARM, "");
}

static void set(DioDocument *document, gpointer object, const char *field, const DioValue *value)
{
    g_assert_true(dio_edit_set_named(document, object, field, value, NULL));
}

static void bend(DioDocument *document, gpointer joint, double degrees)
{
    set(document, joint, "rotation", &DIO_VALUE(VEC3, .vec3 = {degrees, 0, 0}));
}

static DioAabb measure(DioDocument *document, const char *indices)
{
    g_autoptr(DioPath) path = common_path(document, indices);
    DioMat4 world;
    DioCensus census;

    dio_scene_update(dio_document_get_scene(document), 0);
    dio_path_get_world(path, NULL, &world);
    dio_census_take(&census, dio_path_get_node(path), &world);
    return census.box;
}

#define assert_reach(box, X, Y, Z)                                                                 \
    g_assert_cmpfloat(                                                                             \
        dio_vec3_distance(dio_vec3((box).max.x, (box).min.y, (box).max.z), dio_vec3(X, Y, Z)), <,  \
        1e-4)

static void select_path(DioDocument *document, const char *indices)
{
    g_autoptr(DioPath) path = common_path(document, indices);
    dio_selection_set_one(dio_document_get_selection(document), path);
}

static void test_bending(void)
{
    g_autoptr(DioDocument) document = open_arm();
    const DioGeometry *mesh = common_find(document, "mesh");

    assert_reach(measure(document, "0"), 1, 0, 2);
    const guint32 revision = mesh->object.revision;
    bend(document, common_find(document, "elbow"), 90);
    set(document, common_find(document, "wide"), "weight", &DIO_VALUE(DOUBLE, .number = 0.5));
    assert_reach(measure(document, "0"), 2, -1, 1);
    g_assert_cmpuint(mesh->object.revision, ==, revision);
}

static void test_moving_it_all_keeps_the_pose(void)
{
    g_autoptr(DioDocument) document = open_arm();
    DioShape *shape = common_find(document, "shape");
    const guint32 revision = dio_shape_get_pose(shape)->revision;

    set(document, common_find(document, "arm"), "translation", &DIO_VALUE(VEC3, .vec3 = {0, 0, 5}));
    assert_reach(measure(document, "0"), 1, 0, 7);
    g_assert_cmpuint(dio_shape_get_pose(shape)->revision, ==, revision);
}

static void test_tools_move_the_character(void)
{
    g_autoptr(DioDocument) document = open_arm();
    DioView view;

    dio_view_init(&view, dio_vec3(0, -6, 1), dio_vec3(0, 0, 1), dio_vec3(0, 0, 1), 45, 400, 300);
    set(document, common_find(document, "arm"), "translation", &DIO_VALUE(VEC3, .vec3 = {0, 0, 5}));
    assert_reach(measure(document, "0"), 1, 0, 7);
    select_path(document, "0/0");
    g_assert_true(dio_edit_drop_to_surface(document, dio_document_get_selected(document),
                                           &(DioStage){dio_document_get_scene(document), &view},
                                           NULL));
    assert_reach(measure(document, "0"), 1, 0, 2);

    /* With only the root above the shape and its joints, the joints are moved. */
    select_path(document, "0");
    g_assert_true(dio_edit_ungroup(document, dio_document_get_selected(document), NULL));
    set(document, common_find(document, "shoulder"), "translation",
        &DIO_VALUE(VEC3, .vec3 = {0, 0, 5}));
    assert_reach(measure(document, "0"), 1, 0, 7);
    select_path(document, "0");
    g_assert_true(dio_edit_drop_to_surface(document, dio_document_get_selected(document),
                                           &(DioStage){dio_document_get_scene(document), &view},
                                           NULL));
    assert_reach(measure(document, "0"), 1, 0, 2);
}

static gboolean find_world(DioDocument *document, const char *id, DioMat4 *out)
{
    gconstpointer node = dio_graph_find(dio_document_get_graph(document), id);
    g_autoptr(GPtrArray) paths =
        node ? dio_path_find_all(dio_document_get_scene(document), node, 1) : NULL;

    if (paths)
        dio_path_get_inner_world(paths->pdata[0], NULL, out);
    return paths != NULL;
}

/* The last vertex follows only the elbow. Every vertex is inside the bound that culls it. */
static void assert_follows_elbow(DioDocument *document)
{
    DioShape *shape = common_find(document, "shape");
    const double weight = ((DioMorphWeight *) common_find(document, "wide"))->weight;
    DioMat4 own, elbow;

    dio_scene_update(dio_document_get_scene(document), 0);
    find_world(document, "shape", &own);

    const DioBound bound = dio_node_get_bound(dio_scene_get_root(dio_document_get_scene(document)));
    const float *xyz = g_bytes_get_data(dio_shape_get_surface(shape, 0)->positions, NULL);
    DioVec3 point = {0};
    for (gsize i = 0; i < 6; i++) {
        point = dio_mat4_transform_point(&own, dio_vec3_from_floats(xyz + 3 * i));
        g_assert_cmpfloat(dio_vec3_distance(point, bound.center), <=, bound.radius * 1.001);
    }
    if (find_world(document, "elbow", &elbow))
        g_assert_cmpfloat(
            dio_vec3_distance(point,
                              dio_mat4_transform_point(&elbow, dio_vec3(1 + 2 * weight, 0, 1))),
            <, 1e-3 * (1 + dio_vec3_length(point) + dio_vec3_length(dio_mat4_column(&own, 3))));
}

static void edit_at_random(DioDocument *document)
{
    static const char *const ids[] = {"elbow", "between", "shoulder", "holder", "arm"};
    GRand *random = common_random();
    const int which = g_rand_int_range(random, 0, 5);
    gpointer node = dio_graph_find(dio_document_get_graph(document), ids[which]);
    gpointer other =
        dio_graph_find(dio_document_get_graph(document), ids[g_rand_int_range(random, 0, 5)]);
    if (!node || !other)
        return;

    DioScene *scene = dio_document_get_scene(document);
    g_autoptr(GPtrArray) from = dio_path_find_all(scene, node, 1);
    g_autoptr(GPtrArray) to = dio_path_find_all(scene, other, 1);
    switch (g_rand_int_range(random, 0, 7)) {
    case 0:
        dio_edit_drop(document, (DioPath **) from->pdata, 1, to->pdata[0], 0, DIO_DROP_MOVE, NULL);
        break;
    case 1:
        set(document, common_find(document, "wide"), "weight",
            &DIO_VALUE(DOUBLE, .number = g_rand_double_range(random, -1, 2)));
        break;
    case 2:
        dio_selection_set_one(dio_document_get_selection(document), from->pdata[0]);
        dio_edit_group(document, dio_document_get_selected(document), &dio_group_type, NULL);
        break;
    case 3:
        g_assert_true(dio_edit_delete(document, node, NULL));
        dio_scene_update(scene, 0);
        g_assert_true(dio_document_undo(document));
        break;
    case 4:
        dio_selection_set_one(dio_document_get_selection(document), from->pdata[0]);
        if (which > 0)
            dio_edit_ungroup(document, dio_document_get_selected(document), NULL);
        break;
    default:
        set(document, node, "translation", &DIO_VALUE(VEC3, .vec3 = common_random_vec3(3)));
        set(document, node, "rotation", &DIO_VALUE(VEC3, .vec3 = common_random_vec3(180)));
    }
}

static void test_random_edits(void)
{
    for (int round = 0; round < 60; round++) {
        g_autoptr(DioDocument) document = open_arm();
        g_autofree char *before = common_to_text(dio_document_get_scene(document));

        for (int i = 0; i < 30; i++) {
            edit_at_random(document);
            assert_follows_elbow(document);
        }
        while (dio_document_undo(document))
            assert_follows_elbow(document);

        g_autofree char *after = common_to_text(dio_document_get_scene(document));
        g_assert_cmpstr(before, ==, after);
    }
}

static void test_copies(void)
{
    g_autoptr(DioDocument) document = open_arm();

    select_path(document, "0");
    g_autofree char *copied = dio_edit_copy(document, dio_document_get_selected(document));
    g_assert_true(dio_edit_duplicate(document, dio_document_get_selected(document), NULL));
    select_path(document, "0");
    g_assert_true(dio_edit_instance(document, dio_document_get_selected(document), NULL));
    dio_selection_set_one(dio_document_get_selection(document), NULL);
    g_assert_true(dio_edit_paste(document, dio_document_get_primary(document), copied, NULL));

    /* The original, its instance, the duplicate, and what was pasted. */
    bend(document, common_find(document, "elbow"), 90);
    assert_reach(measure(document, "0"), 1, -1, 1);
    assert_reach(measure(document, "1"), 1, -1, 1);
    assert_reach(measure(document, "2"), 1, 0, 2);
    assert_reach(measure(document, "3"), 1, 0, 2);

    g_autoptr(DioPath) duplicate = common_path(document, "2/1"),
                       pasted = common_path(document, "3/1");
    bend(document, dio_path_get_node(duplicate), 90);
    bend(document, dio_path_get_node(pasted), 90);
    assert_reach(measure(document, "2"), 1, -2, 0);
    assert_reach(measure(document, "3"), 1, -2, 0);
}

static void count_notice(DioDocument *document, const char *text, guint *count)
{
    ++*count;
}

/* Pastes at the end of the root, and returns how many notices that gave. */
static guint paste(DioDocument *document, const char *text)
{
    guint count = 0;
    const gulong handler = g_signal_connect(document, "notice", G_CALLBACK(count_notice), &count);

    dio_selection_set_one(dio_document_get_selection(document), NULL);
    g_assert_true(dio_edit_paste(document, dio_document_get_primary(document), text, NULL));
    g_signal_handler_disconnect(document, handler);

    g_autofree char *saved = common_to_text(dio_document_get_scene(document));
    g_assert_null(strstr(saved, "stand-in"));
    return count;
}

static void test_pasting_without_the_skeleton(void)
{
    g_autoptr(DioDocument) document = open_arm(), other = open_arm();

    select_path(document, "0/0/0");
    g_autofree char *copied = dio_edit_copy(document, dio_document_get_selected(document));
    g_assert_true(dio_edit_delete_paths(document, dio_document_get_selected(document), NULL));
    g_assert_cmpuint(paste(document, copied), ==, 0);
    bend(document, common_find(document, "elbow"), 90);
    assert_reach(measure(document, "1"), 1, -1, 1);

    /* Joints that merely have the same ids are not its own. */
    bend(other, common_find(other, "elbow"), 90);
    g_assert_cmpuint(paste(other, copied), ==, 1);
    assert_reach(measure(other, "1"), 1, 0, 2);
}

static void test_pasting_with_half_the_skeleton(void)
{
    g_autoptr(DioDocument) document = open_arm(), other = dio_document_new();
    g_autoptr(DioPath) shape = common_path(document, "0/0/0"),
                       elbow = common_path(document, "0/1/0/0");

    bend(document, common_find(document, "elbow"), 90);
    dio_selection_set(dio_document_get_selection(document), (DioPath *[]){shape, elbow}, 2);
    g_autofree char *copied = dio_edit_copy(document, dio_document_get_selected(document));
    g_assert_cmpuint(paste(other, copied), ==, 1);
    assert_reach(measure(other, ""), 1, 0, 2);
}

static void test_pasting_keeps_a_target(void)
{
    g_autoptr(DioDocument)
        other = dio_document_new(),
        document = common_open(
            "'world': {'type': 'Group', 'children': ['eye', 'prey']}, 'eye': {'type': 'Transform'},"
            "'prey': {'type': 'Transform'}, 'aim': {'type': 'LookAt'}",
            "'aim.target': 'prey.translation', 'eye.rotation': 'aim.value'");
    const DioObject *prey = common_find(document, "prey");

    select_path(document, "0");
    g_autofree char *copied = dio_edit_copy(document, dio_document_get_selected(document));
    g_assert_true(dio_edit_delete_paths(document, dio_document_get_selected(document), NULL));
    g_assert_null(dio_object_get_wires_out(prey));
    g_assert_cmpuint(paste(document, copied), ==, 0);
    g_assert_nonnull(dio_object_get_wires_out(prey));
    g_assert_cmpuint(paste(other, copied), ==, 1);
}

static void test_deleting_a_joint_keeps_the_numbers(void)
{
    g_autoptr(DioDocument) document = open_arm();

    select_path(document, "0/1");
    g_assert_true(dio_edit_ungroup(document, dio_document_get_selected(document), NULL));
    const DioSkin *skin = common_find(document, "skin");
    g_assert_cmpuint(skin->joints.length, ==, 1);
    g_assert_cmpint(dio_skin_get_use(skin, 0)->number, ==, 1);
    bend(document, common_find(document, "elbow"), 90);
    assert_follows_elbow(document);

    /* The number is in the text too. */
    g_autoptr(DioDocument) other = dio_document_new();
    select_path(document, "0");
    g_autofree char *copied = dio_edit_copy(document, dio_document_get_selected(document));
    g_assert_cmpuint(paste(other, copied), ==, 0);
    /* The deleted joint's vertices are where the shape is, at x = 50. */
    assert_reach(measure(other, ""), 51, -1, 1);
}

static void test_proxy(void)
{
    g_autofree char *inner =
        common_project("'world': {'type': 'Group', 'children': ['arm']}," ARM
                       ", 'keys': {'type': 'Keyframes', 'times': [0, 1], 'values': [0, 90]}",
                       "'elbow.rotation.x': 'keys.value'");
    g_autofree char *objects =
        g_strdup_printf("'world': {'type': 'Group', 'children': ['proxy']}, 'proxy': {'type': "
                        "'Proxy', 'file': '%s'}",
                        common_write(common_new_folder(), "arm.diorama", inner));
    g_autoptr(DioDocument) document = common_open(objects, "");
    DioScene *scene = dio_document_get_scene(document);
    DioCensus census;

    assert_reach(measure(document, "0"), 1, 0, 2);
    dio_scene_update(scene, 1);
    dio_census_take(&census, dio_scene_get_root(scene), &dio_mat4_identity);
    assert_reach(census.box, 1, -1, 1);
}

static void test_lost_joint(void)
{
    g_autoptr(DioDocument) document = open_arm();
    g_autoptr(DioProblems) problems = dio_problems_new();

    g_assert_true(dio_edit_delete(document, common_find(document, "elbow"), NULL));
    dio_object_check(common_find(document, "shape"), problems);
    g_assert_cmpuint(dio_problems_count(problems), ==, 1);
    assert_contains(dio_problems_get(problems, 0)->message, "1 joint that is not in the scene");
    assert_reach(measure(document, "0"), 51, 0, 2);
}

static void test_picking(void)
{
    g_autoptr(DioDocument) document = open_arm();
    g_autoptr(DioPath) arm = common_path(document, "0"), elbow = common_path(document, "0/1/0/0");
    DioView view;
    const DioStage stage = {dio_document_get_scene(document), &view};
    const DioRay down = {{0.5, -0.8, 5}, {0, 0, -1}};
    DioVec2 pixel;

    dio_view_init(&view, dio_vec3(0, -6, 1), dio_vec3(0, 0, 1), dio_vec3(0, 0, 1), 45, 400, 300);
    g_assert_true(isinf(dio_pick_surface(&stage, down, NULL, NULL)));
    bend(document, common_find(document, "elbow"), 90);
    g_assert_cmpfloat_with_epsilon(dio_pick_surface(&stage, down, NULL, NULL), 4, 1e-5);

    for (int i = 0; i < 2; i++) {
        g_autoptr(GArray) bones = dio_stage_list_bones(&stage, i ? &elbow : &arm, 1);

        dio_view_project(&view, dio_vec3(0, 0, 1), &pixel);
        g_assert_true(dio_path_equal(dio_bones_pick(bones, &stage, pixel), elbow));
        dio_view_project(&view, dio_vec3(0, 0, 0.5), &pixel);
        g_assert_true(dio_bones_pick(bones, &stage, pixel)->link->target ==
                      common_find(document, "shoulder"));
        g_assert_null(dio_bones_pick(bones, &stage, (DioVec2){pixel.x + 20, pixel.y}));
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/pose/bending", test_bending);
    g_test_add_func("/pose/moving-it-all-keeps-the-pose", test_moving_it_all_keeps_the_pose);
    g_test_add_func("/pose/tools-move-the-character", test_tools_move_the_character);
    g_test_add_func("/pose/random-edits", test_random_edits);
    g_test_add_func("/pose/copies", test_copies);
    g_test_add_func("/pose/paste/no-skeleton", test_pasting_without_the_skeleton);
    g_test_add_func("/pose/paste/half-skeleton", test_pasting_with_half_the_skeleton);
    g_test_add_func("/pose/paste/target", test_pasting_keeps_a_target);
    g_test_add_func("/pose/joint-numbers", test_deleting_a_joint_keeps_the_numbers);
    g_test_add_func("/pose/proxy", test_proxy);
    g_test_add_func("/pose/lost-joint", test_lost_joint);
    g_test_add_func("/pose/picking", test_picking);
    return common_run();
}
