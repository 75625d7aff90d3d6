#include "edit/operations/arguments.h"
#include "edit/operations/registry.h"
#include "edit/operations/trial.h"
#include "formats/export/selection.h"
#include "formats/formats.h"
#include "scene/scatter/scatter.h"
#include "scene/walk/census.h"
#include "tests/common.h"

/* The tree floats beside the field, and has a crown above its trunk. */
static DioDocument *open_field(void)
{
    return common_open(
        "'world': {'type': 'Group', 'children': ['tree', 'field', 'road']},"
        "'tree': {'type': 'Transform', 'name': 'Tree', 'translation': [70, 3, 9],"
        "         'children': ['trunk', 'top']},"
        "'top': {'type': 'Transform', 'translation': [0, 0, 1], 'scale': [2, 1, 1],"
        "        'children': ['trunk']},"
        "'trunk': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'},"
        "'field': {'type': 'Transform', 'translation': [0, 0, 2], 'children': ['grass']},"
        "'grass': {'type': 'Shape', 'geometry': ['plane']},"
        "'plane': {'type': 'Plane', 'size': [50, 50]},"
        "'road': {'type': 'Path', 'points': [[0, 0, 0], [9, 0, 0]]}",
        "");
}

static void select_children(DioDocument *document, const char *first, const char *second)
{
    g_autoptr(DioPath) one = common_path(document, first), other = common_path(document, second);
    dio_selection_set(dio_document_get_selection(document), (DioPath *[]){one, other}, 2);
}

static DioObject *parse(const char *name, const char *arguments)
{
    g_auto(GStrv) words = g_strsplit(arguments, " ", 0);
    return dio_arguments_parse(dio_operation_find(name, NULL), (const char *const *) words, NULL);
}

static gboolean run(DioDocument *document, const char *name, const char *words, GError **error)
{
    g_autoptr(DioObject) arguments = parse(name, words);
    g_autoptr(GPtrArray) paths = g_ptr_array_ref((GPtrArray *) dio_document_get_selected(document));
    g_auto(DioOutcome) outcome = {0};

    return dio_operation_run(dio_operation_find(name, NULL), &(DioTargets){document, paths},
                             arguments, &outcome, error);
}

static DioCensus measure(DioNode *node)
{
    DioCensus census;
    dio_census_take(&census, node, &dio_mat4_identity);
    return census;
}

static DioNode *get_selected(DioDocument *document)
{
    return dio_path_get_node(dio_document_get_primary(document));
}

static void assert_alike(DioCensus a, DioCensus b)
{
    g_assert_cmpuint(a.triangles, ==, b.triangles);
    g_assert_cmpfloat(dio_vec3_distance(a.box.min, b.box.min), <, 1e-3);
    g_assert_cmpfloat(dio_vec3_distance(a.box.max, b.box.max), <, 1e-3);
}

static void test_one_step(void)
{
    g_autoptr(DioDocument) document = open_field();

    select_children(document, "0", "1");
    g_assert_true(run(document, "scatter", "count=40", NULL));
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 1);
    g_assert_cmpstr(get_selected(document)->object.name, ==, "Scattered Tree");

    const DioCensus census = measure(get_selected(document));
    g_assert_cmpuint(census.triangles, ==, 40 * 24);
    g_assert_cmpfloat_with_epsilon(census.box.min.z, 2, 1e-6);
    g_assert_cmpfloat(census.box.max.x, <, 27);

    g_assert_true(run(document, "expand-scatter", "", NULL));
    g_assert_true(get_selected(document)->object.type == &dio_group_type);
    g_assert_cmpuint(dio_node_get_children(get_selected(document))->length, ==, 40);
    assert_alike(measure(get_selected(document)), census);
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"surface=trunk", "itself scattered"},
        {"surface=road", "no triangles"},
        {"path=box", "not Path"},
        {"surface=tree", "Select what"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DioDocument) document = open_field();
        g_autoptr(GError) error = NULL;

        select_children(document, "0", "2");
        g_assert_false(run(document, "scatter", cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
        g_assert_cmpuint(dio_document_get_n_steps(document), ==, 0);
    }
}

static void test_trial(void)
{
    g_autoptr(DioDocument) document = open_field();
    g_autofree char *before = common_to_text(dio_document_get_scene(document));

    select_children(document, "1", "0");
    DioTrial *trial = dio_trial_new(document, dio_operation_find("repeat", NULL));
    for (guint count = 5; count > 1; count--) {
        g_autofree char *words = g_strdup_printf("count-x=%u", count);
        g_autoptr(DioObject) arguments = parse("repeat", words);

        g_assert_true(dio_trial_show(trial, arguments, NULL, NULL));
        g_assert_cmpstr(get_selected(document)->object.name, ==, "Repeated Tree");
        g_assert_cmpuint(dio_node_get_children(get_selected(document))->length, ==, 2 * count);
    }
    dio_trial_free(trial);

    g_autofree char *after = common_to_text(dio_document_get_scene(document));
    g_assert_cmpstr(after, ==, before);
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 0);
    g_assert_cmpuint(dio_document_get_selected(document)->len, ==, 2);
}

static void test_exports(void)
{
    static const char *const names[] = {"a.osgb", "a.osg", "a.ive", "a.obj",
                                        "a.stl",  "a.glb", "b.gltf"};
    g_autoptr(DioDocument) document = open_field();
    DioScene *scene = dio_document_get_scene(document);
    const char *folder = common_new_folder();

    select_children(document, "0", "1");
    g_assert_true(run(document, "scatter", "count=700", NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        const gboolean instances = names[i][0] == 'b';

        dio_object_set_named(get_selected(document), "gltf-form",
                             &DIO_VALUE(ENUM, .integer = instances ? DIO_SCATTER_AS_INSTANCES
                                                                   : DIO_SCATTER_AUTOMATIC));
        g_assert_true(dio_scene_save(scene, path, NULL, NULL));

        g_autoptr(DioScene) back = dio_scene_load(path, NULL, NULL, NULL);
        g_autofree char *text = instances ? common_read(path) : NULL;
        assert_alike(measure(dio_scene_get_root(back)), measure(dio_scene_get_root(scene)));
        if (instances) {
            assert_contains(text, "\"extensionsRequired\":[\"EXT_mesh_gpu_instancing\"]");
            g_assert_cmpuint(strlen(text), <, 4000);
        }
    }
}

static void test_exported_alone(void)
{
    g_autoptr(DioDocument) document = open_field();
    DioScene *scene = dio_document_get_scene(document);
    g_autofree char *project = g_build_filename(common_new_folder(), "all.diorama", NULL);
    g_autofree char *model = g_strconcat(project, ".stl", NULL);

    select_children(document, "0", "1");
    g_assert_true(run(document, "scatter", "", NULL));
    g_assert_true(dio_scene_save(scene, project, NULL, NULL));

    g_autoptr(GArray) places = dio_paths_to_places(dio_document_get_selected(document));
    g_autoptr(DioScene) copy = dio_scene_load(project, NULL, NULL, NULL);
    dio_scene_keep_only(copy, places);
    g_assert_true(dio_scene_save(copy, model, NULL, NULL));

    g_autoptr(DioScene) back = dio_scene_load(model, NULL, NULL, NULL);
    assert_alike(measure(dio_scene_get_root(back)), measure(get_selected(document)));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/scattering/one-step", test_one_step);
    g_test_add_func("/scattering/refusals", test_refusals);
    g_test_add_func("/scattering/trial", test_trial);
    g_test_add_func("/scattering/exports", test_exports);
    g_test_add_func("/scattering/exported-alone", test_exported_alone);
    return common_run();
}
