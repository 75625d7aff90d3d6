#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

const DioChoice dio_compare_choices[] = {
    {"never", N_("Never")},
    {"less", N_("Less")},
    {"equal", N_("Equal")},
    {"less-or-equal", N_("Less or Equal")},
    {"greater", N_("Greater")},
    {"not-equal", N_("Not Equal")},
    {"greater-or-equal", N_("Greater or Equal")},
    {"always", N_("Always")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("function", ENUM, DioAlphaFunc, function), .label = N_("Keep If"),
     .tooltip = N_("How a pixel’s alpha must compare with the reference"),
     .effect = DIO_EFFECT_LOOK, .choices = dio_compare_choices, .initial = {DIO_COMPARE_GREATER}},
    {DIO_FIELD("reference", DOUBLE, DioAlphaFunc, reference), .label = N_("Reference"),
     .tooltip = N_("The alpha to compare with"), .effect = DIO_EFFECT_LOOK, .initial = {0.5},
     .soft = {0, 1}},
    {0},
};

const DioType dio_alpha_func_type = {
    DIO_TYPE("AlphaFunc", DioAlphaFunc, &dio_attribute_type),
    .label = N_("Alpha Function"),
    .description = N_("Discards pixels by their alpha"),
    .icon = "dio-alpha-func-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_ALPHA_TEST, 1),
};
