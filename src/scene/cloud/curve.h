/* Sorts points along a Morton curve, on every core. For cloud.c. */
#pragma once

#include "core/maths.h"

#define DIO_CURVE_LEVELS 21
#define DIO_CURVE_BITS (3 * DIO_CURVE_LEVELS)

/* Caller-owned. */
typedef struct {
    double side;    /* of the cube that it fills */
    guint32 *order; /* the numbers of the vertices */
    /* For each, how many bits of its place on the curve it shares with the one before. */
    guint8 *shared;
} DioCurve;

/* Of the @count vertices that @points names, which are within @box. The order depends on nothing
 * else. */
void dio_curve_init(DioCurve *self, const float *positions, const guint32 *points, gsize count,
                    const DioAabb *box);
void dio_curve_clear(DioCurve *self);
