/* A curve through points, measured so that it can be travelled at an even speed. Immutable. */
#pragma once

#include "core/value.h"

typedef struct DioSpline DioSpline;

/* Through the DioVec3 @points, which may be NULL: straight, or if @smooth a Catmull-Rom spline. */
DioSpline *dio_spline_new(GBytes *points, gboolean closed, gboolean smooth);
void dio_spline_free(DioSpline *self);

double dio_spline_get_length(const DioSpline *self);
gboolean dio_spline_is_closed(const DioSpline *self);
/* The place at @distance from its start, which is held within its length. @direction, of any
 * length, is zero where it has none. */
DioVec3 dio_spline_locate(const DioSpline *self, double distance, DioVec3 *direction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioSpline, dio_spline_free)
