#include "scene/nodes/shape.h"
#include "scene/geometry/geometry.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("geometry", REFERENCE, DioShape, geometry), .label = N_("Geometry"),
     .tooltip = N_("What it draws"), .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_MULTI,
     .target = &dio_geometry_type},
    {0},
};

static DioBound bound(DioNode *node, DioBound children)
{
    const DioShape *self = (const DioShape *) node;
    DioAabb box = DIO_AABB_EMPTY;
    for (guint i = 0; i < self->geometry.length; i++) {
        const DioAabb own =
            dio_surface_get_box(dio_geometry_get_surface(dio_links_target(&self->geometry, i)));
        dio_aabb_add(&box, &own);
    }
    return dio_aabb_to_bound(&box);
}

const DioType dio_shape_type = {
    DIO_TYPE("Shape", DioShape, &dio_node_type),
    .label = N_("Shape"),
    .description = N_("Draws geometry"),
    .icon = "dio-shape-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){.bound = bound},
};
