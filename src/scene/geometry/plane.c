#include "scene/geometry/builder.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("size", VEC2, DioPlane, size), .label = N_("Size"), .tooltip = N_("Along X and Y"),
     .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_METRES, .hard = {0, 1e30}, .initial = {2, 2}},
    {DIO_FIELD("segments", INT, DioPlane, segments), .label = N_("Segments"),
     .tooltip = N_("How many cells there are along each side"), .effect = DIO_EFFECT_BOUNDS,
     .initial = {1}, .hard = {1, 1024}, .soft = {1, 64}},
    {0},
};

static void tessellate(const DioGeometry *geometry, DioSurface *surface)
{
    const DioPlane *self = (const DioPlane *) geometry;
    DioBuilder builder;
    dio_builder_init(&builder);
    for (int row = 0; row <= self->segments; row++) {
        for (int column = 0; column <= self->segments; column++) {
            const DioVec2 uv = {(double) column / self->segments, (double) row / self->segments};
            dio_builder_add_vertex(
                &builder, dio_vec3((uv.x - 0.5) * self->size.x, (uv.y - 0.5) * self->size.y, 0),
                dio_vec3(0, 0, 1), uv);
        }
    }
    dio_builder_close_grid(&builder, self->segments + 1, self->segments + 1);
    dio_builder_finish(&builder, &self->solid, surface);
}

const DioType dio_plane_type = {
    DIO_TYPE("Plane", DioPlane, &dio_solid_type),
    .label = N_("Plane"),
    .description = N_("A flat rectangle"),
    .icon = "dio-plane-symbolic",
    .fields = fields,
    .klass = &(const DioGeometryClass){tessellate},
};
