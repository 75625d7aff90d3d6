/* Matrices from formats that hold them as floats. */
#pragma once

#include "scene/nodes/transform.h"

/* Poses a new Transform. What rounding to floats has left of shear is not kept as a residual. */
void dio_set_float_matrix(DioTransform *transform, const DioMat4 *matrix);
