#include "scene/geometry/builder.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("radius", DOUBLE, DioColumn, radius), .label = N_("Radius"),
     .tooltip = N_("From the axis to the side"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .hard = {0, 1e30}, .initial = {0.25}},
    {DIO_FIELD("height", DOUBLE, DioColumn, height), .label = N_("Height"),
     .tooltip = N_("Of the straight part"), .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_METRES,
     .hard = {0, 1e30}, .initial = {0.5}},
    DIO_SEGMENTS_FIELD(DioColumn),
    {0},
};

static void tessellate(const DioGeometry *geometry, DioSurface *surface)
{
    const DioColumn *self = (const DioColumn *) geometry;
    DioBuilder builder;
    dio_builder_init(&builder);
    const double quarter = G_PI / 2 * self->radius,
                 cap = quarter / MAX(2 * quarter + self->height, G_MINDOUBLE);
    dio_builder_add_arc(&builder, self->segments, (DioVec2){0, -self->height / 2}, self->radius,
                        (DioRange){-90, 0}, (DioRange){0, cap});
    dio_builder_add_arc(&builder, self->segments, (DioVec2){0, self->height / 2}, self->radius,
                        (DioRange){0, 90}, (DioRange){1 - cap, 1});
    dio_builder_close_rings(&builder, self->segments);
    dio_builder_finish(&builder, &self->solid, surface);
}

const DioType dio_capsule_type = {
    DIO_TYPE("Capsule", DioColumn, &dio_solid_type),
    .label = N_("Capsule"),
    .description = N_("A column with round ends"),
    .icon = "dio-capsule-symbolic",
    .fields = fields,
    .klass = &(const DioGeometryClass){tessellate},
};
