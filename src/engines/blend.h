/* What every engine that moves between values shares: easing, looping and blending. */
#pragma once

#include "core/type.h"

/* The way from one value to the next. */
typedef enum {
    DIO_INTERPOLATION_STEP,
    DIO_INTERPOLATION_LINEAR,
    DIO_INTERPOLATION_CUBIC, /* along tangents; where there are none, the same as eased */
    DIO_INTERPOLATION_EASED,
    DIO_INTERPOLATION_EASE_IN,
    DIO_INTERPOLATION_EASE_OUT,
    DIO_INTERPOLATION_OVERSHOOT,
    DIO_INTERPOLATION_BOUNCE,
    DIO_INTERPOLATION_ELASTIC,
    DIO_N_INTERPOLATIONS
} DioInterpolation;

typedef enum { DIO_LOOP_ONCE, DIO_LOOP_LOOP, DIO_LOOP_SWING } DioLoop;

/* "default", and then each DioInterpolation. */
extern const DioChoice dio_easing_choices[];
#define DIO_INTERPOLATION_CHOICES (dio_easing_choices + 1)
extern const DioChoice dio_loop_choices[];

/* How far along the value is when @t, from 0 to 1, of the time has passed. */
double dio_ease(DioInterpolation how, double t);

/* Brings @time between @first and @last. A loop never reaches @last. */
static inline double dio_loop_fold(DioLoop loop, double time, double first, double last)
{
    const double span = last - first;
    if (loop == DIO_LOOP_ONCE || !(span > 0) || (time >= first && time < last))
        return time;

    const double period = loop == DIO_LOOP_SWING ? 2 * span : span;
    const double into = time - first - period * floor((time - first) / period);
    return first + (into > span ? period - into : into);
}

/* The time since @start. An engine whose start lies ahead waits at 0. */
static inline double dio_time_since(double time, double start)
{
    return start > 0 && time < start ? 0 : time - start;
}

/* How much of @duration has passed, from 0 to 1. */
double dio_loop_progress(DioLoop loop, double time, double start, double duration);

/* When that has played through once, there and back for a swing. */
static inline double dio_loop_end(DioLoop loop, double start, double duration)
{
    return start + duration * (loop == DIO_LOOP_SWING ? 2 : 1);
}

/* Whether there are values between two of @kind. */
gboolean dio_kind_blends(DioKind kind);
/* Replaces the element at @out by one that lies @t of the way from @a to @b. Quaternions go the
 * short way and angles as typed; what cannot blend is @a until @t reaches 1. */
void dio_blend(DioKind kind, gconstpointer a, gconstpointer b, double t, gpointer out);

/* The same for single values, all of one kind. */
static inline void dio_value_blend(const DioValue *a, const DioValue *b, double t, DioValue *out)
{
    dio_blend(out->kind, a->numbers, b->numbers, t, out->numbers);
}

/* The same, but what cannot blend changes halfway. */
static inline void dio_value_swing(const DioValue *a, const DioValue *b, double t, DioValue *out)
{
    dio_value_blend(a, b, dio_kind_blends(out->kind) ? t : t >= 0.5, out);
}

/* Replaces @self by a value with these components. One number fills every component but a
 * colour's alpha, or scales a matrix; text lists the numbers; what is not finite counts as 0. */
void dio_value_set_numbers(DioValue *self, const double *numbers, guint n_numbers);

static inline void dio_value_assign(DioValue *self, const DioValue *value)
{
    dio_value_blend(value, value, 0, self);
}
