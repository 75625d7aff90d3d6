/* The part of scene/particles/batch.h that makes particles. Chance is a hash of the seed, the step
 * and the particle's number, and no count is summed over the past, so any step stands alone. */
#include "core/chance.h"
#include "core/limits.h"
#include "scene/particles/batch.h"
#include "scene/particles/turns.h"

/* Evenly spaced births, in seconds from the start of the step. */
typedef struct {
    double first, gap;
    guint count;
} Run;

/* A step may meet the end of one period and the start of the next, and have a burst. */
enum { N_PERIODS = 2, BURST = N_PERIODS, N_RUNS };

typedef struct {
    const DioEmission *emission;
    DioMat4 from, to; /* the emitter, as the step starts and as it ends or is now */
    double start, length;
    Run runs[N_RUNS];
} Step;

/* From 0 to just under 1. */
static float draw(guint64 *chance)
{
    *chance += DIO_CHANCE_STEP;
    return (float) (dio_chance_mix(*chance) >> 40) / (1 << 24);
}

static double draw_between(guint64 *chance, double from, double to)
{
    return from + (to - from) * draw(chance);
}

static guint64 start_chance(const DioCradle *self, gint64 step, guint run, guint number)
{
    return dio_chance_mix(
        dio_chance_mix(dio_chance_mix((guint32) self->particles->seed) + (guint64) step) +
        (guint64) number * N_RUNS + run);
}

static guint limit(double count)
{
    return count > 0 ? (guint) fmin(count, DIO_MAX_PARTICLES) : 0;
}

static void place_emitter(const DioCradle *self, const DioParticleMoment *moment, DioMat4 *out)
{
    dio_mat4_multiply(self->track < 0 ? &self->world : &moment->worlds[self->track],
                      &moment->emitter, out);
}

/* The births in @step of an emission from @opens to @closes. */
static Run find_run(const DioCradle *self, const Step *step, gint64 number, double opens,
                    double closes)
{
    const DioEmission *emission = step->emission;
    const double from = fmax(step->start, opens), to = fmin(step->start + step->length, closes);
    Run run = {0};

    if (!emission->emitting || to <= from)
        return run;
    if (emission->rate > 0) {
        /* Births that fall on the grid must not be in two steps, or in none. */
        const double first = ceil((from - opens) * emission->rate - 1e-4);

        run = (Run){fmax(opens + first / emission->rate - step->start, 0), 1 / emission->rate,
                    limit(ceil((to - opens) * emission->rate - 1e-4) - first)};
    }
    if (emission->spacing > 0) {
        const double way =
            dio_vec3_distance(dio_mat4_transform_point(&step->from, emission->center),
                              dio_mat4_transform_point(&step->to, emission->center));
        const double wanted = way / emission->spacing * (to - from) / step->length;
        guint64 chance = start_chance(self, number, 0, G_MAXUINT);
        const guint count = limit(wanted + draw(&chance));

        if (wanted > emission->rate * (to - from))
            run = (Run){from - step->start, (to - from) / MAX(count, 1), count};
    }
    return run;
}

/* A typed time fires when it is reached; an event when it changes, and a switch when it comes on.
 */
static Run find_burst(const DioSpan *span, const Step *step, const DioEmission *after)
{
    const double at = after->burst - step->start;
    const gboolean is_within = at >= -1e-9 && at < step->length - 1e-9;
    const gboolean fires = !span->burst_is_wired ? is_within
                           : span->burst_is_switch
                               ? after->burst > step->emission->burst
                               : after->burst < DIO_NEVER && after->burst != step->emission->burst;

    return (Run){is_within && !span->burst_is_switch ? fmax(at, 0) : step->length, 0,
                 fires ? limit(after->burst_count) : 0};
}

static void read_step(const DioCradle *self, gint64 number, Step *out)
{
    const DioParticles *particles = self->particles;
    const DioSpan *span = dio_history_get_span(self->history);
    const DioParticleMoment *before = dio_history_get(self->history, number);
    const DioParticleMoment *after = dio_history_get(self->history, number + 1);
    const double duration = particles->duration > 0 ? particles->duration : HUGE_VAL;
    const double period = particles->period > 0 ? fmax(particles->period, span->step) : 0;

    *out = (Step){&before->emission, .start = (double) number * span->step};
    out->length = number < span->last ? span->step : fmax(span->time - out->start, 0);
    place_emitter(self, before, &out->from);
    place_emitter(self, after, &out->to);

    const double round = period > 0 ? floor((out->start + particles->head_start) / period) : 0;
    for (guint i = 0; i < (period > 0 ? N_PERIODS : 1); i++) {
        const double zero = (round + i) * period - particles->head_start;
        const double opens = zero + particles->start;

        if (round + i >= 0)
            out->runs[i] = find_run(self, out, number, period > 0 ? fmax(opens, zero) : opens,
                                    fmin(opens + duration, period > 0 ? zero + period : HUGE_VAL));
    }
    out->runs[BURST] = find_burst(span, out, &after->emission);
}

guint dio_cradle_count(const DioCradle *self, gint64 step)
{
    Step read;

    read_step(self, step, &read);
    return read.runs[0].count + read.runs[1].count + read.runs[BURST].count;
}

static DioVec3 draw_place(const DioEmission *self, const DioSpline *line, guint64 *chance)
{
    DioVec3 place = {0, 0, 0}, unused;

    if (self->shape == DIO_EMITTER_DISC) {
        const double radius =
            self->radius.x + (self->radius.y - self->radius.x) * sqrtf(draw(chance));
        const float turn = (float) draw_between(chance, self->sector.x, self->sector.y) / 360;

        place = dio_vec3(radius * dio_turn_cosine(turn), radius * dio_turn_sine(turn), 0);
    } else if (self->shape == DIO_EMITTER_BOX) {
        place.x = self->extent.x * (draw(chance) - 0.5);
        place.y = self->extent.y * (draw(chance) - 0.5);
        place.z = self->extent.z * (draw(chance) - 0.5);
    } else if (self->shape == DIO_EMITTER_LINE) {
        place = dio_spline_locate(line, draw(chance) * dio_spline_get_length(line), &unused);
    }
    return dio_vec3_add(self->center, place);
}

static DioVec3 draw_velocity(const DioEmission *self, guint64 *chance)
{
    const float tilt = (float) draw_between(chance, self->tilt.x, self->tilt.y) / 360;
    const float heading = (float) draw_between(chance, self->heading.x, self->heading.y) / 360;
    const double speed = draw_between(chance, self->speed.x, self->speed.y);
    const double level = speed * dio_turn_sine(tilt);

    return dio_vec3(level * dio_turn_cosine(heading), level * dio_turn_sine(heading),
                    speed * dio_turn_cosine(tilt));
}

static void store(float out[4], DioVec3 from, DioVec3 to, double part)
{
    out[0] = (float) (from.x + (to.x - from.x) * part);
    out[1] = (float) (from.y + (to.y - from.y) * part);
    out[2] = (float) (from.z + (to.z - from.z) * part);
    out[3] = 0;
}

static void bear(const Step *step, const DioSpline *line, DioVec3 origin, double born,
                 guint64 chance, DioParticle *out)
{
    const DioEmission *emission = step->emission;
    const DioVec3 place = draw_place(emission, line, &chance);
    const DioVec3 velocity = draw_velocity(emission, &chance);
    const double part = step->length > 0 ? born / step->length : 0;

    store(out->position, dio_vec3_sub(dio_mat4_transform_point(&step->from, place), origin),
          dio_vec3_sub(dio_mat4_transform_point(&step->to, place), origin), part);
    store(out->velocity, dio_mat4_transform_vector(&step->from, velocity),
          dio_mat4_transform_vector(&step->to, velocity), part);
    for (guint i = 0; i < 3; i++) {
        const double *angle = &emission->angle.x, *from = &emission->spin_from.x,
                     *to = &emission->spin_to.x;

        out->angle[i] = (float) (angle[i] / 360);
        out->spin[i] = (float) (draw_between(&chance, from[i], to[i]) / 360);
    }
    out->born = (float) born;
}

void dio_cradle_fill(const DioCradle *self, DioBatch *batch)
{
    Step step;
    guint made = 0;

    read_step(self, batch->step, &step);
    batch->at = batch->step;
    batch->origin = dio_mat4_transform_point(&step.from, step.emission->center);
    batch->particles = g_renew(DioParticle, batch->particles, batch->count);
    for (guint i = 0; i < N_RUNS; i++) {
        const Run *run = &step.runs[i];

        for (guint number = 0; number < run->count && made < batch->count; number++)
            bear(&step, self->line, batch->origin,
                 fmin(run->first + number * run->gap, step.length),
                 start_chance(self, batch->step, i, number), &batch->particles[made++]);
    }
}

void dio_cradle_send_scouts(const DioCradle *self, DioBatch *batch)
{
    const DioParticleMoment *present = dio_history_get(self->history, G_MAXINT64);
    const Step step = {&present->emission, present->emitter, present->emitter};

    batch->origin = dio_mat4_transform_point(&step.from, step.emission->center);
    for (guint i = 0; i < batch->count; i++)
        bear(&step, self->line, batch->origin, 0, start_chance(self, 0, 0, i),
             &batch->particles[i]);
}
