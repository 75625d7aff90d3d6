/* osgSim's classes through each syntax, and out of projects of version 1. */
#include "scene/sim/dof.h"
#include "scene/sim/light-points.h"
#include "scene/sim/multi-switch.h"
#include "tests/formats/osg/support.h"

#define LEAF                                                                                       \
    "'leaf': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box', 'center': [3, 0, 0]}"
#define JOINT                                                                                      \
    "'top': {'type': 'DOFTransform', 'name': 'Joint', 'origin': [1, 0, 0], 'axes': [0, 30, 0],"    \
    "'order': 'hrp', 'limit-rotation': 'xz', 'min-rotation': [5, 0, -20],"                         \
    "'max-rotation': [5, 0, 60], 'children': ['leaf'],"

static void assert_same_fields(gpointer a, gpointer b, const char *names)
{
    g_auto(GStrv) list = g_strsplit(names, " ", 0);

    for (char **name = list; *name; name++) {
        DioValue first, second;

        dio_object_peek(a, dio_object_find_field(a, *name), &first);
        dio_object_peek(b, dio_object_find_field(b, *name), &second);
        if (!dio_value_equal(&first, &second))
            g_test_fail_printf("%s differs", *name);
    }
}

static void assert_moves_alike(DioScene *a, DioScene *b, double tolerance)
{
    for (int step = 0; step < 12; step++) {
        const DioAabb first = measure(a, 0.33 * step), second = measure(b, 0.33 * step);

        g_assert_cmpfloat(dio_vec3_distance(first.min, second.min), <, tolerance);
        g_assert_cmpfloat(dio_vec3_distance(first.max, second.max), <, tolerance);
    }
}

static DioScene *pass_as(DioScene *scene, const char *extension, DioProblems *losses)
{
    g_autofree char *name = g_strconcat("copy.", extension, NULL);
    return export_and_read(scene, name, losses);
}

static void test_joint(gconstpointer extension)
{
    g_autoptr(DioScene) scene =
        make_project(JOINT "'rotation': [5, 10, 15], 'translation': [0, 2, 0], 'scale': [1, 2, 1],"
                           "'animated': true, 'rotation-rate': [0, 7, 45]}," LEAF,
                     "");
    g_autoptr(DioScene) copy = pass_as(scene, extension, NULL);

    assert_same_fields(find(scene, "Joint"), find(copy, "Joint"),
                       "rotation translation scale order limit-rotation limit-scale min-rotation "
                       "max-rotation min-scale animated rotation-rate");
    assert_moves_alike(scene, copy, 1e-5);
}

static void test_driven_joint_moves(gconstpointer extension)
{
    g_autoptr(DioScene) scene = make_project(
        JOINT "'scale': [1, 2, 1]}, 'keys': {'type': 'Keyframes', 'value-type': 'vec3',"
              "'times': [0, 4], 'values': [[0, 0, -40], [0, 20, 120]]}," LEAF,
        "'top.rotation': 'keys.value'");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) copy = pass_as(scene, extension, losses);

    assert_moves_alike(scene, copy, 0.01);
    g_assert_nonnull(find_problem(losses, "imit"));
    g_assert_null(find_problem(losses, "fixed value"));
}

static void test_animated_joint_is_baked(void)
{
    g_autoptr(DioScene) scene =
        make_project(JOINT "'animated': true, 'rotation-rate': [0, 0, 45]}," LEAF, "");
    g_autoptr(DioScene) copy = pass_as(scene, "glb", NULL);

    assert_moves_alike(scene, copy, 0.01);
}

/* OpenSceneGraph shows what the file says, whatever its limits. */
static void test_value_beyond_limits(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "a.osg", "osgSim::DOFTransform { name Joint\n currentTranslate 5 0 0\n maxTranslate 2 0 0\n"
                 "currentScale 1 1 1\n limitationFlags 0xff800001\n" GEODE "}");
    g_autofree char *text = save_text(scene, "b.osg", NULL);

    assert_near(measure(scene, 0).max, dio_vec3(6, 0, 1));
    assert_contains(text, "maxTranslate 2 0 0");
    g_assert_cmpuint(count_occurrences(text, "maxScale 1"), ==, 0);
    assert_contains(text, "0xff800001");
}

static void test_sets(gconstpointer extension)
{
    g_autoptr(DioScene) scene = make_project(
        "'top': {'type': 'MultiSwitch', 'name': 'States', 'sets': ['Day', '', 'Night: late'],"
        "'active-name': 'Night: late', 'descriptions': ['A note'],"
        "'children': [{'use': 'leaf', 'on-in': [true, false, false]}, 'leaf']}," LEAF,
        "");
    g_autoptr(DioScene) copy = pass_as(scene, extension, NULL);
    DioMultiSwitch *states = find(copy, "States");

    assert_same_fields(find(scene, "States"), states, "sets descriptions");
    g_assert_cmpint(states->active, ==, 2);
    for (guint i = 0; i < 6; i++)
        g_assert_cmpint(dio_multi_switch_is_on(states, i / 2, i % 2), ==, i == 0 || i % 2);
}

static void test_row_of_lights(gconstpointer extension)
{
    g_autoptr(DioScene) scene = make_project(
        "'top': {'type': 'Group', 'children': ['row', 'line']},"
        "'line': {'type': 'Path', 'smooth': false, 'points': [[0, 0, 0], [0, 8, 0]]},"
        "'row': {'type': 'LightPoints', 'name': 'Row', 'path': 'line', 'color': [1, 0.5, 0, 1],"
        "'distance': 500, 'additive': true, 'sector': 'directional', 'lobe': [80, 20, 5, 2.5],"
        "'pulse-times': [0.1, 0.9], 'phase': 0.5, 'phase-step': 0.1, 'start': 3}",
        "");

    dio_scene_update(scene, 0);

    g_autoptr(DioScene) copy = pass_as(scene, extension, NULL);
    DioLightPoints *row = find(copy, "Row");
    gsize count;

    assert_same_fields(find(scene, "Row"), row,
                       "color radius min-size distance additive sector direction lobe pulse-times "
                       "pulses phase phase-step start each-phase each-color each-lobe each-pulses");
    assert_near(dio_light_points_get_places(row, &count)[8], dio_vec3(0, 8, 0));
    g_assert_cmpuint(count, ==, 9);
}

static void test_unlike_lights(gconstpointer extension)
{
    g_autoptr(DioScene) scene = load_clean(
        "a.osg",
        "osgSim::LightPointNode { name Lights\n"
        "lightPoint { position 1 0 0 color 1 0 0 1 osgSim::AzimSector { azimuthRange -1 2 0.5 } }\n"
        "lightPoint { isOn FALSE radius 3 osgSim::ConeSector { axis 1 0 0 angle 0.25 0.125 }\n"
        " osgSim::BlinkSequence { phaseShift 2\n pulse 1 0 1 0 1\n pulse 2 0 0 0 0 } }\n"
        "lightPoint { intensity 2 blendingMode ADDITIVE\n"
        " osgSim::AzimElevationSector { azimuthRange 0 1 0\n elevationRange 0 1 0.25 }\n"
        " osgSim::BlinkSequence { name Strobe\n pulse 3 1 1 1 0.5 } } }");
    g_autoptr(DioScene) saved = pass_through(scene, "a.diorama");
    g_autoptr(DioScene) copy = pass_as(saved, extension, NULL);
    g_autofree char *before = save_text(scene, "b.osg", NULL),
                    *after = save_text(copy, "b.osg", NULL);

    g_assert_cmpstr(after, ==, before);
    g_assert_cmpuint(count_occurrences(after, "osgSim::BlinkSequence"), ==, 2);
    assert_contains(after, "azimuthRange -1 2 0.5");
    assert_contains(after, "angle 0.25 0.125");
    assert_contains(after, "pulse 3 1 1 1 0.5");
    assert_contains(after, "Strobe");
}

static void test_system_is_shared(void)
{
    g_autoptr(DioScene) scene =
        make_project("'top': {'type': 'Group', 'children': ['a', 'b']},"
                     "'a': {'type': 'LightPoints', 'system': 'dimmer'},"
                     "'b': {'type': 'LightPoints', 'system': 'dimmer'},"
                     "'dimmer': {'type': 'LightPointSystem', 'intensity': 0.5, 'blinking': 'off'}",
                     "");
    g_autoptr(DioScene) copy = pass_as(scene, "osgb", NULL);
    const DioLightSystem *system = find_only(copy, &dio_light_system_type);

    g_assert_cmpuint(system->object.n_users, ==, 2);
    g_assert_cmpfloat(system->intensity, ==, 0.5);
    g_assert_cmpint(system->blinking, ==, DIO_BLINKING_OFF);
}

static double find_height(DioScene *scene, const char *name, double time)
{
    DioNode *node = find(scene, name);
    DioMat4 world;

    dio_scene_update(scene, time);
    dio_node_find_world(node, &world);
    return dio_bound_transform(node->bound, &world).center.z;
}

static void test_version_1(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene = dio_scene_load(
        g_test_get_filename(G_TEST_DIST, "formats/fixtures/version-1/kept/simulator.diorama", NULL),
        problems, NULL, NULL);
    const DioMultiSwitch *edited = find(scene, "Edited");
    DioLightPoint light;

    dio_scene_check(scene, problems);
    g_assert_cmpuint(dio_problems_count(problems), ==, 0);
    for (const char *const *name = (const char *const[]){"Still", "Moved", "Wired DOF", NULL};
         *name; name++) {
        const DioDof *dof = find(scene, *name);

        g_assert_true(dio_object_is_a(dof, &dio_dof_type));
        g_assert_cmpfloat_with_epsilon(dof->freedoms[DIO_DOF_TURN].max[2], DIO_DEGREES(1), 1e-4);
    }
    g_assert_cmpfloat_with_epsilon(find_height(scene, "Moved", 0), 7.5, 1e-6);
    g_assert_cmpfloat_with_epsilon(find_height(scene, "Wired DOF", 2), 2.5, 1e-6);

    g_assert_cmpuint(dio_multi_switch_count_sets(find(scene, "Chosen")), ==, 2);
    g_assert_cmpuint(dio_multi_switch_get_active(edited), ==, 2);
    g_assert_true(dio_multi_switch_is_on(edited, 2, 0) && dio_multi_switch_is_on(edited, 2, 1));
    dio_scene_update(scene, 0);
    g_assert_true(dio_node_shows(find(scene, "Driven"), 0, NULL, NULL));
    dio_scene_update(scene, 1);
    g_assert_false(dio_node_shows(find(scene, "Driven"), 0, NULL, NULL));

    dio_light_points_get(find(scene, "Lights"), 1, &light);
    g_assert_cmpint(light.sector.shape, ==, DIO_SECTOR_AZIMUTH);
    g_assert_cmpfloat(light.color.g, ==, 1);
    g_assert_cmpfloat(light.start, ==, 2);
}

static void add_for(const char *extension, const char *name, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/%s/%s", name, extension);
    g_test_add_data_func(path, extension, test);
}

int main(int argc, char **argv)
{
    static const char *const extensions[] = {"osg", "osgt", "osgb", "ive"};

    test_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(extensions); i++) {
        add_for(extensions[i], "joint", test_joint);
        add_for(extensions[i], "driven-joint-moves", test_driven_joint_moves);
        add_for(extensions[i], "sets", test_sets);
        add_for(extensions[i], "row-of-lights", test_row_of_lights);
        add_for(extensions[i], "unlike-lights", test_unlike_lights);
    }
    add_for("glb", "driven-joint-moves", test_driven_joint_moves);
    g_test_add_func("/animated-joint-is-baked", test_animated_joint_is_baked);
    g_test_add_func("/value-beyond-limits", test_value_beyond_limits);
    g_test_add_func("/system-is-shared", test_system_is_shared);
    g_test_add_func("/version-1", test_version_1);
    return g_test_run();
}
