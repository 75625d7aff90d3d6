#include "scene/state/physical-material.h"
#include "scene/state/srgb.h"

#include <glib/gi18n-lib.h>

static const DioChoice alpha_modes[] = {
    {"opaque", N_("Opaque")},
    {"mask", N_("Cut Out")},
    {"blend", N_("Blend")},
    {NULL},
};

#define FIELD(name, KIND, member)                                                                  \
    DIO_FIELD(name, KIND, DioPhysicalMaterial, member), .effect = DIO_EFFECT_LOOK

#define MAP(name, ROLE)                                                                            \
    FIELD(name "-map", REFERENCE, maps[DIO_MAP_##ROLE].texture), .target = &dio_texture_type

/* clang-format off */
#define PLACEMENT(name, ROLE, set_label, offset_label, angle_label, scale_label)                   \
    {FIELD(name "-map-uv-set", INT, maps[DIO_MAP_##ROLE].uv_set), .label = (set_label),            \
     .tooltip = N_("Which of the geometry’s texture coordinates the map uses"),                    \
     .hard = {0, DIO_N_UNITS - 1}, .flags = DIO_FIELD_ADVANCED},                                   \
    {FIELD(name "-map-offset", VEC2, maps[DIO_MAP_##ROLE].offset), .label = (offset_label),        \
     .tooltip = N_("Added to the coordinates"), .soft = {-1, 1}, .flags = DIO_FIELD_ADVANCED},     \
    {FIELD(name "-map-angle", DOUBLE, maps[DIO_MAP_##ROLE].angle), .label = (angle_label),         \
     .tooltip = N_("Turns the coordinates about their origin"), .unit = DIO_UNIT_DEGREES,          \
     .soft = {-180, 180}, .flags = DIO_FIELD_ADVANCED},                                            \
    {FIELD(name "-map-scale", VEC2, maps[DIO_MAP_##ROLE].scale), .label = (scale_label),           \
     .tooltip = N_("How often the image repeats"), .initial = {1, 1}, .flags = DIO_FIELD_ADVANCED}
/* clang-format on */

static const DioField fields[] = {
    {FIELD("base-color", COLOR, base_color), .label = N_("Base Colour"),
     .tooltip = N_("The colour of the surface; its alpha counts as Alpha Mode says"),
     .initial = {1, 1, 1, 1}},
    {FIELD("metallic", DOUBLE, metallic), .label = N_("Metallic"),
     .tooltip = N_("1 for bare metal, 0 for everything else"), .hard = {0, 1}, .soft = {0, 1}},
    {FIELD("roughness", DOUBLE, roughness), .label = N_("Roughness"),
     .tooltip = N_("From a mirror at 0 to fully matt at 1"), .initial = {0.5}, .hard = {0, 1},
     .soft = {0, 1}},
    {FIELD("emission", COLOR, emission), .label = N_("Emission"),
     .tooltip = N_("The light that the surface gives by itself"), .initial = {0, 0, 0, 1}},
    {FIELD("emission-strength", DOUBLE, emission_strength), .label = N_("Emission Strength"),
     .tooltip = N_("Multiplies the emission"), .initial = {1}, .hard = {0, G_MAXDOUBLE},
     .soft = {0, 10}, .flags = DIO_FIELD_ADVANCED},
    {FIELD("alpha-mode", ENUM, alpha_mode), .label = N_("Alpha Mode"),
     .tooltip = N_("Whether alpha is ignored, cuts holes, or lets what is behind show through"),
     .choices = alpha_modes},
    {FIELD("alpha-cutoff", DOUBLE, alpha_cutoff), .label = N_("Alpha Cutoff"),
     .tooltip = N_("Cut Out leaves a hole where alpha is below this"), .initial = {0.5},
     .hard = {0, G_MAXDOUBLE}, .soft = {0, 1}, .flags = DIO_FIELD_ADVANCED},
    {FIELD("two-sided", BOOL, two_sided), .label = N_("Two-Sided"),
     .tooltip = N_("Draw and light back faces too"), .initial = {TRUE}},
    {FIELD("unlit", BOOL, unlit), .label = N_("Unlit"),
     .tooltip = N_("Show the base colour as it is, whatever the light"),
     .flags = DIO_FIELD_ADVANCED},
    {MAP("base-color", BASE_COLOR), .label = N_("Colour Map"),
     .tooltip = N_("An image that multiplies the base colour and its alpha")},
    {MAP("metallic-roughness", METALLIC_ROUGHNESS), .label = N_("Metal/Rough Map"),
     .tooltip = N_("An image whose blue multiplies Metallic, and whose green Roughness")},
    {MAP("normal", NORMAL), .label = N_("Normal Map"),
     .tooltip = N_("An image of fine bumps, in tangent space with green upwards")},
    {MAP("occlusion", OCCLUSION), .label = N_("Occlusion Map"),
     .tooltip = N_("An image whose red says how much of the surrounding light arrives")},
    {MAP("emission", EMISSION), .label = N_("Emission Map"),
     .tooltip = N_("An image that multiplies the emission")},
    {FIELD("normal-strength", DOUBLE, normal_strength), .label = N_("Normal Strength"),
     .tooltip = N_("How steep the normal map’s bumps are"), .initial = {1}, .soft = {0, 2},
     .flags = DIO_FIELD_ADVANCED},
    {FIELD("occlusion-strength", DOUBLE, occlusion_strength), .label = N_("Occlusion Strength"),
     .tooltip = N_("How much the occlusion map darkens"), .initial = {1}, .hard = {0, 1},
     .soft = {0, 1}, .flags = DIO_FIELD_ADVANCED},
    PLACEMENT("base-color", BASE_COLOR, N_("Colour UV Set"), N_("Colour Offset"),
              N_("Colour Angle"), N_("Colour Scale")),
    PLACEMENT("metallic-roughness", METALLIC_ROUGHNESS, N_("Metal/Rough UV Set"),
              N_("Metal/Rough Offset"), N_("Metal/Rough Angle"), N_("Metal/Rough Scale")),
    PLACEMENT("normal", NORMAL, N_("Normal UV Set"), N_("Normal Offset"), N_("Normal Angle"),
              N_("Normal Scale")),
    PLACEMENT("occlusion", OCCLUSION, N_("Occlusion UV Set"), N_("Occlusion Offset"),
              N_("Occlusion Angle"), N_("Occlusion Scale")),
    PLACEMENT("emission", EMISSION, N_("Emission UV Set"), N_("Emission Offset"),
              N_("Emission Angle"), N_("Emission Scale")),
    {0},
};

const char *dio_map_role_get_field(DioMapRole role)
{
    static const char *const names[DIO_N_MAPS] = {
        "base-color-map", "metallic-roughness-map", "normal-map", "occlusion-map", "emission-map",
    };
    return names[role];
}

static DioColor mix(DioColor from, DioColor to, double share)
{
    return (DioColor){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                      from.b + (to.b - from.b) * share, 1};
}

/* A Blinn-Phong exponent n has the highlight of roughness r where r⁴ = 2 / (n + 2). */
DioMaterial *dio_physical_material_to_classic(const DioPhysicalMaterial *self)
{
    static const DioColor black = {0, 0, 0, 1}, sheen = {0.5, 0.5, 0.5, 1};
    DioMaterial *classic = dio_object_new(&dio_material_type);
    DioMaterialSide *side = &classic->front;
    const double roughness = CLAMP(self->roughness, 0.01, 1);

    side->diffuse = self->base_color;
    if (self->alpha_mode == DIO_ALPHA_OPAQUE)
        side->diffuse.a = 1;
    side->ambient = mix(black, self->base_color, 0.5);
    side->specular =
        mix(mix(sheen, self->base_color, CLAMP(self->metallic, 0, 1)), black, roughness);
    side->shininess = MIN(2 / pow(roughness, 4) - 2, 128);
    side->emission = dio_color_from_linear(
        mix(black, dio_color_to_linear(self->emission), self->emission_strength));
    return classic;
}

DioPhysicalMaterial *dio_physical_material_from_classic(const DioMaterial *classic)
{
    DioPhysicalMaterial *self = dio_object_new(&dio_physical_material_type);
    const DioMaterialSide *side = &classic->front;
    const gboolean shines = side->specular.r > 0 || side->specular.g > 0 || side->specular.b > 0;

    self->base_color = side->diffuse;
    self->emission = side->emission;
    self->alpha_mode = side->diffuse.a < 1 ? DIO_ALPHA_BLEND : DIO_ALPHA_OPAQUE;
    self->roughness = shines ? round(100 * pow(2 / (MAX(side->shininess, 0) + 2), 0.25)) / 100 : 1;
    return self;
}

void dio_map_get_matrix(const DioMap *self, DioMat4 *out)
{
    dio_mat4_compose(dio_vec3(self->offset.x, self->offset.y, 0),
                     dio_quat_from_axis(dio_vec3(0, 0, 1), self->angle),
                     dio_vec3(self->scale.x, self->scale.y, 1), out);
}

/* Turning v over before and after leaves the angle and the scale, and moves only the offset. */
void dio_map_set_top_down(DioMap *self, DioTopDownTransform transform)
{
    self->scale = transform.scale;
    self->angle = DIO_DEGREES(transform.radians);
    self->offset.x = transform.offset.x + sin(transform.radians) * transform.scale.y;
    self->offset.y = 1 - cos(transform.radians) * transform.scale.y - transform.offset.y;
}

DioTopDownTransform dio_map_get_top_down(const DioMap *self)
{
    const double radians = DIO_RADIANS(self->angle);
    const DioVec2 offset = {self->offset.x - sin(radians) * self->scale.y,
                            1 - cos(radians) * self->scale.y - self->offset.y};
    return (DioTopDownTransform){offset, self->scale, radians};
}

const DioType dio_physical_material_type = {
    DIO_TYPE("PhysicalMaterial", DioPhysicalMaterial, &dio_attribute_type),
    .label = N_("Physical Material"),
    .description = N_("A metal or non-metal surface, rough or smooth, as in glTF"),
    .icon = "dio-physical-material-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.flags = DIO_ATTRIBUTE_HAS_PARTS, .rival = &dio_material_type),
};
