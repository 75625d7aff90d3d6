/* Materials and their maps. */
#include "formats/files.h"
#include "formats/image/image-file.h"
#include "formats/mesh/plain-material.h"
#include "importer/model.h"

#include <assimp/material.h>
#include <glib/gi18n-lib.h>

static const struct aiTexture *find_embedded(const struct aiScene *source, const char *name)
{
    if (*name == '*') {
        const guint64 index = g_ascii_strtoull(name + 1, NULL, 10);
        return index < source->mNumTextures ? source->mTextures[index] : NULL;
    }
    for (guint i = 0; i < source->mNumTextures; i++)
        if (g_str_equal(source->mTextures[i]->mFilename.data, name))
            return source->mTextures[i];
    return NULL;
}

static DioWrap convert_wrap(enum aiTextureMapMode mode)
{
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal)
        return DIO_WRAP_CLAMP_TO_EDGE;
    return mode == aiTextureMapMode_Mirror ? DIO_WRAP_MIRROR : DIO_WRAP_REPEAT;
}

static DioTexture *get_texture(DioModel *self, const char *name, DioWrap wrap_s, DioWrap wrap_t)
{
    g_autofree char *key = g_strdup_printf("%d%d%s", wrap_s, wrap_t, name);
    DioTexture *texture = g_hash_table_lookup(self->textures, key);

    if (texture)
        return texture;
    texture = dio_model_create(self, &dio_texture_type, NULL);
    texture->sampler.wrap_s = wrap_s;
    texture->sampler.wrap_t = wrap_t;
    g_hash_table_insert(self->textures, g_steal_pointer(&key), texture);

    /* One with a height is bare pixels, which none of these formats holds. */
    const struct aiTexture *embedded = find_embedded(self->source, name);
    if (embedded && embedded->mHeight == 0 && embedded->mWidth > 0)
        texture->data = g_bytes_new(embedded->pcData, embedded->mWidth);
    else
        texture->file = dio_file_find(name, self->path, NULL);
    return texture;
}

static gboolean read_map(DioModel *self, const struct aiMaterial *source, enum aiTextureType type,
                         DioPhysicalMaterial *material, DioMapRole role)
{
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    struct aiString name;
    guint uv_set = 0;

    if (aiGetMaterialTexture(source, type, 0, &name, NULL, &uv_set, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        name.length == 0)
        return FALSE;
    material->maps[role].uv_set = uv_set < DIO_N_UNITS ? (gint32) uv_set : 0;
    dio_object_link(material, dio_map_role_get_field(role),
                    get_texture(self, name.data, convert_wrap(modes[0]), convert_wrap(modes[1])));
    return TRUE;
}

/* @key, @type and @index are an AI_MATKEY. */
static double read_number(const struct aiMaterial *source, const char *key, guint type, guint index,
                          double fallback)
{
    ai_real number;

    return aiGetMaterialFloatArray(source, key, type, index, &number, NULL) == aiReturn_SUCCESS &&
                   isfinite(number)
               ? number
               : fallback;
}

/* The first of the keys that it has, or -1. */
static double read_first(const struct aiMaterial *source, const char *const *keys)
{
    double number = -1;

    for (; *keys && number < 0; keys++)
        number = read_number(source, *keys, 0, 0, -1);
    return number;
}

static void read_color(const struct aiMaterial *source, const char *key, guint type, guint index,
                       DioColor *out)
{
    struct aiColor4D color;

    if (aiGetMaterialColor(source, key, type, index, &color) == aiReturn_SUCCESS)
        *out = (DioColor){color.r, color.g, color.b, 1};
}

/* Borrowed from @storage; NULL if there is no such map. */
static const char *name_map(const struct aiMaterial *source, enum aiTextureType type,
                            struct aiString *storage)
{
    return aiGetMaterialString(source, AI_MATKEY_TEXTURE(type, 0), storage) == aiReturn_SUCCESS
               ? storage->data
               : NULL;
}

static void read_maps(DioModel *self, const struct aiMaterial *source, DioPlainMaterial *plain,
                      DioPhysicalMaterial *material)
{
    static const struct {
        enum aiTextureType type;
        DioMapRole role;
    } maps[] = {
        {aiTextureType_BASE_COLOR, DIO_MAP_BASE_COLOR},
        {aiTextureType_DIFFUSE, DIO_MAP_BASE_COLOR},
        {aiTextureType_EMISSIVE, DIO_MAP_EMISSION},
        {aiTextureType_EMISSION_COLOR, DIO_MAP_EMISSION},
        {aiTextureType_NORMALS, DIO_MAP_NORMAL},
        {aiTextureType_NORMAL_CAMERA, DIO_MAP_NORMAL},
        {aiTextureType_AMBIENT_OCCLUSION, DIO_MAP_OCCLUSION},
    };
    const enum aiTextureType rough =
        self->is_from_blender ? aiTextureType_SHININESS : aiTextureType_DIFFUSE_ROUGHNESS;
    static const enum aiTextureType others[] = {aiTextureType_SPECULAR, aiTextureType_HEIGHT,
                                                aiTextureType_SHININESS, aiTextureType_METALNESS,
                                                aiTextureType_DIFFUSE_ROUGHNESS};
    struct aiString names[2];
    const char *roughness = name_map(source, rough, &names[0]);
    const char *metal = name_map(source, aiTextureType_METALNESS, &names[1]);

    for (gsize i = 0; i < G_N_ELEMENTS(maps); i++)
        if (!dio_map_get_texture(&material->maps[maps[i].role]))
            read_map(self, source, maps[i].type, material, maps[i].role);

    const gboolean shows_roughness =
        dio_plain_material_takes_roughness_map(plain, roughness, metal) &&
        read_map(self, source, rough, material, DIO_MAP_METALLIC_ROUGHNESS);
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
        const gboolean is_shown =
            shows_roughness && (others[i] == rough || (others[i] == aiTextureType_METALNESS &&
                                                       g_strcmp0(roughness, metal) == 0));

        if (!is_shown && aiGetMaterialTextureCount(source, others[i]) > 0)
            dio_model_remark(self, "%s",
                             _("specular, bump, roughness and metal maps are left out"));
    }
}

/* FBX has no field for either, so each program has its own. */
static void read_finish(const DioModel *self, const struct aiMaterial *source,
                        DioPlainMaterial *plain)
{
    static const char *const metallic[] = {"$raw.3dsMax|main|metalness",
                                           "$raw.3dsMax|Parameters|metalness",
                                           "$raw.Maya|metalness", "$raw.Maya|metallic", NULL};
    static const char *const roughness[] = {
        "$raw.3dsMax|main|roughness", "$raw.3dsMax|Parameters|roughness",
        "$raw.Maya|specularRoughness", "$raw.Maya|roughness", NULL};
    const gboolean is_blenders_fbx =
        self->is_from_blender && (self->quirks & DIO_QUIRK_BLENDER_FINISH);
    /* assimp derives it from the shininess, as Blender does. */
    const double derived = read_number(source, AI_MATKEY_ROUGHNESS_FACTOR, -1);

    plain->metallic = read_first(source, metallic);
    if (plain->metallic < 0)
        plain->metallic = read_number(source, AI_MATKEY_METALLIC_FACTOR, -1);
    if (plain->metallic < 0 && is_blenders_fbx)
        plain->metallic = read_number(source, AI_MATKEY_REFLECTIVITY, -1);

    plain->roughness = read_first(source, roughness);
    if (plain->roughness >= 0 &&
        (read_number(source, "$raw.3dsMax|main|useGlossiness", 0, 0, 0) == 1 ||
         read_number(source, "$raw.3dsMax|Parameters|roughness_inv", 0, 0, 0) == 1))
        plain->roughness = fmax(1 - plain->roughness, 0);
    if (plain->roughness < 0 && (derived > 0 || is_blenders_fbx))
        plain->roughness = derived;
}

/* AC3D has no word for it: a picture's alpha always counts. */
static gboolean has_translucent_picture(const DioPhysicalMaterial *material)
{
    const DioTexture *texture = dio_map_get_texture(&material->maps[DIO_MAP_BASE_COLOR]);
    g_autoptr(DioImage) image =
        texture && texture->file ? dio_image_open_file(texture->file, NULL) : NULL;

    return image && dio_image_is_translucent(image);
}

static void read_material(DioModel *self, const struct aiMaterial *source,
                          DioPhysicalMaterial *material)
{
    DioPlainMaterial plain = {.opacity = read_number(source, AI_MATKEY_OPACITY, 1),
                              .shininess = read_number(source, AI_MATKEY_SHININESS, 0),
                              .is_linear = self->is_from_blender};

    read_color(source, AI_MATKEY_COLOR_DIFFUSE, &material->base_color);
    read_color(source, AI_MATKEY_COLOR_EMISSIVE, &material->emission);
    read_finish(self, source, &plain);
    read_maps(self, source, &plain, material);
    plain.has_opacity_map =
        aiGetMaterialTextureCount(source, aiTextureType_OPACITY) > 0 ||
        ((self->quirks & DIO_QUIRK_PICTURE_OPACITY) && has_translucent_picture(material));
    dio_plain_material_apply(&plain, material);
    dio_model_read_material_properties(source, material);
}

DioStateSet *dio_model_get_material(DioModel *self, guint index)
{
    if (index >= self->source->mNumMaterials)
        return NULL;
    if (self->materials[index])
        return self->materials[index];

    const struct aiMaterial *source = self->source->mMaterials[index];
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    const gboolean is_made_up =
        (name.length == 0 || g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME)) &&
        aiGetMaterialTextureCount(source, aiTextureType_DIFFUSE) == 0 &&
        !(self->quirks & DIO_QUIRK_UNNAMED_MATERIALS);
    DioPhysicalMaterial *material;

    self->materials[index] =
        dio_plain_material_create(self->scene, is_made_up ? NULL : name.data, &material);
    if (!is_made_up)
        read_material(self, source, material);
    return self->materials[index];
}
