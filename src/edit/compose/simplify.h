/* Geometry with fewer triangles. */
#pragma once

#include "scene/geometry/geometry.h"

/* Returns one reference to new geometry, with the same state, that has about @share of the
 * triangles, or more where that would move the surface by over @tolerance of its size. NULL if it
 * would have no fewer. */
DioGeometry *dio_simplify(DioGeometry *geometry, double share, double tolerance);
