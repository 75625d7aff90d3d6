#include "scene/nodes/light-source.h"
#include "scene/state/state-set.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("number", INT, DioLightSource, number), .label = N_("Light Number"),
     .tooltip = N_("Which of the eight lights it is; 0 replaces the headlight"),
     .effect = DIO_EFFECT_BOUNDS, .hard = {0, DIO_N_LIGHTS - 1}},
    {DIO_FIELD("position", VEC4, DioLightSource, position), .label = N_("Position"),
     .tooltip = N_("With w = 0, the direction towards a distant light"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {0, 0, 1, 0}},
    {DIO_FIELD("diffuse", COLOR, DioLightSource, diffuse), .label = N_("Diffuse"),
     .tooltip = N_("The colour of its direct light"), .effect = DIO_EFFECT_BOUNDS,
     .initial = {0.8, 0.8, 0.8, 1}},
    {DIO_FIELD("ambient", COLOR, DioLightSource, ambient), .label = N_("Ambient"),
     .tooltip = N_("What it adds to surfaces that face away too"), .effect = DIO_EFFECT_BOUNDS,
     .initial = {0.05, 0.05, 0.05, 1}},
    {DIO_FIELD("specular", COLOR, DioLightSource, specular), .label = N_("Specular"),
     .tooltip = N_("The colour of its highlights"), .effect = DIO_EFFECT_BOUNDS,
     .initial = {0.05, 0.05, 0.05, 1}},
    {DIO_FIELD("direction", VEC3, DioLightSource, direction), .label = N_("Direction"),
     .tooltip = N_("The axis of its cone"), .effect = DIO_EFFECT_BOUNDS, .initial = {0, 0, -1}},
    {DIO_FIELD("cutoff", DOUBLE, DioLightSource, cutoff), .label = N_("Cutoff"),
     .tooltip = N_("From the cone’s axis to its edge; 180 is no cone"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_DEGREES, .initial = {180}, .hard = {0, 180}},
    {DIO_FIELD("exponent", DOUBLE, DioLightSource, exponent), .label = N_("Focus"),
     .tooltip = N_("How fast the light fades from the cone’s axis"), .effect = DIO_EFFECT_BOUNDS,
     .hard = {0, 128}},
    {DIO_FIELD("attenuation", VEC3, DioLightSource, attenuation), .label = N_("Attenuation"),
     .tooltip = N_("The light is divided by x + y·distance + z·distance²"),
     .keys = dio_attenuation_components, .effect = DIO_EFFECT_BOUNDS, .initial = {1, 0, 0},
     .hard = {0, G_MAXDOUBLE}},
    {DIO_FIELD("absolute", BOOL, DioLightSource, absolute), .label = N_("Absolute"),
     .tooltip = N_("Ignore all transforms above, and stand in the eye’s space"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_ADVANCED},
    {0},
};

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_LIGHT;
}

const DioType dio_light_source_type = {
    DIO_TYPE("LightSource", DioLightSource, &dio_group_type),
    .label = N_("Light Source"),
    .description = N_("One of OpenSceneGraph’s eight numbered lights"),
    .icon = "dio-light-source-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){.children = dio_group_get_children, .traits = traits},
};
