#include "formats/export/gltf-writer.h"

#include "formats/export/picture.h"
#include "scene/state/srgb.h"

static void write_image(DioGltfWriter *self, const DioPicture *picture, const char *name)
{
    GString *out = dio_gltf_begin(self, DIO_LIST_IMAGES);

    dio_gltf_put_text(out, "name", name);
    if (self->is_binary) {
        dio_gltf_put_text(out, "mimeType", picture->is_jpeg ? "image/jpeg" : "image/png");
        dio_gltf_put_index(out, "bufferView", dio_gltf_add_view(self, picture->contents));
    } else {
        g_autofree char *uri = g_uri_escape_string(
            dio_output_add_file(self->output, picture->stem, dio_picture_get_extension(picture),
                                picture->contents),
            NULL, FALSE);
        dio_gltf_put_text(out, "uri", uri);
    }
    g_string_append_c(out, '}');
}

static gboolean write_texture(DioGltfWriter *self, const DioFinishMap *map, GError **error)
{
    const DioPicture *picture = dio_pictures_get(self->pictures, self->output, map, error);
    const DioSampler *sampler = &map->texture->sampler;

    if (!picture)
        return FALSE;
    if (picture->number == self->counts[DIO_LIST_IMAGES])
        write_image(self, picture, sampler->object.name);

    GString *out = dio_gltf_begin(self, DIO_LIST_SAMPLERS);
    /* The mipmap filters alternate between nearest and linear within a level. */
    dio_gltf_put_index(out, "magFilter", dio_gltf_filters[sampler->mag_filter % 2]);
    dio_gltf_put_index(out, "minFilter", dio_gltf_filters[sampler->min_filter]);
    dio_gltf_put_index(out, "wrapS", dio_gltf_wraps[MIN(sampler->wrap_s, DIO_WRAP_CLAMP_TO_EDGE)]);
    dio_gltf_put_index(out, "wrapT", dio_gltf_wraps[MIN(sampler->wrap_t, DIO_WRAP_CLAMP_TO_EDGE)]);
    g_string_append_c(out, '}');

    out = dio_gltf_begin(self, DIO_LIST_TEXTURES);
    dio_gltf_put_text(out, "name", sampler->object.name);
    dio_gltf_put_index(out, "sampler", self->counts[DIO_LIST_SAMPLERS] - 1);
    dio_gltf_put_index(out, "source", picture->number);
    g_string_append_c(out, '}');
    g_hash_table_insert(self->written, dio_finish_map_tag(map, map->texture),
                        GUINT_TO_POINTER(self->counts[DIO_LIST_TEXTURES]));
    return TRUE;
}

/* @extra names a number that the role has, whose default is 1. */
static void put_map(DioGltfWriter *self, GString *out, const char *key, const DioFinishMap *map,
                    const char *extra, double strength)
{
    if (!map->texture)
        return;
    dio_gltf_put(out, key, "{");
    dio_gltf_put_index(out, "index",
                       GPOINTER_TO_UINT(g_hash_table_lookup(
                           self->written, dio_finish_map_tag(map, map->texture))) -
                           1);
    if (map->uv_set > 0)
        dio_gltf_put_index(out, "texCoord", map->uv_set);
    if (strength != 1)
        dio_gltf_put_number(out, extra, strength);
    if (map->offset.x != 0 || map->offset.y != 0 || map->angle != 0 || map->scale.x != 1 ||
        map->scale.y != 1) {
        const DioTopDownTransform transform = dio_map_get_top_down(
            &(DioMap){.offset = map->offset, .scale = map->scale, .angle = map->angle});
        self->uses |= DIO_USES_TEXTURE_TRANSFORM;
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
        self->uses |= DIO_USES_UNLIT;
        dio_gltf_put(out, "extensions", "{\"KHR_materials_unlit\":{}}");
    } else if (dio_finish_glows(finish) && finish->emission_strength != 1) {
        self->uses |= DIO_USES_EMISSIVE_STRENGTH;
        dio_gltf_put(out, "extensions", "{\"KHR_materials_emissive_strength\":{");
        dio_gltf_put_number(out, "emissiveStrength", finish->emission_strength);
        g_string_append(out, "}}");
    }
}

static void write_material(DioGltfWriter *self, const DioFinish *finish)
{
    GString *out = dio_gltf_begin(self, DIO_LIST_MATERIALS);
    const DioFinishMap *maps = finish->maps;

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
}

gboolean dio_gltf_write_materials(DioGltfWriter *self, GError **error)
{
    const GPtrArray *finishes = self->bake->palette.finishes;

    for (guint i = 0; i < finishes->len; i++) {
        const DioFinish *finish = finishes->pdata[i];
        for (guint role = 0; role < DIO_N_MAPS; role++) {
            const DioFinishMap *map = &finish->maps[role];
            if (map->texture &&
                !g_hash_table_contains(self->written, dio_finish_map_tag(map, map->texture)) &&
                !(dio_output_goes_on(self->output, error) && write_texture(self, map, error)))
                return FALSE;
        }
        write_material(self, finish);
    }
    return TRUE;
}
