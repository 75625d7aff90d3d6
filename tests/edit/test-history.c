#include "edit/structure.h"
#include "tests/common.h"

#define TWO                                                                                        \
    "'world': {'type': 'Group', 'children': ['a', 'b']}, 'a': {'type': 'Transform'}, 'b': "        \
    "{'type': 'Transform'}"

static void move(DioDocument *document, const char *id, double x)
{
    g_assert_true(dio_edit_set_named(document, common_find(document, id), "translation",
                                     &DIO_VALUE(VEC3, .vec3 = {x, 0, 0}), NULL));
}

static double x_of(DioDocument *document, const char *id)
{
    return ((DioTransform *) common_find(document, id))->translation.x;
}

static void count_changes(DioDocument *document, const DioChangeSet *changes, guint *count)
{
    *count += changes->length;
}

static void test_a_drag_is_one_small_step(void)
{
    g_autoptr(DioDocument) document = common_open(TWO, "");
    guint count = 0;
    g_signal_connect(document, "changed", G_CALLBACK(count_changes), &count);
    dio_document_begin(document, "Drag");
    for (int i = 1; i <= 50; i++) {
        move(document, "a", i);
        dio_document_preview(document);
    }
    g_assert_false(dio_document_undo(document));
    dio_document_commit(document);
    g_assert_cmpuint(count, ==, 50);
    g_assert_true(dio_document_undo(document));
    g_assert_cmpuint(count, ==, 51);
    g_assert_cmpfloat(x_of(document, "a"), ==, 0);
    g_assert_true(dio_document_redo(document));
    g_assert_cmpfloat(x_of(document, "a"), ==, 50);
}

static void test_an_inner_rollback_spares_the_outer(void)
{
    g_autoptr(DioDocument) document = common_open(TWO, "");
    dio_document_begin(document, "Outer");
    move(document, "a", 1);
    dio_document_preview(document);
    dio_document_begin(document, "Inner");
    move(document, "a", 2);
    g_assert_true(dio_edit_delete(document, common_find(document, "b"), NULL));
    dio_document_rollback(document);
    dio_document_commit(document);
    g_assert_cmpfloat(x_of(document, "a") + x_of(document, "b"), ==, 1);
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 1);
    g_assert_cmpstr(dio_document_get_step_label(document, 0), ==, "Outer");
}

static void test_modified_follows_the_saved_step(void)
{
    g_autoptr(DioDocument) document = common_open(TWO, "");
    for (int i = 1; i <= 4; i++) {
        dio_document_begin_merging(document, "Spin", "a.x");
        move(document, "a", i);
        dio_document_commit(document);
        g_assert_true(dio_document_get_modified(document));
        if (i == 2)
            g_assert_true(dio_document_save(document, dio_document_get_path(document), NULL));
    }
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 2);
    dio_document_undo(document);
    g_assert_cmpfloat(x_of(document, "a"), ==, 2);
    g_assert_false(dio_document_get_modified(document));
    dio_document_undo(document);
    move(document, "b", 1);
    g_assert_true(dio_document_get_modified(document));
}

static void test_undo_restores_the_selection(void)
{
    g_autoptr(DioDocument) document = common_open(TWO, "");
    DioSelection *selection = dio_document_get_selection(document);
    g_autoptr(DioPath) path = common_path(document, "1");
    dio_selection_set_one(selection, path);
    g_assert_true(dio_edit_delete_paths(document, dio_document_get_selected(document), NULL));
    g_assert_null(dio_selection_get_primary(selection));
    dio_document_undo(document);
    g_assert_true(dio_selection_contains(selection, path) && dio_path_is_valid(path));
}

static void test_retyping_is_undone_exactly(void)
{
    g_autoptr(DioDocument) document =
        common_open(TWO ", 'keys': {'type': 'Keyframes', 'value-type': 'vec3', 'times': [0], "
                        "'values': [[1, 2, 3]]}",
                    "'a.translation': 'keys.value', 'b.rotation': 'keys.value'");
    g_autofree char *before = common_to_text(dio_document_get_scene(document));
    g_assert_true(dio_edit_set_named(document, common_find(document, "keys"), "value-type",
                                     &DIO_VALUE(ENUM, .integer = DIO_VALUE_TYPE_VEC2), NULL));
    assert_vec3(((DioTransform *) common_find(document, "a"))->translation, 1, 2, 0);
    g_assert_null(dio_object_get_wires_in(common_find(document, "b")));
    dio_document_undo(document);
    g_autofree char *after = common_to_text(dio_document_get_scene(document));
    g_assert_cmpstr(before, ==, after);
}

static void test_problems_come_and_go(void)
{
    g_autoptr(DioDocument) document = common_open(TWO ", 'image': {'type': 'Texture'}", "");
    DioObject *texture = common_find(document, "image");
    g_assert_true(dio_edit_set_named(document, texture, "file",
                                     &DIO_VALUE_FILE("/no/such/bricks.png"), NULL));
    g_assert_true(dio_document_has_problem(document, texture));
    assert_contains(dio_problems_get(dio_document_get_problems(document), 0)->message,
                    "bricks.png");
    dio_document_undo(document);
    g_assert_cmpuint(dio_problems_count(dio_document_get_problems(document)), ==, 0);
}

/* The changes that renaming, deleting and undoing both cause, among @count siblings. */
static guint measure_work(int count)
{
    g_autoptr(GString) objects =
        g_string_new("'crate': {'type': 'Shape'}, 'world': {'type': 'Group', 'children': ['n0'");
    for (int i = 1; i < count; i++)
        g_string_append_printf(objects, ", 'n%d'", i);
    g_string_append(objects, "]}");
    for (int i = 0; i < count; i++)
        g_string_append_printf(objects, ", 'n%d': {'type': 'Transform', 'children': ['crate']}", i);
    g_autoptr(DioDocument) document = common_open(objects->str, "");
    guint work = 0;
    const guint64 revision = dio_document_get_graph(document)->revision;
    g_signal_connect(document, "changed", G_CALLBACK(count_changes), &work);
    g_assert_true(dio_edit_set_named(document, common_find(document, "n3"), "name",
                                     &DIO_VALUE_STRING("Three"), NULL));
    g_assert_true(dio_edit_delete(document, common_find(document, "n5"), NULL));
    dio_document_go_to(document, 0);
    return work + (guint) (dio_document_get_graph(document)->revision - revision);
}

static void test_changes_do_not_grow_with_the_scene(void)
{
    g_assert_cmpuint(measure_work(10), ==, measure_work(10000));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/history/a-drag-is-one-small-step", test_a_drag_is_one_small_step);
    g_test_add_func("/history/an-inner-rollback-spares-the-outer",
                    test_an_inner_rollback_spares_the_outer);
    g_test_add_func("/history/modified-follows-the-saved-step",
                    test_modified_follows_the_saved_step);
    g_test_add_func("/history/undo-restores-the-selection", test_undo_restores_the_selection);
    g_test_add_func("/history/retyping-is-undone-exactly", test_retyping_is_undone_exactly);
    g_test_add_func("/history/problems-come-and-go", test_problems_come_and_go);
    g_test_add_func("/history/changes-do-not-grow-with-the-scene",
                    test_changes_do_not_grow_with_the_scene);
    return common_run();
}
