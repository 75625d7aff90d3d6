/* Where a light looks from to make its shadow maps. It needs no OpenGL. */
#pragma once

#include "render/cull/lights.h"

#define DIO_SHADOW_SIZE 2048
#define DIO_MAX_CASCADES 4

/* Fills @out with the views for @lamp, the finest first, and returns how many. They cover what
 * @view sees of @scene between the depths @nearest and @farthest. */
guint dio_shadow_views_fit(const DioShadowLamp *lamp, const DioView *view, DioBound scene,
                           double nearest, double farthest, DioView out[DIO_MAX_CASCADES]);
