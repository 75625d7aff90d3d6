#include "scene/opaque.h"
#include "scene/state/attribute.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {.name = "file",
     .kind = DIO_KIND_FILE,
     .label = N_("File"),
     .tooltip = N_("A file that the original refers to"),
     .flags = DIO_FIELD_RARE | DIO_FIELD_FIXED},
    {0},
};

const DioType dio_opaque_type = {
    DIO_TYPE("Opaque", DioObject, &dio_object_type),
    .label = N_("Opaque Object"),
    .description = N_("Kept from a file, but not implemented"),
    .icon = "dio-opaque-symbolic",
    .fields = fields,
    .flags = DIO_TYPE_INTERNAL,
};

static const DioField node_fields[] = {
    {DIO_FIELD("show-children", BOOL, DioOpaqueNode, show_children), .label = N_("Show Children"),
     .tooltip = N_("Draw its children as a plain group would"), .effect = DIO_EFFECT_BOUNDS},
    {0},
};

static gboolean shows(const DioNode *node, guint index, const DioView *view, const DioMat4 *world)
{
    return ((const DioOpaqueNode *) node)->show_children;
}

const DioType dio_opaque_node_type = {
    DIO_TYPE("OpaqueNode", DioOpaqueNode, &dio_group_type),
    .label = N_("Opaque Node"),
    .description = N_("Kept from a file, but not implemented"),
    .icon = "dio-opaque-symbolic",
    .fields = node_fields,
    .flags = DIO_TYPE_INTERNAL,
    .klass = &(const DioNodeClass){.children = dio_group_get_children, .shows = shows},
};

const DioType dio_opaque_geometry_type = {
    DIO_TYPE("OpaqueGeometry", DioGeometry, &dio_geometry_type),
    .label = N_("Opaque Geometry"),
    .description = N_("Kept from a file, but not implemented"),
    .icon = "dio-opaque-symbolic",
    .flags = DIO_TYPE_INTERNAL,
    .klass = &(const DioGeometryClass){0},
};

const DioType dio_opaque_attribute_type = {
    DIO_TYPE("OpaqueAttribute", DioObject, &dio_attribute_type),
    .label = N_("Opaque Attribute"),
    .description = N_("Kept from a file, but not implemented"),
    .icon = "dio-opaque-symbolic",
    .flags = DIO_TYPE_INTERNAL,
    .klass = DIO_ATTRIBUTE_CLASS(0),
};

gboolean dio_object_is_opaque(gconstpointer self)
{
    const DioType *type = ((const DioObject *) self)->type;
    return type == &dio_opaque_type || type == &dio_opaque_node_type ||
           type == &dio_opaque_geometry_type || type == &dio_opaque_attribute_type;
}
