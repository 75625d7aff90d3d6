/* Two stages. A walk takes steps short enough for the motion to be straight within each, and a
 * thinning drops the points of the walk that a longer line passes near. */
#include "formats/export/motion/sampler.h"

#include "core/wire.h"

/* The shares of the tolerance that the two stages may use. */
#define WALK_SHARE 0.2
#define THINNING_SHARE 0.7
/* With the probes within it, the motion is looked at 60 times a second or more. */
#define LONGEST_STEP (1.0 / 15)
#define SHORTEST_STEP 1e-7
/* Well short of half a turn, where the short way would be in doubt. */
#define WIDEST_TURN DIO_RADIANS(125)
#define STEPS_A_KEY 24
#define BEATS_AWAITED 100
#define FAR_ASTRAY 4
#define N_PROBES 3
#define N_FIRST_LOOKS 32
#define GOLDEN 0.6180339887498949

typedef struct {
    const DioSampledMotion *sampling;
    guint width, first_plain; /* the numbers before that one are the quaternion */
    GArray *times, *values;
    double phase;           /* of the probes; it never repeats, so no period can hide between */
    double *least, *most;   /* that each number has been */
    double *from, *to, *at; /* the walk's values: at the ends of its step, and at a probe */
    double from_time, last_jump;
    GArray *stops;         /* times ahead where something was seen amiss, the nearest last */
    double beat, quickest; /* the shortest gap between jumps: of late, and of all */
    /* Lines from the last key that pass near every point since have slopes between these. */
    double *key, *low, *high, *rise;
    double key_time;
} Sampler;

static DioQuat get_quat(const double *numbers)
{
    return (DioQuat){numbers[0], numbers[1], numbers[2], numbers[3]};
}

/* The turn from @a to @b, as its axis times its angle; a slerp is a straight line in that. */
static DioVec3 get_turn(DioQuat a, DioQuat b)
{
    const DioQuat turn = dio_quat_multiply((DioQuat){-a.x, -a.y, -a.z, a.w}, b);
    const DioVec3 axis = {turn.x, turn.y, turn.z};
    const double sine = dio_vec3_length(axis);

    return sine > 0 ? dio_vec3_scale(axis, copysign(2 * atan2(sine, fabs(turn.w)), turn.w) / sine)
                    : axis;
}

static double next_phase(Sampler *self)
{
    self->phase += self->phase < 1 - GOLDEN ? GOLDEN : GOLDEN - 1;
    return self->phase;
}

static void look(Sampler *self, double time, double *out)
{
    const DioSampledMotion *sampling = self->sampling;

    if (sampling->loops)
        time = MIN(time, sampling->last - 1e-9 * (sampling->last - sampling->first));
    sampling->read(sampling->data, time, out);
    for (guint c = 0; c < self->width; c++) {
        out[c] = isnan(out[c]) ? 0 : CLAMP(out[c], -G_MAXFLOAT, G_MAXFLOAT);
        self->least[c] = MIN(self->least[c], out[c]);
        self->most[c] = MAX(self->most[c], out[c]);
    }
}

static double get_tolerance(const Sampler *self, guint c)
{
    const double range = self->most[c] - self->least[c];
    const double rounding = 1e-7 + 1e-13 * fabs(self->most[c]);

    if (c < self->first_plain)
        return DIO_RADIANS(DIO_SAMPLE_DEGREES) / sqrt(3);
    return MAX(DIO_SAMPLE_TOLERANCE * MIN(range, 1), MAX(1e-6 * range, rounding));
}

/* Thinning */

static void keep(Sampler *self, double time, const double *value)
{
    const double sign =
        self->first_plain && dio_quat_dot(get_quat(value), get_quat(self->key)) < 0 ? -1 : 1;

    for (guint c = 0; c < self->width; c++) {
        self->key[c] = c < self->first_plain ? sign * value[c] : value[c];
        self->low[c] = -HUGE_VAL;
        self->high[c] = HUGE_VAL;
    }
    self->key_time = time;
    g_array_append_val(self->times, time);
    g_array_append_vals(self->values, self->key, self->width);
}

/* Sets `rise` for the end of the step, and returns whether a line from the last key may end there.
 */
static gboolean find_rise(Sampler *self, double time)
{
    gboolean fits = TRUE;

    for (guint c = 0; c < self->width; c++)
        self->rise[c] = self->to[c] - self->key[c];
    if (self->first_plain) {
        const DioVec3 turn = get_turn(get_quat(self->key), get_quat(self->to));
        memcpy(self->rise, &(DioVec4){turn.x, turn.y, turn.z, 0}, sizeof(DioVec4));
        fits = dio_vec3_length(turn) <= WIDEST_TURN;
    }
    for (guint c = 0; fits && c < self->width; c++) {
        const double slope = self->rise[c] / (time - self->key_time);
        fits = slope >= self->low[c] && slope <= self->high[c];
    }
    return fits;
}

static void advance(Sampler *self, double time)
{
    if (!find_rise(self, time) && self->from_time > self->key_time) {
        keep(self, self->from_time, self->from);
        find_rise(self, time);
    }
    for (guint c = 0; c < self->width; c++) {
        const double slack = THINNING_SHARE * get_tolerance(self, c), run = time - self->key_time;
        self->low[c] = MAX(self->low[c], (self->rise[c] - slack) / run);
        self->high[c] = MIN(self->high[c], (self->rise[c] + slack) / run);
    }
    memcpy(self->from, self->to, self->width * sizeof(double));
    self->from_time = time;
}

/* The walk */

/* How far the motion strays from the line to @time, where 1 is as far as it may. What strays
 * further may be brief, so the walk is made to stop there. */
static double measure_step(Sampler *self, double time)
{
    const DioQuat from = self->first_plain ? get_quat(self->from) : DIO_QUAT_IDENTITY,
                  to = self->first_plain ? get_quat(self->to) : DIO_QUAT_IDENTITY;
    double worst =
        self->first_plain ? pow(dio_vec3_length(get_turn(from, to)) / WIDEST_TURN, 2) : 0;

    for (guint i = 0; i < N_PROBES && worst <= 1; i++) {
        const double share = (i + 0.25 + 0.5 * next_phase(self)) / N_PROBES;
        const double probe = self->from_time + share * (time - self->from_time);

        look(self, probe, self->at);
        if (self->first_plain) {
            const DioVec3 miss = get_turn(dio_quat_slerp(from, to, share), get_quat(self->at));
            worst =
                MAX(worst, dio_vec3_length(miss) / (WALK_SHARE * DIO_RADIANS(DIO_SAMPLE_DEGREES)));
        }
        for (guint c = self->first_plain; c < self->width; c++) {
            const double line = self->from[c] + share * (self->to[c] - self->from[c]);
            worst = MAX(worst, fabs(self->at[c] - line) / (WALK_SHARE * get_tolerance(self, c)));
        }
        if (worst > FAR_ASTRAY)
            g_array_append_vals(self->stops, (double[]){time, MIN((float) probe, time)}, 2);
    }
    return worst;
}

/* The next stop or mark after the walk's time, or the end. */
static double find_stop(const Sampler *self, guint *index)
{
    const GArray *marks = self->sampling->marks;
    GArray *stops = self->stops;

    for (; stops->len > 0; g_array_set_size(stops, stops->len - 1))
        if (g_array_index(stops, double, stops->len - 1) > self->from_time)
            return g_array_index(stops, double, stops->len - 1);
    for (; marks && *index < marks->len; ++*index)
        if (g_array_index(marks, double, *index) > self->from_time)
            return MIN(g_array_index(marks, double, *index), self->sampling->last);
    return self->sampling->last;
}

static void begin(Sampler *self)
{
    g_array_set_size(self->times, 0);
    g_array_set_size(self->values, 0);
    self->from_time = self->last_jump = self->sampling->first;
    self->beat = self->quickest;
    look(self, self->from_time, self->from);
    memcpy(self->key, self->from, self->width * sizeof(double));
    keep(self, self->from_time, self->from);
}

static void note_jump(Sampler *self, double time)
{
    /* Jumps in a row are one steep stretch. */
    if (self->last_jump < self->from_time) {
        const double gap = time - self->last_jump;
        self->beat = gap < BEATS_AWAITED * self->beat ? MIN(gap, self->beat) : gap;
        self->quickest = MIN(self->quickest, gap);
    }
    self->last_jump = time;
}

/* A step is at most twice the one before, and for a while after two jumps at most twice the gap
 * between them, so that a quick beat cannot fall between the probes. Returns FALSE at the limit. */
static gboolean walk(Sampler *self, guint limit)
{
    const DioSampledMotion *sampling = self->sampling;
    const double span = sampling->last - sampling->first, coarsest = span / limit;
    const double longest = MAX(MIN(LONGEST_STEP, span / 8), coarsest);
    double step = longest / 1024;
    guint64 steps_left = (guint64) STEPS_A_KEY * limit + 1000;
    guint mark = 0;

    for (begin(self); self->from_time < sampling->last;) {
        if (steps_left-- == 0 || self->times->len >= limit ||
            (steps_left % 1024 == 0 && g_cancellable_is_cancelled(sampling->cancellable)))
            return FALSE;

        /* Times that a float holds stay true in any format. */
        const double stop = find_stop(self, &mark);
        const double nearest = MAX(nextafterf((float) self->from_time, HUGE_VALF),
                                   (float) (self->from_time + SHORTEST_STEP));
        const double time = MIN(MAX((float) (self->from_time + step), nearest), stop);
        const double taken = time - self->from_time;

        look(self, time, self->to);
        const double error = measure_step(self, time);
        if (error > 1 && time > nearest) {
            step = MIN(step, taken) * CLAMP(0.9 / sqrt(error), 0.4, 0.8);
            continue;
        }
        if (error > 1)
            note_jump(self, time);
        if (time < stop || taken >= step)
            step = MIN(taken * CLAMP(0.9 / sqrt(error), 1, 2), longest);
        if (time - self->last_jump < BEATS_AWAITED * self->beat)
            step = MIN(step, MAX(2 * self->beat, coarsest));
        advance(self, time);
    }
    return TRUE;
}

static void walk_evenly(Sampler *self, guint count)
{
    const DioSampledMotion *sampling = self->sampling;

    begin(self);
    for (guint i = 1; i <= count && !g_cancellable_is_cancelled(sampling->cancellable); i++) {
        const double time = i < count
                                ? sampling->first + (sampling->last - sampling->first) * i / count
                                : sampling->last;
        look(self, time, self->to);
        if (time > self->from_time)
            advance(self, time);
    }
}

static int compare_times(gconstpointer a, gconstpointer b)
{
    const double first = *(const double *) a, second = *(const double *) b;
    return (first > second) - (first < second);
}

gboolean dio_sample(const DioSampledMotion *sampling, GArray *times, GArray *values)
{
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(double));
    Sampler self = {sampling, sampling->width, sampling->turns ? 4 : 0,
                    times,    values,          .stops = stops};
    double **arrays[] = {&self.least, &self.most, &self.from, &self.to,  &self.at,
                         &self.key,   &self.low,  &self.high, &self.rise};
    g_autofree double *numbers = g_new0(double, G_N_ELEMENTS(arrays) * MAX(self.width, 1));
    const guint limit = MAX(sampling->limit, 8);

    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        *arrays[i] = numbers + i * self.width;
    for (guint c = 0; c < self.width; c++) {
        self.least[c] = HUGE_VAL;
        self.most[c] = -HUGE_VAL;
    }
    if (sampling->marks)
        g_array_sort(sampling->marks, compare_times);
    /* The tolerances need the ranges, roughly. */
    for (guint i = 0; i < N_FIRST_LOOKS; i++) {
        const double share = (i + next_phase(&self)) / N_FIRST_LOOKS;
        look(&self, sampling->first + share * (sampling->last - sampling->first), self.at);
    }

    self.quickest = HUGE_VAL;
    gboolean is_true = walk(&self, limit);
    /* A quick beat may have begun before it was noticed. */
    if (is_true && self.quickest < LONGEST_STEP / 2)
        is_true = walk(&self, limit);
    if (!is_true)
        walk_evenly(&self, limit - 1);
    if (self.from_time > self.key_time)
        keep(&self, self.from_time, self.from);
    return is_true;
}

void dio_marks_add_keys(GArray *marks, DioKeyframes *keys, double length, double rate)
{
    const guint count = dio_keyframes_count(keys);
    const double *times = dio_keyframes_get_times(keys);

    if (count < 2 || !(keys->speed > 0))
        return;

    const double span = times[count - 1] - times[0];
    const gboolean repeats = keys->loop != DIO_LOOP_ONCE && span > 0;
    const double lowest =
        repeats ? floor((MAX(-keys->start, 0) * keys->speed - times[0]) / span) : 0;

    for (guint pass = 0; pass == 0 || (repeats && marks->len < DIO_MAX_SAMPLES); pass++) {
        const double begins = times[0] + (lowest + pass) * span;
        const gboolean back = keys->loop == DIO_LOOP_SWING && fmod(lowest + pass, 2) != 0;

        if (!(keys->start + begins / keys->speed <= length))
            return;
        for (guint i = 0; i < count; i++) {
            const double into = back ? times[count - 1] - times[i] : times[i] - times[0];
            const double mark = (keys->start + (begins + into) / keys->speed) * rate;
            g_array_append_val(marks, mark);
        }
    }
}

void dio_marks_add_upstream(GArray *marks, DioObject *object, double length, double rate)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    g_ptr_array_add(queue, object);
    for (guint i = 0; i < queue->len; i++) {
        object = queue->pdata[i];
        if (object->type == &dio_keyframes_type && !dio_object_get_wires_in(object))
            dio_marks_add_keys(marks, (DioKeyframes *) object, length, rate);
        for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in)
            if (g_hash_table_add(seen, wire->source.object))
                g_ptr_array_add(queue, wire->source.object);
    }
}
