#include "models.h"

#include "core/wire.h"
#include "edit/compose/proxies.h"
#include "edit/compose/references.h"
#include "scene/nodes/shape.h"

static void test_embed(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    const char *path = put_box("hut.osg", 1, 2, 3);
    guint count;

    add_models(document, (DioImportOptions){.lay_out = TRUE}, path, path, NULL);
    const DioAabb box = measure(SCENE(document), 0);
    g_autofree char *before = describe_document(document);

    g_assert_true(dio_edit_embed_selection(document, &count, NULL));
    g_assert_cmpuint(count, ==, 2);
    g_assert_cmpuint(count_objects(document, &dio_proxy_type), ==, 0);
    g_assert_cmpuint(count_objects(document, &dio_shape_type), ==, 1);
    assert_near(measure(SCENE(document), 0).max, box.max);
    assert_one_step(document, before);
    g_assert_false(dio_edit_embed_selection(document, &count, NULL));
}

static void test_extract(gconstpointer name)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(DioProblems) losses = dio_problems_new();

    add_models(document, (DioImportOptions){TRUE, .lay_out = TRUE}, put_box("a.osg", 1, 2, 3),
               put_box("b.osg", 4, 5, 6), put_box("c.osg", 7, 8, 9), NULL);
    const DioAabb box = measure(SCENE(document), 0);
    g_autofree char *before = describe_document(document);

    select_named(document, "a", "b", NULL);
    g_assert_true(dio_edit_extract_selection(document, locate(name), losses, NULL));
    assert_one_step(document, before);

    /* A lone Transform stays, so that the file has the model at its own origin. */
    select_named(document, "c", NULL);
    g_assert_true(dio_edit_extract_selection(document, locate("c.diorama"), losses, NULL));
    assert_near(measure(dio_proxy_get_scene(dio_edit_get_selected_proxy(document)), 0).max,
                dio_vec3(7, 8, 9));

    g_assert_cmpuint(dio_problems_count(losses), ==, 0);
    g_assert_cmpuint(count_objects(document, &dio_shape_type), ==, 0);
    g_assert_cmpuint(count_triangles(SCENE(document)), ==, 36);
    assert_near(measure(SCENE(document), 0).min, box.min);
    assert_near(measure(SCENE(document), 0).max, box.max);
}

static void test_extract_fails_whole(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(GError) error = NULL;

    add_models(document, (DioImportOptions){TRUE}, put_box("a.osg", 1, 1, 1),
               put_box("b.osg", 1, 1, 1), put_box("c.osg", 1, 1, 1), NULL);
    dio_edit_connect(document, dio_port(find(SCENE(document), "a"), "scale"),
                     dio_port(find(SCENE(document), "c"), "scale"), NULL);
    g_autofree char *before = describe_document(document);

    select_named(document, "a", "b", NULL);
    g_assert_false(dio_edit_extract_selection(document, locate("wired.diorama"), NULL, &error));
    assert_contains(error->message, "a.scale");

    select_named(document, "b", NULL);
    g_autofree char *nowhere = g_build_filename(locate("absent"), "b.diorama", NULL);
    g_assert_false(dio_edit_extract_selection(document, nowhere, NULL, NULL));

    g_autofree char *after = describe_document(document);
    g_assert_cmpstr(after, ==, before);
}

static void assert_not_added(DioDocument *document, const char *path)
{
    g_autoptr(DioImport) import = dio_import_new(document, PROXIES);

    dio_import_add(import, path, 1, DIO_UP_Z);
    g_assert_true(dio_import_load(import, NULL, NULL));
    g_assert_false(dio_import_apply(import, document, NULL));
    g_assert_nonnull(find_problem(dio_import_get_problems(import), "include itself"));
}

static void test_never_includes_itself(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(GError) error = NULL;
    const char *own = locate("own.diorama"), *part = locate("part.diorama");
    const char *outer = put_file("outer.osg", "ProxyNode { FileNameList 1 { own.diorama } }");

    add_models(document, (DioImportOptions){TRUE}, put_box("a.osg", 1, 1, 1), NULL);
    g_assert_true(dio_edit_extract_selection(document, part, NULL, NULL));
    g_assert_true(dio_document_save(document, own, NULL));

    /* By insert. */
    assert_not_added(document, own);
    assert_not_added(document, outer);
    g_assert_false(run_chore(document, dio_relinking_new(part, own, &dio_proxy_type), NULL));
    g_assert_false(run_chore(document, dio_relinking_new(part, outer, &dio_proxy_type), NULL));
    select_named(document, "a", NULL);
    g_assert_false(dio_edit_extract_selection(document, own, NULL, NULL));
    g_assert_false(dio_edit_extract_selection(document, part, NULL, NULL));

    /* By Save As. */
    g_assert_false(dio_document_save(document, part, &error));
    g_assert_error(error, DIO_ERROR, DIO_ERROR_CYCLE);
    g_assert_cmpuint(count_triangles(SCENE(document)), ==, 12);

    /* By load. */
    put_file("second.osg", "ProxyNode { FileNameList 1 { first.osg } }");
    g_autoptr(DioScene) loop =
        load_with("first.osg", GEODE "ProxyNode { FileNameList 1 { second.osg } }", problems);
    g_assert_nonnull(find_problem(problems, "include itself"));
    g_assert_cmpuint(count_triangles(loop), ==, 1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/embed", test_embed);
    g_test_add_data_func("/extract/project", "pair.diorama", test_extract);
    g_test_add_data_func("/extract/osg", "pair.osg", test_extract);
    g_test_add_func("/extract/fails-whole", test_extract_fails_whole);
    g_test_add_func("/never-includes-itself", test_never_includes_itself);
    return g_test_run();
}
