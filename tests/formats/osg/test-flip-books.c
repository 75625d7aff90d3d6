/* Uniforms that move, which a file plays by a Sequence. */
#include "support.h"

#include "core/wire.h"
#include "engines/engines.h"
#include "engines/keyframes.h"
#include "scene/nodes/sequence.h"
#include "scene/nodes/switch.h"
#include "scene/shader/shader.h"

#define MESH "'type': 'Mesh', 'positions': [[0, 0, 0], [1, 0, 0], [0, 0, 1]]"
#define SET "'s': {'type': 'StateSet', 'attributes': ['u']},"
#define PHASE "'u': {'type': 'Uniform', 'name': 'phase'},"
#define SWING "'o': {'type': 'Oscillator', 'from': 1, 'to': 3, 'period': 2}"
#define SHAPE                                                                                      \
    "'top': {'type': 'Shape', 'name': 'Top', 'state': 's', 'geometry': ['m']}, 'm': {" MESH "},"
#define WIRE "'u.value': 'o.value'"
#define FIXED "the connection to “value” is written as a fixed value"

static const char *const copies[] = {"copy.osgt", "copy.osgb", "copy.osg", "copy.ive"};

static double get_number(DioScene *scene, const char *name, double time)
{
    dio_scene_update(scene, time);
    dio_graph_evaluate(dio_scene_get_graph(scene));
    return dio_uniform_get_number(find(scene, name), 0, 0, 0);
}

static guint count_objects(DioScene *scene, const DioType *type)
{
    g_autoptr(GPtrArray) all = dio_graph_list(dio_scene_get_graph(scene), type);
    return all->len;
}

static GBytes *read_file(const char *name)
{
    g_autoptr(GFile) file = g_file_new_build_filename(get_folder(), name, NULL);
    return g_file_load_bytes(file, NULL, NULL, NULL);
}

/* Returns one reference to the scene as read from @name, where "phase" must move as it did, and
 * which must give that file again. */
static DioScene *check_copy(DioScene *scene, const char *name)
{
    g_autoptr(DioProblems) losses = dio_problems_new();
    DioScene *copy = export_and_read(scene, name, losses);
    g_autoptr(GBytes) first = read_file(name);

    g_assert_null(find_problem(losses, "phase: "));
    g_assert_cmpuint(count_objects(copy, &dio_sequence_type), ==, 0);
    g_assert_cmpuint(count_objects(copy, &dio_uniform_type), ==,
                     count_objects(scene, &dio_uniform_type));
    g_assert_cmpuint(count_triangles(copy), ==, count_triangles(scene));
    for (int tenths = 0; tenths < 70; tenths += 3) {
        const double expected = get_number(scene, "phase", tenths / 10.0);
        g_assert_cmpfloat_with_epsilon(get_number(copy, "phase", tenths / 10.0), expected, 1e-5);
    }

    g_free(save_text(copy, name, NULL));
    g_autoptr(GBytes) second = read_file(name);
    g_assert_true(g_bytes_equal(first, second));
    return copy;
}

static void check_copies(DioScene *scene)
{
    for (gsize i = 0; i < G_N_ELEMENTS(copies); i++) {
        g_autoptr(DioScene) copy = check_copy(scene, copies[i]);
        g_assert_nonnull(dio_object_get_wires_in(find(copy, "phase")));
    }
}

static void check_fixed(DioScene *scene)
{
    g_autoptr(DioProblems) losses = dio_problems_new();
    const double present = get_number(scene, "phase", 0.7);
    g_autoptr(DioScene) copy = export_and_read(scene, "copy.osgt", losses);

    g_assert_nonnull(find_problem(losses, "phase: " FIXED));
    g_assert_cmpfloat_with_epsilon(get_number(copy, "phase", 0), present, 1e-6);
}

static void test_node(void)
{
    g_autoptr(DioScene) scene = make_project(SHAPE SET PHASE SWING, WIRE);
    g_autofree char *text = save_text(scene, "book.osgt", NULL);

    /* Two seconds at 30 a second, and half of the first frame again. */
    assert_contains(text, "TimeList 61 {");
    assert_contains(text, "Mode START");
    assert_contains(text, "Sync TRUE");
    g_assert_cmpuint(count_occurrences(text, "Name \"phase\""), ==, 61);
    check_copies(scene);

    g_autoptr(DioScene) copy = load_clean("book.osgt", text);
    g_assert_true(DIO_OBJECT(find(copy, "phase"))->users->owner ==
                  (DioObject *) dio_object_get_state_set(find(copy, "Top")));

    scene->fps = 10;
    g_autofree char *slower = save_text(scene, "book.osgt", NULL);
    assert_contains(slower, "TimeList 21 {");
}

static void test_sharing_and_flags(void)
{
    g_autoptr(DioScene) scene = make_project(
        "'top': {'type': 'Switch', 'name': 'Top', 'children': ['a', 'b', 'c', 'a']},"
        "'a': {'type': 'Shape', 'name': 'A', 'state': 's', 'geometry': ['m']},"
        "'b': {'type': 'Shape', 'name': 'B', 'state': 's', 'geometry': ['m']},"
        "'c': {'type': 'Shape', 'state': 't', 'geometry': ['m']}, 'm': {" MESH "},"
        "'t': {'type': 'StateSet', 'attributes': ['v', 'u']},"
        "'v': {'type': 'Uniform', 'name': 'other'}, 'p': {'type': 'Oscillator', 'period': 3}," SET
            PHASE SWING,
        WIRE ", 'v.value': 'p.value'");
    DioAttributeUse *use = (DioAttributeUse *) DIO_OBJECT(find(scene, "other"))->users->use;

    use->override = use->is_protected = TRUE;
    dio_object_set_named(dio_links_at(dio_node_get_children(find(scene, "Top")), 1)->use, "on",
                         &DIO_VALUE(BOOL, .boolean = FALSE));

    g_autoptr(DioScene) copy = check_copy(scene, "copy.osgb");
    const DioLinks *children = dio_node_get_children(find(copy, "Top"));
    const DioStateSet *set = dio_object_get_state_set(find(copy, "A"));

    use = (DioAttributeUse *) DIO_OBJECT(find(copy, "other"))->users->use;
    g_assert_true(use->override && use->is_protected);
    g_assert_true(dio_links_target(children, 0) == dio_links_target(children, 3));
    g_assert_false(((DioSwitchUse *) dio_links_at(children, 1)->use)->on);
    g_assert_true(set == dio_object_get_state_set(find(copy, "B")));
    g_assert_cmpuint(set->attributes.length, ==, 1);
    g_assert_cmpfloat_with_epsilon(get_number(copy, "other", 5), get_number(scene, "other", 5),
                                   1e-5);
}

static void test_types(void)
{
    static const char *const types[] = {"vec3", "vec4", "int", "uint", "bool", "ivec2"};

    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autofree char *objects = g_strdup_printf(
            SHAPE SET "'u': {'type': 'Uniform', 'name': 'phase', 'value-type': '%s'},"
                      "'o': {'type': 'Keyframes', 'interpolation': 'step', 'loop': 'loop',"
                      "  'times': [0, 0.25, 1.25, 2.5], 'values': [0, 2, 5, 0]}",
            types[i]);
        g_autoptr(DioScene) scene = make_project(objects, WIRE);

        check_copies(scene);
    }
}

static void test_matrix(void)
{
    g_autoptr(DioScene) scene =
        make_project(SHAPE SET "'u': {'type': 'Uniform', 'name': 'phase', 'value-type': 'mat3'},"
                               "'o': {'type': 'Oscillator', 'value-type': 'matrix',"
                               "  'to': [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1]}",
                     WIRE);

    check_copies(scene);
}

static void test_once_with_rests(void)
{
    g_autoptr(DioScene) scene = make_project(
        SHAPE SET PHASE "'o': {'type': 'Keyframes', 'interpolation': 'linear', 'loop': 'once',"
                        "  'times': [0, 1, 99, 100], 'values': [0, 1, 1, 4]}",
        WIRE);
    g_autofree char *text = save_text(scene, "book.osgt", NULL);
    g_autoptr(DioScene) copy = load_clean("book.osgt", text);

    assert_contains(text, "TimeList 61 {");
    g_assert_cmpint(((DioKeyframes *) find_only(copy, &dio_keyframes_type))->loop, ==,
                    DIO_LOOP_ONCE);
    g_assert_cmpfloat(get_number(copy, "phase", 99.5), ==, 2.5);
    g_assert_cmpfloat(get_number(copy, "phase", 1000), ==, 4);
    check_copies(scene);
}

static void test_no_period(void)
{
    g_autoptr(DioScene) scene = make_project(SHAPE SET PHASE "'o': {'type': 'ElapsedTime'}", WIRE);
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) copy = export_and_read(scene, "copy.osgt", losses);

    g_assert_nonnull(find_problem(losses, "phase: the first 12 seconds"));
    g_assert_cmpfloat(get_number(copy, "phase", 13.5), ==, 1.5);
}

static void test_most_frames(void)
{
    g_autoptr(DioScene) scene = make_project(
        SHAPE SET PHASE "'o': {'type': 'Oscillator', 'wave': 'sawtooth', 'period': 100}", WIRE);
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autofree char *text = save_text(scene, "book.osgt", losses);
    g_autoptr(DioScene) copy = load_clean("book.osgt", text);

    assert_contains(text, "TimeList 1800 {");
    g_assert_nonnull(find_problem(losses, "phase: it moves too much"));
    check_copies(copy);
}

static void test_geometry(void)
{
    g_autoptr(DioScene) scene = make_project(
        "'top': {'type': 'Shape', 'geometry': ['m', 'n']}, 'm': {'name': 'M', 'state': 's', " MESH
        "},"
        "'n': {'state': 's', " MESH "}," SET PHASE SWING,
        WIRE);
    g_autoptr(DioScene) copy = check_copy(scene, "copy.osgb");
    g_autoptr(DioScene) with_sibling = make_project(
        "'top': {'type': 'Shape', 'geometry': ['m', 'n']}, 'm': {'state': 's', " MESH "},"
        "'n': {" MESH "}," SET PHASE SWING,
        WIRE);

    g_assert_true(DIO_OBJECT(find(copy, "phase"))->users->owner ==
                  (DioObject *) dio_object_get_state_set(find(copy, "M")));
    check_copies(scene);
    check_fixed(with_sibling);
}

static void test_drawable_as_node(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "drawable.osgt",
        OSGT(161) "osg::Group { UniqueID 1 Children 1 { osg::Geometry { UniqueID 2\n"
                  "StateSet TRUE { osg::StateSet { UniqueID 3 UniformList 1 { osg::Uniform {\n"
                  "UniqueID 4 Name \"phase\" Type FLOAT NumElements 1\n"
                  "Elements TRUE ArrayID 1 FloatArray 1 { 2 } } Value OFF } } }\n"
                  "VertexArray TRUE { osg::Vec3Array { UniqueID 5 vector 1 { 0 0 0 } } } } } }");
    DioObject *engine = dio_graph_create(dio_scene_get_graph(scene), &dio_oscillator_type);

    dio_wire_connect(dio_port(engine, "value"), dio_port(find(scene, "phase"), "value"));

    g_autoptr(DioScene) copy = check_copy(scene, "copy.osgt");
    g_assert_cmpuint(count_objects(copy, &dio_node_type), ==, count_objects(scene, &dio_node_type));
}

static void test_stand_ins(void)
{
    static const char *const holders[] = {
        "'top': {'type': 'Billboard', 'children': ['a']}, 'a': {'type': 'Shape', 'state': 's', "
        "'geometry': ['m']}, 'm': {" MESH "},",
        "'top': {'type': 'Transform', 'pivot': [1, 0, 0], 'state': 's'},",
        "'top': {'type': 'Text', 'text': 'A', 'state': 's'},",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(holders); i++) {
        g_autofree char *objects = g_strconcat(holders[i], SET PHASE SWING, NULL);
        g_autoptr(DioScene) scene = make_project(objects, WIRE);

        check_copies(scene);
    }
}

static void test_context(void)
{
    g_autoptr(DioScene) scene = make_project(SHAPE SET PHASE SWING, WIRE);
    DioObject *top = find(scene, "Top");

    dio_object_link(dio_scene_get_context(scene), "state", dio_object_get_state_set(top));
    dio_object_splice(top, dio_object_find_field(top, "state"), 0, 1, NULL, 0);
    check_copies(scene);
}

static void test_bones(void)
{
    g_autoptr(DioScene) scene =
        load_clean("bones.osg", "osgAnimation::Skeleton { osgAnimation::Bone { StateSet {\n"
                                "Uniform { name phase type float 1 FloatArray 1 { 1 } } } } }");
    DioObject *engine = dio_graph_create(dio_scene_get_graph(scene), &dio_oscillator_type);

    dio_wire_connect(dio_port(engine, "value"), dio_port(find(scene, "phase"), "value"));
    check_fixed(scene);
}

static void test_nesting(void)
{
    g_autoptr(DioScene) scene =
        make_project("'top': {'type': 'Group', 'state': 's', 'children': ['a']},"
                     "'a': {'type': 'Group', 'state': 't', 'children': ['b']},"
                     "'b': {'type': 'Group', 'state': 'r'},"
                     "'t': {'type': 'StateSet', 'attributes': ['v']}, 'v': {'type': 'Uniform', "
                     "'name': 'middle'},"
                     "'r': {'type': 'StateSet', 'attributes': ['w']}, 'w': {'type': 'Uniform', "
                     "'name': 'inner'}," SET PHASE "'o': {'type': 'Oscillator', 'period': 6}",
                     WIRE ", 'v.value': 'o.value', 'w.value': 'o.value'");
    g_autofree char *text = save_text(scene, "book.osgt", NULL);
    g_autoptr(DioScene) copy = load_clean("book.osgt", text);

    g_assert_cmpuint(count_occurrences(text, "TimeList"), ==, 2);
    g_assert_cmpuint(count_objects(copy, &dio_sequence_type), ==, 0);
    g_assert_cmpfloat_with_epsilon(get_number(copy, "middle", 1), get_number(scene, "middle", 1),
                                   1e-5);
    g_assert_cmpfloat_with_epsilon(get_number(copy, "inner", 2), get_number(scene, "inner", 2),
                                   1e-5);
    check_fixed(scene);
}

static void test_changed_elsewhere(void)
{
    static const char *const edits[][2] = {
        {"Mode START", "Mode STOP"},          {"Speed 1", "Speed 2"},
        {"Name \"phase\"", "Name \"other\""}, {"of: node", "of: node node"},
        {"of: node", "of: drawables"},        {"of: node", "of: what"}};
    g_autoptr(DioScene) scene = make_project(SHAPE SET PHASE SWING, WIRE);
    g_autofree char *text = save_text(scene, "book.osgt", NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(GString) edited = g_string_new(text);

        g_assert_cmpuint(g_string_replace(edited, edits[i][0], edits[i][1], 1), ==, 1);
        g_autoptr(DioScene) copy = load_clean("edited.osgt", edited->str);
        g_assert_cmpuint(count_objects(copy, &dio_sequence_type), ==, 1);
        g_assert_cmpuint(count_objects(copy, &dio_keyframes_type), ==, 0);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/node", test_node);
    g_test_add_func("/sharing-and-flags", test_sharing_and_flags);
    g_test_add_func("/types", test_types);
    g_test_add_func("/matrix", test_matrix);
    g_test_add_func("/once-with-rests", test_once_with_rests);
    g_test_add_func("/no-period", test_no_period);
    g_test_add_func("/most-frames", test_most_frames);
    g_test_add_func("/geometry", test_geometry);
    g_test_add_func("/drawable-as-node", test_drawable_as_node);
    g_test_add_func("/stand-ins", test_stand_ins);
    g_test_add_func("/context", test_context);
    g_test_add_func("/bones", test_bones);
    g_test_add_func("/nesting", test_nesting);
    g_test_add_func("/changed-elsewhere", test_changed_elsewhere);
    return g_test_run();
}
