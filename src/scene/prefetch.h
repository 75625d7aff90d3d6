/* A walk of many small nodes waits for memory more than for anything else. */
#pragma once

#include "scene/nodes/transform.h"

#define DIO_CACHE_LINE 64

/* Asks for as much as a Transform takes, wherever in a line it starts. */
static inline void dio_node_prefetch(gconstpointer node)
{
    for (gsize offset = 0; offset < sizeof(DioTransform) + DIO_CACHE_LINE; offset += DIO_CACHE_LINE)
        __builtin_prefetch((const char *) node + offset);
}

/* The step after dio_node_prefetch(), for any node: the way to a group's first child. */
static inline void dio_group_prefetch_link(const DioNode *node)
{
    if (dio_node_get_class(node)->children == dio_group_get_children)
        __builtin_prefetch(((const DioGroup *) node)->children.one);
}
