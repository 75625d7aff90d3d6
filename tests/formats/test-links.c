/* A project's paths mean the same by whatever symbolic link it is opened. */
#include "formats/files.h"
#include "formats/formats.h"
#include "tests/common.h"

#include <unistd.h>

static char *make_link(const char *folder, const char *name, const char *target)
{
    char *path = g_build_filename(folder, name, NULL);
    g_assert_cmpint(symlink(target, path), ==, 0);
    return path;
}

static void assert_opens_and_saves(const char *path, const char *real)
{
    g_autoptr(DioDocument) document = dio_document_open(path, NULL, NULL);

    g_assert_cmpuint(dio_problems_count(dio_document_get_problems(document)), ==, 0);
    g_assert_true(dio_document_save(document, path, NULL));
    g_autofree char *text = common_read(real);
    assert_contains(text, "\"file\": \"near.osg\"");
    assert_contains(text, "\"file\": \"../models/far.osg\"");
}

static void test_project(void)
{
    const char *folder = common_new_folder();
    g_autofree char *text = common_project("'world': {'type': 'Group', 'children': ['a', 'b']},"
                                           "'a': {'type': 'Proxy', 'file': 'near.osg'}, 'b': "
                                           "{'type': 'Proxy', 'file': '../models/far.osg'}",
                                           "");
    const char *real = common_write(folder, "work/scenes/a.diorama", text);
    g_autofree char *to_file = make_link(folder, "a.diorama", "work/scenes/a.diorama");
    g_autofree char *to_folder = make_link(folder, "scenes", "work/scenes");
    g_autofree char *through_folder = g_build_filename(to_folder, "a.diorama", NULL);

    common_write(folder, "work/scenes/near.osg", "Group { }");
    common_write(folder, "work/models/far.osg", "Group { }");
    assert_opens_and_saves(to_file, real);
    assert_opens_and_saves(through_folder, real);
    g_assert_true(g_file_test(to_file, G_FILE_TEST_IS_SYMLINK));
}

static void test_neighbours_of_the_link(void)
{
    const char *folder = common_new_folder(), *near = common_write(folder, "near.png", "");
    const char *stored = common_write(folder, "store/1f", "");
    const char *beside = common_write(folder, "store/Wood.png", "");
    g_autofree char *link = make_link(folder, "a.obj", stored);
    g_autofree char *resolved = dio_file_resolve("near.png", link);
    g_autofree char *found = dio_file_find("wood.PNG", link, NULL);

    g_assert_cmpstr(resolved, ==, near);
    g_assert_true(dio_file_is_same(found, beside));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/links/project", test_project);
    g_test_add_func("/links/neighbours-of-the-link", test_neighbours_of_the_link);
    return common_run();
}
