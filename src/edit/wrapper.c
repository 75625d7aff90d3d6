#include "edit/wrapper.h"

#include "core/wire.h"
#include "scene/nodes/group.h"

#include <glib/gi18n-lib.h>

/* By this it is known again in a saved project. No import has enough objects to count up to it. */
#define WRAPPER_ID "_world"

void dio_scene_add_wrapper(DioScene *scene)
{
    g_autoptr(DioObject) root = dio_object_ref(dio_scene_get_root(scene));
    g_autoptr(DioObject) wrapper = dio_object_new(&dio_group_type);

    wrapper->id = g_strdup(WRAPPER_ID);
    wrapper->name = g_strdup(_("World"));
    dio_graph_add(dio_scene_get_graph(scene), wrapper, DIO_ID_SERIAL);
    dio_object_link(scene, "root", wrapper);
    dio_object_link(wrapper, "children", root);
}

static gboolean is_bare_wrapper(DioNode *root)
{
    const DioObject *object = &root->object;
    const DioTypeInfo *info = object->type->info;

    if (!g_str_equal(object->id, WRAPPER_ID) ||
        (g_strcmp0(object->name, _("World")) != 0 && g_strcmp0(object->name, "World") != 0) ||
        dio_node_get_children(root)->length != 1 || object->users->next_user ||
        dio_object_get_wires_in(object) || dio_object_get_wires_out(object))
        return FALSE;
    for (guint i = 0; i < info->n_fields; i++)
        if (info->fields[i] != dio_group_children_field() &&
            !g_str_equal(info->fields[i]->name, "name") &&
            !dio_object_is_default(object, info->fields[i]))
            return FALSE;
    return TRUE;
}

void dio_scene_drop_wrapper(DioScene *scene)
{
    g_autoptr(DioObject) root = dio_object_ref(dio_scene_get_root(scene));

    if (!is_bare_wrapper(DIO_NODE(root)))
        return;
    dio_object_link(scene, "root", dio_links_target(dio_node_get_children(DIO_NODE(root)), 0));
    dio_graph_remove(dio_scene_get_graph(scene), root);
}
