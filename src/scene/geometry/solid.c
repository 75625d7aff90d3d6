#include "scene/geometry/solids.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("center", VEC3, DioSolid, center), .label = N_("Centre"),
     .tooltip = N_("Where it is within its shape"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("rotation", ROTATION, DioSolid, rotation), .label = N_("Rotation"),
     .tooltip = N_("How it is turned within its shape"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_DEGREES, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("color", COLOR, DioSolid, color), .label = N_("Vertex Colour"),
     .tooltip = N_("Its colour where no material ignores it"), .effect = DIO_EFFECT_BOUNDS,
     .initial = {1, 1, 1, 1}, .flags = DIO_FIELD_ADVANCED},
    {0},
};

const DioType dio_solid_type = {
    DIO_TYPE("Solid", DioSolid, &dio_geometry_type),
    .label = N_("Solid Geometry"),
    .description = N_("Geometry made from a few measures"),
    .icon = "dio-box-symbolic",
    .fields = fields,
    .flags = DIO_TYPE_ABSTRACT,
    .klass = &(const DioGeometryClass){0},
};
