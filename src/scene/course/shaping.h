/* The handles of a Path's curve. */
#pragma once

#include "core/value.h"

/* @controls has three Bézier points for each stretch, and the last point. Places the two between
 * each pair of ends, as dio_spline_new_shaped() says. */
void dio_shape_stretches(DioVec3 *controls, gsize n_stretches, gboolean closed, GBytes *tangents);
