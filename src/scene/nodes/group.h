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
