/* Stand-ins for what Diorama does not implement: a project's unknown types, and other formats'
 * unknown classes. Their content is in their kept keys or their `foreign` fields. */
#pragma once

#include "scene/nodes/group.h"

typedef struct {
    DioGroup group;
    gboolean show_children;
} DioOpaqueNode;

extern const DioType dio_opaque_type, dio_opaque_node_type, dio_opaque_geometry_type,
    dio_opaque_attribute_type;

gboolean dio_object_is_opaque(gconstpointer self);
