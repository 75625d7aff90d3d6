/* The curves and the gradient over a particle's life. */
#pragma once

#include "core/value.h"

/* Of a field with DIO_FIELD_CURVE, whose keys may come in any order, at @place from 0 to 1. It runs
 * straight between keys, is level beyond them, and is 1 without any. */
double dio_life_curve_get(GBytes *keys, double place);
/* The same for DIO_FIELD_GRADIENT. Opaque. */
DioColor dio_life_gradient_get(GBytes *keys, double place);
