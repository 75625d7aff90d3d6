#include "edit/placement.h"
#include "edit/journal.h"
#include "scene/explain/leaf.h"

#include <glib/gi18n-lib.h>

GPtrArray *dio_edit_get_operands(DioDocument *self, const GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) candidates = dio_paths_new();
    for (guint i = 0; i < paths->len; i++)
        if (((const DioPath *) paths->pdata[i])->parent)
            g_ptr_array_add(candidates, dio_document_follow(self, paths->pdata[i]));
    g_autoptr(GPtrArray) tops = dio_paths_get_tops(candidates), operands = dio_paths_new();
    g_autoptr(GHashTable) links = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < tops->len; i++) {
        DioPath *path = tops->pdata[i];
        if (!dio_edit_check_owned(self, dio_path_get_node(path), error))
            return NULL;
        if (dio_path_is_valid(path) && g_hash_table_add(links, path->link))
            g_ptr_array_add(operands, dio_path_ref(path));
    }
    if (operands->len > 0)
        return g_steal_pointer(&operands);
    dio_fail(error, DIO_ERROR_REFUSED, "%s",
             paths->len > 0 ? _("This cannot be done to the root. Select what is in it.")
                            : _("Nothing is selected"));
    return NULL;
}

void dio_edit_select_links(DioDocument *self, DioPath *parent, const GPtrArray *links)
{
    g_autoptr(GPtrArray) paths = dio_paths_new();
    for (guint i = 0; i < links->len; i++)
        g_ptr_array_add(paths, dio_path_new_child(parent, links->pdata[i]));
    dio_selection_take(dio_document_get_selection(self), g_steal_pointer(&paths));
}

void dio_edit_rename_apart(DioDocument *self, gpointer object)
{
    g_autofree char *name =
        DIO_OBJECT(object)->name ? dio_document_make_name(self, DIO_OBJECT(object)->name) : NULL;
    dio_edit_set_named(self, object, "name", &DIO_VALUE_STRING(name), NULL);
}

DioNode *dio_edit_premultiply(DioDocument *self, DioNode *node, gboolean exclusive,
                              const DioMat4 *matrix, GError **error)
{
    const gboolean is_transform = dio_object_is_a(node, &dio_transform_type);
    if (dio_mat4_near(matrix, &dio_mat4_identity, 1e-13) ||
        (is_transform && dio_transform_is_absolute((DioTransform *) node)))
        return node;
    if (is_transform && exclusive && !dio_object_get_wires_in(node) &&
        !dio_object_get_wires_out(node)) {
        DioMat4 local;
        dio_transform_get_matrix((DioTransform *) node, &local);
        dio_mat4_multiply(matrix, &local, &local);
        return dio_edit_set_matrix(self, (DioTransform *) node, &local, error) ? node : NULL;
    }
    DioTransform *above = dio_edit_create(self, &dio_transform_type);
    if (!dio_edit_set_matrix(self, above, matrix, error) ||
        !dio_edit_link(self, above, dio_group_children_field(), 0, node, error))
        return NULL;
    return DIO_NODE(above);
}

/* A plain Transform over one leaf is one thing to the user. */
static gboolean places_one_leaf(DioNode *node)
{
    const DioLink *child =
        node->object.type == &dio_transform_type ? dio_node_get_only_child(node) : NULL;
    return child && !dio_object_is_a(child->target, &dio_group_type);
}

DioPath *dio_edit_get_insertion(DioDocument *self, DioPath *at, guint *index)
{
    DioPath *path = at, *below = NULL;
    for (; path && path->parent; below = path, path = path->parent) {
        DioNode *node = dio_path_get_node(path);
        if (dio_document_owns(self, node) && dio_object_is_a(node, &dio_group_type) &&
            !places_one_leaf(node))
            break;
    }
    DioPath *parent = path ? dio_path_ref(path) : dio_path_new_root(dio_document_get_scene(self));
    if (index)
        *index = below && below->link->owner
                     ? dio_link_get_index(below->link) + 1
                     : dio_node_get_children(dio_path_get_node(parent))->length;
    return parent;
}

gboolean dio_edit_insert(DioDocument *self, DioPath *at, DioNode *const *nodes, guint n_nodes,
                         GError **error)
{
    guint index;
    g_autoptr(DioPath) parent = dio_edit_get_insertion(self, at, &index);
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func((GDestroyNotify) dio_link_unref);
    for (guint i = 0; i < n_nodes; i++)
        g_ptr_array_add(
            links, dio_link_new(dio_path_get_node(parent), dio_group_children_field(), nodes[i]));
    if (!dio_edit_splice(self, dio_path_get_node(parent), dio_group_children_field(), index, 0,
                         (DioLink **) links->pdata, n_nodes, error))
        return FALSE;
    dio_edit_select_links(self, parent, links);
    return TRUE;
}

DioPath *dio_edit_ensure_transform(DioDocument *self, DioPath *path, GError **error)
{
    g_autoptr(DioPath) present = dio_document_follow(self, path);
    if (!dio_edit_check_owned(self, dio_path_get_node(present), error))
        return NULL;
    if (dio_path_find_transform(present))
        return dio_path_ref(dio_path_find_transform(present));
    if (!present->parent) {
        dio_fail(error, DIO_ERROR_REFUSED, _("The root cannot be moved. Select what is in it."));
        return NULL;
    }

    dio_document_begin(self, _("Add Transform"));
    DioObject *transform = dio_edit_create(self, &dio_transform_type);
    DioLink *inner = dio_edit_link(self, transform, dio_group_children_field(), 0,
                                   dio_path_get_node(present), error);
    DioLink *outer = inner ? dio_edit_replace(self, present->link, transform, error) : NULL;
    if (outer)
        dio_document_reroute(self, present->link, outer, inner);
    return dio_document_end(self, outer != NULL) ? dio_path_new_child(present->parent, outer)
                                                 : NULL;
}
