#include "scene/geometry/builder.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("radius", DOUBLE, DioColumn, radius), .label = N_("Radius"),
     .tooltip = N_("From the axis to the side"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .hard = {0, 1e30}, .initial = {0.5}},
    {DIO_FIELD("height", DOUBLE, DioColumn, height), .label = N_("Height"),
     .tooltip = N_("Along Z"), .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_METRES,
     .hard = {0, 1e30}, .initial = {1}},
    DIO_SEGMENTS_FIELD(DioColumn),
    {0},
};

static void tessellate(const DioGeometry *geometry, DioSurface *surface)
{
    const DioColumn *self = (const DioColumn *) geometry;
    DioBuilder builder;
    dio_builder_init(&builder);
    dio_builder_add_disc(&builder, self->segments, self->radius, -self->height / 2, -1);
    dio_builder_add_disc(&builder, self->segments, self->radius, self->height / 2, 1);
    dio_builder_add_ring(&builder, self->segments, (DioVec2){self->radius, -self->height / 2},
                         (DioVec2){1, 0}, 0);
    dio_builder_add_ring(&builder, self->segments, (DioVec2){self->radius, self->height / 2},
                         (DioVec2){1, 0}, 1);
    dio_builder_close_rings(&builder, self->segments);
    dio_builder_finish(&builder, &self->solid, surface);
}

const DioType dio_cylinder_type = {
    DIO_TYPE("Cylinder", DioColumn, &dio_solid_type),
    .label = N_("Cylinder"),
    .description = N_("A round column"),
    .icon = "dio-cylinder-symbolic",
    .fields = fields,
    .klass = &(const DioGeometryClass){tessellate},
};
