#include "scene/state/attributes.h"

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

const DioType dio_polygon_offset_type = {
    DIO_TYPE("PolygonOffset", DioPolygonOffset, &dio_attribute_type),
    .label = N_("Polygon Offset"),
    .description = N_("Shifts depth, so that coplanar faces do not flicker"),
    .icon = "dio-polygon-offset-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_POLYGON_OFFSET, 3),
};
