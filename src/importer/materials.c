/* Every material becomes a physical one, which alone has room for all of its maps. */
#include "formats/files.h"
#include "importer/model.h"
#include "scene/state/physical-material.h"
#include "scene/state/srgb.h"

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

static double clamp_share(double number)
{
    return number > 0 ? MIN(number, 1) : 0;
}

static void read_color(const struct aiMaterial *source, const char *key, guint type, guint index,
                       DioColor *out)
{
    struct aiColor4D color;

    if (aiGetMaterialColor(source, key, type, index, &color) == aiReturn_SUCCESS)
        *out = (DioColor){clamp_share(color.r), clamp_share(color.g), clamp_share(color.b), 1};
}

/* Where it multiplies a map, a grey is nearly always what the exporter left there unused. */
static void whiten_grey(DioColor *color)
{
    if (color->r == color->g && color->g == color->b)
        color->r = color->g = color->b = 1;
}

static void read_maps(DioModel *self, const struct aiMaterial *source,
                      DioPhysicalMaterial *material)
{
    static const enum aiTextureType unused[] = {aiTextureType_SPECULAR, aiTextureType_HEIGHT,
                                                aiTextureType_SHININESS, aiTextureType_METALNESS,
                                                aiTextureType_DIFFUSE_ROUGHNESS};

    if (read_map(self, source, aiTextureType_BASE_COLOR, material, DIO_MAP_BASE_COLOR) ||
        read_map(self, source, aiTextureType_DIFFUSE, material, DIO_MAP_BASE_COLOR))
        whiten_grey(&material->base_color);
    if (read_map(self, source, aiTextureType_EMISSIVE, material, DIO_MAP_EMISSION))
        whiten_grey(&material->emission);
    read_map(self, source, aiTextureType_NORMALS, material, DIO_MAP_NORMAL);
    read_map(self, source, aiTextureType_AMBIENT_OCCLUSION, material, DIO_MAP_OCCLUSION);
    for (gsize i = 0; i < G_N_ELEMENTS(unused); i++)
        if (aiGetMaterialTextureCount(source, unused[i]) > 0)
            dio_model_remark(self, "%s",
                             _("specular, bump, roughness and metal maps are left out"));
}

static double read_roughness(const DioModel *self, const struct aiMaterial *source)
{
    /* assimp gives 1 where an MTL file states none. */
    const double stated = read_number(source, AI_MATKEY_ROUGHNESS_FACTOR, 1);
    const double shininess = fmax(read_number(source, AI_MATKEY_SHININESS, 0), 0);

    if (stated > 0 && stated < 1)
        return stated;
    if (self->is_from_blender && g_str_equal(self->extension, ".obj"))
        return clamp_share(1 - sqrt(shininess / 1000));
    /* Its highlight is then as wide as Phong's with that exponent. */
    return pow(2 / (shininess + 2), 0.25);
}

static void read_material(DioModel *self, const struct aiMaterial *source,
                          DioPhysicalMaterial *material)
{
    const double opacity = read_number(source, AI_MATKEY_OPACITY, 1);

    read_color(source, AI_MATKEY_COLOR_DIFFUSE, &material->base_color);
    read_color(source, AI_MATKEY_COLOR_EMISSIVE, &material->emission);
    material->metallic = clamp_share(read_number(source, AI_MATKEY_METALLIC_FACTOR, 0));
    material->roughness = read_roughness(self, source);
    if (self->is_from_blender) {
        material->base_color = dio_color_from_linear(material->base_color);
        material->emission = dio_color_from_linear(material->emission);
    }
    read_maps(self, source, material);

    /* Exporters differ on which end is opaque, and none means a wholly invisible model. */
    if (opacity > 0 && opacity < 1)
        material->base_color.a = opacity;
    if (material->base_color.a < 1 || aiGetMaterialTextureCount(source, aiTextureType_OPACITY) > 0)
        material->alpha_mode = DIO_ALPHA_BLEND;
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
        aiGetMaterialTextureCount(source, aiTextureType_DIFFUSE) == 0;
    DioPhysicalMaterial *material =
        dio_model_create(self, &dio_physical_material_type, is_made_up ? NULL : &name);

    if (!is_made_up)
        read_material(self, source, material);
    self->materials[index] = dio_model_create(self, &dio_state_set_type, NULL);
    dio_object_link(self->materials[index], "attributes", material);
    return self->materials[index];
}
