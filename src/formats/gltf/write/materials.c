#include "formats/gltf/write/writer.h"

#include "formats/export/picture.h"
#include "scene/state/srgb.h"

guint dio_gltf_add_image(DioGltfWriter *self, GBytes *contents, const char *name, const char *stem,
                         const char *kind)
{
    const DioPictureKind *own = dio_picture_find_kind(contents);
    gpointer index = GUINT_TO_POINTER(self->counts[DIO_GLTF_IMAGES]), known;

    if (g_hash_table_lookup_extended(self->images, contents, NULL, &known))
        return GPOINTER_TO_UINT(known);
    g_hash_table_insert(self->images, g_bytes_ref(contents), index);
    if (own->gltf_extension)
        dio_gltf_use(self, own->gltf_extension);

    GString *out = dio_gltf_begin(self, DIO_GLTF_IMAGES);
    dio_gltf_put_text(out, "name", name);
    if (self->is_binary || kind)
        dio_gltf_put_text(out, "mimeType", kind ? kind : own->mime_type);

    g_autofree char *outside = self->bake->place_picture
                                   ? self->bake->place_picture(contents, self->bake->picture_data)
                                   : NULL;
    if (outside) {
        dio_gltf_put_text(out, "uri", outside);
    } else if (self->is_binary) {
        dio_gltf_put_reference(self, out, "bufferView", DIO_GLTF_VIEWS,
                               dio_gltf_add_view(self, contents, 0, ""));
    } else if (self->fragment) {
        dio_put_mark(dio_gltf_put(out, "uri", "\""), DIO_MARK_PICTURE,
                     dio_fragment_add_picture(self->fragment, contents));
        g_string_append_c(out, '"');
    } else {
        g_autofree char *uri = g_uri_escape_string(
            dio_output_add_file(self->output, stem, own->extension, contents), NULL, FALSE);
        dio_gltf_put_text(out, "uri", uri);
    }
    g_string_append_c(out, '}');
    return GPOINTER_TO_UINT(index);
}

static guint find_written(const DioGltfWriter *self, gconstpointer object)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->written, object)) - 1;
}

static void put_source(DioGltfWriter *self, GString *out, const DioPicture *picture, guint image)
{
    const char *extension = dio_picture_find_kind(picture->contents)->gltf_extension;

    if (extension) {
        dio_gltf_require(self, extension);
        dio_gltf_put(dio_gltf_put(out, "extensions", "{"), extension, "{");
    }
    dio_gltf_put_reference(self, out, "source", DIO_GLTF_IMAGES, image);
    g_string_append(out, extension ? "}}" : "");
}

static gboolean write_texture(DioGltfWriter *self, const DioFinishMap *map, GError **error)
{
    if (!map->texture || find_written(self, dio_finish_map_tag(map, map->texture)) != DIO_NO_INDEX)
        return TRUE;

    const DioPicture *picture = dio_output_goes_on(self->output, error)
                                    ? dio_pictures_get(self->pictures, self->output, map, error)
                                    : NULL;
    const DioSampler *sampler = &map->texture->sampler;
    if (!picture)
        return FALSE;
    const guint image = dio_gltf_add_image(
        self, picture->contents,
        dio_gltf_keeps(sampler, "json/source/name") ? NULL : sampler->object.name, picture->stem,
        NULL);

    GString *out = dio_gltf_begin(self, DIO_GLTF_SAMPLERS);
    /* The mipmap filters alternate between nearest and linear within a level. */
    dio_gltf_put_index(out, "magFilter", dio_gltf_filters[sampler->mag_filter % 2]);
    dio_gltf_put_index(out, "minFilter", dio_gltf_filters[sampler->min_filter]);
    dio_gltf_put_index(out, "wrapS", dio_gltf_wraps[MIN(sampler->wrap_s, DIO_WRAP_CLAMP_TO_EDGE)]);
    dio_gltf_put_index(out, "wrapT", dio_gltf_wraps[MIN(sampler->wrap_t, DIO_WRAP_CLAMP_TO_EDGE)]);
    g_string_append_c(out, '}');

    out = dio_gltf_begin(self, DIO_GLTF_TEXTURES);
    dio_gltf_put_text(out, "name", sampler->object.name);
    dio_gltf_put_reference(self, out, "sampler", DIO_GLTF_SAMPLERS,
                           self->counts[DIO_GLTF_SAMPLERS] - 1);
    put_source(self, out, picture, image);
    g_string_append_c(out, '}');
    dio_gltf_note(self, DIO_GLTF_TEXTURES, sampler);
    g_hash_table_insert(self->written, dio_finish_map_tag(map, map->texture),
                        GUINT_TO_POINTER(self->counts[DIO_GLTF_TEXTURES]));
    return TRUE;
}

/* @extra names a number that the role has, whose default is 1. */
static void put_map(DioGltfWriter *self, GString *out, const char *key, const DioFinishMap *map,
                    const char *extra, double strength)
{
    if (!map->texture)
        return;
    dio_gltf_put(out, key, "{");
    dio_gltf_put_reference(self, out, "index", DIO_GLTF_TEXTURES,
                           find_written(self, dio_finish_map_tag(map, map->texture)));
    if (map->uv_set > 0)
        dio_gltf_put_index(out, "texCoord", map->uv_set);
    if (strength != 1)
        dio_gltf_put_number(out, extra, strength);
    if (map->offset.x != 0 || map->offset.y != 0 || map->angle != 0 || map->scale.x != 1 ||
        map->scale.y != 1) {
        const DioTopDownTransform transform = dio_map_get_top_down(
            &(DioMap){.offset = map->offset, .scale = map->scale, .angle = map->angle});
        dio_gltf_use(self, "KHR_texture_transform");
        dio_gltf_put(out, "extensions", "{\"KHR_texture_transform\":{");
        dio_gltf_put_numbers(out, "offset", (double[]){transform.offset.x, transform.offset.y}, 2);
        dio_gltf_put_number(out, "rotation", transform.radians);
        dio_gltf_put_numbers(out, "scale", (double[]){transform.scale.x, transform.scale.y}, 2);
        g_string_append(out, "}}");
    }
    g_string_append_c(out, '}');
}

void dio_gltf_put_color(GString *out, const char *key, DioColor color, guint count)
{
    const DioColor linear = dio_color_to_linear(color);
    double numbers[] = {linear.r, linear.g, linear.b, linear.a};

    /* Rounded, so that a colour which was read from glTF is written as it was there. */
    for (guint i = 0; i < count; i++)
        numbers[i] = round(CLAMP(numbers[i], 0, 1) * 1e9) / 1e9;
    dio_gltf_put_numbers(out, key, numbers, count);
}

static void put_extensions(DioGltfWriter *self, GString *out, const DioFinish *finish)
{
    /* An unlit material may have no other extension. */
    if (finish->unlit) {
        dio_gltf_use(self, "KHR_materials_unlit");
        dio_gltf_put(out, "extensions", "{\"KHR_materials_unlit\":{}}");
    } else if (finish->emission_strength != 1) {
        dio_gltf_use(self, "KHR_materials_emissive_strength");
        dio_gltf_put(out, "extensions", "{\"KHR_materials_emissive_strength\":{");
        dio_gltf_put_number(out, "emissiveStrength", finish->emission_strength);
        g_string_append(out, "}}");
    }
}

static gboolean write_material(DioGltfWriter *self, const DioFinish *finish, GError **error)
{
    const DioFinishMap *maps = finish->maps;

    for (guint role = 0; role < DIO_N_MAPS; role++)
        if (!write_texture(self, &maps[role], error))
            return FALSE;

    GString *out = dio_gltf_begin(self, DIO_GLTF_MATERIALS);
    dio_gltf_put_text(out, "name", finish->name);
    dio_gltf_put(out, "pbrMetallicRoughness", "{");
    dio_gltf_put_color(out, "baseColorFactor", finish->color, 4);
    dio_gltf_put_number(out, "metallicFactor", finish->metallic);
    dio_gltf_put_number(out, "roughnessFactor", finish->roughness);
    put_map(self, out, "baseColorTexture", &maps[DIO_MAP_BASE_COLOR], NULL, 1);
    put_map(self, out, "metallicRoughnessTexture", &maps[DIO_MAP_METALLIC_ROUGHNESS], NULL, 1);
    g_string_append_c(out, '}');

    put_map(self, out, "normalTexture", &maps[DIO_MAP_NORMAL], "scale", finish->normal_strength);
    put_map(self, out, "occlusionTexture", &maps[DIO_MAP_OCCLUSION], "strength",
            finish->occlusion_strength);
    put_map(self, out, "emissiveTexture", &maps[DIO_MAP_EMISSION], NULL, 1);
    if (dio_finish_glows(finish))
        dio_gltf_put_color(out, "emissiveFactor", finish->emission, 3);
    if (finish->alpha_mode != DIO_ALPHA_OPAQUE)
        dio_gltf_put_text(out, "alphaMode",
                          finish->alpha_mode == DIO_ALPHA_MASK ? "MASK" : "BLEND");
    if (finish->alpha_mode == DIO_ALPHA_MASK)
        dio_gltf_put_number(out, "alphaCutoff", finish->alpha_cutoff);
    if (finish->two_sided)
        dio_gltf_put(out, "doubleSided", "true");
    put_extensions(self, out, finish);
    g_string_append_c(out, '}');
    dio_gltf_note(self, DIO_GLTF_MATERIALS, finish->keeper);
    if (finish->keeper && find_written(self, finish->keeper) == DIO_NO_INDEX)
        g_hash_table_insert(self->written, (gpointer) finish->keeper,
                            GUINT_TO_POINTER(self->counts[DIO_GLTF_MATERIALS]));
    return TRUE;
}

gboolean dio_gltf_write_materials(DioGltfWriter *self, GError **error)
{
    const GPtrArray *finishes = self->bake->palette.finishes;

    for (guint i = 0; i < finishes->len; i++)
        if (!write_material(self, finishes->pdata[i], error))
            return FALSE;
    return TRUE;
}

guint dio_gltf_add_texture(DioGltfWriter *self, const DioTexture *texture)
{
    const DioFinishMap map = {dio_palette_add_texture(&self->bake->palette, texture)};

    return map.texture && write_texture(self, &map, NULL) ? find_written(self, map.texture)
                                                          : DIO_NO_INDEX;
}

guint dio_gltf_add_material(DioGltfWriter *self, const DioPhysicalMaterial *material)
{
    DioFinish finish;

    if (find_written(self, material) == DIO_NO_INDEX) {
        dio_palette_read_material(&self->bake->palette, material, &finish);
        finish.keeper = &material->object;
        finish.alpha_mode = material->alpha_mode;
        finish.two_sided = material->two_sided;
        finish.unlit = material->unlit;
        write_material(self, &finish, NULL);
    }
    return find_written(self, material);
}
