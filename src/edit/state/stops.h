/* The keys of a curve or a gradient (DIO_FIELD_CURVE, DIO_FIELD_GRADIENT) while they are edited: a
 * GArray of DioStop that is in order of place, and never empty. */
#pragma once

#include "core/type.h"

typedef struct {
    double place;
    double values[3]; /* a curve has only the first */
} DioStop;

#define dio_stops_at(stops, index) g_array_index(stops, DioStop, index)

/* From an @array of DioVec2 or DioVec4, in any order. An empty one gives a 1 at each end, which
 * means the same and can be dragged. The caller owns the result. */
GArray *dio_stops_new(const DioValue *array);
/* An array of @kind; the empty one for the two stops that stand for it. The caller clears @out. */
void dio_stops_to_value(const GArray *self, DioKind kind, DioValue *out);

/* Straight between stops, and level beyond the ends. */
DioStop dio_stops_sample(const GArray *self, double place);
/* What a graph of the first values should span: @soft, or else 0 to 2, widened to hold them all. */
DioRange dio_stops_get_span(const GArray *self, DioRange soft);
/* The stop nearest to @place and @value, where a unit of each is as long as @scale says. */
guint dio_stops_find(const GArray *self, double place, double value, DioVec2 scale,
                     double *distance);

/* Each of these returns the index of the stop to work on next. Places stay from 0 to 1. */
guint dio_stops_add(GArray *self, DioStop stop);
/* Halfway to the next stop, or from the last one into the wider gap beside it, with no change of
 * shape. */
guint dio_stops_add_beside(GArray *self, guint index);
/* It may pass other stops, but not those that it only meets. */
guint dio_stops_replace(GArray *self, guint index, DioStop stop);
/* Removing the only one leaves what stands for the empty array. */
guint dio_stops_remove(GArray *self, guint index);
