#include "core/limits.h"
#include "edit/edit.h"
#include "formats/files.h"
#include "formats/formats.h"
#include "scene/walk/census.h"
#include "tests/common.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <unistd.h>

static char *read_fixture(const char *name)
{
    return common_read(g_test_get_filename(G_TEST_DIST, "formats", "fixtures", name, NULL));
}

static char *edit_first(const char *from, const char *to)
{
    g_autofree char *original = read_fixture("first.diorama");
    GString *text = g_string_new(original);
    g_assert_cmpuint(g_string_replace(text, from, to, 0), >, 0);
    return g_string_free(text, FALSE);
}

static DioScene *load(const char *text, DioProblems *problems, GError **error)
{
    return dio_scene_load(common_write(common_new_folder(), "a.diorama", text), problems, NULL,
                          error);
}

/* What saving gives, having checked that saving that again changes nothing. */
static char *save_twice(DioScene *scene)
{
    char *once = common_to_text(scene);
    g_autoptr(DioScene) again = load(once, NULL, NULL);
    g_autofree char *twice = common_to_text(again);
    g_assert_cmpstr(once, ==, twice);
    return once;
}

static void test_refusals_name_line_and_cause(void)
{
    static const char *const cases[][3] = {
        {"\"root\":", "\"root\"", "a.diorama:4: expected “:”"},
        {"\"version\": 1", "\"version\": 9876",
         "a.diorama:3: the project is of format version 9876"},
        {"\"diorama\"", "\"left-pad\"", "not a Diorama project"},
        {"[2, 1, 1]", "[2, 1 1]", "a.diorama:10: not valid JSON"},
        {"\"Mover\"", "\"Mover", "a.diorama:7: not valid JSON"},
        {"\"loop\",\n", "\"loop\"\n", "a.diorama:17: not valid JSON"},
        {"World", "W\xf6rld", "a.diorama:6: the text is not UTF-8"},
        {"    \"box\": {", "<<<<<<< HEAD\n    \"box\": {", "a.diorama:10: a merge conflict"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = edit_first(cases[i][0], cases[i][1]);
        g_autoptr(GError) error = NULL;
        g_assert_null(load(text, NULL, &error));
        assert_contains(error->message, cases[i][2]);
    }
}

static void test_no_part_passes_as_whole(void)
{
    g_autofree char *text = read_fixture("first.diorama");
    for (gsize length = strlen(text) - 2; length > 0; length--) {
        g_autoptr(GError) error = NULL;
        text[length] = '\0';
        g_assert_null(load(text, NULL, &error));
        assert_contains(error->message, "a.diorama");
    }
}

static void test_what_is_not_understood_is_kept(void)
{
    /* What to replace, by what, the problem, and what the saved file must still say. */
    static const char *const cases[][4] = {
        {"[-3, 0, 0]", "[NaN, 0, 0]", "twin.translation", "[NaN,0,0]"},
        {"[2, 1, 1]", "\"big\"", "box.size: expected a list of 3 numbers", "\"size\": \"big\""},
        {"[2, 1, 1]", "[2, 1, -1]", "box.size: -1 is below", "[2,1,-1]"},
        {"\"twin\"]", "\"nobody\"]", "no object “nobody”", "\"nobody\""},
        {"\"Box\",", "\"Box\", \"bevel\": {\"by\": 0.250},", "box.bevel",
         "\"bevel\": {\"by\":0.250}"},
        {"\"Box\",", "\"AcmeCrate\",", "“AcmeCrate” is not known", "\"type\": \"AcmeCrate\""},
        {"\"Keyframes\",", "\"Spline\",", "“Spline” is not known",
         "\"mover.translation\": \"path.value\""},
        {"\"lighting\":", "\"glow\": \"on\", \"lighting\":", "“glow”",
         "{\"lighting\": \"on|protected\", \"glow\": \"on\"}"},
        {"[\"red\"]", "[{\"use\": \"red\", \"layer\": 2}]", "painted.layer",
         "{\"use\": \"red\", \"layer\": 2}"},
        {"\"version\": 1,", "\"version\": 1, \"author\": [1],", "author", "\"author\": [1]"},
        {"\"red\": {", "\"box\": {\"type\": \"Torus\"}, \"red\": {", "“box” is used twice",
         "\"Torus\""},
        {"\"path.value\"", "\"twin.scale\", \"twin.scale\": \"mover.translation\"",
         "closes a cycle", "\"twin.scale\": \"mover.translation\""},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = edit_first(cases[i][0], cases[i][1]);
        g_autoptr(DioProblems) problems = dio_problems_new();
        g_autoptr(DioScene) scene = load(text, problems, NULL);
        g_assert_cmpuint(dio_problems_count(problems), >, 0);
        assert_contains(dio_problems_get(problems, 0)->message, cases[i][2]);
        g_assert_false(scene->incomplete);
        g_autofree char *saved = save_twice(scene);
        assert_contains(saved, cases[i][3]);
    }
}

static void test_a_cycle_is_cut_and_the_file_spared(void)
{
    g_autofree char *text =
        edit_first("90], \"children\": [\"crate\"]", "90], \"children\": [\"world\"]");
    g_autoptr(DioDocument) document =
        dio_document_open(common_write(common_new_folder(), "a.diorama", text), NULL, NULL);
    assert_contains(dio_problems_get(dio_document_get_problems(document), 0)->message,
                    "twin.children");
    g_assert_null(dio_document_get_path(document));
}

static void test_as_windows_saves_it(void)
{
    g_autofree char *lines = edit_first("\n", "\r\n"),
                    *text = g_strconcat("\xef\xbb\xbf", lines, NULL),
                    *clean = read_fixture("first.diorama");
    g_autoptr(DioScene) scene = load(text, NULL, NULL), expected = load(clean, NULL, NULL);
    g_autofree char *ours = common_to_text(scene), *theirs = common_to_text(expected);
    g_assert_cmpstr(ours, ==, theirs);
}

static char *make_chain(int length)
{
    g_autoptr(GString) objects = g_string_new("'world': {'type': 'Group', 'children': ['g1']}");
    for (int i = 1; i < length; i++)
        g_string_append_printf(
            objects,
            ",\n'g%d': {'type': 'Transform', 'translation': [1, 0, 0], 'children': ['g%d']}", i,
            i + 1);
    g_string_append_printf(
        objects, ", 'g%d': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}", length);
    return common_project(objects->str, "");
}

static void test_nesting_has_a_limit(void)
{
    g_autofree char *deep = make_chain(DIO_MAX_DEPTH - 2), *deeper = make_chain(50000);
    g_autoptr(GError) error = NULL;
    g_autoptr(DioScene) scene = load(deep, NULL, NULL);
    DioCensus census;
    dio_census_take(&census, dio_scene_get_root(scene), &dio_mat4_identity);
    g_assert_cmpfloat(census.box.min.x, ==, DIO_MAX_DEPTH - 3.5);
    g_assert_null(load(deeper, NULL, &error));
    assert_contains(error->message, "nested more than");
}

static void test_long_arrays_are_stored_once(void)
{
    g_autoptr(GString) heights = g_string_new("'type': 'HeightField', 'heights': [0.1");
    for (int i = 1; i < 64; i++)
        g_string_append_printf(heights, ", %d", i);
    g_autofree char *objects =
        g_strdup_printf("'world': {'type': 'Group'}, 'a': {%s]}, 'b': {%s]}, 'c': {%s, 1]}",
                        heights->str, heights->str, heights->str);
    g_autoptr(DioDocument) document = common_open(objects, "");
    g_autofree char *saved = save_twice(dio_document_get_scene(document));
    g_auto(GStrv) shared = g_strsplit(saved, "{\"array\": ", -1),
                  encoded = g_strsplit(saved, "\"zczMPQ", -1);
    g_assert_cmpuint(g_strv_length(shared), ==, 3);
    g_assert_cmpuint(g_strv_length(encoded), ==, 3);
}

static void test_paths_between_files(void)
{
    static const char *const cases[][2] = {{"/a/b/c.png", "c.png"},
                                           {"/a/bb/c.png", "../bb/c.png"},
                                           {"/c.png", "../../c.png"},
                                           {"/a/b/x:y.png", "./x:y.png"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *relative = dio_file_relative(cases[i][0], "/a/b/p.diorama"),
                        *back = dio_file_resolve(relative, "/a/b/p.diorama");
        g_assert_cmpstr(relative, ==, cases[i][1]);
        g_assert_cmpstr(back, ==, cases[i][0]);
    }
}

static void test_replacing_keeps_links_and_modes(void)
{
    const char *folder = common_new_folder(), *real = common_write(folder, "real", "old");
    g_autofree char *link = g_build_filename(folder, "link", NULL);
    g_assert_cmpint(symlink("real", link), ==, 0);
    g_chmod(real, 0662);
    g_assert_true(dio_file_replace(link, "new", 3, NULL));
    GStatBuf status;
    g_stat(real, &status);
    g_autofree char *text = common_read(real);
    g_assert_cmpstr(text, ==, "new");
    g_assert_cmpint(status.st_mode & 0777, ==, 0662);
    g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
}

static void test_a_failed_save_leaves_the_old_file(void)
{
    g_autoptr(DioDocument) document = common_open("'world': {'type': 'Group'}", "");
    g_autofree char *path = g_strdup(dio_document_get_path(document)), *before = common_read(path),
                    *folder = g_path_get_dirname(path);
    dio_edit_create(document, &dio_group_type);

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){50, usual.rlim_max});
    g_autoptr(GError) error = NULL;
    const gboolean saved = dio_document_save(document, path, &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    g_autofree char *after = common_read(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_assert_false(saved);
    assert_contains(error->message, path);
    g_assert_cmpstr(before, ==, after);
    g_assert_true(g_dir_read_name(listing) && !g_dir_read_name(listing));
    g_assert_true(dio_document_get_modified(document));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/project/refusals-name-line-and-cause", test_refusals_name_line_and_cause);
    g_test_add_func("/project/no-part-passes-as-whole", test_no_part_passes_as_whole);
    g_test_add_func("/project/what-is-not-understood-is-kept", test_what_is_not_understood_is_kept);
    g_test_add_func("/project/a-cycle-is-cut-and-the-file-spared",
                    test_a_cycle_is_cut_and_the_file_spared);
    g_test_add_func("/project/as-windows-saves-it", test_as_windows_saves_it);
    g_test_add_func("/project/nesting-has-a-limit", test_nesting_has_a_limit);
    g_test_add_func("/project/long-arrays-are-stored-once", test_long_arrays_are_stored_once);
    g_test_add_func("/project/paths-between-files", test_paths_between_files);
    g_test_add_func("/project/replacing-keeps-links-and-modes",
                    test_replacing_keeps_links_and_modes);
    g_test_add_func("/project/a-failed-save-leaves-the-old-file",
                    test_a_failed_save_leaves_the_old_file);
    return common_run();
}
