#include "scene/geometry/builder.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("radius", DOUBLE, DioSphere, radius), .label = N_("Radius"),
     .tooltip = N_("From the centre to the surface"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .hard = {0, 1e30}, .initial = {0.5}},
    DIO_SEGMENTS_FIELD(DioSphere),
    {0},
};

static void tessellate(const DioGeometry *geometry, DioSurface *surface)
{
    const DioSphere *self = (const DioSphere *) geometry;
    DioBuilder builder;
    dio_builder_init(&builder);
    dio_builder_add_arc(&builder, self->segments, (DioVec2){0, 0}, self->radius,
                        (DioRange){-90, 90}, (DioRange){0, 1});
    dio_builder_close_rings(&builder, self->segments);
    dio_builder_finish(&builder, &self->solid, surface);
}

const DioType dio_sphere_type = {
    DIO_TYPE("Sphere", DioSphere, &dio_solid_type),
    .label = N_("Sphere"),
    .description = N_("A ball"),
    .icon = "dio-sphere-symbolic",
    .fields = fields,
    .klass = &(const DioGeometryClass){tessellate},
};
