#include "edit/edit.h"
#include "scene/nodes/sequence.h"
#include "scene/walk/census.h"
#include "tests/common.h"

#define CRATE                                                                                      \
    "'crate': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box', 'size': [2, 2, 2]}"

static DioView view_from(DioVec3 eye)
{
    DioView view;
    dio_view_init(&view, eye, dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 90, 200, 100);
    return view;
}

static void test_bounds_follow_a_shared_child(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'children': ['left', 'right', 'other']}, 'other': {'type': "
        "'Group'},"
        "'left': {'type': 'Transform', 'translation': [-5, 0, 0], 'children': ['crate']},"
        "'right': {'type': 'Transform', 'translation': [5, 0, 0], 'children': ['crate']}," CRATE,
        "");
    DioNode *world = common_find(document, "world");
    const DioObject *other = common_find(document, "other");
    const guint32 revision = other->revision;
    g_assert_cmpfloat_with_epsilon(dio_node_get_bound(world).radius, 5 + sqrt(3), 1e-9);
    dio_object_set_named(common_find(document, "box"), "size", &DIO_VALUE(VEC3, .vec3 = {4, 4, 4}));
    g_assert_cmpfloat_with_epsilon(dio_node_get_bound(world).radius, 5 + 2 * sqrt(3), 1e-9);
    g_assert_cmpuint(other->revision, ==, revision);

    g_autoptr(GPtrArray) paths =
        dio_path_find_all(dio_document_get_scene(document), common_find(document, "box"), 10);
    g_assert_cmpuint(paths->len, ==, 2);
    assert_vec3(dio_path_get_bound(paths->pdata[1], NULL).center, 5, 0, 0);
}

static void test_any_matrix_fits_a_pose(void)
{
    for (int round = 0; round < 2000; round++) {
        DioMat4 matrix = common_random_matrix(), again = common_random_matrix();
        DioPose pose = {.scale = {1, 1, 1},
                        .pivot = common_random_vec3(round % 2),
                        .rotation = {0, 0, 0, 1},
                        .residual = dio_mat4_identity};
        if (round % 3 > 0)
            dio_mat4_multiply(&matrix, &again, &matrix);
        if (round % 7 == 0)
            matrix.m[0] = matrix.m[1] = matrix.m[2] = 0;
        for (int move = 0; move < 2; move++, matrix.m[12] += 3) {
            dio_pose_fit(&pose, &matrix);
            dio_pose_to_matrix(&pose, &again);
            g_assert_true(dio_mat4_near(&matrix, &again, 1e-10));
        }
        g_assert_true(round % 3 > 0 || dio_mat4_near(&pose.residual, &dio_mat4_identity, 0));
    }
}

static void test_moving_keeps_typed_angles(void)
{
    DioPose pose = {.scale = {-1, 2, 0.1},
                    .rotation = dio_rotation_from_angles(dio_vec3(0, 0, 750)),
                    .residual = dio_mat4_identity};
    DioMat4 matrix;
    dio_pose_to_matrix(&pose, &matrix);
    matrix.m[13] = 4;
    dio_pose_fit(&pose, &matrix);
    g_assert_cmpfloat(pose.rotation.z, ==, 750);
    g_assert_cmpfloat(pose.scale.z, ==, 0.1);
    assert_vec3(pose.translation, 0, 4, 0);
}

static void test_lod_measures_in_local_units(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'LOD', 'children': [{'use': 'crate', 'range': [0, 10]}, "
                    "{'use': 'crate', 'range': [5, 20]}]}," CRATE,
                    "");
    DioNode *lod = common_find(document, "world");
    DioMat4 doubled;
    dio_mat4_compose(dio_vec3(0, 0, 0), DIO_QUAT_IDENTITY, dio_vec3(2, 2, 2), &doubled);
    const DioView overlap = view_from(dio_vec3(0, -12, 0)), edge = view_from(dio_vec3(0, -20, 0));
    g_assert_true(dio_node_shows(lod, 0, &overlap, &doubled) &&
                  dio_node_shows(lod, 1, &overlap, &doubled));
    g_assert_true(!dio_node_shows(lod, 0, &edge, &doubled) &&
                  dio_node_shows(lod, 1, &edge, &doubled));

    /* 2√3 metres across, where 100 pixels span 40 metres. */
    dio_object_set_named(lod, "measure", &DIO_VALUE(ENUM, .integer = 1));
    dio_node_refresh(lod);
    g_assert_true(dio_node_shows(lod, 0, &edge, &dio_mat4_identity) &&
                  dio_node_shows(lod, 1, &edge, &dio_mat4_identity));
    g_assert_false(dio_node_shows(lod, 0, &edge, &doubled));
}

static void test_sequences(void)
{
    static const struct {
        const char *fields, *frames;
    } cases[] = {
        {"'loop': 'loop'", "01201201"},         {"'loop': 'swing'", "01210121"},
        {"'stretch': 2", "00112200"},           {"'repeats': 1, 'start': 1", "00122222"},
        {"'first': -1, 'last': 1", "21212121"}, {"'loop': 'swing', 'repeats': 2", "01210000"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *objects = g_strdup_printf(
            "'world': {'type': 'Sequence', %s, 'children': ['crate', 'crate', 'crate']}," CRATE,
            cases[i].fields);
        g_autoptr(DioDocument) document = common_open(objects, "");
        char frames[9] = "";
        for (int second = 7; second >= 0; second--) {
            dio_document_set_time(document, second + 0.5);
            frames[second] =
                (char) ('0' + ((DioSequence *) common_find(document, "world"))->current);
        }
        g_assert_cmpstr(frames, ==, cases[i].frames);
    }
}

static void test_billboards_face_the_eye(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Billboard', 'children': [{'use': 'crate', 'position': [1, "
                    "0, 0]}]}," CRATE,
                    "");
    DioNode *billboard = common_find(document, "world");
    const DioView view = view_from(dio_vec3(4, 0, 4));
    for (int mode = 0; mode < 3; mode++) {
        DioMat4 world = dio_mat4_identity;
        dio_object_set_named(billboard, "mode", &DIO_VALUE(ENUM, .integer = mode));
        dio_node_place(billboard, 0, &view, &world);
        assert_vec3(dio_mat4_column(&world, 3), 1, 0, 0);
        assert_vec3(dio_mat4_transform_vector(&world, dio_vec3(0, -1, 0)), mode ? 0.6 : 1, 0,
                    mode ? 0.8 : 0);
        assert_vec3(dio_mat4_column(&world, 0), 0, 1, 0);
    }
}

static void test_rays_and_pixels_agree(void)
{
    for (int round = 0; round < 200; round++) {
        DioView view = view_from(dio_vec3_add(common_random_vec3(10), dio_vec3(6.7e6, 0, 0)));
        if (round % 2)
            dio_view_set_orthographic(&view, 5);
        const DioRay ray = dio_view_get_ray(&view, round, 30);
        const DioVec3 point = dio_vec3_add(ray.origin, dio_vec3_scale(ray.direction, 3));
        DioVec2 pixel;
        g_assert_true(dio_view_project(&view, point, &pixel));
        g_assert_cmpfloat(hypot(pixel.x - round, pixel.y - 30), <, 1e-4);
        g_assert_true(dio_view_may_see(&view, (DioBound){point, 1e-3}));
        g_assert_false(
            dio_view_may_see(&view, (DioBound){dio_vec3_add(point, dio_vec3(0, 0, 50)), 1}));
    }
}

static void test_a_billion_instances_are_counted(void)
{
    g_autoptr(GString) objects =
        g_string_new("'world': {'type': 'Group', 'children': ['g0']}, 'g30': {'type': 'Group', "
                     "'children': ['crate']}," CRATE);
    for (int i = 0; i < 30; i++)
        g_string_append_printf(objects, ", 'g%d': {'type': 'Group', 'children': ['g%d', 'g%d']}", i,
                               i + 1, i + 1);
    g_autoptr(DioDocument) document = common_open(objects->str, "");
    DioCensus census;
    dio_census_take(&census, common_find(document, "world"), &dio_mat4_identity);
    g_assert_cmpuint(census.triangles, ==, 12ull << 30);
    g_assert_true(census.loose && census.box.max.x >= 1);
    g_assert_false(dio_edit_link(document, common_find(document, "g30"), dio_group_children_field(),
                                 0, common_find(document, "g0"), NULL));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/nodes/bounds-follow-a-shared-child", test_bounds_follow_a_shared_child);
    g_test_add_func("/nodes/any-matrix-fits-a-pose", test_any_matrix_fits_a_pose);
    g_test_add_func("/nodes/moving-keeps-typed-angles", test_moving_keeps_typed_angles);
    g_test_add_func("/nodes/lod-measures-in-local-units", test_lod_measures_in_local_units);
    g_test_add_func("/nodes/sequences", test_sequences);
    g_test_add_func("/nodes/billboards-face-the-eye", test_billboards_face_the_eye);
    g_test_add_func("/nodes/rays-and-pixels-agree", test_rays_and_pixels_agree);
    g_test_add_func("/nodes/a-billion-instances-are-counted", test_a_billion_instances_are_counted);
    return common_run();
}
