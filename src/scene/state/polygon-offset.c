#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("factor", DOUBLE, DioPolygonOffset, factor), .label = N_("Factor"),
     .tooltip = N_("The shift in proportion to the slope; negative is nearer"),
     .effect = DIO_EFFECT_LOOK, .soft = {-4, 4}},
    {DIO_FIELD("units", DOUBLE, DioPolygonOffset, units), .label = N_("Units"),
     .tooltip = N_("The constant shift, in the least steps of depth"), .effect = DIO_EFFECT_LOOK,
     .soft = {-16, 16}},
    {0},
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioPolygonOffset *self = attribute;

    if (!self)
        return;
    look->pipeline.raster.offset_mask =
        dio_state_is_on(state, DIO_MODE_POLYGON_OFFSET) << DIO_FILL_SOLID |
        dio_state_is_on(state, DIO_MODE_POLYGON_OFFSET_LINE) << DIO_FILL_LINE |
        dio_state_is_on(state, DIO_MODE_POLYGON_OFFSET_POINT) << DIO_FILL_POINT;
    look->uniforms.offset[0] = look->raster.offset[0] = (float) self->factor;
    look->uniforms.offset[1] = look->raster.offset[1] = (float) self->units;
}

const DioType dio_polygon_offset_type = {
    DIO_TYPE("PolygonOffset", DioPolygonOffset, &dio_attribute_type),
    .label = N_("Polygon Offset"),
    .description = N_("Shifts depth, so that coplanar faces do not flicker"),
    .icon = "dio-polygon-offset-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_POLYGON_OFFSET, 3, .flags = DIO_ATTRIBUTE_ON_GLYPHS,
                                 .apply = apply),
};
