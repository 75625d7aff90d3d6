/* The part of edit/structure.h that repeats nodes, and that ends their sharing. */
#include "edit/clone.h"
#include "edit/journal.h"
#include "edit/placement.h"

#include <glib/gi18n-lib.h>

/* Puts each of @added, a table from link to new link, after that link in the list that has @sample,
 * which is one of them. One splice serves the whole list. */
static void insert_beside(DioDocument *self, const DioLink *sample, GHashTable *added)
{
    DioObject *owner = sample->owner;
    const DioLinks *children = dio_node_get_children(DIO_NODE(owner));
    DioLink *const *items = dio_links_items(children);
    const gboolean alone = g_hash_table_size(added) == 1;
    guint first = alone ? dio_link_get_index(sample) : 0,
          end = alone ? first + 1 : children->length;
    while (!g_hash_table_contains(added, items[first]))
        first++;
    while (!g_hash_table_contains(added, items[end - 1]))
        end--;
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    for (guint i = first; i < end; i++) {
        if (i > first)
            g_ptr_array_add(links, items[i]);
        if (g_hash_table_contains(added, items[i]))
            g_ptr_array_add(links, g_hash_table_lookup(added, items[i]));
    }
    /* No check is needed: each stands where its like already does. */
    dio_journal_splice(self, owner, dio_group_children_field(), first + 1, end - first - 1,
                       (DioLink **) links->pdata, links->len);
}

GPtrArray *dio_edit_copy_beside(DioDocument *self, const GPtrArray *paths, gboolean deep,
                                GError **error)
{
    g_autoptr(GPtrArray) operands = dio_edit_get_operands(self, paths, error);
    if (!operands)
        return NULL;
    g_auto(DioClone) clone;
    dio_clone_init(&clone);
    for (guint i = 0; i < operands->len; i++)
        if (deep || dio_object_is_a(dio_path_get_node(operands->pdata[i]), &dio_transform_type))
            dio_clone_add(&clone, dio_path_get_node(operands->pdata[i]));
    const guint n_tops = clone.originals->len;
    if (deep)
        dio_clone_add_exclusive(&clone);
    dio_clone_add_senders(&clone, deep);

    dio_document_begin(self, deep ? _("Duplicate") : _("Instance"));
    dio_clone_into_document(&clone, self);
    for (guint i = 0; i < n_tops; i++)
        dio_edit_rename_apart(self, dio_clone_get(&clone, clone.originals->pdata[i]));

    g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) results = dio_paths_new();
    for (guint i = 0; i < operands->len; i++) {
        const DioPath *path = operands->pdata[i];
        DioObject *copy = dio_clone_get(&clone, path->link->target);
        g_autoptr(DioLink) link =
            dio_link_new_like(path->link->owner, dio_link_get_field(path->link),
                              copy ? copy : path->link->target, path->link);
        g_ptr_array_add(results, dio_path_new_child(path->parent, link));
        g_hash_table_insert(added, path->link, link);
    }
    for (guint i = 0; i < operands->len; i++)
        if (!((const DioPath *) results->pdata[i])->link->owner)
            insert_beside(self, ((const DioPath *) operands->pdata[i])->link, added);
    dio_selection_take(dio_document_get_selection(self), g_ptr_array_ref(results));
    dio_document_commit(self);
    return g_steal_pointer(&results);
}

gboolean dio_edit_duplicate(DioDocument *self, const GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) made = dio_edit_copy_beside(self, paths, TRUE, error);
    return made != NULL;
}

gboolean dio_edit_instance(DioDocument *self, const GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) made = dio_edit_copy_beside(self, paths, FALSE, error);
    return made != NULL;
}

static gboolean is_shared(const DioObject *object)
{
    return object->n_users > 1;
}

/* Whether something outside the subtree uses anything in it. */
static gboolean shares_anything(DioObject *object)
{
    g_auto(DioClone) all, own;
    dio_clone_init(&all);
    dio_clone_add(&all, object);
    dio_clone_add_used(&all, FALSE);
    dio_clone_init(&own);
    dio_clone_add(&own, object);
    dio_clone_add_exclusive(&own);
    for (guint i = 0; i < all.originals->len; i++)
        if (!g_hash_table_contains(own.copies, all.originals->pdata[i]))
            return TRUE;
    return is_shared(object);
}

/* Walks down by @indices, giving each shared node on the way a copy, and the last a deep one. */
static DioPath *unshare(DioDocument *self, const GArray *indices, GError **error)
{
    g_autoptr(DioPath) path = dio_path_new_root(dio_document_get_scene(self));
    for (guint level = indices->len; level-- > 0;) {
        DioLink *link = dio_links_at(dio_node_get_children(dio_path_get_node(path)),
                                     g_array_index(indices, guint, level));
        if (level == 0 && shares_anything(link->target)) {
            link = dio_edit_make_unique(self, link, error);
        } else if (is_shared(link->target)) {
            g_auto(DioClone) clone;
            dio_clone_init(&clone);
            dio_clone_add(&clone, link->target);
            dio_clone_into_document(&clone, self);
            link = dio_edit_replace(self, link, dio_clone_get(&clone, link->target), error);
        }
        if (!link)
            return NULL;
        g_autoptr(DioPath) parent = path;
        path = dio_path_new_child(parent, link);
    }
    return g_steal_pointer(&path);
}

gboolean dio_edit_make_paths_unique(DioDocument *self, const GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) operands = dio_edit_get_operands(self, paths, error);
    if (!operands)
        return FALSE;
    /* Copying an ancestor cuts the operands through it, but leaves every index as it was. */
    g_autoptr(GPtrArray) routes = g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref),
                         results = dio_paths_new();
    for (guint i = 0; i < operands->len; i++) {
        g_ptr_array_add(routes, g_array_new(FALSE, FALSE, sizeof(guint)));
        for (const DioPath *path = operands->pdata[i]; path->parent; path = path->parent)
            g_array_append_vals(routes->pdata[i], &(guint){dio_link_get_index(path->link)}, 1);
    }
    dio_document_begin(self, _("Make Unique"));
    for (guint i = 0; i < routes->len; i++) {
        DioPath *path = unshare(self, routes->pdata[i], error);
        if (!path)
            return dio_document_end(self, FALSE);
        g_ptr_array_add(results, path);
    }
    dio_selection_set(dio_document_get_selection(self), (DioPath **) results->pdata, results->len);
    return dio_document_end(self, TRUE);
}
