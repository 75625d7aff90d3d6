/* The line that a node travels along. */
#pragma once

#include "scene/path.h"

/* World positions of the node's pivot, or of its middle if it has none, at even steps from @from to
 * @to. The caller owns the array of DioVec3, which is NULL where the node does not move. The
 * scene's values are as before afterwards, but its bounds need an update. */
GArray *dio_motion_path_new(const DioPath *path, double from, double to);
