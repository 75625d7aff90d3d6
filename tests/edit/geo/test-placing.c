/* Adding models that know their place, and placing by coordinates. */
#include "edit/compose/import.h"
#include "edit/operations/arguments.h"
#include "edit/operations/registry.h"
#include "scene/walk/census.h"
#include "tests/common.h"

#define BOX "'shape': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}"
#define UTM "'EPSG:32632', 'crs-origin': [691000, 5334000, 520]"

static const char *put_project(const char *folder, const char *name, const char *place,
                               const char *objects)
{
    g_autofree char *text = g_strdup_printf(
        "{'format': 'diorama', 'version': 2, 'root': 'world', 'context': 'context', "
        "'objects': {'context': {'type': 'Context', 'crs': %s}, %s}}",
        place, objects);
    return common_write(folder, name, g_strdelimit(text, "'", '"'));
}

/* A box 10 m east of the origin at @place. Returns how many problems there were. */
static guint add_model(DioDocument *document, const char *place, DioPath *at)
{
    g_autoptr(DioImport) import = dio_import_new(document, (DioImportOptions){.lay_out = TRUE});

    dio_import_add(import,
                   put_project(common_new_folder(), "model.diorama", place,
                               "'world': {'type': 'Transform', 'translation': [10, 0, 0], "
                               "'children': ['shape']}, " BOX),
                   1, DIO_UP_OWN);
    g_assert_true(dio_import_load(import, NULL, NULL) &&
                  dio_import_apply(import, document, at, NULL));
    return dio_problems_count(dio_import_get_problems(import));
}

static void assert_middle(const DioPath *path, DioVec3 expected)
{
    DioMat4 world;
    DioCensus census;

    dio_path_get_world(path, NULL, &world);
    dio_census_take(&census, dio_path_get_node(path), &world);
    g_assert_cmpfloat(dio_vec3_distance(dio_aabb_center(&census.box), expected), <, 0.002);
}

static void test_an_unplaced_scene_takes_the_place(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    const DioContext *context = dio_scene_get_context(dio_document_get_scene(document));

    add_model(document, UTM, NULL);
    g_assert_cmpstr(context->crs, ==, "EPSG:32632");
    assert_vec3(context->crs_origin, 691000, 5334000, 520);
    assert_middle(dio_document_get_primary(document), dio_vec3(10, 0, 0));

    dio_document_undo(document);
    g_assert_true(!context->crs || !*context->crs);
    g_assert_false(dio_document_get_modified(document));
}

static void test_models_land_where_they_belong(void)
{
    const char *path = put_project(
        common_new_folder(), "site.diorama", "'EPSG:32633', 'crs-origin': [244500, 5336500, 500]",
        "'world': {'type': 'Group', 'children': ['moved']}, 'inner': {'type': 'Group'}, "
        "'moved': {'type': 'Transform', 'translation': [5, 6, 7], 'rotation': [0, 0, 30], "
        "'children': ['inner']}");
    g_autoptr(DioDocument) document = dio_document_open(path, NULL, NULL);
    g_autoptr(DioPath) inner = common_path(document, "0/0");

    g_assert_cmpuint(add_model(document, "'EPSG:32633', 'crs-origin': [244600, 5336400, 0]", NULL),
                     ==, 0);
    assert_middle(dio_document_get_primary(document), dio_vec3(110, -100, -500));
    /* By pyproj. */
    g_assert_cmpuint(add_model(document, UTM, inner), ==, 0);
    assert_middle(dio_document_get_primary(document), dio_vec3(90.9585, 13.3137, 20));
    g_assert_cmpuint(add_model(document, "'LOCAL'", NULL), ==, 1);
}

static gboolean place(DioDocument *document, const char *coordinates, const char *more)
{
    const DioOperation *operation = dio_operation_find("place-at", NULL);
    g_autofree char *word = g_strconcat("coordinates=", coordinates, NULL);
    g_autoptr(DioPath) path = common_path(document, "0");
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    DioObject *arguments = dio_arguments_parse(operation, (const char *[]){word, more, NULL}, NULL);
    g_auto(DioOutcome) outcome = {0};

    g_ptr_array_add(paths, path);
    const gboolean done =
        dio_operation_run(operation, &(DioTargets){document, paths}, arguments, &outcome, NULL);
    dio_object_unref(arguments);
    return done;
}

static void test_placing_by_coordinates(void)
{
    const char *folder = common_new_folder();

    /* The ground is 3 m up only at its finest level, which is paged. */
    put_project(folder, "fine.diorama", "''",
                "'world': {'type': 'Shape', 'geometry': ['slab']}, "
                "'slab': {'type': 'Box', 'size': [500, 500, 6]}");
    const char *path = put_project(
        folder, "site.diorama", UTM,
        "'world': {'type': 'Group', 'children': ['hut', 'ground']}, "
        "'hut': {'type': 'Transform', 'translation': [0, 0, 40], 'children': ['shape']}, " BOX ", "
        "'ground': {'type': 'LOD', 'paged': true, 'children': "
        "[{'use': 'coarse', 'range': [1, 1e9]}, {'use': 'fine', 'range': [0, 1]}]}, "
        "'coarse': {'type': 'Shape', 'geometry': ['slab']}, "
        "'slab': {'type': 'Box', 'size': [500, 500, 1]}, "
        "'fine': {'type': 'Proxy', 'file': 'fine.diorama'}");
    g_autoptr(DioDocument) document = dio_document_open(path, NULL, NULL);
    g_autoptr(DioPath) hut = common_path(document, "0");

    g_assert_true(place(document, "691010 5334020", "ground=false"));
    assert_middle(hut, dio_vec3(10, 20, 40));
    g_assert_true(place(document, "48.13233799, 11.56848518", NULL));
    assert_middle(hut, dio_vec3(100, 200, 3.5));
    g_assert_true(place(document, "691000, 5334000, 510", NULL));
    assert_middle(hut, dio_vec3(0, 0, -10));
    g_assert_true(place(document, "692000, 5334000", NULL));
    assert_middle(hut, dio_vec3(1000, 0, -10));
    g_assert_false(place(document, "somewhere", NULL));
    dio_document_undo(document);
    assert_middle(hut, dio_vec3(0, 0, -10));

    g_autoptr(DioDocument) unplaced =
        common_open("'world': {'type': 'Group', 'children': ['shape']}, " BOX, "");
    g_assert_false(place(unplaced, "1 2", NULL));
}

static void test_a_paged_model_rests_by_its_content(void)
{
    const char *folder = common_new_folder();

    put_project(folder, "hut.diorama", "''",
                "'world': {'type': 'Group', 'children': ['shape']}, " BOX);
    const char *path = put_project(
        folder, "site.diorama", UTM,
        "'world': {'type': 'Group', 'children': ['hut', 'shape']}, " BOX ", "
        "'hut': {'type': 'Transform', 'translation': [50, 0, 0], 'children': ['file']}, "
        "'file': {'type': 'Proxy', 'file': 'hut.diorama', 'radius': 9}");
    g_autoptr(DioDocument) document = dio_document_open(path, NULL, NULL);

    g_assert_true(place(document, "691000.1, 5334000.2", NULL));
    const DioTransform *hut = common_find(document, "hut");
    g_assert_cmpfloat_with_epsilon(hut->translation.z, 1, 1e-6);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/placing/an-unplaced-scene-takes-the-place",
                    test_an_unplaced_scene_takes_the_place);
    g_test_add_func("/placing/models-land-where-they-belong", test_models_land_where_they_belong);
    g_test_add_func("/placing/by-coordinates", test_placing_by_coordinates);
    g_test_add_func("/placing/a-paged-model-rests-by-its-content",
                    test_a_paged_model_rests_by_its_content);
    return common_run();
}
