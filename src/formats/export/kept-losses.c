#include "formats/export/kept-losses.h"

#include "formats/gltf/kept.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

/* Names, and marks of what the fields hold, are not worth a line. */
static gboolean is_worth_listing(const char *outer, const char *key, GVariant *node)
{
    g_autoptr(GVariant) accessor = dio_gltf_look_up(node, "accessors", NULL);

    if (g_str_equal(outer, "extensions"))
        return !g_variant_is_container(node) || g_variant_n_children(node) > 0;
    if (g_str_equal(outer, "attributes") || g_str_equal(outer, "targets"))
        return accessor != NULL;
    return g_str_equal(key, "extras") || g_str_equal(key, "aspectRatio");
}

static void lose_node(DioOutput *output, gconstpointer object, const char *outer, GVariant *node)
{
    if (!g_variant_is_of_type(node, DIO_TREE_PROPERTIES) &&
        !g_variant_is_of_type(node, DIO_TREE_LIST))
        return;
    for (gsize i = 0, count = g_variant_n_children(node); i < count; i++) {
        g_autofree char *key = NULL;
        g_autoptr(GVariant) child = dio_tree_get_child(node, i, &key);
        g_autoptr(GVariant) index = dio_gltf_look_up(child, "index", NULL);

        if (key && (index || is_worth_listing(outer, key, child)))
            dio_output_lose(output, object, _("glTF’s “%s” is left out"), key);
        else
            lose_node(output, object, key ? key : outer, child);
    }
}

void dio_output_lose_kept(DioOutput *output, gconstpointer object, const char *path)
{
    g_autoptr(GVariant) node = dio_gltf_get_kept(object, path, NULL);

    if (node)
        lose_node(output, object, "", node);
}

static void lose_gltf(DioOutput *output, const DioObject *object)
{
    static const char *const paths[] = {"json", "file", "buffer", "channels"};
    g_autofree char *copyright = dio_gltf_get_kept_text(object, "copyright");

    if (copyright)
        dio_output_lose(output, NULL, _("The copyright notice is left out: %s"), copyright);
    if (dio_gltf_keeps(object, "extras"))
        dio_output_lose(output, NULL, _("What a glTF model says of itself is left out"));
    if (dio_gltf_keeps(object, "others"))
        dio_output_lose(output, object,
                        _("what its glTF file holds and does not show is left out"));
    /* An Opaque goes with what names it. */
    for (gsize i = 0; object->type != &dio_opaque_type && i < G_N_ELEMENTS(paths); i++)
        dio_output_lose_kept(output, object, paths[i]);
}

static void lose_object(DioOutput *output, const DioObject *object, const char *own_key)
{
    GVariant *tree = dio_object_get_foreign_properties(object);

    for (gsize i = 0; i < g_variant_n_children(tree); i++) {
        g_autofree char *key = NULL;

        g_variant_unref(dio_tree_get_child(tree, i, &key));
        if (*key != '.' || g_strcmp0(key, own_key) == 0)
            continue;
        if (g_str_equal(key, DIO_GLTF_KEY))
            lose_gltf(output, object);
        else
            dio_output_lose(output, object, _("what it keeps from its %s file is left out"), key);
    }
}

void dio_output_lose_all_kept(DioOutput *output, const char *own_key)
{
    for (guint i = 0; i < dio_scene_count_graphs(output->scene); i++) {
        g_autoptr(GPtrArray) keepers = g_ptr_array_new();
        DioIdIter iter = {&dio_scene_get_nth_graph(output->scene, i)->objects};

        for (DioObject *object; (object = dio_id_iter_next(&iter));)
            if (object->has_rare && dio_object_get_foreign_properties(object))
                g_ptr_array_add(keepers, object);
        g_ptr_array_sort(keepers, dio_object_compare_ids);
        for (guint k = 0; k < keepers->len; k++)
            lose_object(output, keepers->pdata[k], own_key);
    }
}
