#include "edit/clone.h"
#include "edit/compose/lod.h"
#include "edit/compose/proxies.h"
#include "edit/compose/simplify.h"
#include "edit/placement.h"
#include "scene/census.h"
#include "scene/nodes/shape.h"

#include <glib/gi18n-lib.h>

/* Each level's share of the triangles, and how far its surface may move, as a share of the size. */
static const struct {
    double share, tolerance;
} levels[] = {{0.3, 0.02}, {0.08, 0.08}};

static guint64 count_triangles(gpointer node)
{
    DioCensus census;
    dio_census_take(&census, node, &dio_mat4_identity);
    return census.triangles;
}

/* The nodes are new; geometry, state and engines are shared. */
static DioNode *copy_nodes(DioDocument *self, DioNode *top)
{
    g_autoptr(GPtrArray) nodes = dio_edit_list_nodes(self, &top, 1, &dio_node_type);
    g_auto(DioClone) clone;

    dio_clone_init(&clone);
    for (guint i = 0; i < nodes->len; i++)
        dio_clone_add(&clone, nodes->pdata[i]);
    dio_clone_into_document(&clone, self);
    return dio_clone_get(&clone, top);
}

static gboolean simplify_below(DioDocument *self, DioNode *top, gsize level, GError **error)
{
    g_autoptr(GPtrArray) shapes = dio_edit_list_nodes(self, &top, 1, &dio_shape_type);
    g_autoptr(GHashTable) simpler = g_hash_table_new_full(NULL, NULL, dio_object_unref, NULL);

    for (guint i = 0; i < shapes->len; i++) {
        const DioLinks *links = &((DioShape *) shapes->pdata[i])->geometry;

        for (guint at = 0; at < links->length; at++) {
            DioGeometry *geometry = dio_links_target(links, at);
            gpointer other;

            if (!g_hash_table_lookup_extended(simpler, geometry, NULL, &other)) {
                g_autoptr(DioObject) made = DIO_OBJECT(
                    dio_simplify(geometry, levels[level].share, levels[level].tolerance));
                if (made)
                    dio_edit_adopt(self, made);
                other = made;
                g_hash_table_insert(simpler, dio_object_ref(geometry), other);
            }
            if (other && !dio_edit_replace(self, dio_links_at(links, at), other, error))
                return FALSE;
        }
    }
    return TRUE;
}

/* Appends to @lod, which holds the original, those levels that are much simpler than the last. */
static gboolean add_levels(DioDocument *self, DioLod *lod, GError **error)
{
    const DioLinks *children = &lod->group.children;
    DioNode *original = dio_links_target(children, 0);
    g_autofree char *stem = g_strdup(dio_object_get_label(original));

    /* One copy takes in what proxies show, so that the levels share its state. */
    DioNode *holder = dio_edit_create(self, &dio_group_type);
    if (!dio_edit_link(self, holder, dio_group_children_field(), 0, copy_nodes(self, original),
                       error) ||
        !dio_edit_embed_below(self, &holder, 1, TRUE, NULL, error))
        return FALSE;

    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++) {
        DioNode *copy = copy_nodes(self, dio_links_target(dio_node_get_children(holder), 0));
        g_autofree char *name = g_strdup_printf("%s_lod%u", stem, children->length);

        if (!simplify_below(self, copy, i, error))
            return FALSE;
        if ((double) count_triangles(copy) >=
            0.8 * (double) count_triangles(dio_links_target(children, children->length - 1)))
            dio_edit_sweep(self, copy);
        else if (!dio_edit_set_named(self, copy, "name", &DIO_VALUE_STRING(name), error) ||
                 !dio_edit_link(self, lod, dio_group_children_field(), DIO_APPEND, copy, error))
            return FALSE;
    }
    dio_edit_sweep(self, holder);
    return dio_edit_spread_ranges(self, lod, error);
}

/* The LOD for @node, which is made once however often that is used. NULL on error. */
static DioLod *get_lod(DioDocument *self, DioNode *node, GHashTable *made, GError **error)
{
    DioLod *lod = g_hash_table_lookup(made, node);
    if (lod)
        return lod;

    lod = dio_edit_create(self, &dio_lod_type);
    g_hash_table_insert(made, node, lod);
    return dio_edit_link(self, lod, dio_group_children_field(), 0, node, error) &&
                   add_levels(self, lod, error)
               ? lod
               : NULL;
}

static gboolean generate(DioDocument *self, GPtrArray *paths, guint64 triangles[2], GError **error)
{
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) results = dio_paths_new();

    for (guint i = 0; i < paths->len; i++) {
        /* A Transform that places one model stays above its levels, and moves them all. */
        DioPath *selected = paths->pdata[i];
        const DioLinks *below = dio_node_get_children(dio_path_get_node(selected));
        g_autoptr(DioPath) path =
            dio_object_is_a(dio_path_get_node(selected), &dio_transform_type) && below->length == 1
                ? dio_path_new_child(selected, dio_links_at(below, 0))
                : dio_path_ref(selected);
        if (!dio_path_is_valid(path) || dio_object_is_a(dio_path_get_node(path), &dio_lod_type))
            continue;

        DioLod *lod = get_lod(self, dio_path_get_node(path), made, error);
        if (!lod)
            return FALSE;

        const DioLinks *children = &lod->group.children;
        if (children->length < 2)
            continue;

        DioLink *link = dio_edit_replace(self, path->link, lod, error);
        if (!link)
            return FALSE;
        g_ptr_array_add(results, dio_path_new_child(path->parent, link));
        triangles[0] += count_triangles(dio_links_target(children, 0));
        triangles[1] += count_triangles(dio_links_target(children, children->length - 1));
    }
    if (results->len == 0)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("The selection has levels already, or too few triangles to simplify"));

    g_autoptr(GList) lods = g_hash_table_get_values(made);
    for (const GList *lod = lods; lod; lod = lod->next)
        dio_edit_sweep(self, lod->data);
    dio_selection_set(dio_document_get_selection(self), (DioPath **) results->pdata, results->len);
    return TRUE;
}

gboolean dio_edit_generate_levels(DioDocument *self, guint64 triangles[2], GError **error)
{
    g_autoptr(GPtrArray) paths = dio_edit_get_selected(self, error);
    if (!paths)
        return FALSE;

    triangles[0] = triangles[1] = 0;
    dio_document_begin(self, _("Generate Levels"));
    return dio_document_end(self, generate(self, paths, triangles, error));
}
