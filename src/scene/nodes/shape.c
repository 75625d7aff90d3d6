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
        const DioSurface *surface = dio_geometry_get_surface(dio_links_target(&self->geometry, i));
        const DioAabb own = dio_surface_add_reach(surface, dio_surface_get_box(surface));
        dio_aabb_add(&box, &own);
    }
    return dio_aabb_to_bound(&box);
}

const DioLinks *dio_shape_get_geometry(const DioNode *node)
{
    return &((const DioShape *) node)->geometry;
}

guint dio_shape_get_part(DioNode *node, DioParts *parts)
{
    const DioLinks *list = dio_shape_get_geometry(node);
    DioGeometry *geometry = dio_links_target(list, parts->index);

    if (geometry)
        parts->part =
            (DioPart){&geometry->object, geometry,         dio_geometry_get_surface(geometry),
                      parts->world,      DIO_ROLE_SURFACE, geometry->mask != 0};
    return list->length;
}

const DioType dio_shape_type = {
    DIO_TYPE("Shape", DioShape, &dio_node_type),
    .label = N_("Shape"),
    .description = N_("Draws geometry"),
    .icon = "dio-shape-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){.bound = bound,
                                   .get_part = dio_shape_get_part,
                                   .geometry = dio_shape_get_geometry,
                                   .may_bake = TRUE},
};
