#include "support.h"

#include "scene/paging/tally.h"

#include <glib/gstdio.h>
#include <stdlib.h>

static char *top;

static void remove_tree(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);

    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    g_remove(path);
}

static void remove_top(void)
{
    remove_tree(top);
    g_free(top);
}

void test_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    dio_init();
    top = g_dir_make_tmp("diorama-test-XXXXXX", NULL);
    atexit(remove_top);
}

const char *get_folder(void)
{
    g_autofree char *folder = g_build_filename(top, g_test_get_path(), NULL);
    return g_intern_string(folder);
}

static const char *get_path(const char *name)
{
    g_autofree char *path = g_build_filename(get_folder(), name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);

    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    return g_intern_string(path);
}

const char *put_file(const char *name, const char *text)
{
    g_assert_true(g_file_set_contents_full(get_path(name), text, -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                           0600, NULL));
    return get_path(name);
}

static DioScene *load(const char *path, DioProblems *problems)
{
    g_autoptr(GError) error = NULL;
    DioScene *scene = dio_scene_load(path, problems, NULL, &error);

    g_assert_no_error(error);
    return scene;
}

DioScene *load_with(const char *name, const char *text, DioProblems *problems)
{
    return load(put_file(name, text), problems);
}

static void assert_only_notices(const DioProblems *problems)
{
    for (guint i = 0; i < dio_problems_count(problems); i++) {
        if (!dio_problems_get(problems, i)->is_notice)
            g_assert_cmpstr(dio_problems_get(problems, i)->message, ==, NULL);
    }
}

DioScene *load_clean(const char *name, const char *text)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    DioScene *scene = load_with(name, text, problems);

    assert_only_notices(problems);
    return scene;
}

char *save_text(DioScene *scene, const char *name, DioProblems *losses)
{
    g_autoptr(GError) error = NULL;
    char *text;

    dio_scene_save(scene, get_path(name), losses, &error);
    g_assert_no_error(error);
    g_assert_true(g_file_get_contents(get_path(name), &text, NULL, NULL));
    return text;
}

DioScene *pass_through(DioScene *scene, const char *name)
{
    g_autoptr(DioProblems) problems = dio_problems_new();

    g_free(save_text(scene, name, problems));
    DioScene *copy = load(get_path(name), problems);
    assert_only_notices(problems);
    return copy;
}

DioScene *make_project(const char *objects, const char *connections)
{
    g_autofree char *text = g_strdup_printf(
        "{'format': 'diorama', 'version': 1, 'root': 'top', 'objects': {%s}, 'connections': {%s}}",
        objects, connections);
    return load_clean("made.diorama", g_strdelimit(text, "'", '"'));
}

DioScene *export_and_read(DioScene *scene, const char *name, DioProblems *losses)
{
    g_autoptr(DioProblems) problems = dio_problems_new();

    g_free(save_text(scene, name, losses));
    DioScene *copy = load(get_path(name), problems);
    assert_only_notices(problems);
    return copy;
}

gpointer find(DioScene *scene, const char *name)
{
    g_autoptr(GError) error = NULL;
    gpointer object = dio_graph_lookup(dio_scene_get_graph(scene), name, &error);

    g_assert_no_error(error);
    return object;
}

gpointer find_only(DioScene *scene, const DioType *type)
{
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_scene_get_graph(scene), type);

    g_assert_cmpuint(objects->len, ==, 1);
    return objects->pdata[0];
}

static DioCensus take_census(DioScene *scene, double time)
{
    DioCensus census;

    dio_scene_update(scene, time);
    dio_scene_tally(scene, &census, NULL, NULL, NULL);
    return census;
}

guint64 count_triangles(DioScene *scene)
{
    return take_census(scene, 0).triangles;
}

DioAabb measure(DioScene *scene, double time)
{
    return take_census(scene, time).box;
}

const DioProblem *find_problem(const DioProblems *problems, const char *text)
{
    for (guint i = 0; i < dio_problems_count(problems); i++) {
        if (strstr(dio_problems_get(problems, i)->message, text))
            return dio_problems_get(problems, i);
    }
    return NULL;
}

guint count_occurrences(const char *text, const char *part)
{
    guint count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

void assert_near(DioVec3 actual, DioVec3 expected)
{
    g_assert_cmpfloat_with_epsilon(actual.x, expected.x, 1e-5);
    g_assert_cmpfloat_with_epsilon(actual.y, expected.y, 1e-5);
    g_assert_cmpfloat_with_epsilon(actual.z, expected.z, 1e-5);
}
