/* Turns a Scatter into plain nodes. */
#include "edit/compose/uses.h"
#include "edit/operations/operation.h"
#include "scene/scatter/scatter.h"

#include <glib/gi18n-lib.h>

#define MAX_EXPANDED 100000

/* Returns one reference to a Group with what @node has as a node. */
static DioObject *make_group_like(const DioNode *node)
{
    DioObject *group = dio_object_new(&dio_group_type);
    const DioTypeInfo *info = dio_node_type.info;
    DioValue value;

    for (guint i = 0; i < info->n_fields; i++) {
        if (dio_field_is_reference(info->fields[i]) || !dio_field_is_authored(info->fields[i]))
            continue;
        dio_object_peek_authored(node, info->fields[i], &value);
        dio_object_set(group, info->fields[i], &value);
    }
    if (dio_node_get_state(node))
        dio_object_link(group, "state", dio_node_get_state(node));
    return group;
}

static gboolean expand(DioDocument *document, DioPath *path, GPtrArray *made, GError **error)
{
    DioNode *node = dio_path_get_node(path);
    const DioCopies *copies = dio_node_get_copies(node);
    const char *name = dio_object_get_label(node);

    if (!dio_edit_check_owned(document, node, error))
        return FALSE;
    if (copies->count == 0)
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” has no copies"), name);
    if (copies->count > MAX_EXPANDED)
        return dio_fail(error, DIO_ERROR_LIMIT,
                        _("“%s” has %u copies, and at most %d can become nodes"), name,
                        copies->count, MAX_EXPANDED);

    g_autoptr(DioObject) group = make_group_like(node);
    for (const DioCopy *copy = copies->items; copy < copies->items + copies->count; copy++) {
        DioNode *child = dio_links_target(dio_node_get_children(node), copy->child);
        g_autoptr(DioObject) placed = DIO_OBJECT(dio_copy_spell_out(copy, child));

        placed->name = g_strdup_printf("%s %u", dio_object_get_label(child),
                                       (guint) (copy - copies->items) + 1);
        dio_object_link(group, "children", placed);
    }
    dio_edit_adopt(document, group);

    g_autoptr(GPtrArray) uses = dio_node_list_uses(node);
    for (guint i = 0; i < uses->len; i++) {
        DioLink *link = dio_edit_replace(document, uses->pdata[i], group, error);

        if (!link)
            return FALSE;
        if (uses->pdata[i] == path->link)
            g_ptr_array_add(made, dio_path_new_child(path->parent, link));
    }
    return TRUE;
}

static gboolean run(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                    GError **error)
{
    DioDocument *document = targets->document;
    g_autoptr(GPtrArray) tops = dio_paths_get_tops(targets->paths);
    g_autoptr(GPtrArray) made = dio_paths_new();

    dio_scene_update(dio_document_get_scene(document), dio_document_get_time(document));
    for (guint i = 0; i < tops->len; i++) {
        DioPath *path = tops->pdata[i];

        if (path->parent && dio_path_is_valid(path) && !expand(document, path, made, error))
            return FALSE;
    }
    dio_selection_set(dio_document_get_selection(document), (DioPath **) made->pdata, made->len);
    return made->len > 0 ||
           dio_fail(error, DIO_ERROR_REFUSED, _("No Scatter in the tree is selected"));
}

const DioOperation dio_expand_scatter_operation = {
    .name = "expand-scatter",
    .label = N_("Convert Scatter to Nodes"),
    .description = N_("Replaces each Scatter by a group with a Transform for each copy"),
    .takes = &dio_scatter_type,
    .least = 1,
    .run = run,
    .items = DIO_MENU_ITEMS({DIO_MENU_PLACING, .icon = "dio-scatter-symbolic",
                             .hint = N_("So that each copy can be moved or deleted")}),
};
