/* A stretch of time over which a value runs along a line or an arc, or stands still. Playback works
 * from these alone until one runs out, without visiting the engine that gave it. */
#pragma once

#include "core/value.h"

typedef struct {
    double since, until; /* it may be reused strictly between these times */
    double origin, span; /* when it is at `from`, and how long it takes to go all the way */
    double angle;        /* of an arc of quaternions; 0 for a line */
    double from[4], by[4];
} DioRamp;

/* Whether values of @kind can follow a ramp. */
gboolean dio_kind_ramps(DioKind kind);
/* Sets the way from the element @a to @b, and leaves the times. With @b equal to @a it stands
 * still. FALSE where a number would overflow. */
gboolean dio_ramp_set_ends(DioRamp *self, DioKind kind, gconstpointer a, gconstpointer b);

static inline gboolean dio_ramp_covers(const DioRamp *self, double time)
{
    return time > self->since && time < self->until;
}

static inline void dio_ramp_sample(const DioRamp *self, double time, double out[4])
{
    double left = 1, along = (time - self->origin) / self->span;
    if (self->angle != 0) {
        left = cos(along * self->angle);
        along = sin(along * self->angle);
    }
    for (int i = 0; i < 4; i++)
        out[i] = self->from[i] * left + self->by[i] * along;
}
