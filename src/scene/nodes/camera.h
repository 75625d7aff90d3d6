/* A named viewpoint. It looks down the -Z of the space it stands in, with Y up. */
#pragma once

#include "scene/node.h"

typedef enum {
    DIO_PROJECTION_PERSPECTIVE,
    DIO_PROJECTION_ORTHOGRAPHIC,
    DIO_PROJECTION_FRUSTUM
} DioProjection;

typedef struct {
    DioNode node;
    gint32 projection;          /* DioProjection */
    double fov;                 /* vertical, for perspective */
    double height;              /* for orthographic */
    DioVec4 frustum;            /* left, right, bottom, top at distance 1 */
    double near_clip, far_clip; /* `near` and `far`; 0 fits the scene */
} DioCamera;

extern const DioType dio_camera_type;

void dio_camera_get_view(const DioCamera *self, const DioMat4 *world, int width, int height,
                         DioView *out);
