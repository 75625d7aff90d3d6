#include "core/graph.h"
#include "core/probe.h"
#include "core/problems.h"
#include "engines/engine-fields.h"
#include "engines/events/events.h"

#define CHECKPOINT 256
/* Past this the rate stays as it was. */
#define MAX_CELLS (DIO_MAX_GRID_SECONDS * DIO_CELLS_A_SECOND)
/* Each clock of changing rate that this one depends on multiplies its work. */
#define MAX_CLOCKS_UPSTREAM 3

typedef struct {
    DioObject object;
    gboolean paused;
    double speed, offset, time, value;
    /* After a fold the grid starts at @origin, with @origin_sum. */
    gboolean folded;
    double origin, origin_sum;
    /* Caches, while something drives the speed or the pause. */
    guint64 edit_revision;
    GArray *checkpoints; /* the sum at every CHECKPOINT cells; empty if it is too deep to sum */
    guint cell;          /* the sum up to this one is in `sum` */
    double sum;
} DioElapsedTime;

typedef struct {
    DioElapsedTime *clock;
    DioProbe *probe;
    gboolean time_is_driven;
} Reader;

static double read_rate(const Reader *reader, guint cell)
{
    dio_probe_seek(reader->probe, reader->clock->origin + (cell + 0.5) / DIO_CELLS_A_SECOND);
    return reader->clock->paused ? 0 : reader->clock->speed;
}

static double read_time(const Reader *reader, guint cell)
{
    const double time = reader->clock->origin + (double) cell / DIO_CELLS_A_SECOND;
    if (!reader->time_is_driven)
        return time;
    dio_probe_seek(reader->probe, time);
    return reader->clock->time;
}

/* Brings the sum to the start of @cell, adding in the same order from wherever it is asked. */
static void advance(DioElapsedTime *self, const Reader *reader, guint cell)
{
    const guint checkpoint = MIN(cell / CHECKPOINT, self->checkpoints->len - 1);
    if (cell < self->cell || checkpoint * CHECKPOINT > self->cell) {
        self->cell = checkpoint * CHECKPOINT;
        self->sum = g_array_index(self->checkpoints, double, checkpoint);
    }

    double before = read_time(reader, self->cell);
    while (self->cell < cell) {
        const double rate = read_rate(reader, self->cell), after = read_time(reader, ++self->cell);
        self->sum += rate * (after - before);
        before = after;
        if (self->cell == self->checkpoints->len * CHECKPOINT)
            g_array_append_val(self->checkpoints, self->sum);
    }
}

static gboolean has_driven_rate(DioObject *object)
{
    return object->type == &dio_elapsed_time_type && dio_object_get_wires_in(object) &&
           (dio_wire_find(dio_port(object, "speed")) || dio_wire_find(dio_port(object, "paused")));
}

static gboolean is_too_deep(DioObject *object)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    guint n_clocks = 0;

    g_hash_table_add(seen, object);
    g_ptr_array_add(queue, object);
    for (guint i = 0; i < queue->len && n_clocks <= MAX_CLOCKS_UPSTREAM; i++) {
        for (DioWire *wire = dio_object_get_wires_in(queue->pdata[i]); wire; wire = wire->next_in) {
            if (g_hash_table_add(seen, wire->source.object)) {
                g_ptr_array_add(queue, wire->source.object);
                n_clocks += has_driven_rate(wire->source.object);
            }
        }
    }
    return n_clocks > MAX_CLOCKS_UPSTREAM;
}

static void drop_sums(DioObject *object)
{
    g_clear_pointer(&((DioElapsedTime *) object)->checkpoints, g_array_unref);
}

/* FALSE where a product must stand for the integral. */
static gboolean prepare_sums(DioElapsedTime *self)
{
    if (!has_driven_rate(&self->object))
        return FALSE;

    if (!self->checkpoints || self->edit_revision != self->object.graph->edit_revision) {
        drop_sums(&self->object);
        self->edit_revision = self->object.graph->edit_revision;
        self->checkpoints = g_array_new(FALSE, TRUE, sizeof(double));
        g_array_set_size(self->checkpoints, is_too_deep(&self->object) ? 0 : 1);
        self->cell = 0;
        self->sum = 0;
    }
    return self->checkpoints->len > 0;
}

static guint find_cell(const DioElapsedTime *self, double time)
{
    return (guint) fmin(fmax((time - self->origin) * DIO_CELLS_A_SECOND, 0), MAX_CELLS);
}

static double integrate(DioElapsedTime *self)
{
    const DioPort inputs[] = {dio_port(self, "time"), dio_port(self, "speed"),
                              dio_port(self, "paused")};
    const guint cell = find_cell(self, self->object.graph->time);
    const double now = self->time;
    g_autoptr(DioProbe) probe = dio_probe_new(inputs, G_N_ELEMENTS(inputs));
    const Reader reader = {self, probe, dio_wire_find(inputs[0]) != NULL};

    /* A driven time need not start from 0. */
    if (self->cell == 0 && !self->folded) {
        const double start = read_time(&reader, 0);
        self->origin_sum = start != 0 ? read_rate(&reader, 0) * start : 0;
    }
    advance(self, &reader, cell);

    const double into_cell = now - read_time(&reader, cell);
    return self->origin_sum + self->sum + read_rate(&reader, cell) * into_cell;
}

static void evaluate(DioObject *object)
{
    DioElapsedTime *self = (DioElapsedTime *) object;
    const double product = self->paused ? 0 : self->speed * self->time;
    const double elapsed = prepare_sums(self) ? integrate(self) : product;
    self->value = self->offset + elapsed;
}

static double get_next_change(DioObject *object)
{
    const DioElapsedTime *self = (DioElapsedTime *) object;
    if (!self->paused && self->speed != 0)
        return self->time;
    return has_driven_rate(object) ? self->time + DIO_LONGEST_REST : HUGE_VAL;
}

/* A steady clock changes nothing while the engines that run on it rest. */
static double rests_until(DioObject *object, double now)
{
    const DioElapsedTime *self = (DioElapsedTime *) object;
    double next = HUGE_VAL;
    DioValue own;

    dio_object_peek(object, object->type->info->output, &own);
    if (dio_object_get_wires_in(object) || !(self->speed > 0) || self->paused)
        return dio_engine_rests_until(object, now);
    for (const DioWire *wire = dio_object_get_wires_out(object); wire; wire = wire->next_out) {
        if (!(wire->target.field->flags & DIO_FIELD_TIME) ||
            !dio_object_is_engine(wire->target.object))
            return now;
        next = fmin(next, dio_engine_rests_until(wire->target.object, own.number));
    }
    return next < DIO_NEVER ? now + (next - own.number) / self->speed : HUGE_VAL;
}

static void rewind_sums(DioObject *object, double time)
{
    DioElapsedTime *self = (DioElapsedTime *) object;
    /* The cell before may end at that very time. */
    const guint cell = MAX(find_cell(self, time), 1) - 1, checkpoint = cell / CHECKPOINT;

    if (!self->checkpoints || self->checkpoints->len == 0)
        return;
    g_array_set_size(self->checkpoints, MIN(self->checkpoints->len, checkpoint + 1));
    if (self->cell > cell) {
        self->cell = checkpoint * CHECKPOINT;
        self->sum = g_array_index(self->checkpoints, double, checkpoint);
    }
}

static void fold(DioObject *object)
{
    DioElapsedTime *self = (DioElapsedTime *) object;
    if (!has_driven_rate(object))
        return;
    self->folded = TRUE;
    self->origin = object->graph->time;
    self->origin_sum = self->value - self->offset;
    drop_sums(object);
}

static void reset(DioObject *object)
{
    DioElapsedTime *self = (DioElapsedTime *) object;
    self->folded = FALSE;
    self->origin = 0;
    drop_sums(object);
}

static void check(DioObject *object, DioProblems *problems)
{
    if (has_driven_rate(object) && is_too_deep(object))
        dio_problems_add(problems, NULL, 0, object,
                         _("%s depends on more than %d other clocks of changing speed, so it jumps "
                           "when its own changes"),
                         dio_object_get_handle(object), MAX_CLOCKS_UPSTREAM);
}

static const DioField fields[] = {
    {DIO_FIELD("speed", DOUBLE, DioElapsedTime, speed), .label = N_("Speed"),
     .tooltip = N_("Its seconds in one second; key it to speed up without a jump"), .initial = {1},
     .soft = {-4, 4}},
    {DIO_FIELD("offset", DOUBLE, DioElapsedTime, offset), .label = N_("Offset"),
     .tooltip = N_("Its time at the start"), .unit = DIO_UNIT_SECONDS},
    {DIO_FIELD("paused", BOOL, DioElapsedTime, paused), .label = N_("Paused"),
     .tooltip = N_("Whether it stands still; key it to stop and go on")},
    {DIO_FIELD_CLOCK(DioElapsedTime)},
    {DIO_FIELD_RESULT(DOUBLE, DioElapsedTime), .unit = DIO_UNIT_SECONDS},
    {0},
};

const DioType dio_elapsed_time_type = {
    DIO_TYPE("ElapsedTime", DioElapsedTime, &dio_engine_type),
    .label = N_("Elapsed Time"),
    .description = N_("A clock of its own, to speed up, slow or pause the engines that it drives"),
    .icon = "dio-elapsed-time-symbolic",
    .fields = fields,
    .klass =
        &(const DioEngineClass){NULL, get_next_change, rewind_sums, fold, reset, DIO_ENGINE_CLOCK},
    .finalize = drop_sums,
    .check = check,
    .evaluate = evaluate,
    .rests_until = rests_until,
};
