#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioObject object;
    gint32 equation; /* DioBlendOperation */
} BlendEquation;

static const DioChoice equations[] = {
    {"add", N_("Add")},
    {"subtract", N_("Source − Destination")},
    {"reverse-subtract", N_("Destination − Source")},
    {"min", N_("Minimum")},
    {"max", N_("Maximum")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("equation", ENUM, BlendEquation, equation), .label = N_("Equation"),
     .tooltip = N_("Minimum and Maximum take no notice of the blend function"),
     .effect = DIO_EFFECT_LOOK, .choices = equations},
    {0},
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const BlendEquation *self = attribute;

    if (self && dio_state_is_on(state, DIO_MODE_BLEND))
        look->pipeline.raster.blend_equation = self->equation;
}

const DioType dio_blend_equation_type = {
    DIO_TYPE("BlendEquation", BlendEquation, &dio_attribute_type),
    .label = N_("Blend Equation"),
    .description = N_("Whether blending adds, subtracts, or keeps the darker or the lighter"),
    .icon = "dio-blend-func-symbolic",
    .fields = fields,
    .klass =
        DIO_ATTRIBUTE_CLASS(DIO_MODE_BLEND, 1, .flags = DIO_ATTRIBUTE_ON_GLYPHS, .apply = apply),
};
