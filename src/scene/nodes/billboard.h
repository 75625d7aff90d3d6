/* A group that turns each child, about the child's own position, towards the eye. */
#pragma once

#include "scene/nodes/group.h"

typedef enum {
    DIO_BILLBOARD_AXIAL,     /* about `axis` only */
    DIO_BILLBOARD_POINT_EYE, /* freely, upright on the screen */
    /* As in OpenSceneGraph: upright with the default axis and normal, or else by the shortest turn.
     */
    DIO_BILLBOARD_POINT_WORLD,
} DioBillboardMode;

typedef struct {
    DioGroup group;
    gint32 mode; /* DioBillboardMode */
    DioVec3 axis, normal;
} DioBillboard;

typedef struct {
    DioUse use;
    DioVec3 position;
} DioBillboardUse;

extern const DioType dio_billboard_type, dio_billboard_use_type;
