/* Binary glTF 1.0, rewritten as 2.0. Photogrammetry programs went on writing it into tiles for
 * years. A reference to nothing becomes -1, which the glTF reader then refuses. */
#include "formats/gltf/conventions.h"
#include "formats/tileset/reader.h"
#include "scene/state/srgb.h"

#include <glib/gi18n-lib.h>

#define HEADER 20
#define BINARY "KHR_binary_glTF"
#define GL_BLEND 3042
#define GL_CULL_FACE 2884

typedef struct {
    json_object *old, *new;
    json_object *numbers; /* by list and id */
} Upgrade;

static void set(json_object *object, const char *key, json_object *value)
{
    if (value)
        json_object_object_add(object, key, value);
}

/* @keys ends with NULL. */
static json_object *copy_members(json_object *from, const char *const *keys)
{
    json_object *to = json_object_new_object();

    for (; *keys; keys++)
        set(to, *keys, json_object_get(dio_tile_get(from, *keys)));
    return to;
}
#define COPY(from, ...) copy_members(from, (const char *const[]){__VA_ARGS__, NULL})

static json_object *wrap(const char *key, json_object *value)
{
    json_object *object = json_object_new_object();

    set(object, key, value);
    return object;
}

static gsize get_length(json_object *array)
{
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

/* The member of the dictionary @list of @top that @id names. */
static json_object *follow(json_object *top, const char *list, json_object *id)
{
    return json_object_is_type(id, json_type_string)
               ? dio_tile_get(dio_tile_get(top, list), json_object_get_string(id))
               : NULL;
}

static json_object *refer(const Upgrade *self, const char *list, json_object *id)
{
    json_object *number = follow(self->numbers, list, id);
    return number ? json_object_get(number) : id ? json_object_new_int(-1) : NULL;
}

static json_object *refer_all(const Upgrade *self, const char *list, json_object *ids)
{
    json_object *numbers = json_object_new_array();

    for (gsize i = 0; i < get_length(ids); i++)
        json_object_array_add(numbers, refer(self, list, dio_tile_get_nth(ids, i)));
    return numbers;
}

/* Takes @element, which comes after those of the old file. Returns its number. */
static json_object *append(const Upgrade *self, const char *list, json_object *element)
{
    json_object *array = dio_tile_get(self->new, list);

    json_object_array_add(array, element);
    return json_object_new_int64((gint64) get_length(array) - 1);
}

static json_object *convert_buffer(const Upgrade *self, json_object *old)
{
    return COPY(old, "uri");
}

static json_object *convert_view(const Upgrade *self, json_object *old)
{
    json_object *view = json_object_new_object();
    const char *buffer = dio_tile_get_string(old, "buffer");

    set(view, "byteOffset", json_object_new_int64(dio_tile_get_size(old, "byteOffset", 0)));
    set(view, "byteLength", json_object_new_int64(dio_tile_get_size(old, "byteLength", 0)));
    set(view, "buffer",
        buffer && g_str_has_suffix(buffer, "binary_glTF")
            ? json_object_new_int(0)
            : refer(self, "buffers", dio_tile_get(old, "buffer")));
    return view;
}

static json_object *convert_accessor(const Upgrade *self, json_object *old)
{
    json_object *accessor = COPY(old, "byteOffset", "componentType", "count", "type");
    json_object *view =
        convert_view(self, follow(self->old, "bufferViews", dio_tile_get(old, "bufferView")));

    /* The stride has moved to the view. */
    if (dio_tile_get_size(old, "byteStride", 0) > 0)
        set(view, "byteStride", json_object_get(dio_tile_get(old, "byteStride")));
    set(accessor, "bufferView", append(self, "bufferViews", view));
    return accessor;
}

static json_object *convert_image(const Upgrade *self, json_object *old)
{
    json_object *view = dio_tile_get(dio_tile_get_extension(old, BINARY), "bufferView");
    return view ? wrap("bufferView", refer(self, "bufferViews", view)) : COPY(old, "uri");
}

static json_object *convert_sampler(const Upgrade *self, json_object *old)
{
    return COPY(old, "magFilter", "minFilter", "wrapS", "wrapT");
}

static json_object *convert_texture(const Upgrade *self, json_object *old)
{
    json_object *texture = wrap("source", refer(self, "images", dio_tile_get(old, "source")));

    set(texture, "sampler", refer(self, "samplers", dio_tile_get(old, "sampler")));
    return texture;
}

static gboolean enables(json_object *technique, int mode)
{
    json_object *modes = dio_tile_get(dio_tile_get(technique, "states"), "enable");

    for (gsize i = 0; i < MIN(get_length(modes), 16); i++)
        if (json_object_get_int(dio_tile_get_nth(modes, i)) == mode)
            return TRUE;
    return FALSE;
}

/* A shader's values have any names, but a survey's has just the one picture. */
static json_object *convert_values(const Upgrade *self, json_object *values)
{
    json_object *metal = wrap("metallicFactor", json_object_new_int(0));
    json_object *diffuse = dio_tile_get(values, "diffuse"), *picture = diffuse;

    if (!diffuse && json_object_is_type(values, json_type_object)) {
        json_object_object_foreach(values, key, value)
        {
            (void) key;
            picture = follow(self->old, "textures", picture) ? picture : value;
        }
    }
    if (follow(self->old, "textures", picture))
        set(metal, "baseColorTexture", wrap("index", refer(self, "textures", picture)));
    if (get_length(diffuse) >= 3) {
        json_object *color = json_object_new_array();

        for (gsize i = 0; i < 4; i++) {
            json_object *given = dio_tile_get_nth(diffuse, i);
            const double share = given ? fmin(fmax(json_object_get_double(given), 0), 1) : 1;

            json_object_array_add(
                color, json_object_new_double(i < 3 ? dio_srgb_to_linear(share) : share));
        }
        set(metal, "baseColorFactor", color);
    }
    return metal;
}

static json_object *convert_material(const Upgrade *self, json_object *old)
{
    json_object *common = dio_tile_get_extension(old, "KHR_materials_common");
    json_object *technique = follow(self->old, "techniques", dio_tile_get(old, "technique"));
    json_object *material = COPY(old, "name");
    json_object *metal = convert_values(self, dio_tile_get(common ? common : old, "values"));
    json_object *attributes = dio_tile_get(technique, "attributes");

    set(material, "pbrMetallicRoughness", metal);
    set(material, "doubleSided", json_object_new_boolean(!enables(technique, GL_CULL_FACE)));
    if (enables(technique, GL_BLEND) ||
        json_object_get_boolean(dio_tile_get(common, "transparent")))
        set(material, "alphaMode", json_object_new_string("BLEND"));
    if (common ? g_strcmp0(dio_tile_get_string(common, "technique"), "CONSTANT") == 0
               : dio_tile_get(metal, "baseColorTexture") && !dio_tile_get(attributes, "a_normal"))
        set(material, "extensions", wrap("KHR_materials_unlit", json_object_new_object()));
    return material;
}

static json_object *convert_attributes(const Upgrade *self, json_object *old)
{
    static const char *const names[][2] = {{"POSITION", "POSITION"},
                                           {"NORMAL", "NORMAL"},
                                           {"TEXCOORD_0", "TEXCOORD"},
                                           {"COLOR_0", "COLOR"}};
    json_object *attributes = json_object_new_object();

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        json_object *id = dio_tile_get(old, names[i][dio_tile_get(old, names[i][0]) == NULL]);
        set(attributes, names[i][0], refer(self, "accessors", id));
    }

    json_object *colors = dio_tile_get_nth(dio_tile_get(self->new, "accessors"),
                                           dio_tile_get_size(attributes, "COLOR_0", DIO_TILE_NONE));
    if (dio_tile_get_size(colors, "componentType", DIO_GLTF_FLOAT) != DIO_GLTF_FLOAT)
        set(colors, "normalized", json_object_new_boolean(TRUE));
    return attributes;
}

static json_object *convert_mesh(const Upgrade *self, json_object *old)
{
    json_object *mesh = COPY(old, "name"), *listed = dio_tile_get(old, "primitives");
    json_object *primitives = json_object_new_array();

    for (gsize i = 0; i < get_length(listed); i++) {
        json_object *from = dio_tile_get_nth(listed, i), *to = COPY(from, "mode");

        set(to, "attributes", convert_attributes(self, dio_tile_get(from, "attributes")));
        set(to, "indices", refer(self, "accessors", dio_tile_get(from, "indices")));
        set(to, "material", refer(self, "materials", dio_tile_get(from, "material")));
        json_object_array_add(primitives, to);
    }
    set(mesh, "primitives", primitives);
    return mesh;
}

static json_object *convert_node(const Upgrade *self, json_object *old)
{
    json_object *node = COPY(old, "name", "matrix", "translation", "rotation", "scale");
    json_object *children = refer_all(self, "nodes", dio_tile_get(old, "children"));
    json_object *meshes = dio_tile_get(old, "meshes");

    for (gsize i = 0; i < get_length(meshes); i++)
        json_object_array_add(
            children, append(self, "nodes",
                             wrap("mesh", refer(self, "meshes", dio_tile_get_nth(meshes, i)))));
    set(node, "children", children);
    return node;
}

static json_object *convert_scene(const Upgrade *self, json_object *old)
{
    return wrap("nodes", refer_all(self, "nodes", dio_tile_get(old, "nodes")));
}

/* Each refers only to those before it, and to its own kind. */
static const struct {
    const char *name;
    json_object *(*convert)(const Upgrade *self, json_object *old);
} lists[] = {
    {"buffers", convert_buffer},     {"bufferViews", convert_view}, {"accessors", convert_accessor},
    {"images", convert_image},       {"samplers", convert_sampler}, {"textures", convert_texture},
    {"materials", convert_material}, {"meshes", convert_mesh},      {"nodes", convert_node},
    {"scenes", convert_scene},
};

static void convert_list(const Upgrade *self, gsize list)
{
    const char *name = lists[list].name;
    json_object *old = dio_tile_get(self->old, name);
    json_object *array = json_object_new_array(), *numbers = json_object_new_object();

    set(self->new, name, array);
    set(self->numbers, name, numbers);
    /* The first buffer is the binary chunk. */
    if (lists[list].convert == convert_buffer)
        json_object_array_add(array, json_object_new_object());
    if (!json_object_is_type(old, json_type_object))
        return;
    json_object_object_foreach(old, key, unused)
    {
        (void) unused;
        set(numbers, key, append(self, name, NULL));
    }
    json_object_object_foreach(old, id, element)
    {
        json_object_array_put_idx(array, dio_tile_get_size(numbers, id, 0),
                                  lists[list].convert(self, element));
    }
}

static GBytes *pack(json_object *json, const guint8 *body, gsize size)
{
    gsize length;
    const char *text = json_object_to_json_string_length(json, JSON_C_TO_STRING_PLAIN, &length);
    const guint32 words[] = {DIO_GLB_MAGIC,
                             2,
                             (guint32) (HEADER + length + 8 + size),
                             (guint32) length,
                             DIO_GLB_JSON_CHUNK,
                             (guint32) size,
                             DIO_GLB_BINARY_CHUNK};
    GString *file = g_string_sized_new(words[2]);

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        const guint32 word = GUINT32_TO_LE(words[i]);

        g_string_append_len(file, (const char *) &word, sizeof word);
        if (i == HEADER / sizeof word - 1)
            g_string_append_len(file, text, (gssize) length);
    }
    return g_string_free_to_bytes(g_string_append_len(file, (const char *) body, (gssize) size));
}

static gboolean has_any(json_object *top, const char *list)
{
    json_object *members = dio_tile_get(top, list);
    return json_object_is_type(members, json_type_object) && json_object_object_length(members) > 0;
}

GBytes *dio_tile_upgrade_gltf(DioTileReader *reader, GBytes *bytes, GError **error)
{
    static const char quantized[] = "WEB3D_quantized_attributes";
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);

    if (size < HEADER || dio_tile_read_word(data) != DIO_GLB_MAGIC ||
        dio_tile_read_word(data + 4) != 1)
        return g_bytes_ref(bytes);

    const gsize length = dio_tile_read_word(data + 12);
    if (length > size - HEADER) {
        dio_tile_fail_short(reader->path, error);
        return NULL;
    }
    if (g_strstr_len((const char *) data + HEADER, (gssize) length, quantized)) {
        dio_fail(error, DIO_ERROR_UNSUPPORTED,
                 _("%s: it requires %s, which Diorama does not support"), reader->path, quantized);
        return NULL;
    }

    g_autoptr(json_object) old = dio_tile_parse_json(data + HEADER, length, reader->path, error);
    if (!old)
        return NULL;

    g_autoptr(json_object) asset = COPY(dio_tile_get(old, "asset"), "copyright");
    g_autoptr(json_object) new = wrap("asset", json_object_get(asset));
    g_autoptr(json_object) numbers = json_object_new_object();
    const Upgrade self = {old, new, numbers};

    set(asset, "version", json_object_new_string("2.0"));
    set(new, "extensions", COPY(dio_tile_get(old, "extensions"), "CESIUM_RTC"));
    for (gsize list = 0; list < G_N_ELEMENTS(lists); list++)
        convert_list(&self, list);
    set(new, "scene", refer(&self, "scenes", dio_tile_get(old, "scene")));
    if (has_any(old, "techniques") || has_any(old, "animations") || has_any(old, "skins"))
        dio_tile_notice(reader, _("the shaders, skins and animations of glTF 1.0 are not kept"));
    return pack(new, data + HEADER + length, size - HEADER - length);
}
