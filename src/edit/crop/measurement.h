/* The lengths and areas of a line through points of the world, in metres. */
#pragma once

#include "scene/geo/place.h"

/* A caller-owned value. */
typedef struct {
    guint n_points;
    double length, horizontal; /* along the line, and along its shadow in plan */
    double rise;               /* from the first point to the last; negative downhill */
    double slope;              /* degrees: the rise over the horizontal length */
    /* Of the polygon that the line makes when it is closed, from three points on. */
    double perimeter, plan_area;
    double area; /* in its own plane; if it is not flat, in the one where it looks largest */
    gboolean is_crossed; /* its sides cross, so the areas mean nothing */
} DioMeasurement;

DioMeasurement dio_measure(const DioVec3 *points, guint n_points);

/* The figures that are shown, in order. */
typedef enum {
    DIO_FIGURE_LENGTH,
    DIO_FIGURE_HORIZONTAL,
    DIO_FIGURE_RISE,
    DIO_FIGURE_SLOPE,
    DIO_FIGURE_AREA,
    DIO_FIGURE_PLAN_AREA,
    DIO_FIGURE_PERIMETER,
    DIO_N_FIGURES
} DioFigure;

/* Translated, and static. */
const char *dio_figure_get_label(DioFigure self);

/* The caller frees the results of the rest, which are for people. */
/* NULL where there are too few points for it. */
char *dio_measurement_describe(const DioMeasurement *self, DioFigure figure);
char *dio_describe_length(double metres);
/* The figures, and a table of the points and segments, with tabs between the columns. The points
 * are in the system of @place, or for NULL in the world. */
char *dio_measure_to_text(const DioVec3 *points, guint n_points, const DioPlace *place);
