/* A leaf that draws a list of `geometry`. */
#pragma once

#include "scene/part.h"

typedef struct {
    DioNode node;
    DioLinks geometry;
} DioShape;

extern const DioType dio_shape_type;

/* The class's hooks, for its subtypes. */
guint dio_shape_get_part(DioNode *node, DioParts *parts);
const DioLinks *dio_shape_get_geometry(const DioNode *node);
