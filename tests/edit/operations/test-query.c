/* Finding objects, and setting their fields, from text. */
#include "edit/json-edit.h"
#include "edit/query.h"
#include "tests/common.h"

static DioDocument *open_sample(void)
{
    return common_open("'world': {'type': 'Group', 'children': ['z', 'y', 'z', 'x']},"
                       "'z': {'type': 'Transform', 'name': 'lamp 1', 'children': ['leaf']},"
                       "'y': {'type': 'Switch', 'name': 'lamp 22', 'children': ['leaf']},"
                       "'x': {'type': 'Group', 'name': {'$bytes': 'lamp %FF'}},"
                       "'leaf': {'type': 'Shape', 'name': 'twin'},"
                       "'spare': {'type': 'Group', 'name': 'twin'},"
                       "'line': {'type': 'Linear', 'name': 'la*', 'value-type': 'vec3'}",
                       "'z.translation': 'line.value'");
}

static void test_finds(void)
{
    static const char *const cases[][2] = {
        {"z", "z"},
        {"lamp 22", "y"},
        {"lamp*", "z y x"},
        {"lamp ?", "z x"},
        {"la*", "line"},
        {"tw*", "leaf spare"},
        {"type:Group", "world z y x spare"},
        {"type:Engine", "line"},
        {"twin", "several objects are named"},
        {"Lamp*", "no object matches"},
        {"type:Text", "no object matches"},
        {"type:Lamp", "no type “Lamp”"},
        {"", "no object has"},
    };
    g_autoptr(DioDocument) document = open_sample();

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GPtrArray) found =
            dio_query_find(dio_document_get_scene(document), cases[i][0], &error);
        g_autoptr(GString) ids = g_string_new(NULL);

        for (guint k = 0; found && k < found->len; k++)
            g_string_append_printf(ids, "%s%s", k ? " " : "", DIO_OBJECT(found->pdata[k])->id);
        if (found)
            g_assert_cmpstr(ids->str, ==, cases[i][1]);
        else
            assert_contains(error->message, cases[i][1]);
    }
}

static void test_locates_each_use_once(void)
{
    g_autoptr(DioDocument) document = open_sample();
    DioScene *scene = dio_document_get_scene(document);
    g_autoptr(GPtrArray) found = dio_query_find(scene, "tw*", NULL), paths = dio_paths_new(),
                         others = g_ptr_array_new();
    g_autoptr(DioPath) first = common_path(document, "0/0"), second = common_path(document, "1/0");

    dio_query_locate(scene, found, paths, others);
    g_assert_cmpuint(paths->len, ==, 2);
    g_assert_true(dio_path_equal(paths->pdata[0], first) &&
                  dio_path_equal(paths->pdata[1], second));
    g_assert_cmpuint(others->len, ==, 1);
    g_assert_true(others->pdata[0] == common_find(document, "spare"));
}

static void test_json_edits_undo(void)
{
    g_autoptr(DioDocument) document = open_sample();
    DioScene *scene = dio_document_get_scene(document);
    g_autofree char *before = common_to_text(scene);
    DioPort scale = dio_port(common_find(document, "z"), "scale");

    scale.component = 1;
    g_assert_true(dio_edit_set_json(document, scale, "3", NULL));
    assert_vec3(((DioTransform *) scale.object)->scale, 1, 3, 1);
    g_assert_true(dio_edit_set_json(document, dio_port(common_find(document, "x"), "children"),
                                    "[\"spare\"]", NULL));
    g_assert_cmpuint(dio_node_get_children(common_find(document, "x"))->length, ==, 1);
    g_assert_false(dio_edit_set_json(
        document, dio_port(common_find(document, "line"), "value-type"), "\"matrix\"", NULL));
    g_assert_nonnull(dio_object_get_wires_in(scale.object));
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 2);

    dio_document_go_to(document, 0);
    g_autofree char *after = common_to_text(scene);
    g_assert_cmpstr(after, ==, before);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/query/finds", test_finds);
    g_test_add_func("/query/locates-each-use-once", test_locates_each_use_once);
    g_test_add_func("/query/json-edits-undo", test_json_edits_undo);
    return common_run();
}
