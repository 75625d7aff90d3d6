#include "edit/compose/scenes.h"

#include "edit/placement.h"
#include "scene/nodes/group.h"

#include <glib/gi18n-lib.h>

static gboolean is_unused(const DioObject *object)
{
    for (const DioLink *link = object->users; link; link = link->next_user)
        if (dio_link_is_owning(link))
            return FALSE;
    return TRUE;
}

gboolean dio_edit_add_other_scenes(DioDocument *self, GError **error)
{
    DioScene *scene = dio_document_get_scene(self);
    g_autoptr(GPtrArray) nodes = dio_graph_list(dio_scene_get_graph(scene), &dio_node_type);
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    g_autoptr(DioPath) root = dio_path_new_root(scene);
    gboolean succeeded = dio_object_is_a(dio_scene_get_root(scene), &dio_group_type);

    dio_document_begin(self, _("Add Other Scenes"));
    for (guint i = 0; i < nodes->len && succeeded; i++) {
        if (!is_unused(nodes->pdata[i]))
            continue;
        DioLink *link = dio_edit_link(self, dio_scene_get_root(scene), dio_group_children_field(),
                                      DIO_APPEND, nodes->pdata[i], error);
        g_ptr_array_add(links, link);
        succeeded = link != NULL;
    }
    if (links->len == 0)
        succeeded = dio_fail(error, DIO_ERROR_REFUSED, _("The project holds no other scene"));
    if (succeeded)
        dio_edit_select_links(self, root, links);
    return dio_document_end(self, succeeded);
}
