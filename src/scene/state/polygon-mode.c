#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioChoice fills[] = {
    {"point", N_("Points")},
    {"line", N_("Wireframe")},
    {"fill", N_("Solid")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("front", ENUM, DioPolygonMode, front), .label = N_("Front"),
     .tooltip = N_("How front faces are drawn"), .effect = DIO_EFFECT_LOOK, .choices = fills,
     .initial = {DIO_FILL_SOLID}},
    {DIO_FIELD("back", ENUM, DioPolygonMode, back), .label = N_("Back"),
     .tooltip = N_("How back faces are drawn"), .effect = DIO_EFFECT_LOOK, .choices = fills,
     .initial = {DIO_FILL_SOLID}},
    {0},
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioPolygonMode *self = attribute;

    if (!self)
        return;
    look->pipeline.raster.fills[0] = self->front;
    look->pipeline.raster.fills[1] = self->back;
}

const DioType dio_polygon_mode_type = {
    DIO_TYPE("PolygonMode", DioPolygonMode, &dio_attribute_type),
    .label = N_("Polygon Mode"),
    .description = N_("Draws faces solid, as lines or as points"),
    .icon = "dio-polygon-mode-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.apply = apply),
};
