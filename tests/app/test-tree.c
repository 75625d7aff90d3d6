/* The tree's outline and filter, which need no display. */
#include "app/tree/filter.h"
#include "app/tree/tree-rows.h"
#include "edit/edit.h"
#include "formats/formats.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/shape.h"
#include "scene/state/attributes.h"

static DioNode *get_root(DioDocument *document)
{
    return dio_scene_get_root(dio_document_get_scene(document));
}

static gpointer add(DioDocument *document, gpointer owner, const char *field, const DioType *type,
                    const char *name)
{
    gpointer object = dio_edit_create(document, type);

    g_assert_true(dio_edit_set_named(document, object, "name", &DIO_VALUE_STRING(name), NULL));
    g_assert_nonnull(dio_edit_link(document, owner, dio_object_find_field(owner, field), DIO_APPEND,
                                   object, NULL));
    return object;
}

/* The rows as a plain walk finds them. */
static void list_rows(const DioTreeRows *outline, DioPath *path, GPtrArray *rows)
{
    const DioLinks *children = dio_node_get_children(dio_path_get_node(path));

    g_ptr_array_add(rows, path);
    for (guint i = 0; dio_tree_rows_is_expanded(outline, path) && i < children->length; i++)
        list_rows(outline, dio_path_new_child(path, dio_links_at(children, i)), rows);
}

static void edit_at_random(DioDocument *document, DioTreeRows *outline, GRand *random)
{
    int n_rows = (int) dio_tree_rows_count(outline);
    g_autoptr(DioPath) path = dio_tree_rows_get(outline, g_rand_int_range(random, 0, n_rows));
    g_autoptr(DioPath) other = dio_tree_rows_get(outline, g_rand_int_range(random, 0, n_rows));
    DioNode *node = dio_path_get_node(path);
    guint index = g_rand_int_range(random, 0, (int) dio_node_get_children(node)->length + 1);
    int choice = g_rand_int_range(random, 0, 20);

    if (choice < 9) {
        dio_document_begin(document, "Add");
        gpointer child = choice < 2 && n_rows < 200 ? dio_path_get_node(other)
                                                    : dio_edit_create(document, &dio_group_type);
        dio_document_end(document, dio_edit_link(document, node, dio_group_children_field(), index,
                                                 child, NULL) != NULL);
    } else if (choice == 9 && path->parent) {
        g_assert_true(dio_edit_unlink(document, &path->link, 1, NULL));
    } else if (choice == 10) {
        dio_document_undo(document);
    } else if (choice == 11) {
        dio_tree_rows_expand_below(outline, path, 50);
    } else {
        dio_tree_rows_set_expanded(outline, path, choice > 12 || !path->parent);
    }
    dio_tree_rows_refresh(outline);
}

static void test_rows_follow_edits(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    DioScene *scene = dio_document_get_scene(document);
    g_autoptr(DioTreeRows) outline = dio_tree_rows_new(scene);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    guint most_rows = 0;

    for (int step = 0; step < 1500; step++) {
        g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref);
        edit_at_random(document, outline, random);
        list_rows(outline, dio_path_new_root(scene), rows);

        g_assert_cmpuint(dio_tree_rows_count(outline), ==, rows->len);
        for (guint row = 0; row < rows->len; row++) {
            g_autoptr(DioPath) path = dio_tree_rows_get(outline, row);
            g_assert_true(dio_path_equal(path, rows->pdata[row]));
            g_assert_cmpuint(dio_tree_rows_find(outline, path), ==, row);
        }
        g_assert_null(dio_tree_rows_get(outline, rows->len));
        most_rows = MAX(most_rows, rows->len);
    }
    g_assert_cmpuint(most_rows, >, 100);
}

static void test_undo_restores_expansion(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    add(document, add(document, get_root(document), "children", &dio_group_type, "Arm"), "children",
        &dio_group_type, "Hand");
    g_autoptr(DioTreeRows) outline = dio_tree_rows_new(dio_document_get_scene(document));
    g_autoptr(DioPath) arm = dio_tree_rows_get(outline, 1);

    dio_tree_rows_set_expanded(outline, arm, TRUE);
    g_assert_true(dio_edit_unlink(document, &arm->link, 1, NULL));
    dio_tree_rows_refresh(outline);
    g_assert_cmpuint(dio_tree_rows_count(outline), ==, 1);
    g_assert_cmpuint(dio_tree_rows_find(outline, arm), ==, DIO_NO_ROW);
    dio_document_undo(document);
    dio_tree_rows_refresh(outline);
    g_assert_cmpuint(dio_tree_rows_count(outline), ==, 3);
}

static void test_billion_instances(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    gpointer parent = get_root(document);

    for (int level = 0; level < 30; level++) {
        gpointer child = add(document, parent, "children", &dio_group_type, "Level");
        dio_edit_link(document, parent, dio_group_children_field(), DIO_APPEND, child, NULL);
        parent = child;
    }
    add(document, parent, "children", &dio_group_type, "Leaf");

    g_autoptr(DioTreeRows) outline = dio_tree_rows_new(dio_document_get_scene(document));
    g_autoptr(DioPath) root = dio_tree_rows_get(outline, 0);
    g_autoptr(GArray) found = dio_filter_nodes(document, "leaf");
    g_assert_cmpuint(found->len, >, 32);
    g_assert_cmpuint(found->len, <=, 200032);

    DioPath *leaf = g_array_index(found, DioFound, 31).path;
    dio_tree_rows_set_expanded(outline, leaf->parent, TRUE);
    g_assert_cmpuint(dio_tree_rows_count(outline), ==, 62);
    g_assert_cmpuint(dio_tree_rows_find(outline, leaf), ==, 31);
    dio_tree_rows_expand_below(outline, root, 1000);
    g_assert_cmpuint(dio_tree_rows_count(outline), >, 500);
    g_assert_cmpuint(dio_tree_rows_count(outline), <=, 1062);
}

static void assert_finds(DioDocument *document, const char *query, const char *expected)
{
    g_autoptr(GArray) found = dio_filter_nodes(document, query);
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint i = 0; i < found->len; i++) {
        const DioFound *item = &g_array_index(found, DioFound, i);
        if (item->matches)
            g_string_append_printf(names, "%s;", dio_path_get_node(item->path)->object.name);
    }
    g_assert_cmpstr(names->str, ==, expected);
}

static void test_filter(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    gpointer arm = add(document, get_root(document), "children", &dio_transform_type, "Left Arm");
    gpointer door = add(document, get_root(document), "children", &dio_transform_type, "TÜR");
    gpointer hand = add(document, arm, "children", &dio_shape_type, "Hand");

    add(document, hand, "geometry", &dio_box_type, "");
    add(document, add(document, door, "state", &dio_state_set_type, ""), "attributes",
        &dio_fog_type, "");
    dio_edit_link(document, door, dio_group_children_field(), DIO_APPEND, hand, NULL);
    dio_edit_connect(document, dio_port(door, "scale"), dio_port(arm, "scale"), NULL);

    g_assert_null(dio_filter_nodes(document, "  "));
    assert_finds(document, "arm LEFT", "Left Arm;");
    assert_finds(document, "tür", "TÜR;");
    assert_finds(document, "transform", "Left Arm;TÜR;");
    assert_finds(document, "form", "");
    assert_finds(document, "type:box", "Hand;Hand;");
    assert_finds(document, "state:fog", "TÜR;");
    assert_finds(document, "state:material", "");
    assert_finds(document, "is:shared", "Hand;Hand;");
    assert_finds(document, "is:driven type:trans", "Left Arm;");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    dio_init();
    g_test_add_func("/tree/rows-follow-edits", test_rows_follow_edits);
    g_test_add_func("/tree/undo-restores-expansion", test_undo_restores_expansion);
    g_test_add_func("/tree/billion-instances", test_billion_instances);
    g_test_add_func("/tree/filter", test_filter);
    return g_test_run();
}
