#include "scene/look/look.h"
#include "scene/state/physical-material.h"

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

/* OpenGL numbers its comparisons so that each of the three outcomes is one bit. */
static const DioSnippet snippet = {
    "float reference = VALUE(0).x;"
    "if (!((VARIANT & 1) != 0 && color.a < reference || (VARIANT & 2) != 0 && color.a == reference"
    "      || (VARIANT & 4) != 0 && color.a > reference))"
    "    discard;",
    DIO_SNIPPET_TESTS | DIO_SNIPPET_CUTS_OUT,
};

static void add_test(DioLook *look, DioCompareFunction function, double reference)
{
    dio_look_add_snippet(look, &snippet, function, 1)->floats[0] = (float) reference;
}

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioAlphaFunc *self = attribute;
    const DioPhysicalMaterial *physical = dio_state_get_physical_material(state);

    if (physical && physical->alpha_mode == DIO_ALPHA_MASK)
        add_test(look, DIO_COMPARE_GEQUAL, physical->alpha_cutoff);
    else if (!dio_state_is_on(state, DIO_MODE_ALPHA_TEST))
        return;
    else if (self && self->function != DIO_COMPARE_ALWAYS)
        add_test(look, self->function, CLAMP(self->reference, 0, 1));
    else if (!self && look->pipeline.bin.order == DIO_BIN_DEPTH_SORTED)
        add_test(look, DIO_COMPARE_GREATER, 0);
}

const DioType dio_alpha_func_type = {
    DIO_TYPE("AlphaFunc", DioAlphaFunc, &dio_attribute_type),
    .label = N_("Alpha Function"),
    .description = N_("Discards pixels by their alpha"),
    .icon = "dio-alpha-func-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_ALPHA_TEST, 1, .apply = apply),
};
