/* The stretch between two keys as a ramp over the timeline's own time. */
#include "engines/keyframes/private.h"

#define FOR_EVER 1e100
#define ROUNDING 1e-12

static gboolean repeats(const DioKeyframes *self)
{
    return self->loop != DIO_LOOP_ONCE && self->key_times[self->n_keys - 1] > self->key_times[0];
}

/* When the pass that is under way at @time reaches @key_time. */
static double get_time_of(const DioKeyframes *self, double time, double key_time)
{
    const double first = self->key_times[0], span = self->key_times[self->n_keys - 1] - first;
    if (repeats(self)) {
        const double period = self->loop == DIO_LOOP_SWING ? 2 * span : span;
        const double into = (time - self->start) * self->speed - first;
        const double passed = period * floor(into / period);
        key_time = passed + (into - passed > span ? 2 * first + period - key_time : key_time);
    }
    return self->start + key_time / self->speed;
}

gboolean dio_keyframes_get_ramp(DioObject *object, double time, DioRamp *out)
{
    DioKeyframes *self = (DioKeyframes *) object;
    const DioKind kind = self->values.kind;
    if (!dio_kind_ramps(kind) || self->speed == 0 || (self->start > 0 && time < self->start))
        return FALSE;

    const double key_time = dio_keyframes_get_key_time(self, time);
    const int index = dio_keyframes_find(self, key_time), n_keys = (int) self->n_keys;
    const gboolean between = index >= 0 && index + 1 < n_keys;
    const DioInterpolation how =
        between ? dio_keyframes_get_interpolation(self, index) : DIO_INTERPOLATION_STEP;
    if (n_keys == 0 || (how != DIO_INTERPOLATION_STEP && how != DIO_INTERPOLATION_LINEAR) ||
        (!between && repeats(self)))
        return FALSE;

    const double left = index >= 0 ? self->key_times[index] : -FOR_EVER;
    const double next = index + 1 < n_keys ? self->key_times[index + 1] : FOR_EVER;
    const double leaves = get_time_of(self, time, left), reaches = get_time_of(self, time, next);
    /* Where rounding may decide which stretch a time is in, none is reused. */
    const double doubt = ROUNDING * (fabs(time) + fabs(self->start) + fabs(key_time / self->speed));
    const double since = MAX(MIN(leaves, reaches), self->start > 0 ? self->start : -FOR_EVER);
    const double until = MAX(leaves, reaches);
    const gboolean on_key = key_time == left, moves = how == DIO_INTERPOLATION_LINEAR && !on_key;

    out->since = since + ROUNDING * fabs(since) + doubt;
    out->until = on_key ? out->since : until - ROUNDING * fabs(until) - doubt;
    out->origin = moves ? leaves : time;
    out->span = moves ? reaches - leaves : 1;
    return time >= since && time <= until && isnormal(out->span) &&
           dio_ramp_set_ends(out, kind, dio_keyframes_get_element(self, MAX(index, 0)),
                             dio_keyframes_get_element(self, MAX(index, 0) + moves));
}
