#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

#define MAX_PIXELS 65536

static const DioField fields[] = {
    {DIO_FIELD("area", VEC4, DioScissor, area), .label = N_("Area"),
     .tooltip = N_("The part of the picture that may be drawn on, from the bottom left"),
     .effect = DIO_EFFECT_LOOK, .keys = dio_area_components, .unit = DIO_UNIT_PIXELS,
     .initial = {0, 0, 800, 600}, .hard = {-MAX_PIXELS, MAX_PIXELS}},
    {0},
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioScissor *self = attribute;

    if (!self || !dio_state_is_on(state, DIO_MODE_SCISSOR_TEST))
        return;

    const double area[] = {self->area.x, self->area.y, MAX(self->area.z, 0), MAX(self->area.w, 0)};
    look->pipeline.raster.scissor_test = TRUE;
    for (guint i = 0; i < G_N_ELEMENTS(area); i++)
        look->raster.scissor[i] = (float) CLAMP(area[i], -MAX_PIXELS, MAX_PIXELS);
}

const DioType dio_scissor_type = {
    DIO_TYPE("Scissor", DioScissor, &dio_attribute_type),
    .label = N_("Scissor"),
    .description = N_("Keeps drawing within a rectangle of the picture"),
    .icon = "dio-clip-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_SCISSOR_TEST, 1, .flags = DIO_ATTRIBUTE_ON_GLYPHS,
                                 .apply = apply),
};
