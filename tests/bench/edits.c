/* Times the document's side of common edits, without panels: bench-edits SCENE
 * SCENE's root holds groups of nodes, as a city holds blocks of buildings. Each line has a step and
 * its milliseconds, with a tab between. */
#include "edit/structure.h"
#include "formats/formats.h"
#include "scene/geometry/solids.h"

#include <glib/gstdio.h>

#define MANY 10000

static gint64 started;

static void lap(const char *what, gboolean succeeded)
{
    if (!succeeded)
        g_error("%s failed", what);
    g_print("%-34s\t%8.2f\n", what, (double) (g_get_monotonic_time() - started) / 1000);
    started = g_get_monotonic_time();
}

static GPtrArray *list_grandchildren(DioDocument *document)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref);
    g_autoptr(DioPath) root = dio_path_new_root(dio_document_get_scene(document));
    const DioLinks *groups = dio_node_get_children(dio_path_get_node(root));
    for (guint i = 0; i < groups->length; i++) {
        g_autoptr(DioPath) group = dio_path_new_child(root, dio_links_at(groups, i));
        const DioLinks *nodes = dio_node_get_children(dio_path_get_node(group));
        for (guint j = 0; j < nodes->length; j++)
            g_ptr_array_add(paths, dio_path_new_child(group, dio_links_at(nodes, j)));
    }
    return paths;
}

static void time_edits(DioDocument *document)
{
    DioSelection *selection = dio_document_get_selection(document);
    g_autoptr(GPtrArray) list = list_grandchildren(document);
    DioPath **paths = (DioPath **) list->pdata;
    const guint many = MIN(list->len, MANY);
    if (list->len < 2)
        g_error("the scene has no groups of nodes");
    started = g_get_monotonic_time();

    lap("Move one node", dio_edit_set_named(document, dio_path_get_node(paths[0]), "translation",
                                            &DIO_VALUE(VEC3, .vec3 = {1, 2, 3}), NULL));
    lap("Rename one", dio_edit_set_named(document, dio_path_get_node(paths[0]), "name",
                                         &DIO_VALUE_STRING("First"), NULL));
    lap("Add one",
        dio_edit_add(document, dio_document_get_primary(document), &dio_box_type, NULL, NULL));
    lap("Undo the addition", dio_document_undo(document));
    lap("Reparent one", dio_edit_drop(document, &paths[list->len - 1], 1, paths[0]->parent, 0,
                                      DIO_DROP_MOVE, NULL) &&
                            dio_document_undo(document));
    dio_selection_set(selection, paths, list->len);
    lap("Select all", TRUE);
    dio_selection_set(selection, paths, many);
    lap("Duplicate 10,000",
        dio_edit_duplicate(document, dio_document_get_selected(document), NULL));
    lap("Delete 10,000",
        dio_edit_delete_paths(document, dio_document_get_selected(document), NULL));
    lap("Undo the deletion", dio_document_undo(document));
    dio_document_go_to(document, 0);
}

static void on_saved(DioDocument *document, const GError *error, gpointer data)
{
    lap("Save: the rest, on a worker", !error);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    dio_init();
    started = g_get_monotonic_time();
    g_autoptr(DioDocument) document = argc == 2 ? dio_document_open(argv[1], NULL, &error) : NULL;
    if (!document) {
        g_printerr("%s\n", error ? error->message : "Usage: bench-edits SCENE");
        return 1;
    }
    lap("Open", TRUE);
    time_edits(document);

    g_autofree char *folder = g_dir_make_tmp("diorama-bench-XXXXXX", NULL),
                    *path = g_build_filename(folder, "saved.diorama", NULL);
    started = g_get_monotonic_time();
    dio_document_save_async(document, path, on_saved, NULL);
    lap("Save: the window's share", TRUE);
    while (dio_document_is_saving(document))
        g_main_context_iteration(NULL, TRUE);
    g_autoptr(DioDocument) reopened = dio_document_open(path, NULL, NULL);
    lap("Open the saved project", reopened != NULL);
    g_remove(path);
    g_rmdir(folder);
    return 0;
}
