/* A Transform whose rotation, or scale, follows the view. */
#pragma once

#include "scene/nodes/transform.h"

typedef enum { DIO_FACING_NONE, DIO_FACING_SCREEN, DIO_FACING_EYE } DioFacing;

typedef struct {
    DioTransform transform;
    gint32 facing; /* DioFacing */
    gboolean screen_scale;
    double min_scale, max_scale; /* 0 is no limit */
    double easing;
} DioAutoTransform;

extern const DioType dio_auto_transform_type;
