#include "edit/query.h"

#include "core/error.h"
#include "core/graph.h"
#include "scene/nodes/group.h"

#include <glib/gi18n-lib.h>

#define TYPE_PREFIX "type:"

/* The caller owns the array. */
static GPtrArray *list_in_order(DioScene *scene)
{
    g_autoptr(GPtrArray) all = dio_graph_list(dio_scene_get_graph(scene), &dio_object_type);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *ordered = g_ptr_array_sized_new(all->len);

    dio_object_collect(dio_scene_get_root(scene), ordered, seen);
    for (guint i = 0; i < all->len; i++)
        if (!g_hash_table_contains(seen, all->pdata[i]))
            g_ptr_array_add(ordered, all->pdata[i]);
    return ordered;
}

/* GLib's patterns take only UTF-8, which a name need not be. */
static gboolean name_matches(GPatternSpec *pattern, const char *name)
{
    g_autofree char *valid = name && *name ? g_utf8_make_valid(name, -1) : NULL;
    return valid && g_pattern_spec_match_string(pattern, valid);
}

GPtrArray *dio_query_find(DioScene *scene, const char *query, GError **error)
{
    const DioGraph *graph = dio_scene_get_graph(scene);
    const gboolean by_type = g_str_has_prefix(query, TYPE_PREFIX);
    const gboolean is_plain = !by_type && !strpbrk(query, "*?");
    DioObject *one = dio_graph_lookup(graph, query, is_plain ? error : NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new();

    if (one) {
        g_ptr_array_add(found, one);
        return g_steal_pointer(&found);
    }
    if (is_plain)
        return NULL;

    const DioType *type = by_type ? dio_type_parse(query + strlen(TYPE_PREFIX), NULL, error) : NULL;
    if (by_type && !type)
        return NULL;

    g_autofree char *valid = g_utf8_make_valid(query, -1);
    g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(valid);
    g_autoptr(GPtrArray) objects = list_in_order(scene);
    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];
        if (object->graph == graph &&
            (type ? dio_object_is_a(object, type) : name_matches(pattern, object->name)))
            g_ptr_array_add(found, object);
    }
    if (found->len > 0)
        return g_steal_pointer(&found);
    dio_fail(error, DIO_ERROR_NOT_FOUND, _("no object matches “%s”"), query);
    return NULL;
}

static void locate(DioPath *path, GHashTable *wanted, GHashTable *entered, GPtrArray *paths)
{
    DioNode *node = dio_path_get_node(path);

    if (g_hash_table_contains(wanted, node))
        g_ptr_array_add(paths, dio_path_ref(path));
    if (!g_hash_table_add(entered, node) || !dio_object_is_a(node, &dio_group_type))
        return;

    const DioLinks *children = dio_node_get_children(node);
    for (guint i = 0; i < children->length; i++) {
        g_autoptr(DioPath) child = dio_path_new_child(path, dio_links_at(children, i));
        locate(child, wanted, entered, paths);
    }
}

void dio_query_locate(DioScene *scene, const GPtrArray *objects, GPtrArray *paths,
                      GPtrArray *others)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL),
                          entered = g_hash_table_new(NULL, NULL);
    g_autoptr(DioPath) root = dio_path_new_root(scene);

    for (guint i = 0; i < objects->len; i++)
        g_hash_table_add(wanted, objects->pdata[i]);
    locate(root, wanted, entered, paths);
    for (guint i = 0; i < objects->len; i++)
        if (!g_hash_table_contains(entered, objects->pdata[i]))
            g_ptr_array_add(others, objects->pdata[i]);
}
