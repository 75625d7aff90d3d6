#include "scene/geometry/builder.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("radius", DOUBLE, DioTorus, radius), .label = N_("Radius"),
     .tooltip = N_("From the axis to the middle of the tube"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .hard = {0, 1e30}, .initial = {0.5}},
    {DIO_FIELD("tube-radius", DOUBLE, DioTorus, tube_radius), .label = N_("Tube Radius"),
     .tooltip = N_("From the middle of the tube to its surface"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .hard = {0, 1e30}, .initial = {0.15}},
    DIO_SEGMENTS_FIELD(DioTorus),
    {0},
};

static void tessellate(const DioGeometry *geometry, DioSurface *surface)
{
    const DioTorus *self = (const DioTorus *) geometry;
    DioBuilder builder;
    dio_builder_init(&builder);
    dio_builder_add_arc(&builder, self->segments, (DioVec2){self->radius, 0}, self->tube_radius,
                        (DioRange){-180, 180}, (DioRange){0, 1});
    dio_builder_close_rings(&builder, self->segments);
    dio_builder_finish(&builder, &self->solid, surface);
}

const DioType dio_torus_type = {
    DIO_TYPE("Torus", DioTorus, &dio_solid_type),
    .label = N_("Torus"),
    .description = N_("A ring"),
    .icon = "dio-torus-symbolic",
    .fields = fields,
    .klass = &(const DioGeometryClass){tessellate},
};
