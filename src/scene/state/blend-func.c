#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioChoice factors[] = {
    {"zero", N_("Zero")},
    {"one", N_("One")},
    {"src-color", N_("Source Colour")},
    {"one-minus-src-color", N_("1 − Source Colour")},
    {"src-alpha", N_("Source Alpha")},
    {"one-minus-src-alpha", N_("1 − Source Alpha")},
    {"dst-alpha", N_("Destination Alpha")},
    {"one-minus-dst-alpha", N_("1 − Destination Alpha")},
    {"dst-color", N_("Destination Colour")},
    {"one-minus-dst-color", N_("1 − Destination Colour")},
    {"src-alpha-saturate", N_("Source Alpha, Saturated")},
    {"constant-color", N_("Constant Colour")},
    {"one-minus-constant-color", N_("1 − Constant Colour")},
    {"constant-alpha", N_("Constant Alpha")},
    {"one-minus-constant-alpha", N_("1 − Constant Alpha")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("source", ENUM, DioBlendFunc, source), .label = N_("Source"),
     .tooltip = N_("What the new colour is multiplied by"), .effect = DIO_EFFECT_LOOK,
     .choices = factors, .initial = {DIO_BLEND_SRC_ALPHA}},
    {DIO_FIELD("destination", ENUM, DioBlendFunc, destination), .label = N_("Destination"),
     .tooltip = N_("What the colour behind is multiplied by"), .effect = DIO_EFFECT_LOOK,
     .choices = factors, .initial = {DIO_BLEND_ONE_MINUS_SRC_ALPHA}},
    {DIO_FIELD("separate-alpha", BOOL, DioBlendFunc, separate_alpha), .label = N_("Separate Alpha"),
     .tooltip = N_("Mix alpha by factors of its own"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("source-alpha", ENUM, DioBlendFunc, source_alpha), .label = N_("Source Alpha"),
     .tooltip = N_("What the new alpha is multiplied by"), .effect = DIO_EFFECT_LOOK,
     .choices = factors, .initial = {DIO_BLEND_SRC_ALPHA}, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("destination-alpha", ENUM, DioBlendFunc, destination_alpha),
     .label = N_("Destination Alpha"), .tooltip = N_("What the alpha behind is multiplied by"),
     .effect = DIO_EFFECT_LOOK, .choices = factors, .initial = {DIO_BLEND_ONE_MINUS_SRC_ALPHA},
     .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("constant", COLOR, DioBlendFunc, constant), .label = N_("Constant"),
     .tooltip = N_("The colour of the constant factors"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_ADVANCED},
    {0},
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioBlendFunc *self = attribute;
    DioRaster *raster = &look->pipeline.raster;

    raster->blend = dio_state_is_on(state, DIO_MODE_BLEND);
    if (!raster->blend || !self)
        return;
    raster->blend_source = self->source;
    raster->blend_destination = self->destination;
    dio_color_to_floats(self->constant, look->raster.blend_color);
}

const DioType dio_blend_func_type = {
    DIO_TYPE("BlendFunc", DioBlendFunc, &dio_attribute_type),
    .label = N_("Blend Function"),
    .description = N_("How a colour mixes with what is behind it"),
    .icon = "dio-blend-func-symbolic",
    .fields = fields,
    .klass =
        DIO_ATTRIBUTE_CLASS(DIO_MODE_BLEND, 1, .flags = DIO_ATTRIBUTE_ON_GLYPHS, .apply = apply),
};
