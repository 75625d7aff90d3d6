/* osgAnimation and animation paths, in and out. */
#include "support.h"
#include "syntax/support.h"

#include "engines/clip.h"
#include "scene/nodes/transform.h"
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

/* Unedited, @text must come back the same, also through a project. */
static void assert_unchanged(const char *text)
{
    g_autoptr(DioScene) scene = load_clean("original.osgt", text);
    g_autoptr(DioScene) project = pass_through(scene, "saved.diorama");
    g_autoptr(DioOsgRecord) original =
        support_read(&dio_osg_osgt_syntax, put_file("original.osgt", text), NULL);

    for (guint round = 0; round < 2; round++) {
        g_autofree char *written = save_text(round ? project : scene, "copy.osgt", NULL);
        g_autoptr(DioOsgRecord) copy =
            support_read(&dio_osg_osgt_syntax, put_file("copy.osgt", written), NULL);

        /* Where a file leaves those out, the constructors make them. */
        support_assert_same(original, copy, 0,
                            (const char *const[]){"*TransformImplementation", NULL});
    }
}

/* As OpenSceneGraph writes it, with all that its constructors add. */
static void test_character_is_unchanged(void)
{
    const char *path = put_file("rewritten.osgt", "");
    g_autofree char *text = NULL;

    support_osgconv(g_test_get_filename(G_TEST_DIST, "formats", "osg", "character.osgt", NULL),
                    path, NULL);
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_unchanged(text);
}

#define POINT(time, x)                                                                             \
    "Time " #time " { Position " #x " 0 0 Rotation 0 0 0.707107 0.707107 Scale 1 1 2 }\n"
#define PATH(id, rest)                                                                             \
    "AnimationPath TRUE { osg::AnimationPath { UniqueID " #id " Name \"route\"\n"                  \
    "TimeControlPointMap 2 { " POINT(1, 0) POINT(3, 8) "} " rest " } }\n"

static void test_paths_are_unchanged(void)
{
    /* clang-format off */
    assert_unchanged(
        OSGT(161) "osg::Group { UniqueID 1 Children 5 {\n"
        "osg::MatrixTransform { UniqueID 14\n"
        "UpdateCallback TRUE { osg::AnimationPathCallback { UniqueID 15\n"
        "AnimationPath TRUE { osg::AnimationPath { UniqueID 16 TimeControlPointMap 2 {\n"
        "Time 0 { Position 0 0 0 Rotation 0 0 0 1 Scale 1 1 2 }\n" POINT(1, 5) "} } } } }\n"
        "Matrix { 0.86603 0.5 0 0 -0.5 0.86603 0 0 0 0 2 0 3 4 5 1 } }\n"
        "osg::MatrixTransform { UniqueID 2 UpdateCallback TRUE {\n"
        "osg::NodeCallback { UniqueID 3 Name \"first\" NestedCallback TRUE {\n"
        "osg::AnimationPathCallback { UniqueID 4 Name \"drive\"\n" PATH(5, "LoopMode SWING")
        "PivotPoint 1 2 3 TimeOffset 7 TimeMultiplier 2 } } } }\n"
        "Matrix { 1 0 0 0 0.3 1 0 0 0 0 1 0 9 9 9 1 } }\n"
        "osg::MatrixTransform { UniqueID 9\n"
        "UpdateCallback TRUE { osg::AnimationPathCallback { UniqueID 10\n" PATH(11, "")
        "UseInverseMatrix TRUE Pause TRUE } } }\n"
        "osg::PositionAttitudeTransform { UniqueID 6 DataVariance STATIC\n"
        "UpdateCallback TRUE { osg::AnimationPathCallback { UniqueID 7\n" PATH(8, "") "} }\n"
        "Position 4 5 6 PivotPoint 0 1 0 }\n"
        "osg::MatrixTransform { UniqueID 12\n"
        "UpdateCallback TRUE { osg::AnimationPathCallback { UniqueID 13\n"
        "AnimationPath TRUE { osg::AnimationPath { UniqueID 8 } } } } } } }");
    /* clang-format on */
}

/* Two of these have the same names, and each its own manager. */
#define PUPPET(id, name, far)                                                                      \
    "osg::Group { UniqueID " #id "1 UpdateCallback TRUE {\n"                                       \
    "osgAnimation::BasicAnimationManager { UniqueID " #id "2 Name \"boss\" Animations 1 {\n"       \
    "osgAnimation::Animation { UniqueID " #id "3 Name \"" name "\" Duration 4 Weight 0.5\n"        \
    "StartTime 1 PlayMode PPONG Channels 3 {\n"                                                    \
    "Type Vec3LinearChannel { Name \"go\" TargetName \"Arm\"\n"                                    \
    "KeyFrameContainer TRUE 2 { 1 0 0 0  2 " #far " 0 0 } }\n"                                     \
    "Type DoubleStepChannel { Name \"u\" TargetName \"None\"\n"                                    \
    "KeyFrameContainer TRUE 2 { 0 0.1  4 0.2 } }\n"                                                \
    "Type Vec2LinearChannel { Name \"e\" TargetName \"Arm\" KeyFrameContainer TRUE 0 { } }\n"      \
    "} } } AutomaticLink FALSE } }\n"                                                              \
    "Children 1 { osg::MatrixTransform { UniqueID " #id "4 Name \"" name "er\"\n"                  \
    "UpdateCallback TRUE { osgAnimation::UpdateMatrixTransform { UniqueID " #id "5\n"              \
    "Name \"Arm\" StackedTransforms 2 {\n"                                                         \
    "osgAnimation::StackedTranslateElement { UniqueID " #id "6 Name \"go\" }\n"                    \
    "osgAnimation::StackedScaleElement { UniqueID " #id "7 Name \"fixed\" Scale 2 2 2 } } } }\n"   \
    "Children 1 { osg::Geode { UniqueID " #id "8 Drawables 1 { osg::Geometry {\n"                  \
    "UniqueID " #id "9 PrimitiveSetList 1 { osg::DrawArrays { UniqueID " #id "10\n"                \
    "Mode TRIANGLES Count 3 } } VertexArray TRUE { osg::Vec3Array { UniqueID " #id "11\n"          \
    "Binding BIND_PER_VERTEX vector 3 { 0 0 0  1 0 0  0 0 1 } } } } } } }\n"                       \
    "Matrix { 1 0 0 0 0 1 0 0 0 0 1 0 0 7 0 1 } } } }\n"

static const char puppets[] =
    OSGT(161) "osg::Group { UniqueID 1 Children 2 {\n" PUPPET(2, "Walk", 5)
        PUPPET(3, "Swim", -9) "} }";

static void test_managers_are_unchanged(void)
{
    assert_unchanged(puppets);
}

/* Returns the copy's text. */
static char *assert_edit_is_written(DioScene *scene)
{
    char *text = save_text(scene, "edited.osgt", NULL);
    g_autoptr(DioScene) copy = load_clean("edited.osgt", text);

    assert_same_motion(scene, copy, "0", 2e-3);
    return text;
}

/* Each edit gives up no more of what was read than it must. */
static void test_edits(void)
{
    g_autoptr(DioScene) scene = load_clean("puppets.osgt", puppets);
    DioObject *walker = find(scene, "Walker"), *swimmer = find(scene, "Swimer");
    DioObject *keys = dio_object_get_wires_in(walker)->source.object;

    dio_object_set_named(keys, "interpolation",
                         &DIO_VALUE(ENUM, .integer = DIO_INTERPOLATION_EASED));
    g_autofree char *eased = assert_edit_is_written(scene);
    g_assert_cmpuint(count_occurrences(eased, "\"fixed\""), ==, 2);
    assert_contains(eased, "DoubleStepChannel");

    dio_object_set_named(swimmer, "scale", &DIO_VALUE(VEC3, .vec3 = {3, 1, 4}));
    g_autofree char *scaled = assert_edit_is_written(scene);
    g_assert_cmpuint(count_occurrences(scaled, "\"fixed\""), ==, 1);
    g_assert_cmpuint(count_occurrences(scaled, "AnimationManager"), ==, 2);

    /* Under one manager, the two would answer to each other's channels. */
    dio_object_link(walker, "children", swimmer);
    g_autofree char *nested = assert_edit_is_written(scene);
    g_assert_cmpuint(count_occurrences(nested, "AnimationManager"), ==, 1);
}

static void test_edited_character(void)
{
    g_autoptr(DioScene) scene = load_character();

    dio_object_set_named(find(scene, "Elbow"), "name", &DIO_VALUE_STRING("Hinge"));
    g_autofree char *renamed = assert_edit_is_written(scene);
    assert_contains(renamed, "VertexInfluence \"Hinge\"");

    /* The stack's two Transforms are no longer one. */
    dio_object_set_named(find(scene, "Hinge"), "pivot", &DIO_VALUE(VEC3, .vec3 = {0, 1, 1}));
    g_autofree char *parted = assert_edit_is_written(scene);
    g_assert_cmpuint(count_occurrences(parted, "osgAnimation::Bone"), ==, 3);
}

/* As a path, and as a channel, which a second clip calls for. */
static void test_propeller(gconstpointer clips)
{
    g_autofree char *text = g_strconcat(
        "{'format': 'diorama', 'version': 1, 'root': 'hub', 'objects': {"
        "'hub': {'type': 'Transform', 'children': ['arm']},"
        "'arm': {'type': 'Transform', 'translation': [2, 0, 0], 'children': ['tip']},"
        "'tip': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'},",
        clips,
        "'spin': {'type': 'Keyframes', 'value-type': 'rotation', 'times': [0, 1], 'loop': 'loop',"
        "  'values': [[0, 0, 0], [0, 0, 10800]]",
        *(const char *) clips ? ", 'clip': 'one'" : "",
        "}},"
        "'connections': {'hub.rotation': 'spin.value'}}",
        NULL);
    g_autoptr(DioScene) scene = load_clean("hub.diorama", g_strdelimit(text, "'", '"'));
    g_autofree char *written = assert_edit_is_written(scene);

    assert_contains(written,
                    *(const char *) clips ? "QuatSphericalLinearChannel" : "AnimationPath");
    g_assert_cmpuint(count_occurrences(written, "\n"), <, 1000);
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
    g_test_add_func("/unchanged/character", test_character_is_unchanged);
    g_test_add_func("/unchanged/paths", test_paths_are_unchanged);
    g_test_add_func("/unchanged/managers", test_managers_are_unchanged);
    g_test_add_func("/edits", test_edits);
    g_test_add_func("/edited-character", test_edited_character);
    g_test_add_data_func("/propeller/path", "", test_propeller);
    g_test_add_data_func(
        "/propeller/channel",
        "'one': {'type': 'Clip', 'active': true}, 'two': {'type': 'Clip', 'order': 1},",
        test_propeller);
    return g_test_run();
}
