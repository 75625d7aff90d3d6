/* How long a scene's animation lasts. */
#pragma once

#include "core/graph.h"

/* The time by which every engine that drives something has played through once; 0 if there is no
 * such time. Takes time in proportion to the number of timed engines. */
double dio_animation_get_length(const DioGraph *graph);
/* The same, also saying whether the wall clock drives anything. */
double dio_animation_measure(const DioGraph *graph, gboolean *has_clock);
/* What one timed engine makes of that length. */
double dio_animation_get_end(DioObject *object);
