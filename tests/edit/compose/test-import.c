#include "models.h"

#include "scene/nodes/lod.h"
#include "scene/nodes/proxy.h"
#include "scene/walk/census.h"

static gboolean overlap(const DioAabb *a, const DioAabb *b)
{
    return a->min.x < b->max.x && b->min.x < a->max.x && a->min.y < b->max.y && b->min.y < a->max.y;
}

static void test_fifty(gconstpointer embed)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    add_models(document, PROXIES, put_box("there.osg", 30, 30, 1), NULL);
    dio_selection_set_one(dio_document_get_selection(document), NULL);

    g_autofree char *before = describe_document(document);
    g_autoptr(DioImport) import =
        dio_import_new(document, (DioImportOptions){embed != NULL, .lay_out = TRUE});
    for (int i = 0; i < 50; i++) {
        g_autofree char *name = g_strdup_printf("house%d.osg", i);
        dio_import_add(
            import,
            put_box(name, g_rand_int_range(random, 1, 20), g_rand_int_range(random, 1, 20), 5), 1,
            i % 3);
    }
    g_assert_true(dio_import_load(import, NULL, NULL));
    g_assert_cmpuint(dio_import_get_progress(import), ==, 50);
    g_assert_true(dio_import_apply(import, document, dio_document_get_primary(document), NULL));

    g_assert_cmpuint(dio_selection_get_paths(dio_document_get_selection(document))->len, ==, 50);
    g_assert_cmpuint(count_objects(document, &dio_proxy_type), ==, embed ? 1 : 51);
    g_assert_cmpuint(count_triangles(SCENE(document)), ==, 51 * 12);

    const DioLinks *children = dio_node_get_children(dio_scene_get_root(SCENE(document)));
    DioCensus all[51];
    for (guint i = 0; i < G_N_ELEMENTS(all); i++) {
        dio_census_take(&all[i], dio_links_target(children, i), &dio_mat4_identity);
        g_assert_cmpfloat_with_epsilon(all[i].box.min.z, 0, 1e-9);
        for (guint j = 0; j < i; j++)
            g_assert_false(overlap(&all[i].box, &all[j].box));
    }
    assert_one_step(document, before);
}

static void test_unit_and_axis(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(DioImport) import = dio_import_new(document, PROXIES);

    dio_import_add(import, put_box("mast.osg", 100, 900, 200), 0.01, DIO_UP_Y);
    g_assert_true(dio_import_load(import, NULL, NULL) &&
                  dio_import_apply(import, document, dio_document_get_primary(document), NULL));
    assert_near(measure(SCENE(document), 0).max, dio_vec3(1, 0, 9));
}

static void test_second_model_is_beside_the_first(void)
{
    g_autoptr(DioDocument) document = dio_document_new();

    for (int i = 0; i < 2; i++) {
        g_autoptr(DioImport) import = dio_import_new(document, (DioImportOptions){.embed = TRUE});

        dio_import_add(import, put_file("pair.osg", GEODE GEODE), 0.01, DIO_UP_Z);
        g_assert_true(dio_import_load(import, NULL, NULL) &&
                      dio_import_apply(import, document, dio_document_get_primary(document), NULL));
    }
    g_assert_cmpuint(dio_node_get_children(dio_scene_get_root(SCENE(document)))->length, ==, 2);
}

static void test_levels_by_name(void)
{
    g_autoptr(DioDocument) document = dio_document_new();

    add_models(document, (DioImportOptions){.levels = TRUE}, put_box("inn_LOD10.osg", 2, 2, 2),
               put_box("barn.osg", 1, 1, 1), put_box("inn_lod2.osg", 2, 2, 2), NULL);

    const DioLinks *levels = &((DioGroup *) find_only(SCENE(document), &dio_lod_type))->children;
    g_assert_true(dio_links_target(levels, 0) == find(SCENE(document), "inn_lod2.osg"));
    g_assert_cmpfloat(((DioLodUse *) dio_links_at(levels, 0)->use)->range.y, ==,
                      ((DioLodUse *) dio_links_at(levels, 1)->use)->range.x);
    g_assert_true(dio_object_is_a(find(SCENE(document), "inn"), &dio_transform_type));
}

static void test_bad_files_are_left_out(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(DioImport) import = dio_import_new(document, PROXIES);

    dio_import_add(import, put_file("notes.osg", "no scene"), 1, DIO_UP_Z);
    dio_import_add(import, put_box("good.osg", 1, 1, 1), 1, DIO_UP_Z);
    g_assert_true(dio_import_load(import, NULL, NULL) &&
                  dio_import_apply(import, document, dio_document_get_primary(document), NULL));
    g_assert_nonnull(find_problem(dio_import_get_problems(import), "notes.osg"));
    g_assert_cmpuint(count_objects(document, &dio_proxy_type), ==, 1);
}

static void test_cancel(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(DioImport) import = dio_import_new(document, PROXIES);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;

    dio_import_add(import, put_box("late.osg", 1, 1, 1), 1, DIO_UP_Z);
    g_cancellable_cancel(cancellable);
    g_assert_false(dio_import_load(import, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpuint(dio_import_get_progress(import), ==, 0);
}

static void test_folder(void)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    const char *tenth = put_box("street/n10.osg", 1, 1, 1),
               *ninth = put_box("street/n9.OSG", 1, 1, 1);
    g_autofree char *folder = g_path_get_dirname(put_file("street/readme.txt", "words"));

    dio_import_list_models(tenth, paths);
    dio_import_list_models(folder, paths);
    dio_import_sort_models(paths);
    g_assert_cmpuint(paths->len, ==, 2);
    g_assert_cmpstr(paths->pdata[0], ==, ninth);
}

/* The choice is the file's true axis, whichever its format assumes. */
static void test_axis_of_obj(void)
{
    static const DioVec3 corners[] = {[DIO_UP_OWN] = {1, -3, 2},
                                      [DIO_UP_Z] = {1, 2, 3},
                                      [DIO_UP_Y] = {1, -3, 2},
                                      [DIO_UP_X] = {-2, -3, 1}};

    for (DioUpAxis up = DIO_UP_OWN; up <= DIO_UP_X; up++) {
        g_autoptr(DioDocument) document = dio_document_new();
        g_autoptr(DioImport) import = dio_import_new(document, PROXIES);

        dio_import_add(import, put_file("dot.obj", "v 1 2 3\nv 1 2 3\nv 1 2 3\nf 1 2 3\n"), 1, up);
        g_assert_true(dio_import_load(import, NULL, NULL) &&
                      dio_import_apply(import, document, dio_document_get_primary(document), NULL));
        assert_near(measure(SCENE(document), 0).max, corners[up]);
    }
}

static void test_only_losses_are_reported(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(DioImport) import = dio_import_new(document, (DioImportOptions){.embed = TRUE});

    dio_import_add(import,
                   put_file("kept.gltf", "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{}],"
                                         "\"extensionsUsed\":[\"KHR_materials_sheen\"]}"),
                   1, DIO_UP_Y);
    dio_import_add(import, put_file("lost.obj", "v 0 0 0\nvp 1\n"), 1, DIO_UP_Y);
    g_assert_true(dio_import_load(import, NULL, NULL));
    g_assert_cmpuint(dio_problems_count(dio_import_get_problems(import)), ==, 1);
    g_assert_nonnull(find_problem(dio_import_get_problems(import), "“vp” is left out"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/fifty/proxies", NULL, test_fifty);
    g_test_add_data_func("/fifty/embedded", "", test_fifty);
    g_test_add_func("/unit-and-axis", test_unit_and_axis);
    g_test_add_func("/second-is-beside-first", test_second_model_is_beside_the_first);
    g_test_add_func("/levels-by-name", test_levels_by_name);
    g_test_add_func("/bad-files-are-left-out", test_bad_files_are_left_out);
    g_test_add_func("/cancel", test_cancel);
    g_test_add_func("/folder", test_folder);
    g_test_add_func("/axis-of-obj", test_axis_of_obj);
    g_test_add_func("/only-losses-are-reported", test_only_losses_are_reported);
    return g_test_run();
}
