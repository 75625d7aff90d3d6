#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("red", BOOL, DioColorMask, red), .label = N_("Red"),
     .tooltip = N_("Write the red channel"), .effect = DIO_EFFECT_LOOK, .initial = {TRUE}},
    {DIO_FIELD("green", BOOL, DioColorMask, green), .label = N_("Green"),
     .tooltip = N_("Write the green channel"), .effect = DIO_EFFECT_LOOK, .initial = {TRUE}},
    {DIO_FIELD("blue", BOOL, DioColorMask, blue), .label = N_("Blue"),
     .tooltip = N_("Write the blue channel"), .effect = DIO_EFFECT_LOOK, .initial = {TRUE}},
    {DIO_FIELD("alpha", BOOL, DioColorMask, alpha), .label = N_("Alpha"),
     .tooltip = N_("Write the alpha channel"), .effect = DIO_EFFECT_LOOK, .initial = {TRUE}},
    {0},
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioColorMask *self = attribute;

    if (self)
        look->pipeline.raster.color_mask =
            (self->red ? 1 : 0) | (self->green ? 2 : 0) | (self->blue ? 4 : 0);
}

const DioType dio_color_mask_type = {
    DIO_TYPE("ColorMask", DioColorMask, &dio_attribute_type),
    .label = N_("Colour Mask"),
    .description = N_("Which colour channels are written"),
    .icon = "dio-color-mask-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.flags = DIO_ATTRIBUTE_ON_GLYPHS, .apply = apply),
};
