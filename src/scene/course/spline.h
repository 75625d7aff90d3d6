/* A curve through points, measured so that it can be travelled at an even speed. Immutable. */
#pragma once

#include "core/value.h"

typedef struct DioSpline DioSpline;

/* Through the DioVec3 @points, which may be NULL: straight, or if @smooth a Catmull-Rom spline. */
DioSpline *dio_spline_new(GBytes *points, gboolean closed, gboolean smooth);
/* A smooth one that neither loops between uneven points, nor rises or dips beyond them. Where the
 * DioVec3 @tangents has one for a point that is not zero, that is its handle on both sides. */
DioSpline *dio_spline_new_shaped(GBytes *points, GBytes *tangents, gboolean closed);
/* The same curve with its points through @matrix, and measured there. */
DioSpline *dio_spline_new_transformed(const DioSpline *model, const DioMat4 *matrix);
void dio_spline_free(DioSpline *self);

double dio_spline_get_length(const DioSpline *self);
gboolean dio_spline_is_closed(const DioSpline *self);
/* The place at @distance from its start, which is held within its length. @direction, of any
 * length, is zero where it has none. */
DioVec3 dio_spline_locate(const DioSpline *self, double distance, DioVec3 *direction);

/* A stretch runs from the point of its index to the next. */
gsize dio_spline_count_stretches(const DioSpline *self);
/* Its four Bézier points. Borrowed. */
const DioVec3 *dio_spline_get_stretch(const DioSpline *self, gsize index);
/* The place at @t, from 0 to 1, of a stretch. */
DioVec3 dio_spline_sample(const DioSpline *self, gsize index, double t);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioSpline, dio_spline_free)
