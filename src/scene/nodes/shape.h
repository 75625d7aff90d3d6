/* A leaf that draws a list of `geometry`. */
#pragma once

#include "scene/node.h"

typedef struct {
    DioNode node;
    DioLinks geometry;
} DioShape;

extern const DioType dio_shape_type;
