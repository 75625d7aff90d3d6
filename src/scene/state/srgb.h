/* Between colours as displayed (sRGB), which scenes hold, and linear light. Alpha is unchanged. */
#pragma once

#include "core/maths.h"

static inline double dio_srgb_to_linear(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static inline double dio_srgb_from_linear(double value)
{
    /* Written so that 1 gives exactly 1. */
    return value <= 0.04045 / 12.92 ? value * 12.92 : 1 + 1.055 * (pow(value, 1 / 2.4) - 1);
}

static inline DioColor dio_color_to_linear(DioColor color)
{
    return (DioColor){dio_srgb_to_linear(color.r), dio_srgb_to_linear(color.g),
                      dio_srgb_to_linear(color.b), color.a};
}

static inline DioColor dio_color_from_linear(DioColor color)
{
    return (DioColor){dio_srgb_from_linear(color.r), dio_srgb_from_linear(color.g),
                      dio_srgb_from_linear(color.b), color.a};
}
