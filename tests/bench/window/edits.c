/* The everyday edits, each through what its button, key or click calls. */
#include "app/tree/tree-model.h"
#include "app/viewport/viewport-private.h"
#include "bench.h"
#include "edit/animation/keying.h"
#include "edit/structure.h"
#include "scene/state/attributes.h"

#define MANY 10000

static DioPath *get_block(guint index)
{
    g_autoptr(DioPath) root = dio_path_new_root(dio_document_get_scene(document));
    const DioLinks *blocks = dio_node_get_children(dio_path_get_node(root));

    return dio_path_new_child(root, dio_links_at(blocks, index % blocks->length));
}

static void set(gpointer object, const char *field, const DioValue *value)
{
    if (!dio_edit_set_shown(document, object, dio_object_find_field(object, field), value, NULL))
        g_error("%s cannot be set", field);
}

static void time_single_edits(guint round, GtkWidget *list, DioTreeModel *model)
{
    g_autoptr(DioPath) block = get_block(round * 7), other = get_block(round * 7 + 1);
    g_autoptr(GPtrArray) materials =
        dio_graph_list(dio_document_get_graph(document), &dio_material_type);
    DioViewport *viewport = DIO_VIEWPORT(bench_find("DioViewport"));

    viewport->pointer =
        (DioVec2){viewport->view.width * (0.4 + 0.04 * round), viewport->view.height / 2.0};
    TIME("Pick in the viewport", dio_viewport_click(viewport, 0, FALSE));

    dio_selection_set_one(selection, block);
    TIME("Expand", dio_tree_model_set_expanded(model, block, TRUE, FALSE));
    const guint row = dio_tree_model_reveal(model, block) + 1;
    TIME("Select in the tree",
         gtk_widget_activate_action(list, "list.select-item", "(ubb)", row, FALSE, FALSE));

    g_autoptr(DioPath) path = dio_path_ref(dio_selection_get_primary(selection));
    DioNode *node = dio_path_get_node(path);
    TIME("Move one node", set(node, "translation", &DIO_VALUE(VEC3, .vec3 = {round, 2, 3})));
    TIME("Undo a move", dio_editor_run(editor, "undo"));
    TIME("Rename", set(node, "name", &DIO_VALUE_STRING("Town hall")));
    TIME("Edit a shared material",
         set(materials->pdata[0], "diffuse", &DIO_VALUE(COLOR, .color = {1, 0.1 * round, 0, 1})));
    TIME("Add one node", dio_editor_run(editor, "add-Box"));
    TIME("Undo an addition", dio_editor_run(editor, "undo"));
    TIME("Reparent", dio_edit_drop(document, &path, 1, other, 0, DIO_DROP_MOVE, NULL));
    TIME("Delete one node", dio_editor_run(editor, "delete"));
}

static void select_many(void)
{
    g_autoptr(GPtrArray) paths = dio_paths_new();

    for (guint index = 0; paths->len < MANY && index < MANY; index++) {
        g_autoptr(DioPath) block = get_block(index);
        const DioLinks *children = dio_node_get_children(dio_path_get_node(block));

        for (guint i = 0; i < children->length && paths->len < MANY; i++)
            g_ptr_array_add(paths, dio_path_new_child(block, dio_links_at(children, i)));
    }
    dio_selection_set(selection, (DioPath **) paths->pdata, paths->len);
}

static void time_large_edits(GtkWidget *tree, GtkWidget *list)
{
    TIME("Filter the tree, to many nodes",
         gtk_widget_activate_action(tree, "tree.filter", "s", "n"));
    TIME("Filter the tree, to few", gtk_widget_activate_action(tree, "tree.filter", "s", "n123"));
    TIME("Clear the filter", gtk_widget_activate_action(tree, "tree.filter", "s", ""));

    TIME("Expand all", dio_editor_run(editor, "expand-all"));
    gtk_widget_grab_focus(list);
    TIME("Select all rows, expanded", dio_editor_run(editor, "select-all"));
    TIME("Select none", dio_editor_run(editor, "select-none"));
    TIME("Collapse all", dio_editor_run(editor, "collapse-all"));
    TIME("Select all", dio_editor_run(editor, "select-all"));
    TIME("Select every building", dio_editor_run(editor, "select-children"));

    select_many();
    TIME("Duplicate 10,000 nodes", dio_editor_run(editor, "duplicate"));
    TIME("Delete 10,000 nodes", dio_editor_run(editor, "delete"));
    TIME("Undo that", dio_editor_run(editor, "undo"));
    dio_editor_run(editor, "undo");
    dio_editor_run(editor, "select-none");
}

void bench_edits(void)
{
    GtkWidget *tree = bench_find("DioTree");
    GtkWidget *list = gtk_widget_get_ancestor(bench_find("DioTreeRow"), GTK_TYPE_LIST_VIEW);
    DioTreeModel *model = DIO_TREE_MODEL(gtk_list_view_get_model(GTK_LIST_VIEW(list)));

    for (guint round = 0; round < ROUNDS; round++)
        time_single_edits(round, list, model);
    for (guint round = 0; round < 3; round++)
        time_large_edits(tree, list);
}
