/* Which whole numbers in a glTF file are the places of other things in it. */
#include "formats/gltf/schema.h"

#include <string.h>

#define IN(extension, path) "*/extensions/" extension "/" path

/* The first that matches counts. */
static const struct {
    const char *pattern, *counts;
} references[] = {
    /* These have words and numberings of their own. */
    {IN("EXT_structural_metadata", "schema/*"), NULL},
    {IN("KHR_xmp*", "packets/*"), NULL},
    {IN("KHR_interactivity", "*"), NULL},

    {"meshes/primitives/attributes/*", "accessors"},
    {"meshes/primitives/targets/*", "accessors"},
    {"meshes/primitives/indices", "accessors"},
    {"meshes/primitives/material", "materials"},
    {"skins/inverseBindMatrices", "accessors"},
    {"skins/joints", "nodes"},
    {"skins/skeleton", "nodes"},
    {"animations/channels/target/node", "nodes"},
    {"animations/samplers/input", "accessors"},
    {"animations/samplers/output", "accessors"},
    {"textures/source", "images"},
    {"textures/sampler", "samplers"},
    {"textures/extensions/*/source", "images"},
    {"accessors/sparse/*/bufferView", "bufferViews"},
    {"materials/*Texture/index", "textures"},

    {"nodes/extensions/MSFT_lod/ids", "nodes"},
    {"materials/extensions/MSFT_lod/ids", "materials"},
    {"materials/extensions/KHR_techniques_webgl/values/*/index", "textures"},
    {IN(DIO_GLTF_INSTANCING, "attributes/*"), "accessors"},
    {IN(DIO_GLTF_VARIANTS, "mappings/variants"), DIO_GLTF_VARIANTS "/variants"},
    {IN("KHR_xmp", "packet"), "KHR_xmp/packets"},
    {IN("KHR_xmp_json_ld", "packet"), "KHR_xmp_json_ld/packets"},
    {IN("KHR_audio_emitter", "*emitter"), "KHR_audio_emitter/emitters"},
    {IN("KHR_audio_emitter", "emitters"), "KHR_audio_emitter/emitters"},
    {IN("KHR_audio_emitter", "emitters/sources"), "KHR_audio_emitter/sources"},
    {IN("KHR_audio_emitter", "sources/audio"), "KHR_audio_emitter/audio"},
    {IN("KHR_physics_rigid_bodies", "*/geometry/shape"), "KHR_implicit_shapes/shapes"},
    {IN("KHR_physics_rigid_bodies", "*/physicsMaterial"),
     "KHR_physics_rigid_bodies/physicsMaterials"},
    {IN("KHR_physics_rigid_bodies", "*/collisionFilter"),
     "KHR_physics_rigid_bodies/collisionFilters"},
    {IN("KHR_physics_rigid_bodies", "joint/joint"), "KHR_physics_rigid_bodies/physicsJoints"},
    {IN("OMI_physics_body", "*/shape"), "OMI_physics_shape/shapes"},
    {IN("OMI_physics_body", "*/physicsMaterial"), "OMI_physics_body/physicsMaterials"},
    {IN("OMI_physics_body", "*/collisionFilter"), "OMI_physics_body/collisionFilters"},
    {IN("EXT_lights_ies", "light"), "EXT_lights_ies/lights"},
    {IN("EXT_lights_image_based", "light"), "EXT_lights_image_based/lights"},
    {IN("EXT_lights_image_based", "lights/specularImages"), "images"},
    {IN("EXT_mesh_manifold", "manifoldPrimitive/attributes/*"), "accessors"},
    {IN("EXT_mesh_manifold", "merge*"), "accessors"},
    {IN("EXT_*_features", "featureIds/propertyTable"), "EXT_structural_metadata/propertyTables"},
    {IN("EXT_structural_metadata", "propertyTextures"), "EXT_structural_metadata/propertyTextures"},
    {IN("EXT_structural_metadata", "propertyAttributes"),
     "EXT_structural_metadata/propertyAttributes"},
    {IN("EXT_structural_metadata", "propertyTables/*/values"), "bufferViews"},
    {IN("EXT_structural_metadata", "propertyTables/*Offsets"), "bufferViews"},
    {IN("EXT_structural_metadata", "propertyTextures/*/index"), "textures"},
    {IN("EXT_feature_metadata", "*OffsetBufferView"), "bufferViews"},
    {IN("VRM", "*/bone"), "nodes"},
    {IN("VRM", "*/bones"), "nodes"},
    {IN("VRM", "*/center"), "nodes"},
    {IN("VRM", "*/textureProperties/*"), "textures"},
    {IN("VRMC_node_constraint", "*/source"), "nodes"},
    {IN("VRMC_springBone", "springs/center"), "nodes"},
    {"meshes/primitives/extensions/*/indices", "accessors"},

    /* The shapes that extensions have in common. */
    {IN("*", "*Texture/index"), "textures"},
    {IN("*", "texture/index"), "textures"},
    {IN("*", "*Textures/index"), "textures"},
    {IN("*", "*Map/index"), "textures"},
};

/* A key that is one of these, or ends with it in camel case, names such an element. */
static const struct {
    const char *word, *counts;
} words[] = {
    {"node", "nodes"},
    {"nodes", "nodes"},
    {"mesh", "meshes"},
    {"meshes", "meshes"},
    {"material", "materials"},
    {"materials", "materials"},
    {"texture", "textures"},
    {"textures", "textures"},
    {"image", "images"},
    {"images", "images"},
    {"accessor", "accessors"},
    {"accessors", "accessors"},
    {"camera", "cameras"},
    {"skin", "skins"},
    {"animation", "animations"},
    {"firstPersonBone", "nodes"},
    {"bufferView", "bufferViews"},
    {"bufferViews", "bufferViews"},
};

static gboolean ends_with_word(const char *key, const char *word)
{
    const gsize length = strlen(key), size = strlen(word);

    /* A plural at the end, as in maxNodes, is more often an amount. */
    return length > size ? word[size - 1] != 's' && key[length - size] == g_ascii_toupper(*word) &&
                               g_str_equal(key + length - size + 1, word + 1)
                         : g_str_equal(key, word);
}

const char *dio_gltf_find_reference(const char *path)
{
    for (gsize i = 0; i < G_N_ELEMENTS(references); i++)
        if (g_pattern_match_simple(references[i].pattern, path))
            return references[i].counts;
    for (gsize i = 0; i < G_N_ELEMENTS(words) && strstr(path, "/extensions/"); i++)
        if (ends_with_word(strrchr(path, '/') + 1, words[i].word))
            return words[i].counts;
    return NULL;
}

gboolean dio_gltf_is_about_looks(const char *extension)
{
    return strstr(extension, "_material") || strstr(extension, "_texture") ||
           strstr(extension, "_packing_");
}

gboolean dio_gltf_knows_shape(const char *extension)
{
    static const char *const known[] = {
        "AGI_*",
        "CESIUM_primitive_outline",
        "EXT_*_features",
        "EXT_lights_*",
        "EXT_mesh*",
        "EXT_structural_metadata",
        "KHR_*mesh*",
        "KHR_animation_pointer",
        "KHR_audio_emitter",
        "KHR_gaussian_splatting",
        "KHR_implicit_shapes",
        "KHR_lights_punctual",
        "KHR_node_*",
        "KHR_physics_rigid_bodies",
        "KHR_xmp*",
        "MSFT_lod",
        "OMI_physics_body",
        "OMI_physics_shape",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(known); i++)
        if (g_pattern_match_simple(known[i], extension))
            return TRUE;
    return dio_gltf_is_about_looks(extension);
}
