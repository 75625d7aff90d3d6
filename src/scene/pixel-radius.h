/* Sizes on the screen, as OpenSceneGraph reckons them. */
#pragma once

#include "scene/view.h"

/* The radius, in the space that @to_eye leads from, that has a size of one logical pixel: at a
 * depth of 1 in perspective. 0 where that space has no size. */
static inline double dio_view_get_pixel_radius(const DioView *view, const DioMat4 *to_eye)
{
    const double *m = to_eye->m, slope = !view->orthographic;
    const double across = view->width / view->scale / (view->right - view->left);
    const double up = view->height / view->scale / (view->top - view->bottom);
    double sum = 0;

    for (gsize i = 0; i < 12; i += 4)
        sum += pow((m[i] + slope * view->left * m[i + 2]) * across, 2) +
               pow((m[i + 1] + slope * view->bottom * m[i + 2]) * up, 2);
    return sum > 0 ? 1 / sqrt(2 * sum) : 0;
}
