#include "scene/geometry/builder.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("size", VEC3, DioBox, size), .label = N_("Size"),
     .tooltip = N_("From side to side, along each axis"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .hard = {0, 1e30}, .initial = {1, 1, 1}},
    {0},
};

static void tessellate(const DioGeometry *geometry, DioSurface *surface)
{
    const DioBox *self = (const DioBox *) geometry;
    DioBuilder builder;
    dio_builder_init(&builder);
    /* The right and up of each face, seen from outside. */
    static const DioVec3 faces[6][2] = {{{1, 0, 0}, {0, 0, 1}},  {{0, 1, 0}, {0, 0, 1}},
                                        {{-1, 0, 0}, {0, 0, 1}}, {{0, -1, 0}, {0, 0, 1}},
                                        {{1, 0, 0}, {0, 1, 0}},  {{1, 0, 0}, {0, -1, 0}}};
    for (guint face = 0; face < 6; face++) {
        const DioVec3 right = faces[face][0], up = faces[face][1],
                      normal = dio_vec3_cross(right, up);
        for (int corner = 0; corner < 4; corner++) {
            const DioVec2 uv = {corner & 1, corner >> 1};
            const DioVec3 unit = dio_vec3_add(
                dio_vec3_scale(normal, 0.5),
                dio_vec3_add(dio_vec3_scale(right, uv.x - 0.5), dio_vec3_scale(up, uv.y - 0.5)));
            dio_builder_add_vertex(
                &builder,
                dio_vec3(unit.x * self->size.x, unit.y * self->size.y, unit.z * self->size.z),
                normal, uv);
        }
        dio_builder_close_grid(&builder, 2, 2);
    }
    dio_builder_finish(&builder, &self->solid, surface);
}

const DioType dio_box_type = {
    DIO_TYPE("Box", DioBox, &dio_solid_type),
    .label = N_("Box"),
    .description = N_("A cuboid"),
    .icon = "dio-box-symbolic",
    .fields = fields,
    .klass = &(const DioGeometryClass){tessellate},
};
