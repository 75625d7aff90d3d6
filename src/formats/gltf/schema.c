#include "formats/gltf/schema.h"

#include "scene/state/physical-material.h"

/* clang-format off */
#define MEMBERS(...) (const DioGltfMember[]){__VA_ARGS__, {NULL}}
#define EXTENSIONS(...) {"extensions", DIO_GLTF_OPEN, MEMBERS(__VA_ARGS__)}
#define PLAIN_EXTENSIONS {"extensions", DIO_GLTF_OPEN}
#define ACCESSOR(name) {name, DIO_GLTF_LEADS, .list = DIO_GLTF_ACCESSORS}
#define MAP(name, role) {name, DIO_GLTF_MAP, map, role}

static const DioGltfMember map[] = {
    {"index"}, {"texCoord"}, {"scale"}, {"strength"},
    EXTENSIONS({"KHR_texture_transform", DIO_GLTF_NESTED,
                MEMBERS({"offset"}, {"rotation"}, {"scale"}, {"texCoord"}),
                .neutral = "{\"offset\":[0,0],\"rotation\":0,\"scale\":[1,1]}"}),
    {NULL},
};

const DioGltfMember dio_gltf_primitive_members[] = {
    {"attributes", DIO_GLTF_VERTICES,
     MEMBERS(ACCESSOR("POSITION"), ACCESSOR("NORMAL"), ACCESSOR("TEXCOORD_#"), ACCESSOR("COLOR_0"),
             ACCESSOR("JOINTS_*"), ACCESSOR("WEIGHTS_*"))},
    ACCESSOR("indices"), {"material"}, {"mode"},
    {"targets", DIO_GLTF_VERTICES, MEMBERS(ACCESSOR("POSITION"), ACCESSOR("NORMAL"))},
    EXTENSIONS({"KHR_draco_mesh_compression"}),
    {NULL},
};

const DioGltfMember dio_gltf_channel_members[] = {
    {"sampler"}, {"target", DIO_GLTF_NESTED, MEMBERS({"node"}, {"path"}, PLAIN_EXTENSIONS)},
    PLAIN_EXTENSIONS, {NULL},
};

const DioGltfMember dio_gltf_curve_members[] = {
    ACCESSOR("input"), ACCESSOR("output"), {"interpolation"}, PLAIN_EXTENSIONS, {NULL},
};

static const struct {
    const char *name;
    const DioGltfMember *members;
} lists[DIO_GLTF_N_LISTS + 1] = {
    [DIO_GLTF_SCENES] = {"scenes", MEMBERS({"name"}, {"nodes"}, {"extras"}, PLAIN_EXTENSIONS)},
    [DIO_GLTF_NODES] = {"nodes", MEMBERS(
        {"name"}, {"mesh"}, {"translation"}, {"rotation"}, {"scale"}, {"children"}, {"matrix"},
        {"camera"}, {"skin"}, {"weights"}, {"extras"},
        EXTENSIONS(
            {"KHR_lights_punctual", DIO_GLTF_NESTED, MEMBERS({"light"}, PLAIN_EXTENSIONS)},
            {DIO_GLTF_VISIBILITY, DIO_GLTF_NESTED, MEMBERS({"visible"}, PLAIN_EXTENSIONS),
             .is_mark = TRUE},
            {DIO_GLTF_INSTANCING, DIO_GLTF_NESTED, MEMBERS(
                {"attributes", DIO_GLTF_VERTICES,
                 MEMBERS(ACCESSOR("TRANSLATION"), ACCESSOR("ROTATION"), ACCESSOR("SCALE"))},
                PLAIN_EXTENSIONS), .is_mark = TRUE}))},
    [DIO_GLTF_CAMERAS] = {"cameras", MEMBERS(
        {"name"}, {"type"}, {"extras"}, PLAIN_EXTENSIONS,
        {"perspective", DIO_GLTF_NESTED, MEMBERS({"yfov"}, {"znear"}, {"zfar"}, PLAIN_EXTENSIONS)},
        {"orthographic", DIO_GLTF_NESTED, MEMBERS({"znear"}, {"zfar"}, PLAIN_EXTENSIONS)})},
    [DIO_GLTF_MESHES] = {"meshes", MEMBERS(
        {"name"}, {"primitives", DIO_GLTF_APART, dio_gltf_primitive_members}, {"weights"},
        {"extras"}, PLAIN_EXTENSIONS)},
    [DIO_GLTF_SKINS] = {"skins", MEMBERS(
        {"name"}, {"joints"}, ACCESSOR("inverseBindMatrices"), PLAIN_EXTENSIONS)},
    [DIO_GLTF_ANIMATIONS] = {"animations", MEMBERS(
        {"name"}, {"channels", DIO_GLTF_APART, dio_gltf_channel_members},
        {"samplers", DIO_GLTF_APART, dio_gltf_curve_members}, PLAIN_EXTENSIONS)},
    [DIO_GLTF_MATERIALS] = {"materials", MEMBERS(
        {"name"}, {"doubleSided"}, {"alphaMode"}, {"alphaCutoff"}, {"emissiveFactor"},
        {"pbrMetallicRoughness", DIO_GLTF_NESTED, MEMBERS(
            {"baseColorFactor"}, {"metallicFactor"}, {"roughnessFactor"}, PLAIN_EXTENSIONS,
            MAP("baseColorTexture", DIO_MAP_BASE_COLOR),
            MAP("metallicRoughnessTexture", DIO_MAP_METALLIC_ROUGHNESS))},
        MAP("normalTexture", DIO_MAP_NORMAL), MAP("occlusionTexture", DIO_MAP_OCCLUSION),
        MAP("emissiveTexture", DIO_MAP_EMISSION),
        EXTENSIONS(
            {"KHR_materials_unlit", DIO_GLTF_NESTED, MEMBERS(PLAIN_EXTENSIONS)},
            {"KHR_materials_emissive_strength", DIO_GLTF_NESTED,
             MEMBERS({"emissiveStrength"}, PLAIN_EXTENSIONS),
             .neutral = "{\"emissiveStrength\":1}"}))},
    [DIO_GLTF_TEXTURES] = {"textures", MEMBERS(
        {"name"}, {"source", DIO_GLTF_LEADS, .list = DIO_GLTF_IMAGES},
        {"sampler", DIO_GLTF_LEADS, .list = DIO_GLTF_SAMPLERS}, PLAIN_EXTENSIONS)},
    [DIO_GLTF_SAMPLERS] = {"samplers", MEMBERS(
        {"magFilter"}, {"minFilter"}, {"wrapS"}, {"wrapT"}, PLAIN_EXTENSIONS)},
    [DIO_GLTF_IMAGES] = {"images", MEMBERS(
        {"uri"}, {"mimeType"}, {"bufferView", DIO_GLTF_LEADS, .list = DIO_GLTF_VIEWS},
        PLAIN_EXTENSIONS)},
    [DIO_GLTF_ACCESSORS] = {"accessors", MEMBERS(
        {"bufferView", DIO_GLTF_LEADS, .list = DIO_GLTF_VIEWS}, {"componentType"}, {"count"},
        {"type"}, {"byteOffset"}, {"min"}, {"max"}, {"normalized"}, {"sparse"}, PLAIN_EXTENSIONS)},
    /* Views are cut anew, so their names would mean nothing. */
    [DIO_GLTF_VIEWS] = {"bufferViews", MEMBERS(
        {"buffer"}, {"byteLength"}, {"byteOffset"}, {"byteStride"}, {"target"}, {"name"},
        EXTENSIONS({"EXT_meshopt_compression"}, {"KHR_meshopt_compression"}))},
    [DIO_GLTF_BUFFERS] = {"buffers", MEMBERS(
        {"uri"}, {"byteLength"},
        EXTENSIONS({"EXT_meshopt_compression"}, {"KHR_meshopt_compression"}))},
    [DIO_GLTF_LIGHTS] = {"lights", MEMBERS(
        {"name"}, {"type"}, {"color"}, {"intensity"}, {"range"}, {"extras"}, PLAIN_EXTENSIONS,
        {"spot", DIO_GLTF_NESTED,
         MEMBERS({"innerConeAngle"}, {"outerConeAngle"}, PLAIN_EXTENSIONS)})},
    [DIO_GLTF_TOP] = {"file", MEMBERS(
        {"scene"}, {"extensionsUsed"}, {"extensionsRequired"},
        {"asset", DIO_GLTF_NESTED,
         MEMBERS({"version"}, {"generator"}, {"copyright"}, {"extras"}, PLAIN_EXTENSIONS)},
        EXTENSIONS({"KHR_lights_punctual", DIO_GLTF_NESTED,
                    MEMBERS({"lights"}, PLAIN_EXTENSIONS)}))},
};
/* clang-format on */

const char *dio_gltf_list_name(DioGltfList list)
{
    return lists[list].name;
}

DioGltfList dio_gltf_find_list(const char *name)
{
    DioGltfList list = 0;

    while (list < DIO_GLTF_N_LISTS && !g_str_equal(name, lists[list].name))
        list++;
    return list;
}

const DioGltfMember *dio_gltf_get_members(DioGltfList list)
{
    return lists[list].members;
}

static gboolean matches(const char *name, const char *key)
{
    for (; *name && *name == *key; name++)
        key++;
    return *name == '#' ? *key >= '0' && *key < '8' && !key[1] : *name == '*' || *name == *key;
}

const DioGltfMember *dio_gltf_find_member(const DioGltfMember *members, const char *key)
{
    for (; members && members->name; members++)
        if (matches(members->name, key))
            return members;
    return NULL;
}
