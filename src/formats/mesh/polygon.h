/* Polygons as triangles. */
#pragma once

#include "core/maths.h"

/* Whether the fan from the first of @count points covers the polygon. */
gboolean dio_polygon_is_convex(const DioVec3 *points, guint count);
/* Fills @out with @count - 2 triangles, by the numbers of the points, that keep the polygon's
 * winding. That may take the square of @count in steps, which come out of @budget: FALSE if that
 * runs out. */
gboolean dio_polygon_triangulate(const DioVec3 *points, guint count, guint32 *out, gint64 *budget);
