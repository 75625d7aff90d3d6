/* What the files of core share, and nothing else may include. */
#pragma once

#include "core/graph.h"
#include "core/wire.h"

#define DIO_N_WIRE_SLOTS 5

/* The storage of one rare field. */
typedef struct DioRare {
    const DioField *field;
    struct DioRare *next;
    double storage[];
} DioRare;

/* One driven field. While it is dirty, so is everything downstream of it. */
typedef struct DioInput {
    DioObject *object;
    const DioField *field;
    struct DioInput *next;
    gboolean dirty;
    DioWire *wires[DIO_N_WIRE_SLOTS]; /* by component + 1 */
    double authored[];
} DioInput;

struct DioExtra {
    DioInput *inputs;
    DioWire *wires_in, *wires_out;
    DioRare *_Atomic rare;
};

DioExtra *dio_object_ensure_extra(DioObject *self);
/* Where the effective value is; NULL for a rare field that has no storage yet. */
static inline gpointer dio_object_find_storage(const DioObject *self, const DioField *field)
{
    if (!(field->flags & DIO_FIELD_RARE))
        return (char *) self + field->offset;
    for (DioRare *rare = self->has_rare ? self->extra->rare : NULL; rare; rare = rare->next)
        if (rare->field == field)
            return rare->storage;
    return NULL;
}

gpointer dio_object_ensure_storage(DioObject *self, const DioField *field);
/* The effective value as last evaluated. */
void dio_object_peek_stored(const DioObject *self, const DioField *field, DioValue *out);
/* Runs the changed() hooks and invalidates; it does not dirty wires. */
void dio_object_notify(DioObject *self, const DioField *field);
/* The same after an edit, which does. */
void dio_object_edited(DioObject *self, const DioField *field);

gsize dio_storage_size(const DioField *field);
void dio_storage_peek(const DioField *field, gconstpointer storage, DioValue *out);
/* FALSE if the storage already held an equal value. */
gboolean dio_storage_set(const DioField *field, gpointer storage, const DioValue *value);
void dio_storage_clear(const DioField *field, gpointer storage);
/* @kind matters only to a variant. The result is borrowed. */
void dio_field_peek_default(const DioField *field, DioKind kind, DioValue *out);

/* Empties the list without telling anyone. */
void dio_links_clear(DioLinks *self);
/* Puts the object's links among their targets' users, or takes them out. */
void dio_object_set_parked(DioObject *self, gboolean parked);

static inline DioInput *dio_object_get_inputs(const DioObject *self)
{
    const DioExtra *extra = self->extra;
    return extra ? extra->inputs : NULL;
}

static inline DioInput *dio_object_find_input(const DioObject *self, const DioField *field)
{
    DioInput *input = dio_object_get_inputs(self);
    while (input && input->field != field)
        input = input->next;
    return input;
}

/* The driven fields that the value at @port is made from: an output needs all its object's. */
static inline DioInput *dio_port_first_input(DioPort port)
{
    return port.field->flags & DIO_FIELD_OUTPUT ? dio_object_get_inputs(port.object)
                                                : dio_object_find_input(port.object, port.field);
}

static inline DioInput *dio_port_next_input(DioPort port, const DioInput *input)
{
    return port.field->flags & DIO_FIELD_OUTPUT ? input->next : NULL;
}

/* Marks what is made from @field dirty; a NULL @field stands for any that the outputs depend on. */
void dio_push_dirty(DioObject *object, const DioField *field);
void dio_input_push_dirty(DioInput *self);
/* Brings the field up to date. */
void dio_pull(DioObject *object, const DioField *field);
/* Recompute from sources that are up to date, dirty or not. */
void dio_input_compute(DioInput *self);
void dio_object_compute(DioObject *self);

/* Whether the wire is all that a ramping engine is connected by. It then takes the value straight
 * from the ramp, and the engine is no step of its own. */
gboolean dio_wire_bypasses(const DioWire *self);

/* One computation: an input's, or else an object's outputs. */
typedef struct {
    DioObject *object;
    DioInput *input;
} DioStep;

static inline void dio_step_run(const DioStep *self)
{
    if (self->input)
        dio_input_compute(self->input);
    else
        dio_object_compute(self->object);
}

/* What a change of time computed. Until anything else happens, the next needs the same. */
typedef struct {
    GArray *steps;
    GArray *ramps; /* those steps that only follow a ramp, once they have been sorted out */
    gboolean sorted;
} DioReplay;

void dio_replay_init(DioReplay *self);
void dio_replay_clear(DioReplay *self);
void dio_replay_reset(DioReplay *self);
/* Takes the steps again at the graph's time, without dirty marks. It stops where a step has dirtied
 * something after all, as an engine that refers to a moving node is. */
void dio_replay_run(DioReplay *self, DioGraph *graph);

/* What a graph knows of the objects that depend on its time. */
typedef struct DioClock {
    GPtrArray *ordered; /* the timed objects by address, or NULL after a change */
    DioReplay replay;
    enum { DIO_CLOCK_VOID, DIO_CLOCK_RECORDING, DIO_CLOCK_READY, DIO_CLOCK_REPLAYING } state;
    guint64 edit_revision;
} DioClock;

DioClock *dio_clock_new(void);
void dio_clock_free(DioClock *self);
/* When an object with a time input comes or goes. */
void dio_clock_forget_order(DioClock *self);

static inline void dio_clock_note(DioClock *self, DioStep step)
{
    if (self->state == DIO_CLOCK_RECORDING)
        g_array_append_val(self->replay.steps, step);
    else if (self->state == DIO_CLOCK_READY)
        self->state = DIO_CLOCK_VOID;
}

/* A depth-first walk against the wires, without recursion. */
typedef struct {
    GHashTable *visits; /* DioInput to whether it is finished */
    GArray *stack;
    /* Optional: an input all of whose sources are finished, and a wire that closes a cycle. */
    void (*finished)(DioInput *input, gpointer data);
    void (*looped)(DioWire *wire, gpointer data);
    gpointer data;
} DioUpstreamWalk;

/* Visits what the walk has not yet met, from @start on. */
void dio_upstream_walk(DioUpstreamWalk *self, DioInput *start);
void dio_upstream_walk_clear(DioUpstreamWalk *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioUpstreamWalk, dio_upstream_walk_clear)
