/* osgAnimation, in and out. */
#include "support.h"

#include "engines/clip.h"
#include "scene/rig/rigged-shape.h"

static DioScene *load_character(void)
{
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "formats", "osg", "character.osgt", NULL), &text, NULL,
        NULL));
    return load_clean("character.osgt", text);
}

static void assert_close(DioVec3 actual, DioVec3 expected, double tolerance)
{
    g_assert_cmpfloat(dio_vec3_distance(actual, expected), <, tolerance);
}

static void assert_same_motion(DioScene *a, DioScene *b, const char *clip, double tolerance)
{
    g_assert_true(dio_clip_select(dio_scene_get_graph(a), clip, NULL));
    g_assert_true(dio_clip_select(dio_scene_get_graph(b), clip, NULL));
    for (int step = 0; step < 25; step++) {
        const DioAabb first = measure(a, step * 0.37), second = measure(b, step * 0.37);
        assert_close(first.min, second.min, tolerance);
        assert_close(first.max, second.max, tolerance);
    }
}

static void test_reading(void)
{
    g_autoptr(DioScene) scene = load_character();

    g_assert_true(dio_node_is_joint(find(scene, "Elbow")));
    g_assert_true(DIO_OBJECT(find(scene, "Wide"))->type == &dio_morph_weight_type);
    assert_close(measure(scene, 0).max, dio_vec3(1, 0, 2), 1e-6);
    /* The clip is stretched to twice its keys. Halfway, the curve is at three quarters. */
    assert_close(measure(scene, 2).max, dio_vec3(4, 1, 1), 1e-6);
    assert_close(measure(scene, 6).max, dio_vec3(4, 1, 1), 1e-6);
    g_assert_cmpfloat_with_epsilon(measure(scene, 3.5).max.y, 0, 1e-6);

    g_assert_true(dio_clip_select(dio_scene_get_graph(scene), "Rise", NULL));
    assert_close(measure(scene, 9).max, dio_vec3(1, 0, 5), 1e-6);
}

static void test_round_trip(void)
{
    g_autoptr(DioScene) scene = load_character();
    g_autoptr(DioScene) project = pass_through(scene, "character.diorama");
    g_autoptr(DioScene) copy = pass_through(project, "copy.osgt");
    g_autofree char *text = save_text(copy, "again.osgt", NULL);

    assert_same_motion(scene, copy, "Reach", 1e-5);
    assert_same_motion(scene, copy, "Rise", 1e-5);
    assert_contains(text, "FloatCubicBezierChannel");
    assert_contains(text, "Vec3StepChannel");
    assert_contains(text, "TargetName \"Elsewhere\"");
}

static void test_older_syntax(void)
{
    g_autoptr(DioScene) scene = load_character();
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autofree char *text = save_text(scene, "copy.osg", losses);
    g_autoptr(DioScene) copy = load_clean("copy.osg", text);

    g_assert_nonnull(find_problem(losses, "morph targets under a skin"));
    g_assert_nonnull(find_problem(losses, "MatrixLinearChannel"));
    assert_close(measure(copy, 2).max, dio_vec3(1, 1, 1), 1e-5);
    g_assert_cmpfloat_with_epsilon(measure(copy, 3.5).max.y, 0, 1e-5);
}

/* As glTF has them: no Skeleton, a Group between joints, equal names, and one joint bound twice. */
static void test_made_here(gconstpointer name)
{
    g_autofree char *text = g_strdup(
        "{'format': 'diorama', 'version': 1, 'root': 'top', 'objects': {"
        "'top': {'type': 'Group', 'children': ['a', 'place', 'hip']},"
        "'place': {'type': 'Transform', 'translation': [7, 0, 0], 'children': ['b']},"
        "'hip': {'type': 'Transform', 'name': 'Joint', 'pivot': [0, 1, 0], 'children': ['folder']},"
        "'folder': {'type': 'Group', 'children': ['knee']},"
        "'knee': {'type': 'Transform', 'name': 'Joint', 'translation': [0, 0, 1]},"
        "'a': {'type': 'RiggedShape', 'geometry': ['mesh'], 'skin': 'one'},"
        "'b': {'type': 'RiggedShape', 'geometry': ['mesh'], 'skin': 'two'},"
        "'one': {'type': 'Skin', 'joints': ['hip', {'use': 'knee', 'number': 1}]},"
        "'two': {'type': 'Skin', 'joints': ['knee', {'use': 'hip', 'number': 1}]},"
        "'mesh': {'type': 'RiggedMesh', 'positions': [[0,0,0], [1,0,0], [0,0,2]], 'influences': 1,"
        "  'joint-numbers': [0, 0, 1], 'joint-weights': [1, 1, 1]},"
        "'turn': {'type': 'Keyframes', 'value-type': 'rotation', 'times': [0, 2], 'loop': 'loop',"
        "  'values': [[0, 0, 0], [360, 0, 0]]},"
        "'lift': {'type': 'Keyframes', 'times': [0, 1], 'values': [0, 1], 'loop': 'swing',"
        "  'interpolation': 'eased'}},"
        "'connections': {'knee.rotation': 'turn.value', 'hip.translation.z': 'lift.value'}}");
    g_autoptr(DioScene) scene = load_clean("made.diorama", g_strdelimit(text, "'", '"'));
    g_autofree char *written = save_text(scene, name, NULL);
    g_autoptr(DioScene) copy = load_clean(name, written);

    assert_same_motion(scene, copy, "0", 5e-3);
}

/* The earliest files have a bind pose on each bone, and no stack. */
static void test_earliest_files(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "early.osg",
        "Group { UpdateCallbacks { osgAnimation::BasicAnimationManager { num_animations 1\n"
        "osgAnimation::Animation { num_channels 1 Channel { name \"position\" target \"Bone\"\n"
        "Keyframes \"Vec3\" 2 { key 0 0 0 0 key 2 2 0 0 } } } } }\n"
        "osgAnimation::Skeleton { osgAnimation::Bone { name \"Bone\"\n"
        "UpdateCallbacks { osgAnimation::UpdateBone { name \"Bone\" } }\n"
        "bindQuaternion 0 0 1 1\nbindPosition 5 0 0\n}\n"
        "Geode { osgAnimation::RigGeometry { num_influences 1\n"
        "osgAnimation::VertexInfluence \"Bone\" 5 { 0 1 1 1 2 1 3 1 -1 1 }\n"
        "Primitives 1 { DrawArrays TRIANGLES 0 3 } VertexArray 3 { 0 0 0 1 0 0 0 0 1 } } } } }");

    assert_close(measure(scene, 1).max, dio_vec3(1, 1, 1), 1e-5);
}

static void test_slanted_axis(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "slanted.osg",
        "MatrixTransform { UpdateCallbacks { osgAnimation::BasicAnimationManager {\n"
        "osgAnimation::Animation { playmode STAY FloatLinearChannel { name \"r\" target \"T\"\n"
        "Keyframes 2 { key 0 0 key 1 2.0943951023932 } } } }\n"
        "osgAnimation::UpdateMatrixTransform { name \"T\"\n"
        "osgAnimation::StackedRotateAxisElement { name \"r\" axis 1 1 1 } } }\n" GEODE "}");
    g_autoptr(DioScene) copy = pass_through(scene, "slanted.osgt");

    assert_close(measure(scene, 1).max, dio_vec3(1, 1, 0), 1e-6);
    assert_same_motion(scene, copy, "0", 1e-6);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/reading", test_reading);
    g_test_add_func("/round-trip", test_round_trip);
    g_test_add_func("/older-syntax", test_older_syntax);
    g_test_add_data_func("/made-here/osg", "made.osg", test_made_here);
    g_test_add_data_func("/made-here/osgt", "made.osgt", test_made_here);
    g_test_add_func("/earliest-files", test_earliest_files);
    g_test_add_func("/slanted-axis", test_slanted_axis);
    return g_test_run();
}
