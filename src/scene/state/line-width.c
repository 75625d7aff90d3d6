#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("width", DOUBLE, DioLineWidth, width), .label = N_("Width"),
     .tooltip = N_("The width of lines on the screen"), .effect = DIO_EFFECT_LOOK,
     .unit = DIO_UNIT_PIXELS, .initial = {1}, .hard = {0, 1000}, .soft = {1, 10}},
    {0},
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioLineWidth *self = attribute;

    if (self)
        look->uniforms.line_width = (float) self->width;
    look->pipeline.has_wide_lines = look->uniforms.line_width > 1;
}

const DioType dio_line_width_type = {
    DIO_TYPE("LineWidth", DioLineWidth, &dio_attribute_type),
    .label = N_("Line Width"),
    .description = N_("How wide lines are"),
    .icon = "dio-line-width-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.apply = apply),
};
