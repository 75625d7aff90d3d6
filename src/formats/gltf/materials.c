/* A material becomes a StateSet that holds one PhysicalMaterial. */
#include "formats/gltf/reader.h"
#include "formats/image/image-file.h"
#include "formats/mesh/plain-material.h"
#include "scene/state/physical-material.h"
#include "scene/state/srgb.h"

#include <glib/gi18n-lib.h>

GBytes *dio_gltf_read_image(DioGltfItem image, char **file)
{
    gpointer *data = &image.reader->made[DIO_GLTF_IMAGES][image.index];

    if (!*data && dio_gltf_get(image, "uri").json) {
        *data = dio_gltf_read_uri(dio_gltf_get(image, "uri"), file);
    } else if (!*data) {
        const DioGltfView *view = dio_gltf_need_view(image);

        /* A copy, so that the texture does not keep the whole file in memory. */
        if (view && dio_gltf_afford(image, view->range.length, 1))
            *data = g_bytes_new(view->data, view->range.length);
    }
    return *data && g_bytes_get_size(*data) > 0 ? g_bytes_ref(*data) : NULL;
}

static void read_image(DioGltfReader *self, guint32 index, DioTexture *texture)
{
    g_auto(DioGltfItem) image = dio_gltf_open(self, DIO_GLTF_IMAGES, index);

    if (!texture->sampler.object.name)
        dio_gltf_read_name(image, texture);
    texture->data = dio_gltf_read_image(image, &texture->file);
}

/* Leaves @choice as it is unless @item is one of the @count @codes. */
static void read_code(DioGltfItem item, const int *codes, int count, gint32 *choice)
{
    const guint32 code = dio_gltf_size(item, 0);

    for (int i = 0; i < count; i++)
        if (code == (guint32) codes[i])
            *choice = i;
}

static void read_sampler(DioGltfItem reference, DioSampler *out)
{
    g_auto(DioGltfItem) sampler = dio_gltf_open(reference.reader, DIO_GLTF_SAMPLERS,
                                                dio_gltf_index(reference, DIO_GLTF_SAMPLERS));
    const int n_wraps = G_N_ELEMENTS(dio_gltf_wraps), n_filters = G_N_ELEMENTS(dio_gltf_filters);

    read_code(dio_gltf_get(sampler, "wrapS"), dio_gltf_wraps, n_wraps, &out->wrap_s);
    read_code(dio_gltf_get(sampler, "wrapT"), dio_gltf_wraps, n_wraps, &out->wrap_t);
    read_code(dio_gltf_get(sampler, "minFilter"), dio_gltf_filters, n_filters, &out->min_filter);
    read_code(dio_gltf_get(sampler, "magFilter"), dio_gltf_filters, DIO_FILTER_LINEAR + 1,
              &out->mag_filter);
}

/* A PNG of the picture in the MSFT_texture_dds of @texture, or NULL. An export has the extension
 * again, with this as its fallback, so the map must not be turned over as for a DDS. */
static GBytes *make_fallback(DioGltfItem texture)
{
    const guint32 index = dio_gltf_index(
        dio_gltf_get(dio_gltf_extension(texture, "MSFT_texture_dds"), "source"), DIO_GLTF_IMAGES);
    if (index == DIO_GLTF_NONE)
        return NULL;

    g_auto(DioGltfItem) item = dio_gltf_open(texture.reader, DIO_GLTF_IMAGES, index);
    g_autofree char *file = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) data = dio_gltf_read_image(item, &file);
    g_autoptr(DioImage) image = data   ? dio_image_decode(data, &error)
                                : file ? dio_image_load(file, &error)
                                       : NULL;
    if (error)
        dio_gltf_problem(item, "%s", error->message);
    if (!image || !dio_gltf_afford(item, (gsize) image->width * image->height, 1))
        return NULL;

    const gsize stride = (gsize) image->width * 4;
    g_autofree guint8 *rows = g_malloc_n(image->height, stride);
    for (gsize y = 0; y < image->height; y++)
        memcpy(rows + y * stride, image->pixels + (image->height - 1 - y) * stride, stride);

    DioImage upright = *image;
    upright.pixels = rows;
    return dio_image_encode_png(&upright, NULL);
}

/* NULL where its only picture is in an extension that Diorama does not read. */
static DioTexture *get_texture(DioGltfItem reference)
{
    DioGltfReader *self = reference.reader;
    const guint32 index = dio_gltf_index(reference, DIO_GLTF_TEXTURES);

    if (index == DIO_GLTF_NONE)
        return NULL;
    if (!self->made[DIO_GLTF_TEXTURES][index]) {
        g_auto(DioGltfItem) item = dio_gltf_open(self, DIO_GLTF_TEXTURES, index);
        const guint32 image = dio_gltf_index(dio_gltf_get(item, "source"), DIO_GLTF_IMAGES);
        GBytes *fallback = image == DIO_GLTF_NONE ? make_fallback(item) : NULL;

        if (image == DIO_GLTF_NONE && !fallback)
            return NULL;
        DioTexture *texture = dio_gltf_create(item, &dio_texture_type);
        if (fallback)
            texture->data = fallback;
        else
            read_image(self, image, texture);
        read_sampler(dio_gltf_get(item, "sampler"), &texture->sampler);
        self->made[DIO_GLTF_TEXTURES][index] = texture;
    }
    return self->made[DIO_GLTF_TEXTURES][index];
}

static void read_map(DioGltfItem info, DioPhysicalMaterial *material, DioMapRole role)
{
    DioTexture *texture = info.json ? get_texture(dio_gltf_need(info, "index")) : NULL;
    const DioGltfItem placement = dio_gltf_extension(info, "KHR_texture_transform");
    const guint32 uv_set = dio_gltf_size(dio_gltf_get(placement, "texCoord"),
                                         dio_gltf_size(dio_gltf_get(info, "texCoord"), 0));
    double offset[2] = {0, 0}, scale[2] = {1, 1};

    if (!texture)
        return;
    if (uv_set >= DIO_N_UNITS) {
        dio_gltf_problem(info, _("“%s” uses UV set %u, and Diorama keeps sets 0 to %d"), info.key,
                         uv_set, DIO_N_UNITS - 1);
        return;
    }
    dio_gltf_numbers(dio_gltf_get(placement, "offset"), 2, offset);
    dio_gltf_numbers(dio_gltf_get(placement, "scale"), 2, scale);
    material->maps[role].uv_set = (gint32) uv_set;
    dio_map_set_top_down(
        &material->maps[role],
        (DioTopDownTransform){{offset[0], offset[1]},
                              {scale[0], scale[1]},
                              dio_gltf_number(dio_gltf_get(placement, "rotation"), 0)});
    dio_object_link(material, dio_map_role_get_field(role), texture);
    dio_map_set_upright(&material->maps[role]);
}

static double read_share(DioGltfItem object, const char *key)
{
    const double number = dio_gltf_number(dio_gltf_get(object, key), 1);
    return CLAMP(number, 0, 1);
}

static void read_metal(DioGltfItem metal, DioPhysicalMaterial *material)
{
    material->base_color =
        dio_color_from_linear(dio_gltf_color(dio_gltf_get(metal, "baseColorFactor"), 4, 1));
    material->metallic = read_share(metal, "metallicFactor");
    material->roughness = read_share(metal, "roughnessFactor");
    read_map(dio_gltf_get(metal, "baseColorTexture"), material, DIO_MAP_BASE_COLOR);
    read_map(dio_gltf_get(metal, "metallicRoughnessTexture"), material, DIO_MAP_METALLIC_ROUGHNESS);
}

/* Diffuse and specular colour together are the base colour, and the specular share beyond that of
 * a non-metal is how metallic it is. */
static void read_gloss(DioGltfItem gloss, DioPhysicalMaterial *material)
{
    const double plain = 0.04;
    DioColor color = dio_gltf_color(dio_gltf_get(gloss, "diffuseFactor"), 4, 1);
    const DioColor specular = dio_gltf_color(dio_gltf_get(gloss, "specularFactor"), 3, 1);
    const double shine = fmax(fmax(specular.r, specular.g), specular.b) - plain;
    const double matt = fmax(fmax(color.r, color.g), color.b);

    material->roughness = 1 - read_share(gloss, "glossinessFactor");
    if (dio_gltf_get(gloss, "specularGlossinessTexture").json) {
        material->roughness = MAX(material->roughness, 0.5);
    } else if (shine > 0 && !dio_gltf_get(gloss, "diffuseTexture").json) {
        const double metal = material->metallic = shine / (shine + MAX(matt, 0));
        color =
            (DioColor){MIN(color.r + metal * specular.r, 1), MIN(color.g + metal * specular.g, 1),
                       MIN(color.b + metal * specular.b, 1), color.a};
    }
    material->base_color = dio_color_from_linear(color);
    read_map(dio_gltf_get(gloss, "diffuseTexture"), material, DIO_MAP_BASE_COLOR);
}

/* Converters of surveys have long written a shader that only shows one picture. */
static void read_technique(DioGltfItem technique, DioPhysicalMaterial *material)
{
    const DioGltfItem values = dio_gltf_get(technique, "values");
    DioGltfItem picture = {0};

    if (!json_object_is_type(values.json, json_type_object))
        return;
    json_object_object_foreach(values.json, key, value)
    {
        if (json_object_is_type(value, json_type_object) &&
            (!picture.json || strstr(key, "iffuse")))
            picture = dio_gltf_get(values, key);
    }
    material->metallic = 0;
    if (picture.json && !dio_map_get_texture(&material->maps[DIO_MAP_BASE_COLOR]))
        read_map(picture, material, DIO_MAP_BASE_COLOR);
    material->unlit |= picture.json != NULL;
}

static DioStateSet *read_material(DioGltfReader *self, guint32 index)
{
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    g_auto(DioGltfItem) item = dio_gltf_open(self, DIO_GLTF_MATERIALS, index);
    DioStateSet *set = dio_graph_create(dio_scene_get_graph(self->scene), &dio_state_set_type);
    DioPhysicalMaterial *material = dio_gltf_create(item, &dio_physical_material_type);
    const DioGltfItem metal = dio_gltf_get(item, "pbrMetallicRoughness");
    const DioGltfItem gloss = dio_gltf_extension(item, DIO_GLTF_GLOSS);
    const DioGltfItem glow = dio_gltf_extension(item, "KHR_materials_emissive_strength");
    const DioGltfItem normal = dio_gltf_get(item, "normalTexture");
    const DioGltfItem occlusion = dio_gltf_get(item, "occlusionTexture");

    /* Where both are given, the author's own conversion is better than ours. */
    if (gloss.json && !(metal.json && json_object_is_type(metal.json, json_type_object) &&
                        json_object_object_length(metal.json) > 0))
        read_gloss(gloss, material);
    else
        read_metal(metal, material);

    material->emission =
        dio_color_from_linear(dio_gltf_color(dio_gltf_get(item, "emissiveFactor"), 3, 0));
    material->emission_strength =
        fmax(dio_gltf_number(dio_gltf_get(glow, "emissiveStrength"), 1), 0);
    material->normal_strength = dio_gltf_number(dio_gltf_get(normal, "scale"), 1);
    material->occlusion_strength = read_share(occlusion, "strength");
    material->alpha_mode = dio_gltf_choice(dio_gltf_get(item, "alphaMode"), alpha_modes, 0);
    if (material->alpha_mode == DIO_ALPHA_MASK)
        material->alpha_cutoff = fmax(dio_gltf_number(dio_gltf_get(item, "alphaCutoff"), 0.5), 0);
    material->two_sided = dio_gltf_bool(dio_gltf_get(item, "doubleSided"), FALSE);
    material->unlit = dio_gltf_extension(item, "KHR_materials_unlit").json != NULL;
    if (self->tile)
        read_technique(dio_gltf_extension(item, DIO_GLTF_TECHNIQUES), material);
    /* Unlit and without its picture, a survey would be one flat patch. */
    if (self->tile && material->unlit && dio_gltf_get(metal, "baseColorTexture").json &&
        !dio_map_get_texture(&material->maps[DIO_MAP_BASE_COLOR])) {
        material->unlit = FALSE;
        material->metallic = 0;
    }
    read_map(normal, material, DIO_MAP_NORMAL);
    read_map(occlusion, material, DIO_MAP_OCCLUSION);
    read_map(dio_gltf_get(item, "emissiveTexture"), material, DIO_MAP_EMISSION);
    dio_object_link(set, "attributes", material);
    return set;
}

DioStateSet *dio_gltf_get_material(DioGltfItem reference)
{
    DioGltfReader *self = reference.reader;
    const guint32 index = dio_gltf_index(reference, DIO_GLTF_MATERIALS);
    gpointer *set =
        index == DIO_GLTF_NONE ? &self->default_material : &self->made[DIO_GLTF_MATERIALS][index];

    if (!*set)
        *set = read_material(self, index);
    return *set;
}
