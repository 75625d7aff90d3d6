/* Nodes that have a space of their own. */
#pragma once

#include "scene/node.h"

/* Whether it moves all its children by one matrix, as a Transform or a DOFTransform does. */
static inline gboolean dio_node_is_placing(const DioNode *self)
{
    const DioNodeClass *klass = dio_node_get_class(self);
    return klass->place && !klass->get_pass && !self->object.type->use_type;
}
