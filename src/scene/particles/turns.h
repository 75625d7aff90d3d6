/* Sines of angles in turns, to a few parts in a million: each frame needs them for every particle.
 */
#pragma once

#include <math.h>

static inline float dio_turn_sine(float turns)
{
    /* Adding and taking away 1.5·2²³ rounds to a whole number without a call. */
    const float near = turns - ((turns + 12582912.0F) - 12582912.0F);
    const float x = copysignf(0.25F - fabsf(0.25F - fabsf(near)), near), square = x * x;

    return x * (6.2831640F + square * (-41.337142F + square * (81.340769F - square * 70.993433F)));
}

static inline float dio_turn_cosine(float turns)
{
    return dio_turn_sine(turns + 0.25F);
}
