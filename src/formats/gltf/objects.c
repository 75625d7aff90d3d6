/* The name and the extras that any element may have. */
#include "formats/gltf/reader.h"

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

static void add_extra(GPtrArray *entries, const char *key, json_object *json)
{
    const char *text =
        json_object_is_type(json, json_type_string) ? json_object_get_string(json) : NULL;

    if (!text || dio_gltf_extra_is_json(text))
        text = json_object_to_json_string_ext(json, JSON_C_TO_STRING_PLAIN |
                                                        JSON_C_TO_STRING_NOSLASHESCAPE);
    g_autofree char *entry = g_strconcat(key, "=", text, NULL);
    g_ptr_array_add(entries, g_utf8_make_valid(entry, -1));
}

static gboolean splits_into_entries(json_object *extras)
{
    if (!json_object_is_type(extras, json_type_object))
        return FALSE;
    json_object_object_foreach(extras, key, value)
    {
        (void) value;
        if (strchr(key, '='))
            return FALSE;
    }
    return TRUE;
}

/* Takes @texts. */
static void set_texts(gpointer node, const char *name, GPtrArray *texts)
{
    if (texts->len == 0) {
        g_ptr_array_unref(texts);
        return;
    }
    g_ptr_array_add(texts, NULL);

    g_autoptr(GBytes) strings = dio_bytes_take_strings((char **) g_ptr_array_free(texts, FALSE));
    dio_object_set_named(node, name, &DIO_VALUE_ARRAY(STRING, strings));
}

/* FALSE unless @json is a list of strings. */
static gboolean read_descriptions(json_object *json, gpointer node)
{
    const gsize count =
        json_object_is_type(json, json_type_array) ? json_object_array_length(json) : 0;

    for (gsize i = 0; i < count; i++)
        if (!json_object_is_type(json_object_array_get_idx(json, i), json_type_string))
            return FALSE;

    GPtrArray *texts = g_ptr_array_new();
    for (gsize i = 0; i < count; i++)
        g_ptr_array_add(texts, g_utf8_make_valid(
                                   json_object_get_string(json_object_array_get_idx(json, i)), -1));
    set_texts(node, "descriptions", texts);
    return count > 0;
}

void dio_gltf_read_extras(DioGltfItem item, gpointer node)
{
    json_object *extras = dio_gltf_get(item, "extras").json;

    if (!extras)
        return;
    GPtrArray *entries = g_ptr_array_new();
    if (splits_into_entries(extras)) {
        json_object_object_foreach(extras, key, value)
        {
            if (!(g_str_equal(key, "targetNames") && item.list == DIO_GLTF_MESHES) &&
                !(g_str_equal(key, "descriptions") && read_descriptions(value, node)))
                add_extra(entries, key, value);
        }
    } else {
        add_extra(entries, DIO_GLTF_BARE_EXTRAS, extras);
    }
    set_texts(node, "user-data", entries);
}
