#include "scene/nodes/light.h"

#include <glib/gi18n-lib.h>

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_LIGHT;
}

static const DioNodeClass light_class = {.traits = traits};

static const DioField fields[] = {
    {DIO_FIELD("on", BOOL, DioLight, on), .label = N_("On"), .tooltip = N_("Whether it shines"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {TRUE}},
    {DIO_FIELD("color", COLOR, DioLight, color), .label = N_("Colour"),
     .tooltip = N_("The colour of its light"), .effect = DIO_EFFECT_BOUNDS,
     .initial = {1, 1, 1, 1}},
    {DIO_FIELD("intensity", DOUBLE, DioLight, intensity), .label = N_("Intensity"),
     .tooltip = N_("Multiplies the colour"), .effect = DIO_EFFECT_BOUNDS, .initial = {1},
     .hard = {0, G_MAXDOUBLE}, .soft = {0, 4}},
    {DIO_FIELD("ambient", COLOR, DioLight, ambient), .label = N_("Ambient"),
     .tooltip = N_("What it adds to surfaces that face away too"), .effect = DIO_EFFECT_BOUNDS,
     .initial = {0, 0, 0, 1}},
    {DIO_FIELD("lux-per-unit", DOUBLE, DioLight, lux_per_unit), .label = N_("Lux per Unit"),
     .tooltip = N_("The lux or candela that intensity 1 is exported as: 3.14 suits glTF viewers, "
                   "and 2146 Blender"),
     .initial = {DIO_LUX_OF_VIEWERS}, .hard = {0, G_MAXDOUBLE}, .flags = DIO_FIELD_ADVANCED},
    {0},
};

#define SHADOWS_FIELD                                                                              \
    DIO_FIELD("shadows", BOOL, DioLight, shadows),                                                 \
        .label = N_("Shadows"), .tooltip = N_("Whether shapes block its light"),                   \
        .effect = DIO_EFFECT_BOUNDS

static const DioField directional_fields[] = {{SHADOWS_FIELD}, {0}};

const DioType dio_light_type = {
    DIO_TYPE("Light", DioLight, &dio_node_type),
    .label = N_("Light"),
    .description = N_("Lights the scene, or the environment that it is in"),
    .icon = "dio-point-light-symbolic",
    .fields = fields,
    .flags = DIO_TYPE_ABSTRACT,
    .klass = &light_class,
};

const DioType dio_directional_light_type = {
    DIO_TYPE("DirectionalLight", DioLight, &dio_light_type),
    .label = N_("Directional Light"),
    .description = N_("Parallel light, like the sun’s"),
    .icon = "dio-directional-light-symbolic",
    .fields = directional_fields,
    .klass = &light_class,
};

static const DioField point_fields[] = {
    {DIO_FIELD("attenuation", VEC3, DioPointLight, attenuation), .label = N_("Attenuation"),
     .tooltip = N_("The light is divided by these, times 1, the distance and its square"),
     .keys = dio_attenuation_components, .effect = DIO_EFFECT_BOUNDS, .initial = {1, 0, 0},
     .hard = {0, G_MAXDOUBLE}},
    {DIO_FIELD("range", DOUBLE, DioPointLight, range), .label = N_("Range"),
     .tooltip = N_("The distance by which it has faded to nothing; 0 is no limit"),
     .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_METRES, .hard = {0, G_MAXDOUBLE}},
    {0},
};

const DioType dio_point_light_type = {
    DIO_TYPE("PointLight", DioPointLight, &dio_light_type),
    .label = N_("Point Light"),
    .description = N_("Light from one point, in all directions"),
    .icon = "dio-point-light-symbolic",
    .fields = point_fields,
    .klass = &light_class,
};

static const DioField spot_fields[] = {
    {DIO_FIELD("cutoff", DOUBLE, DioSpotLight, cutoff), .label = N_("Cutoff"),
     .tooltip = N_("From the cone’s axis to its edge"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_DEGREES, .initial = {30}, .hard = {0, 90}},
    {DIO_FIELD("exponent", DOUBLE, DioSpotLight, exponent), .label = N_("Focus"),
     .tooltip = N_("How fast the light fades from the cone’s axis"), .effect = DIO_EFFECT_BOUNDS,
     .initial = {8}, .hard = {0, 128}},
    {DIO_FIELD("inner-cutoff", DOUBLE, DioSpotLight, inner_cutoff), .label = N_("Inner Cutoff"),
     .tooltip = N_("Where the edge starts to fade; at the cutoff or beyond, the edge is hard"),
     .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_DEGREES, .initial = {90}, .hard = {0, 90}},
    {SHADOWS_FIELD},
    {0},
};

const DioType dio_spot_light_type = {
    DIO_TYPE("SpotLight", DioSpotLight, &dio_point_light_type),
    .label = N_("Spot Light"),
    .description = N_("A cone of light"),
    .icon = "dio-spot-light-symbolic",
    .fields = spot_fields,
    .klass = &light_class,
};
