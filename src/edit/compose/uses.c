#include "edit/compose/uses.h"

GPtrArray *dio_node_list_uses(const DioNode *node)
{
    GPtrArray *links = g_ptr_array_new_with_free_func((GDestroyNotify) dio_link_unref);

    for (DioLink *link = node->object.users; link; link = link->next_user)
        if (dio_link_get_field(link) == dio_group_children_field())
            g_ptr_array_add(links, dio_link_ref(link));
    return links;
}

static gboolean remove_levels(DioDocument *self, DioNode *lod, GHashTable *parents, GError **error)
{
    g_autoptr(GPtrArray) spare = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const DioLinks *levels = dio_node_get_children(lod);

    for (guint i = 0; i < levels->length; i++)
        for (DioLink *link = dio_links_at(levels, i)->target->users; link; link = link->next_user)
            if (dio_link_get_field(link) == dio_group_children_field() &&
                g_hash_table_contains(parents, link->owner) && g_hash_table_add(seen, link))
                g_ptr_array_add(spare, link);
    return spare->len == 0 || dio_edit_unlink(self, (DioLink **) spare->pdata, spare->len, error);
}

gboolean dio_edit_spread_lod(DioDocument *self, DioNode *node, DioNode *lod, GError **error)
{
    g_autoptr(GPtrArray) uses = dio_node_list_uses(node);
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < uses->len; i++) {
        DioLink *link = uses->pdata[i];

        if (dio_type_has_levels(link->owner->type) ||
            !dio_object_may_link(link->owner, dio_group_children_field(), lod, NULL))
            continue;
        /* Where a parent chooses among its children, each keeps its number. */
        if (!dio_node_get_class(DIO_NODE(link->owner))->shows)
            g_hash_table_add(parents, link->owner);
        if (!dio_edit_replace(self, link, lod, error))
            return FALSE;
    }
    return remove_levels(self, lod, parents, error);
}
