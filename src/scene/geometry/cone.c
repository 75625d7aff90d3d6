#include "scene/geometry/builder.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("radius", DOUBLE, DioColumn, radius), .label = N_("Radius"),
     .tooltip = N_("Of the base"), .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_METRES,
     .hard = {0, 1e30}, .initial = {0.5}},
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
    /* Several rings, since one normal cannot serve the tip. */
    const int n_bands = 4;
    dio_builder_add_disc(&builder, self->segments, self->radius, -self->height / 2, -1);
    for (int ring = 0; ring <= n_bands; ring++) {
        const double left = pow(1 - (double) ring / n_bands, 2);
        dio_builder_add_ring(&builder, self->segments,
                             (DioVec2){self->radius * left, self->height * (0.5 - left)},
                             (DioVec2){self->height, self->radius}, 1 - left);
    }
    dio_builder_close_rings(&builder, self->segments);
    dio_builder_finish(&builder, &self->solid, surface);
}

const DioType dio_cone_type = {
    DIO_TYPE("Cone", DioColumn, &dio_solid_type),
    .label = N_("Cone"),
    .description = N_("A round base that narrows to a point"),
    .icon = "dio-cone-symbolic",
    .fields = fields,
    .klass = &(const DioGeometryClass){tessellate},
};
