/* How a timeline relates to real time. */
#pragma once

#include <glib.h>

/* A timeline that stood at @time at the monotonic instant @at, and moves on by @rate. */
typedef struct {
    double time, rate;
    gint64 at;
} DioClockReading;

static inline double dio_clock_reading_extend(const DioClockReading *self, gint64 now)
{
    return self->time + self->rate * (double) (now - self->at) / G_USEC_PER_SEC;
}
