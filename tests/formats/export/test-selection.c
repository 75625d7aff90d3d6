/* Exporting a document or its selection in the background. */
#include "support.h"

#include "edit/edit.h"
#include "edit/exporting.h"
#include "scene/nodes/group.h"
#include "scene/walk/census.h"

/* Two of one street, in which a moving cart carries a ball and a switched-off box. */
static DioDocument *open_town(void)
{
    return common_open(
        "'world': {'type': 'Group', 'children': ['street', 'north']},"
        "'north': {'type': 'Transform', 'translation': [0, 50, 0], 'children': ['street'], "
        "'state': 'set'},"
        "'street': {'type': 'Group', 'children': ['house', 'cart']},"
        "'cart': {'type': 'Transform', 'children': ['switch']},"
        "'switch': {'type': 'Switch', 'only': 0, 'children': ['round', 'house']},"
        "'house': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'},"
        "'round': {'type': 'Shape', 'geometry': ['ball']}, 'ball': {'type': 'Sphere', 'radius': 2},"
        "'set': {'type': 'StateSet', 'attributes': ['red', 'fog']}, 'fog': {'type': 'Fog'},"
        "'red': {'type': 'Material', 'name': 'Red'},"
        "'keys': {'type': 'Keyframes', 'value-type': 'vec3', 'times': [0, 2], 'values': [[0, 0, "
        "0], [20, 0, 0]]}",
        "'cart.translation': 'keys.value'");
}

static void keep_result(GObject *source, GAsyncResult *result, gpointer data)
{
    *(GAsyncResult **) data = g_object_ref(result);
}

static DioScene *finish_and_read(DioDocument *document, GAsyncResult **result, DioProblems *losses)
{
    g_autoptr(GError) error = NULL;

    while (!*result)
        g_main_context_iteration(NULL, TRUE);
    g_autoptr(DioOutput) output = dio_document_export_finish(document, *result, losses, &error);
    g_assert_no_error(error);
    g_assert_true(dio_output_commit(output, NULL, NULL));
    g_clear_object(result);
    return exported_read(&(Exported){output->path});
}

static DioScene *export_selected(DioDocument *document, const char *selected, const char *name)
{
    DioSelection *selection = dio_document_get_selection(document);
    g_autofree char *path = g_build_filename(common_new_folder(), name, NULL);
    g_auto(GStrv) places = g_strsplit(selected, " ", -1);
    GAsyncResult *result = NULL;

    dio_selection_set_one(selection, NULL);
    for (char **place = places; *place; place++) {
        g_autoptr(DioPath) one = common_path(document, *place);
        dio_selection_add(selection, &one, 1);
    }
    dio_document_export_async(document, &(DioExportOrder){path, TRUE}, NULL, keep_result, &result);
    return finish_and_read(document, &result, NULL);
}

static guint64 count_triangles(DioScene *scene)
{
    DioCensus census;
    dio_census_take(&census, dio_scene_get_root(scene), &dio_mat4_identity);
    return census.triangles;
}

static void test_every_format(void)
{
    const char *const names[] = {"a.glb", "a.gltf", "a.obj",    "a.stl",
                                 "a.osg", "a.osgt", "a.diorama"};
    g_autoptr(DioDocument) document = open_town();
    g_autofree char *before = common_to_text(dio_document_get_scene(document));

    dio_document_set_time(document, 1);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        /* The house of one street, and the box on the other's cart. */
        g_autoptr(DioScene) copy = export_selected(document, "0/0 1/0/1/0/1", names[i]);
        g_assert_cmpuint(count_triangles(copy), ==, 24);
        assert_same_box(measure_at(copy, 1), (DioAabb){{-0.5, -0.5, -0.5}, {10.5, 50.5, 0.5}},
                        1e-4);
    }
    g_autofree char *after = common_to_text(dio_document_get_scene(document));
    g_assert_cmpstr(after, ==, before);
}

static void test_shared_ancestor(void)
{
    g_autoptr(DioDocument) document = open_town();
    g_autoptr(DioScene) both = export_selected(document, "0 1/0/1/0/1", "a.glb");
    g_autoptr(DioScene) plain = export_selected(document, "0/0", "a.diorama");

    assert_same_box(measure_at(both, 1), (DioAabb){{-0.5, -2, -2}, {12, 50.5, 2}}, 1e-4);
    g_assert_nonnull(dio_graph_lookup(dio_scene_get_graph(both), "Red", NULL));
    /* The context, the world, the street, the house and its box. */
    g_assert_cmpuint(dio_graph_count(dio_scene_get_graph(plain)), ==, 5);
}

static void test_joints_come_along(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Group', 'children': ['body', 'hip']},"
                    "'hip': {'type': 'Transform', 'translation': [0, 0, 4], 'children': ['hat']},"
                    "'hat': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'},"
                    "'skin': {'type': 'Skin', 'joints': ['hip']},"
                    "'body': {'type': 'RiggedShape', 'geometry': ['mesh'], 'skin': 'skin'},"
                    "'mesh': {'type': 'RiggedMesh', 'positions': [[0, 0, 0], [1, 0, 0], [0, 1, "
                    "0]], 'influences': 1,"
                    "         'joint-numbers': [0, 0, 0], 'joint-weights': [1, 1, 1]}",
                    "");
    g_autoptr(DioScene) copy = export_selected(document, "0", "a.glb");

    assert_same_box(measure_at(copy, 0), (DioAabb){{0, 0, 4}, {1, 1, 4}}, 1e-5);
}

static void test_editing_goes_on(void)
{
    g_autoptr(DioDocument) document = open_town();
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autofree char *path = g_build_filename(common_new_folder(), "a.glb", NULL);
    GAsyncResult *result = NULL;

    dio_document_export_async(document, &(DioExportOrder){path, FALSE}, NULL, keep_result, &result);
    g_assert_true(dio_edit_set_named(document, common_find(document, "north"), "translation",
                                     &DIO_VALUE(VEC3, .vec3 = {0, 900, 0}), NULL));
    g_autoptr(DioScene) copy = finish_and_read(document, &result, losses);

    g_assert_cmpfloat_with_epsilon(measure_at(copy, 0).max.y, 52, 1e-4);
    g_assert_true(dio_document_get_modified(document));
    g_assert_true(dio_problems_get(losses, 0)->object == common_find(document, "house"));
}

/* Returns what the window would write to @path, and says how many losses it would list. */
static DioOutput *make_export(DioDocument *document, const char *path, gboolean only_selection,
                              guint *n_losses)
{
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(GAsyncResult) result = NULL;

    dio_document_export_async(document, &(DioExportOrder){path, only_selection}, NULL, keep_result,
                              &result);
    while (!result)
        g_main_context_iteration(NULL, TRUE);
    DioOutput *output = dio_document_export_finish(document, result, losses, NULL);
    *n_losses = dio_problems_count(losses);
    return output;
}

#define TRIANGLE                                                                                   \
    "Geode { Geometry { PrimitiveSets 1 { DrawArrays TRIANGLES 0 3 } VertexArray Vec3Array 3 { 0 " \
    "0 0 1 0 0 0 1 0 } } }"

static void test_window_writes_as_the_tool_does(void)
{
    const char *folder = common_new_folder();
    const char *const sources[] = {
        common_write(folder, "leaf.osg", TRIANGLE),
        common_write(
            folder, "moved.osg",
            "PositionAttitudeTransform { name World position 1 2 3 num_children 1 " TRIANGLE "}"),
        common_write(folder, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
        g_test_get_filename(G_TEST_DIST, "formats", "osg", "everything.osg", NULL),
        g_test_get_filename(G_TEST_DIST, "formats", "osg", "character.osgt", NULL),
    };

    for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autoptr(DioDocument) document = dio_document_open(sources[i], NULL, NULL);
        g_autoptr(DioScene) scene = dio_scene_load(sources[i], NULL, NULL, NULL);

        for (const DioFormat *const *format = dio_format_list(); *format; format++) {
            g_autofree char *path = g_strconcat(folder, "/out", (*format)->extension, NULL);
            g_autoptr(DioOutput) tool = dio_output_new(scene, path, NULL, NULL, NULL);
            g_autoptr(DioOutput) window = make_export(document, path, FALSE, &(guint){0});

            g_test_message("%s to %s", sources[i], path);
            g_assert_true(!tool == !window);
            if (tool) {
                g_assert_cmpstr(window->bytes->str, ==, tool->bytes->str);
                g_assert_true(g_string_equal(window->bytes, tool->bytes));
            }
        }
    }
}

static void test_world_stays_out_of_a_saved_project(void)
{
    const char *folder = common_new_folder(), *path = common_write(folder, "a.osg", TRIANGLE);
    g_autofree char *project = g_build_filename(folder, "a.diorama", NULL);
    g_autoptr(DioDocument) document = dio_document_open(path, NULL, NULL);

    g_assert_true(dio_scene_save(dio_document_get_scene(document), project, NULL, NULL));
    g_autoptr(DioDocument) again = dio_document_open(project, NULL, NULL);
    g_autoptr(DioOutput) output = make_export(again, path, FALSE, &(guint){0});

    g_assert_cmpstr(dio_scene_get_root(dio_document_get_scene(again))->object.name, ==, "World");
    g_assert_true(g_str_has_prefix(output->bytes->str, "Geode {"));
}

static void test_world_stays_once_it_is_used(void)
{
    const char *path = common_write(common_new_folder(), "a.osg", TRIANGLE);
    g_autoptr(DioDocument) document = dio_document_open(path, NULL, NULL);
    DioNode *world = dio_scene_get_root(dio_document_get_scene(document));

    dio_document_begin(document, "Add");
    dio_edit_link(document, world, dio_group_children_field(), 1,
                  dio_edit_create(document, &dio_group_type), NULL);
    dio_document_commit(document);
    g_autoptr(DioOutput) with_sibling = make_export(document, path, FALSE, &(guint){0});
    assert_contains(with_sibling->bytes->str, "World");

    dio_document_undo(document);
    g_assert_true(
        dio_edit_set_named(document, world, "mask", &DIO_VALUE(MASK, .integer = 5), NULL));
    g_autoptr(DioOutput) with_mask = make_export(document, path, FALSE, &(guint){0});
    assert_contains(with_mask->bytes->str, "World");
}

static void test_replacing_the_source_is_a_loss(void)
{
    const char *folder = common_new_folder(),
               *damaged = common_write(folder, "a.osg", TRIANGLE " }"),
               *whole = common_write(folder, "b.osg", TRIANGLE);
    g_autoptr(DioDocument) partial = dio_document_open(damaged, NULL, NULL),
                           complete = dio_document_open(whole, NULL, NULL);
    g_autoptr(DioPath) first = common_path(complete, "0");
    const struct {
        DioDocument *document;
        const char *path;
        gboolean only_selection;
        guint n_losses;
    } cases[] = {{partial, damaged, FALSE, 2},
                 {partial, whole, FALSE, 1},
                 {complete, whole, FALSE, 0},
                 {complete, whole, TRUE, 1}};

    g_assert_true(dio_document_save(partial, common_write(folder, "a.diorama", ""), NULL));
    dio_selection_add(dio_document_get_selection(complete), &first, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        guint n_losses;
        dio_output_free(
            make_export(cases[i].document, cases[i].path, cases[i].only_selection, &n_losses));
        g_assert_cmpuint(n_losses, ==, cases[i].n_losses);
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/export/selection/every-format", test_every_format);
    g_test_add_func("/export/selection/shared-ancestor", test_shared_ancestor);
    g_test_add_func("/export/selection/joints-come-along", test_joints_come_along);
    g_test_add_func("/export/selection/editing-goes-on", test_editing_goes_on);
    g_test_add_func("/export/window/writes-as-the-tool-does", test_window_writes_as_the_tool_does);
    g_test_add_func("/export/window/world-stays-out-of-a-saved-project",
                    test_world_stays_out_of_a_saved_project);
    g_test_add_func("/export/window/world-stays-once-it-is-used", test_world_stays_once_it_is_used);
    g_test_add_func("/export/window/replacing-the-source-is-a-loss",
                    test_replacing_the_source_is_a_loss);
    return common_run();
}
