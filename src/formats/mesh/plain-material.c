#include "formats/mesh/plain-material.h"
#include "scene/state/srgb.h"

DioStateSet *dio_plain_material_create(DioScene *scene, const char *name,
                                       DioPhysicalMaterial **material)
{
    *material = dio_graph_create(dio_scene_get_graph(scene), &dio_physical_material_type);
    (*material)->object.name = name && *name ? g_strdup(name) : NULL;

    DioStateSet *state = dio_graph_create(dio_scene_get_graph(scene), &dio_state_set_type);
    dio_object_link(state, "attributes", *material);
    return state;
}

static double clamp_share(double number)
{
    return number > 0 ? MIN(number, 1) : 0;
}

static void settle_color(const DioPlainMaterial *self, DioColor *color, const DioMap *map)
{
    *color = (DioColor){clamp_share(color->r), clamp_share(color->g), clamp_share(color->b), 1};
    if (self->is_linear)
        *color = dio_color_from_linear(*color);
    /* Where it multiplies a map, a grey is nearly always what the exporter left there unused. */
    if (!self->means_greys && dio_map_get_texture(map) && color->r == color->g &&
        color->g == color->b)
        color->r = color->g = color->b = 1;
}

void dio_plain_material_apply(const DioPlainMaterial *self, DioPhysicalMaterial *material)
{
    settle_color(self, &material->base_color, &material->maps[DIO_MAP_BASE_COLOR]);
    settle_color(self, &material->emission, &material->maps[DIO_MAP_EMISSION]);
    material->metallic = clamp_share(self->metallic);
    /* Its highlight is then as wide as Phong's with that exponent. */
    material->roughness = self->roughness >= 0 ? clamp_share(self->roughness)
                                               : pow(2 / (fmax(self->shininess, 0) + 2), 0.25);

    /* Exporters differ on which end is opaque, and none means a wholly invisible model. */
    if (self->opacity > 0 && self->opacity < 1)
        material->base_color.a = self->opacity;
    if (material->base_color.a < 1 || self->has_opacity_map)
        material->alpha_mode = DIO_ALPHA_BLEND;
    for (guint role = 0; role < DIO_N_MAPS; role++)
        dio_map_set_upright(&material->maps[role]);
}

gboolean dio_plain_material_takes_roughness_map(DioPlainMaterial *self, const char *roughness,
                                                const char *metal)
{
    const gboolean is_shared = roughness && g_strcmp0(roughness, metal) == 0;

    if (!is_shared && (!roughness || self->metallic > 0))
        return FALSE;
    self->roughness = self->roughness > 0 && is_shared ? self->roughness : 1;
    if (is_shared && !(self->metallic > 0))
        self->metallic = 1;
    return TRUE;
}

static gboolean is_dds(const DioTexture *texture)
{
    const char *extension = texture->file ? strrchr(texture->file, '.') : NULL;
    gsize size;
    const char *data = dio_bytes_elements(texture->data, 1, &size);

    if (size > 0)
        return size >= 4 && memcmp(data, "DDS ", 4) == 0;
    return extension && g_ascii_strcasecmp(extension, ".dds") == 0;
}

void dio_map_set_upright(DioMap *map)
{
    if (!dio_map_get_texture(map) || !is_dds(dio_map_get_texture(map)))
        return;
    map->offset.y = 1 - map->offset.y;
    map->scale.y = -map->scale.y;
    map->angle = 0 - map->angle;
}
