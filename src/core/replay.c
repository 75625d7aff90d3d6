/* The part of core/private.h that repeats a recorded evaluation at another time. */
#include "core/private.h"

#define LOOK_AHEAD 8

/* Two cache lines hold all that a frame needs of the engine, the wire and the input. */
typedef struct {
    DioRamp ramp;
    DioObject *object;
    const DioField *field;
    DioInput *input;
} RampStep;

void dio_replay_init(DioReplay *self)
{
    *self = (DioReplay){g_array_new(FALSE, FALSE, sizeof(DioStep)),
                        g_array_new(FALSE, FALSE, sizeof(RampStep))};
}

void dio_replay_clear(DioReplay *self)
{
    g_array_unref(self->steps);
    g_array_unref(self->ramps);
}

void dio_replay_reset(DioReplay *self)
{
    g_array_set_size(self->steps, 0);
    g_array_set_size(self->ramps, 0);
    self->sorted = FALSE;
}

/* Whether the input is just its one source's ramp: nothing converts, confines or overlays it. */
static gboolean follows_ramp(const DioInput *input)
{
    const DioField *field = input->field;
    const DioWire *wire = input->wires[0];
    for (guint slot = 1; slot < DIO_N_WIRE_SLOTS; slot++)
        if (input->wires[slot])
            return FALSE;
    return dio_wire_bypasses(wire) && (wire->source.object->flags & DIO_OBJECT_BYPASSED) &&
           wire->source.component == DIO_WHOLE && dio_kind_ramps(field->kind) &&
           dio_port_get_kind(wire->source) == field->kind && field->hard.min == field->hard.max &&
           !(field->flags & DIO_FIELD_RARE);
}

/* Ramps hang on nothing but the time, so they may go first. */
static void sort_out_ramps(DioReplay *self)
{
    guint kept = 0;
    for (guint i = 0; i < self->steps->len; i++) {
        const DioStep step = g_array_index(self->steps, DioStep, i);
        if (step.input && follows_ramp(step.input)) {
            const RampStep made = {.object = step.object, step.input->field, step.input};
            g_array_append_val(self->ramps, made);
        } else {
            g_array_index(self->steps, DioStep, kept++) = step;
        }
    }
    g_array_set_size(self->steps, kept);
    self->sorted = TRUE;
}

static gboolean renew(RampStep *self, double time)
{
    DioObject *source = self->input->wires[0]->source.object;
    if (source->type->get_ramp(source, time, &self->ramp))
        return TRUE;
    self->ramp.until = self->ramp.since = 0;
    return FALSE;
}

static void follow(RampStep *self, double time)
{
    if (!dio_ramp_covers(&self->ramp, time) && !renew(self, time)) {
        dio_input_compute(self->input);
        return;
    }

    double value[4], *storage = G_STRUCT_MEMBER_P(self->object, self->field->offset);
    gboolean changed = FALSE;
    dio_ramp_sample(&self->ramp, time, value);
    for (gsize i = 0, n = dio_kind_size(self->field->kind) / sizeof(double); i < n; i++) {
        changed |= storage[i] != value[i];
        storage[i] = value[i];
    }
    if (changed)
        dio_object_notify(self->object, self->field);
}

static void follow_ramps(DioReplay *self, double time)
{
    RampStep *ramps = (RampStep *) self->ramps->data;
    const guint count = self->ramps->len;
    for (guint i = 0; i < count; i++) {
        const RampStep *later = &ramps[MIN(i + 2 * LOOK_AHEAD, count - 1)];
        __builtin_prefetch(later->object, 1);
        __builtin_prefetch(G_STRUCT_MEMBER_P(later->object, later->field->offset), 1);
        __builtin_prefetch(ramps[MIN(i + LOOK_AHEAD, count - 1)].object->users);
        follow(&ramps[i], time);
    }
}

void dio_replay_run(DioReplay *self, DioGraph *graph)
{
    if (!self->sorted)
        sort_out_ramps(self);
    follow_ramps(self, graph->time);

    const DioStep *steps = (const DioStep *) self->steps->data;
    const guint count = self->steps->len;
    for (guint i = 0; i < count && graph->pending->len == 0; i++) {
        const DioStep *soon = &steps[MIN(i + LOOK_AHEAD, count - 1)];
        __builtin_prefetch(soon->object);
        __builtin_prefetch((const char *) soon->object + 128);
        __builtin_prefetch(soon->input);
        dio_step_run(&steps[i]);
    }
}
