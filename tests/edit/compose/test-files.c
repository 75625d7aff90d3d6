#include "models.h"
#include "scene/state/physical-material.h"

#include "edit/compose/file-watch.h"
#include "scene/nodes/proxy.h"

#include <glib/gstdio.h>

#define PICTURE "P5 1 1 255\n\x7f"
#define TEXTURED(file) "Geode { StateSet { Texture2D { file \"" file "\" } } " TRIANGLE "}"

static DioDocument *open_document(const char *path)
{
    g_autoptr(GError) error = NULL;
    DioDocument *document = dio_document_open(path, NULL, &error);

    g_assert_no_error(error);
    return document;
}

/* Such as "a.osg outside, b.pgm missing". The caller frees it. */
static char *summarize(DioDocument *document)
{
    g_autoptr(GPtrArray) references = dio_list_references(document);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < references->len; i++) {
        const DioReference *reference = references->pdata[i];
        g_string_append_printf(
            text, "%s%s%s%s%s", i ? ", " : "", reference->path + strlen(get_folder()) + 1,
            reference->missing ? " missing" : "", reference->outside ? " outside" : "",
            reference->uses->len ? "" : " nested");
    }
    return g_string_free(text, FALSE);
}

static void assert_files(DioDocument *document, const char *expected)
{
    g_autofree char *summary = summarize(document);
    g_assert_cmpstr(summary, ==, expected);
}

static void test_missing_survives_saving(void)
{
    g_autoptr(DioDocument) document = open_document(put_file(
        "town.osg", TEXTURED("gone/wall.png") "ProxyNode { FileNameList 1 { gone/inn.osg } }"));
    const char *project = locate("saved/town.diorama");

    g_assert_cmpuint(dio_problems_count(dio_document_get_problems(document)), ==, 2);
    g_assert_true(dio_document_save(document, project, NULL));

    g_autoptr(DioDocument) again = open_document(project);
    g_autofree char *exported = save_text(SCENE(again), "town2.osg", NULL);
    assert_files(again, "gone/inn.osg missing outside, gone/wall.png missing outside");
    assert_contains(exported, "\"gone/wall.png\"");
    assert_contains(exported, "\"gone/inn.osg\"");
}

static void test_save_as_elsewhere(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autofree char *working = g_get_current_dir();
    const char *far = locate("b/deep/er/town.diorama");

    put_file("a/wall.pgm", PICTURE);
    add_models(document, PROXIES, put_box("a/hut.osg", 1, 1, 1), NULL);
    add_models(document, (DioImportOptions){TRUE}, put_file("a/wall.osg", TEXTURED("wall.pgm")),
               NULL);
    g_assert_true(dio_document_save(document, locate("a/town.diorama"), NULL));
    assert_files(document, "a/hut.osg, a/wall.pgm");
    g_assert_true(dio_document_save(document, far, NULL));

    g_autofree char *above = g_build_filename(get_folder(), "b", NULL);
    g_assert_cmpint(g_chdir(above), ==, 0);
    g_autoptr(DioDocument) again = open_document("deep/er/town.diorama");
    g_assert_cmpint(g_chdir(working), ==, 0);

    g_assert_cmpuint(dio_problems_count(dio_document_get_problems(again)), ==, 0);
    assert_files(again, "a/hut.osg outside, a/wall.pgm outside");
}

static void test_relink_folder(void)
{
    g_autoptr(DioDocument) document = open_document(
        put_file("town.osg", "ProxyNode { FileNameList 3 { old/north/inn.osg old/south/inn.osg "
                             "old/lost.osg } }" TEXTURED("old/Wall.pgm")));
    g_autofree char *before = describe_document(document);
    g_autofree char *folder = g_path_get_dirname(put_file("new/wall.PGM", PICTURE));

    put_box("new/models/south/inn.osg", 1, 1, 1);
    put_box("new/models/north/inn.osg", 1, 1, 1);
    g_assert_true(run_chore(document, dio_finding_new(document, folder, NULL), "Found 3 of 4"));
    assert_files(
        document,
        "new/models/north/inn.osg, new/models/south/inn.osg, new/wall.PGM, old/lost.osg missing");
    g_assert_cmpuint(count_triangles(SCENE(document)), ==, 25);
    assert_one_step(document, before);
    g_assert_false(run_chore(document, dio_finding_new(document, folder, NULL), NULL));
}

static void test_collect(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    const char *kept = put_file("site/town-files/hut.osg", "another file of that name");
    g_autofree char *text = NULL;

    put_file("library/pictures/wall.pgm", PICTURE);
    add_models(document, PROXIES,
               put_file("library/models/wall.osg", TEXTURED("../pictures/wall.pgm")),
               put_box("library/hut.osg", 1, 1, 1), put_box("site/shed.osg", 1, 1, 1), NULL);
    g_assert_null(dio_collecting_new(document, NULL));
    g_assert_true(dio_document_save(document, locate("site/town.diorama"), NULL));

    g_autofree char *before = describe_document(document);
    g_assert_true(run_chore(document, dio_collecting_new(document, NULL), "Copied 2 files"));
    assert_files(document,
                 "site/shed.osg, site/town-files/2/hut.osg, site/town-files/models/wall.osg, "
                 "site/town-files/pictures/wall.pgm nested");
    g_assert_true(g_file_get_contents(kept, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, "another file of that name");
    assert_one_step(document, before);
}

static void wait_for_triangles(DioDocument *document, guint64 count)
{
    while (count_triangles(SCENE(document)) != count)
        g_main_context_iteration(NULL, TRUE);
}

static void test_watch(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(DioFileWatch) watch = dio_file_watch_new(document);
    const char *inner = put_file("watched/inner.osg", GEODE);

    add_models(document, PROXIES,
               put_file("outer.osg", "ProxyNode { FileNameList 1 { watched/inner.osg } }"), NULL);
    while (dio_file_watch_get_references(watch)->len < 2)
        g_main_context_iteration(NULL, TRUE);

    put_file("watched/inner.osg", GEODE GEODE);
    wait_for_triangles(document, 2);
    g_remove(inner);
    wait_for_triangles(document, 0);
    put_file("watched/inner.osg", GEODE GEODE GEODE);
    wait_for_triangles(document, 3);
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 1);
}

#define PAINTED_OBJ "mtllib paints/hut.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Paint\nf 1 2 3\n"

static double get_redness(DioDocument *document)
{
    DioScene *shown = dio_proxy_get_scene(find_only(SCENE(document), &dio_proxy_type));
    return ((const DioPhysicalMaterial *) find(shown, "Paint"))->base_color.r;
}

/* The other files that a model is read from are collected and watched with it. */
static void test_parts(void)
{
    g_autoptr(DioDocument) document = dio_document_new();

    put_file("library/paints/hut.mtl", "newmtl Paint\nKd 1 0 0\n");
    add_models(document, PROXIES, put_file("library/hut.obj", PAINTED_OBJ), NULL);
    g_assert_true(dio_document_save(document, locate("site/town.diorama"), NULL));
    g_assert_true(run_chore(document, dio_collecting_new(document, NULL), "Copied 1 file"));
    assert_files(document, "site/town-files/hut.obj, site/town-files/paints/hut.mtl nested");
    g_assert_cmpfloat(get_redness(document), ==, 1);

    g_autoptr(DioFileWatch) watch = dio_file_watch_new(document);
    g_assert_cmpuint(dio_file_watch_get_references(watch)->len, ==, 2);
    put_file("site/town-files/paints/hut.mtl", "newmtl Paint\nKd 0 1 0\n");
    while (get_redness(document) != 0)
        g_main_context_iteration(NULL, TRUE);
}

static void note_end(const DioChore *chore, const GError *error, gpointer was_cancelled)
{
    *(gboolean *) was_cancelled = g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Even once the copies are made. */
static void test_cancel_collecting(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    const char *copy = locate("site/town-files/hut.osg");
    gboolean was_cancelled = FALSE;

    add_models(document, PROXIES, put_box("library/hut.osg", 1, 1, 1), NULL);
    g_assert_true(dio_document_save(document, locate("site/town.diorama"), NULL));
    dio_chore_start(dio_collecting_new(document, NULL), document, cancellable, note_end,
                    &was_cancelled);
    while (!g_file_test(copy, G_FILE_TEST_EXISTS))
        g_usleep(1000);
    g_cancellable_cancel(cancellable);
    while (!was_cancelled)
        g_main_context_iteration(NULL, TRUE);

    g_assert_false(g_file_test(copy, G_FILE_TEST_EXISTS));
    assert_files(document, "library/hut.osg outside");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/missing-survives-saving", test_missing_survives_saving);
    g_test_add_func("/save-as-elsewhere", test_save_as_elsewhere);
    g_test_add_func("/relink-folder", test_relink_folder);
    g_test_add_func("/collect", test_collect);
    g_test_add_func("/watch", test_watch);
    g_test_add_func("/parts", test_parts);
    g_test_add_func("/cancel-collecting", test_cancel_collecting);
    return g_test_run();
}
