#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

static const DioChoice modes[] = {
    {"linear", N_("Linear")},
    {"exp", N_("Exponential")},
    {"exp2", N_("Exponential Squared")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("mode", ENUM, DioFog, mode), .label = N_("Mode"),
     .tooltip = N_("How the fog grows with distance"), .effect = DIO_EFFECT_LOOK, .choices = modes,
     .initial = {DIO_FOG_EXP}},
    {DIO_FIELD("color", COLOR, DioFog, color), .label = N_("Colour"),
     .tooltip = N_("What distant things fade into"), .effect = DIO_EFFECT_LOOK,
     .initial = {0.5, 0.5, 0.5, 1}},
    {DIO_FIELD("density", DOUBLE, DioFog, density), .label = N_("Density"),
     .tooltip = N_("How fast exponential fog thickens"), .effect = DIO_EFFECT_LOOK,
     .initial = {0.05}, .hard = {0, G_MAXDOUBLE}, .soft = {0, 1}},
    {DIO_FIELD("start", DOUBLE, DioFog, start), .label = N_("Start"),
     .tooltip = N_("Where linear fog begins"), .effect = DIO_EFFECT_LOOK, .unit = DIO_UNIT_METRES},
    {DIO_FIELD("end", DOUBLE, DioFog, end), .label = N_("End"),
     .tooltip = N_("Where linear fog hides everything"), .effect = DIO_EFFECT_LOOK,
     .unit = DIO_UNIT_METRES, .initial = {100}},
    {0},
};

const DioType dio_fog_type = {
    DIO_TYPE("Fog", DioFog, &dio_attribute_type),
    .label = N_("Fog"),
    .description = N_("Fades things into a colour with distance"),
    .icon = "dio-fog-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_FOG, 1),
};
