/* Animation, skins and morphs, compared with the scene after reading the export back. */
#include "support.h"

#include "engines/clip.h"

/* An arm, so that a turn moves the box. */
#define ARM                                                                                        \
    "'world': {'type': 'Group', 'children': ['a', 'b']}, 'b': {'type': 'Transform'},"              \
    "'box': {'type': 'Box'}, 'shape': {'type': 'Shape', 'geometry': ['box']},"                     \
    "'out': {'type': 'Transform', 'translation': [2, 1, 0.5], 'children': ['shape']},"
#define PLAIN "'a': {'type': 'Transform', 'children': ['out']}"
#define KEYS "'type': 'Keyframes', 'times': [0, 1, 2.5], "
#define VECTORS KEYS "'value-type': 'vec3', 'values': [[1, 1, 1], [3, 1, 2], [1, 4, 0.5]]"
#define ANGLES KEYS "'value-type': 'rotation', 'values': "

typedef struct {
    const char *name, *port, *engine;
    const char *interpolation;
    guint n_keys; /* 0 where it is sampled */
    const char *node;
} Case;

static const Case cases[] = {
    {"linear", "translation", VECTORS, "'LINEAR'", 3},
    {"step", "scale", VECTORS ", 'interpolation': 'step'", "'STEP'", 3},
    {"cubic", "translation", VECTORS ", 'interpolation': 'cubic', 'speed': 0.5", "'CUBICSPLINE'",
     3},
    {"late", "translation", VECTORS ", 'start': 1.5, 'speed': 2", "'LINEAR'", 3},
    {"early", "translation", VECTORS ", 'start': -0.5", "'LINEAR'", 3},
    {"loop", "translation", VECTORS ", 'loop': 'loop'", "'LINEAR'", 8},
    {"swing", "translation", VECTORS ", 'loop': 'swing'", "'LINEAR'", 6},
    {"component", "translation.y", KEYS "'values': [0, 2, -1]", "'LINEAR'", 3},
    {"one-axis", "rotation", ANGLES "[[0, 0, 0], [0, 0, 100], [0, 0, 30]]", "'LINEAR'", 3},
    {"whole-turn", "rotation", ANGLES "[[0, 0, 0], [0, 0, 360], [40, 90, 0]]", "'LINEAR'"},
    {"eased", "translation", VECTORS ", 'interpolation': 'eased'", "'LINEAR'"},
    {"engine", "translation.z", "'type': 'Oscillator', 'to': 2", "'LINEAR'"},
    {"pivot", "pivot", VECTORS, "'LINEAR'"},
    {"sheared", "rotation", ANGLES "[[0, 0, 0], [80, 0, 0], [0, 0, 0]]", "'LINEAR'", 3,
     "'a': {'type': 'Transform', 'children': ['out'], 'pivot': [1, 0, 2],"
     "      'matrix': [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1]}"},
};

static void assert_same_motion(DioDocument *document, DioScene *copy, double length,
                               double tolerance)
{
    for (guint i = 0; i < 23; i++) {
        const double time = (i + 0.3) * length / 23;
        assert_same_box(measure_at(copy, time), measure_at(dio_document_get_scene(document), time),
                        tolerance);
    }
}

static void test_case(gconstpointer data)
{
    const Case *self = data;
    /* The second track makes the clip six seconds long. */
    g_autofree char *objects = g_strdup_printf(
        ARM "%s, 'e': {%s}, 'long': {'type': 'Keyframes', 'times': [0, 6], 'values': [0, 1]}",
        self->node ? self->node : PLAIN, self->engine);
    g_autofree char *wires =
        g_strdup_printf("'a.%s': 'e.value', 'b.scale.x': 'long.value'", self->port);
    g_autoptr(DioDocument) document = common_open(objects, wires);
    g_autoptr(Exported) exported = export_as(document, "a.gltf");
    g_autoptr(DioScene) copy = exported_read(exported);
    g_autofree char *count = g_strdup_printf(
        "/accessors/%g/count", exported_get_number(exported, "/animations/0/samplers/0/input"));

    g_assert_cmpstr(exported->losses, ==, "");
    g_assert_cmpstr(exported_get(exported, "/animations/0/samplers/0/interpolation"), ==,
                    self->interpolation);
    if (self->n_keys)
        g_assert_cmpfloat(exported_get_number(exported, count), ==, self->n_keys);
    assert_same_motion(document, copy, 6, self->n_keys ? 1e-4 : 5e-3);
}

static void test_clips(void)
{
    g_autoptr(DioDocument) document = common_open(
        ARM "'a': {'type': 'Transform', 'children': ['out'], 'translation': [0, 0, 9]},"
            "'walk': {'type': 'Clip', 'name': 'Walk'}, 'run': {'type': 'Clip', 'name': 'Run', "
            "'order': 1, 'active': true},"
            "'idle': {'type': 'Clip', 'name': 'Idle', 'order': 2},"
            "'grow': {" VECTORS ", 'clip': 'walk', 'targets': [{'use': 'a', 'field': 'scale'}]},"
            "'move': {" VECTORS ", 'clip': 'run'}",
        "'a.translation': 'move.value'");
    DioScene *scene = dio_document_get_scene(document);
    g_autofree char *before = common_to_text(scene);

    dio_document_set_time(document, 0.5);
    g_autoptr(Exported) exported = export_as(document, "a.gltf");
    g_autofree char *after = common_to_text(scene);
    g_assert_cmpstr(after, ==, before);
    g_assert_cmpfloat(dio_scene_get_graph(scene)->time, ==, 0.5);
    g_assert_cmpstr(exported_get(exported, "/animations/0/name"), ==, "'Run'");
    assert_contains(exported->losses, "Idle: it moves nothing");

    g_autoptr(DioScene) copy = exported_read(exported);
    assert_same_motion(document, copy, 2.5, 1e-4);
    g_assert_true(dio_clip_select(dio_scene_get_graph(copy), "Walk", NULL));
    g_assert_true(dio_clip_select(dio_scene_get_graph(scene), "Walk", NULL));
    assert_same_motion(document, copy, 2.5, 1e-4);
}

static void test_sequence(void)
{
    g_autoptr(DioDocument) document =
        common_open(ARM "'a': {'type': 'Sequence', 'children': [{'use': 'shape', 'duration': 7},"
                        "                                       {'use': 'out', 'duration': 6}]}",
                    "");
    g_autoptr(Exported) exported = export_as(document, "a.glb");
    g_autoptr(DioScene) copy = exported_read(exported);

    assert_vec3(measure_at(copy, 6.9).max, 0.5, 0.5, 0.5);
    assert_vec3(measure_at(copy, 7.1).max, 2.5, 1.5, 1);
    assert_vec3(measure_at(copy, 12.9).max, 2.5, 1.5, 1);
    assert_vec3(measure_at(copy, 13.1).max, 0.5, 0.5, 0.5);
}

static void test_propeller(void)
{
    g_autoptr(DioDocument) document =
        common_open(ARM PLAIN ", 'spin': {'type': 'ElapsedTime', 'speed': 10800}",
                    "'a.rotation.z': 'spin.value'");
    g_autoptr(Exported) exported = export_as(document, "a.glb");
    g_autoptr(DioScene) copy = exported_read(exported);

    g_assert_cmpstr(exported->losses, ==, "");
    assert_same_motion(document, copy, 10, 2e-3);
}

static void test_too_much(void)
{
    g_autoptr(DioDocument) document =
        common_open(ARM PLAIN ", 'spin': {'type': 'ElapsedTime', 'speed': 1e7}",
                    "'a.rotation.z': 'spin.value'");
    g_autoptr(Exported) exported = export_as(document, "a.glb");

    assert_contains(exported->losses, "it moves too much");
}

static void test_pivot_is_origin(void)
{
    g_autoptr(DioDocument) document = common_open(
        ARM "'a': {'type': 'Transform', 'name': 'Door', 'children': ['shape'], 'pivot': [1, 2, 3],"
            "      'translation': [4, 5, 6], 'rotation': [0, 0, 30]}",
        "");
    g_autoptr(Exported) exported = export_as(document, "a.gltf");
    g_autoptr(DioScene) copy = exported_read(exported);

    g_assert_cmpstr(exported_get(exported, "/nodes/0/name"), ==, "'Door'");
    g_assert_cmpstr(exported_get(exported, "/nodes/0/translation"), ==, "[4,6,-5]");
    assert_same_motion(document, copy, 1, 1e-5);
}

static void test_what_cannot_move(void)
{
    g_autoptr(DioDocument) document = common_open(
        ARM "'a': {'type': 'Transform', 'name': 'Door', 'children': ['out']},"
            "'e': {'type': 'Oscillator', 'value-type': 'vec3'}, 'still': {'type': 'Remap'}",
        "'box.size': 'e.value', 'a.translation.x': 'still.value'");
    g_autoptr(Exported) glb = export_as(document, "a.glb"), obj = export_as(document, "a.obj");

    assert_contains(glb->losses, "Box in “Door”: the field “Size” keeps its present value");
    assert_contains(glb->losses, "Door: what drives it does not change with the time");
    assert_contains(obj->losses, "Nothing moves");
}

/* Two of one character. No joint has number 1, the last vertex follows none, and one mesh has no
 * rig. */
static void test_characters(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'children': ['man', 'far']},"
        "'far': {'type': 'Transform', 'translation': [9, 0, 0], 'rotation': [0, 0, 90], "
        "'children': ['man']},"
        "'man': {'type': 'Group', 'children': ['body', 'hip']},"
        "'hip': {'type': 'Transform', 'children': ['knee']},"
        "'knee': {'type': 'Transform', 'translation': [0, 0, 1], 'pivot': [0, 1, 0]},"
        "'skin': {'type': 'Skin', 'joints': [{'use': 'hip', 'number': 0}, {'use': 'knee', "
        "'number': 2,"
        "         'inverse-bind': [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, -1, 1]}]},"
        "'body': {'type': 'RiggedShape', 'geometry': ['mesh', 'box'], 'skin': 'skin', 'weights': "
        "['w', 'v']},"
        "'w': {'type': 'MorphWeight', 'name': 'Wide'}, 'v': {'type': 'MorphWeight', 'weight': 0.5},"
        "'box': {'type': 'Box', 'size': [0.1, 0.1, 0.1]},"
        "'mesh': {'type': 'RiggedMesh', 'positions': [[0, 2, 3], [3, 0, 1], [0, -1, -1], [-2, 0, "
        "0]],"
        "         'indices': [0, 1, 2, 0, 2, 3], 'influences': 2,"
        "         'joint-numbers': [2, 2, 0, 2, 0, 0, 0, 0], 'joint-weights': [1, 1, 1, 3, 1, 0, "
        "0, 0],"
        "         'morph-positions': [[1, 0, 0], [2, 0, 0], [0, 0, 0], [-1, 0, 0], [0, 0, 1], [0, "
        "0, 0], [0, -2, 0], [0, 0, 0]]},"
        "'bend': {" ANGLES "[[0, 0, 0], [70, 0, 0], [-40, 0, 0]]}, 'swell': {" KEYS
        "'values': [0, 1, 0.2]}",
        "'knee.rotation': 'bend.value', 'w.weight': 'swell.value'");
    g_autoptr(Exported) exported = export_as(document, "a.gltf");
    g_autoptr(DioScene) copy = exported_read(exported);

    g_assert_cmpuint(exported_count(exported, "/skins"), ==, 2);
    g_assert_cmpuint(exported_count(exported, "/meshes"), ==, 1);
    g_assert_cmpstr(exported_get(exported, "/meshes/0/extras/targetNames/0"), ==, "'Wide'");
    assert_same_motion(document, copy, 2.5, 1e-4);

    dio_document_set_time(document, 1);
    g_autoptr(Exported) stl = export_as(document, "a.stl");
    g_autoptr(DioScene) posed = exported_read(stl);
    assert_same_box(measure_at(posed, 0), measure_at(dio_document_get_scene(document), 1), 1e-4);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/export/motion/keys/", cases[i].name, NULL);
        g_test_add_data_func(name, &cases[i], test_case);
    }
    g_test_add_func("/export/motion/clips", test_clips);
    g_test_add_func("/export/motion/sequence", test_sequence);
    g_test_add_func("/export/motion/propeller", test_propeller);
    g_test_add_func("/export/motion/too-much", test_too_much);
    g_test_add_func("/export/motion/pivot-is-origin", test_pivot_is_origin);
    g_test_add_func("/export/motion/what-cannot-move", test_what_cannot_move);
    g_test_add_func("/export/motion/characters", test_characters);
    return common_run();
}
