#include "formats/gltf/kept.h"

#include "scene/geometry/mesh.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/transform.h"
#include "scene/state/physical-material.h"

#define MAX_DIGESTED 1024

GVariant *dio_gltf_look_up(GVariant *node, const char *key, const GVariantType *type)
{
    g_autoptr(GVariant) value = node && g_variant_is_of_type(node, DIO_TREE_PROPERTIES)
                                    ? g_variant_lookup_value(node, key, NULL)
                                    : NULL;
    return value && (!type || g_variant_is_of_type(value, type)) ? g_steal_pointer(&value) : NULL;
}

static GVariant *get_tree(gconstpointer object)
{
    return object && DIO_OBJECT(object)->has_rare
               ? dio_gltf_look_up(dio_object_get_foreign_properties(object), DIO_GLTF_KEY,
                                  DIO_TREE_PROPERTIES)
               : NULL;
}

gboolean dio_gltf_has_kept(gconstpointer object)
{
    g_autoptr(GVariant) tree = get_tree(object);
    return tree != NULL;
}

gboolean dio_gltf_is_note(const char *key)
{
    static const char *const notes[] = {"list", "model",  "number", "digest",
                                        "name", "stride", NULL};
    return g_strv_contains(notes, key);
}

gboolean dio_gltf_keeps_content(gconstpointer object)
{
    g_autoptr(GVariant) tree = get_tree(object);
    gboolean has_content = FALSE;

    for (gsize i = 0; tree && i < g_variant_n_children(tree); i++) {
        g_autofree char *key = NULL;
        g_variant_unref(dio_tree_get_child(tree, i, &key));
        has_content |= !dio_gltf_is_note(key);
    }
    return has_content;
}

GVariant *dio_gltf_get_kept(gconstpointer object, const char *path, const GVariantType *type)
{
    GVariant *node = get_tree(object);
    g_auto(GStrv) keys = node ? g_strsplit(path, "/", -1) : NULL;

    for (char **key = keys; node && *key; key++) {
        g_autoptr(GVariant) outer = node;
        node = dio_gltf_look_up(outer, *key, key[1] ? NULL : type);
    }
    return node;
}

gboolean dio_gltf_keeps(gconstpointer object, const char *path)
{
    g_autoptr(GVariant) node = dio_gltf_get_kept(object, path, NULL);
    return node != NULL;
}

char *dio_gltf_get_kept_text(gconstpointer object, const char *path)
{
    g_autoptr(GVariant) node = dio_gltf_get_kept(object, path, DIO_TREE_TEXT);
    return node ? g_variant_dup_bytestring(node, NULL) : NULL;
}

/* The members of @properties, which may be NULL, with @node in place of any under @key. Floating.
 */
static GVariant *put_member(GVariant *properties, const char *key, GVariant *node)
{
    g_auto(GVariantBuilder) members = G_VARIANT_BUILDER_INIT(DIO_TREE_PROPERTIES);

    for (gsize i = 0; properties && i < g_variant_n_children(properties); i++) {
        g_autofree char *name = NULL;
        g_autoptr(GVariant) child = dio_tree_get_child(properties, i, &name);

        if (!g_str_equal(name, key))
            g_variant_builder_add(&members, "{sv}", name, child);
    }
    g_variant_builder_add(&members, "{sv}", key, node);
    return g_variant_builder_end(&members);
}

GVariant *dio_gltf_extend_kept(gconstpointer object, const char *key, GVariant *node)
{
    g_autoptr(GVariant) tree = get_tree(object);
    return g_variant_ref_sink(put_member(dio_object_get_foreign_properties(object), DIO_GLTF_KEY,
                                         put_member(tree, key, node)));
}

gboolean dio_gltf_was(gconstpointer object, const char *name)
{
    g_autofree char *list = dio_gltf_get_kept_text(object, "list");
    return g_strcmp0(list, name) == 0;
}

guint32 dio_gltf_to_size(GVariant *node)
{
    const double number =
        node && g_variant_is_of_type(node, DIO_TREE_NUMBER) ? g_variant_get_double(node) : -1;
    return number >= 0 && number < G_MAXUINT32 ? (guint32) number : G_MAXUINT32;
}

guint32 dio_gltf_get_kept_size(gconstpointer object, const char *path)
{
    g_autoptr(GVariant) node = dio_gltf_get_kept(object, path, NULL);
    return dio_gltf_to_size(node);
}

DioObject *dio_gltf_follow(gconstpointer object, GVariant *node)
{
    return node && g_variant_is_of_type(node, DIO_TREE_OBJECT)
               ? dio_links_target(
                     dio_object_get_links(object, dio_object_find_field(object, "foreign-objects")),
                     (guint) g_variant_get_handle(node))
               : NULL;
}

DioObject *dio_gltf_get_model(gconstpointer object)
{
    g_autoptr(GVariant) node = dio_gltf_get_kept(object, "model", NULL);
    return dio_gltf_follow(object, node);
}

char *dio_gltf_get_copyright(gconstpointer object)
{
    if (dio_object_is_a(object, &dio_transform_type))
        object = dio_links_target(&((const DioGroup *) object)->children, 0);
    if (dio_object_is_a(object, &dio_proxy_type))
        object = dio_links_target(&((const DioProxy *) object)->content, 0);
    return dio_gltf_get_kept_text(dio_gltf_get_model(object), "copyright");
}

/* Of a large array it reads only some. A project does not keep the sign of a zero. */
static guint32 mix(guint32 digest, GBytes *bytes)
{
    gsize count;
    const guint8 *words = dio_bytes_elements(bytes, sizeof digest, &count);

    digest = digest * 31 + (guint32) count;
    for (gsize i = 0; i < count; i += (count / MAX_DIGESTED) | 1) {
        guint32 word;
        memcpy(&word, words + i * sizeof word, sizeof word);
        digest = (digest ^ (word << 1 ? word : 0)) * 0x9E3779B1u;
        digest ^= digest >> 15;
    }
    return digest;
}

guint32 dio_gltf_digest(gconstpointer object)
{
    guint32 digest = 0;

    if (dio_object_is_a(object, &dio_mesh_type)) {
        const DioMesh *mesh = object;
        digest = mix(mix(mix(mix(0, mesh->positions), mesh->normals), mesh->uv), mesh->indices);
    } else if (dio_object_is_a(object, &dio_texture_type)) {
        const DioTexture *texture = object;
        /* Not its folder, since a project may move. */
        g_autofree char *name = g_path_get_basename(texture->file ? texture->file : "");
        digest = texture->data ? mix(0, texture->data) : g_str_hash(name);
    } else if (dio_object_is_a(object, &dio_physical_material_type)) {
        const DioPhysicalMaterial *material = object;
        const DioColor color = material->base_color;
        const float numbers[] = {(float) color.r,
                                 (float) color.g,
                                 (float) color.b,
                                 (float) color.a,
                                 (float) material->metallic,
                                 (float) material->roughness};
        g_autoptr(GBytes) bytes = g_bytes_new_static(numbers, sizeof numbers);
        digest =
            mix(dio_gltf_digest(dio_map_get_texture(&material->maps[DIO_MAP_BASE_COLOR])), bytes);
    }
    return digest % G_MAXINT32;
}
