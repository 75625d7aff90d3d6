/* A node with a list of `children`. */
#pragma once

#include "scene/node.h"

typedef struct {
    DioNode node;
    DioLinks children;
} DioGroup;

extern const DioType dio_group_type;

/* The descriptor of `children`. */
const DioField *dio_group_children_field(void);
/* The `children` member of DioNodeClass, for subtypes. */
const DioLinks *dio_group_get_children(DioNode *node);

/* The step after dio_node_prefetch(), for any node: the way to a group's first child. */
static inline void dio_group_prefetch_link(const DioNode *node)
{
    if (dio_node_get_class(node)->children == dio_group_get_children)
        __builtin_prefetch(((const DioGroup *) node)->children.one);
}
