/* The name and the extras that any element may have. */
#include "formats/gltf/reader.h"
#include "formats/gltf/text.h"

void dio_gltf_read_name(DioGltfItem item, gpointer object)
{
    /* A number serves as well. */
    const char *name = json_object_get_string(dio_gltf_get(item, "name").json);

    if (name && *name)
        DIO_OBJECT(object)->name = g_utf8_make_valid(name, -1);
}

gpointer dio_gltf_create(DioGltfItem item, const DioType *type)
{
    gpointer object = dio_graph_create(dio_scene_get_graph(item.reader->scene), type);

    dio_gltf_read_name(item, object);
    return object;
}

static void add_extra(GPtrArray *entries, const char *key, const DioJsonMember *value)
{
    g_autofree char *text = dio_gltf_to_extra(value);
    g_ptr_array_add(entries, g_strconcat(key, "=", text, NULL));
}

static gboolean splits_into_entries(json_object *extras)
{
    if (!json_object_is_type(extras, json_type_object))
        return FALSE;
    json_object_object_foreach(extras, key, value)
    {
        (void) value;
        if (strchr(key, '=') || g_str_equal(key, DIO_GLTF_BARE_EXTRAS))
            return FALSE;
    }
    return TRUE;
}

void dio_gltf_set_texts(gpointer node, const char *name, GPtrArray *texts)
{
    if (texts->len == 0) {
        g_ptr_array_unref(texts);
        return;
    }
    g_ptr_array_add(texts, NULL);

    g_autoptr(GBytes) strings = dio_bytes_take_strings((char **) g_ptr_array_free(texts, FALSE));
    dio_object_set_named(node, name, &DIO_VALUE_ARRAY(STRING, strings));
}

/* FALSE unless @json is a list of strings, none of them empty. */
static gboolean read_descriptions(json_object *json, gpointer node)
{
    const gsize count =
        json_object_is_type(json, json_type_array) ? json_object_array_length(json) : 0;

    for (gsize i = 0; i < count; i++)
        if (json_object_get_string_len(json_object_array_get_idx(json, i)) == 0)
            return FALSE;

    GPtrArray *texts = g_ptr_array_new();
    for (gsize i = 0; i < count; i++)
        g_ptr_array_add(texts, g_utf8_make_valid(
                                   json_object_get_string(json_object_array_get_idx(json, i)), -1));
    dio_gltf_set_texts(node, "descriptions", texts);
    return count > 0;
}

void dio_gltf_read_extras(DioGltfItem item, gpointer node)
{
    json_object *extras = dio_gltf_get(item, "extras").json;

    if (!extras)
        return;
    const gboolean names_targets = dio_object_is_a(node, &dio_rigged_shape_type) &&
                                   ((const DioRiggedShape *) node)->weights.length > 0;
    const DioJsonMember text =
        dio_gltf_pick(dio_gltf_nth(item.reader->lists[item.list], item.index), "extras");
    g_autoptr(GArray) members = splits_into_entries(extras) ? dio_gltf_split_member(&text) : NULL;
    GPtrArray *entries = g_ptr_array_new();

    if (!members && text.value)
        add_extra(entries, DIO_GLTF_BARE_EXTRAS, &text);
    for (guint i = 0; members && i < members->len; i++) {
        g_autofree char *key = dio_gltf_get_key(dio_gltf_nth(members, i));

        if (!(g_str_equal(key, "targetNames") && names_targets) &&
            !(g_str_equal(key, "descriptions") &&
              read_descriptions(json_object_object_get(extras, key), node)))
            add_extra(entries, key, dio_gltf_nth(members, i));
    }
    dio_gltf_set_texts(node, "user-data", entries);
}
