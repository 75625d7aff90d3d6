#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioChoice operations[] = {
    {"keep", N_("Keep")},
    {"zero", N_("Zero")},
    {"replace", N_("Replace")},
    {"increment", N_("Count Up")},
    {"decrement", N_("Count Down")},
    {"invert", N_("Invert")},
    {"increment-wrap", N_("Count Up and Wrap")},
    {"decrement-wrap", N_("Count Down and Wrap")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("function", ENUM, DioStencil, front.function), .label = N_("Keep If"),
     .tooltip = N_("How the reference must compare with the pixel’s stencil value"),
     .effect = DIO_EFFECT_LOOK, .choices = dio_compare_choices, .initial = {DIO_COMPARE_ALWAYS}},
    {DIO_FIELD("reference", INT, DioStencil, front.reference), .label = N_("Reference"),
     .tooltip = N_("What is compared, and what Replace writes"), .effect = DIO_EFFECT_LOOK,
     .soft = {0, 255}},
    {DIO_FIELD("mask", MASK, DioStencil, front.mask), .label = N_("Compared Bits"),
     .tooltip = N_("The bits that are compared; the stencil has eight"), .effect = DIO_EFFECT_LOOK,
     .initial = {G_MAXUINT32}, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("write-mask", MASK, DioStencil, front.write_mask), .label = N_("Written Bits"),
     .tooltip = N_("The bits that may change"), .effect = DIO_EFFECT_LOOK, .initial = {G_MAXUINT32},
     .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("on-fail", ENUM, DioStencil, front.on_fail), .label = N_("If It Fails"),
     .tooltip = N_("What becomes of the stencil value where the comparison fails"),
     .effect = DIO_EFFECT_LOOK, .choices = operations},
    {DIO_FIELD("on-depth-fail", ENUM, DioStencil, front.on_depth_fail), .label = N_("If Hidden"),
     .tooltip = N_("What becomes of the stencil value where only the depth test fails"),
     .effect = DIO_EFFECT_LOOK, .choices = operations},
    {DIO_FIELD("on-pass", ENUM, DioStencil, front.on_pass), .label = N_("If Drawn"),
     .tooltip = N_("What becomes of the stencil value where both tests pass"),
     .effect = DIO_EFFECT_LOOK, .choices = operations},
    {DIO_FIELD("separate-back", BOOL, DioStencil, separate_back), .label = N_("Separate Back"),
     .tooltip = N_("Back faces have settings of their own"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("back-function", ENUM, DioStencil, back.function), .label = N_("Back: Keep If"),
     .tooltip = N_("How the reference must compare with the pixel’s stencil value"),
     .effect = DIO_EFFECT_LOOK, .choices = dio_compare_choices, .initial = {DIO_COMPARE_ALWAYS},
     .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("back-reference", INT, DioStencil, back.reference), .label = N_("Back: Reference"),
     .tooltip = N_("What is compared, and what Replace writes"), .effect = DIO_EFFECT_LOOK,
     .soft = {0, 255}, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("back-mask", MASK, DioStencil, back.mask), .label = N_("Back: Compared Bits"),
     .tooltip = N_("The bits that are compared; the stencil has eight"), .effect = DIO_EFFECT_LOOK,
     .initial = {G_MAXUINT32}, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("back-write-mask", MASK, DioStencil, back.write_mask),
     .label = N_("Back: Written Bits"), .tooltip = N_("The bits that may change"),
     .effect = DIO_EFFECT_LOOK, .initial = {G_MAXUINT32}, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("back-on-fail", ENUM, DioStencil, back.on_fail), .label = N_("Back: If It Fails"),
     .tooltip = N_("What becomes of the stencil value where the comparison fails"),
     .effect = DIO_EFFECT_LOOK, .choices = operations, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("back-on-depth-fail", ENUM, DioStencil, back.on_depth_fail),
     .label = N_("Back: If Hidden"),
     .tooltip = N_("What becomes of the stencil value where only the depth test fails"),
     .effect = DIO_EFFECT_LOOK, .choices = operations, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("back-on-pass", ENUM, DioStencil, back.on_pass), .label = N_("Back: If Drawn"),
     .tooltip = N_("What becomes of the stencil value where both tests pass"),
     .effect = DIO_EFFECT_LOOK, .choices = operations, .flags = DIO_FIELD_ADVANCED},
    {0},
};

static DioStencilFace to_face(const DioStencilSide *side)
{
    return (DioStencilFace){side->function,
                            CLAMP(side->reference, 0, G_MAXUINT8),
                            side->mask & G_MAXUINT8,
                            side->write_mask & G_MAXUINT8,
                            side->on_fail,
                            side->on_depth_fail,
                            side->on_pass};
}

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioStencil *self = attribute;
    DioRaster *raster = &look->pipeline.raster;

    if (!self || !dio_state_is_on(state, DIO_MODE_STENCIL_TEST))
        return;
    raster->stencil_test = TRUE;
    raster->stencil[0] = to_face(&self->front);
    raster->stencil[1] = to_face(self->separate_back ? &self->back : &self->front);
}

const DioType dio_stencil_type = {
    DIO_TYPE("Stencil", DioStencil, &dio_attribute_type),
    .label = N_("Stencil"),
    .description = N_("Marks the pixels that it draws, or draws only on marked ones"),
    .icon = "dio-stencil-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_STENCIL_TEST, 1, .flags = DIO_ATTRIBUTE_ON_GLYPHS,
                                 .apply = apply),
};
