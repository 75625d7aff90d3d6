#include "engines/events/reactor.h"

#include "core/graph.h"
#include "core/probe.h"
#include "engines/events/sensor.h"
#include "engines/sync/sync.h"

/* Where the inputs are first read: before any event, even one at time 0. */
#define BEGINNING (-1e-3)
/* With more states than this the older half go, and are made again if they are asked for. */
#define MAX_STATES 16384

typedef struct {
    double time;
    gpointer state;
} Entry;

/* The watched inputs as they were last read. */
typedef struct {
    guint count;
    double values[DIO_MAX_WATCHED];
} Seen;

/* What the next reading of the inputs at `scanned` is for. */
typedef enum {
    READ_DONE,
    READ_FIRST, /* nothing came before, so nothing fires */
    READ_AGAIN, /* only to know them: it has reacted to them already */
    READ_NEWS,  /* they may have changed since the fold */
} Reading;

typedef struct DioHistory {
    /* What came before the last fold has led to these. */
    double origin;
    gpointer origin_state;
    Seen origin_seen;

    /* The rest is a cache, for one revision of the document. */
    guint64 edit_revision;
    GArray *watched, *read; /* of DioPort */
    GPtrArray *sensors;     /* upstream of what is watched, like the next two; borrowed */
    GArray *fixed_times;    /* of the triggers that have no wire */
    gboolean on_grid;       /* something changes with the time itself */

    GArray *entries;
    double known_from; /* entries before this have been dropped */
    double scanned;
    Reading reading;
    Seen seen;
} DioHistory;

static const DioReactorClass *get_class(const DioObject *object)
{
    return object->type->klass;
}

static void release(const DioObject *object, gpointer state)
{
    if (state)
        g_rc_box_release_full(state, get_class(object)->clear_state);
}

static void drop_entries(DioReactor *self, guint first, guint count)
{
    GArray *entries = self->history->entries;
    for (guint i = first; i < first + count; i++)
        release(&self->object, g_array_index(entries, Entry, i).state);
    g_array_remove_range(entries, first, count);
}

static gpointer find_state(const DioHistory *history, double time)
{
    const guint count = dio_count_until(history->entries, time);
    return count > 0 ? g_array_index(history->entries, Entry, count - 1).state
                     : history->origin_state;
}

static void start_over(DioReactor *self)
{
    DioHistory *history = self->history;
    drop_entries(self, 0, history->entries->len);
    history->known_from = history->scanned = history->origin;
    history->seen = history->origin_seen;
    history->reading = history->seen.count == history->watched->len ? READ_NEWS : READ_FIRST;
}

static double peek_number(DioPort port)
{
    DioValue value;
    dio_object_peek(port.object, port.field, &value);
    return dio_value_get_component(&value, 0);
}

static gboolean is_fixed_trigger(DioPort port)
{
    return dio_field_is_trigger(port.field) && !dio_object_is_driven(port.object, port.field);
}

static void note_fixed_time(DioHistory *history, DioPort port)
{
    const double time = is_fixed_trigger(port) ? fmax(peek_number(port), 0) : DIO_NEVER;
    if (time < DIO_NEVER)
        g_array_append_val(history->fixed_times, time);
}

/* Notes when the outputs of @source can change while its inputs stay. */
static void note_source(DioHistory *history, DioObject *source)
{
    const DioTypeInfo *info = source->type->info;

    if (dio_object_is_a(source, &dio_sensor_type))
        g_ptr_array_add(history->sensors, source);
    else if (dio_object_is_a(source, &dio_reactor_type) && !get_class(source)->get_end)
        for (guint i = 0; i < info->n_fields; i++)
            note_fixed_time(history, (DioPort){source, info->fields[i], DIO_WHOLE});
    else if (info->time && source->type != &dio_sync_type)
        history->on_grid |= !dio_object_is_driven(source, info->time);
}

static void survey_upstream(DioHistory *history)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();

    for (guint i = 0; i < history->watched->len; i++) {
        const DioPort port = g_array_index(history->watched, DioPort, i);
        const DioWire *wire = dio_wire_find(port);
        note_fixed_time(history, port);
        if (wire && g_hash_table_add(seen, wire->source.object))
            g_ptr_array_add(queue, wire->source.object);
    }
    for (guint i = 0; i < queue->len; i++) {
        note_source(history, queue->pdata[i]);
        for (DioWire *wire = dio_object_get_wires_in(queue->pdata[i]); wire; wire = wire->next_in)
            if (g_hash_table_add(seen, wire->source.object))
                g_ptr_array_add(queue, wire->source.object);
    }
}

static void list_own_inputs(DioObject *object, GArray *watched, GArray *read)
{
    for (const DioField *field = object->type->fields; field->name; field++) {
        const DioPort port = {object, field, DIO_WHOLE};
        if (dio_field_is_trigger(field))
            g_array_append_val(watched, port);
        if (dio_field_can_be_driven(field))
            g_array_append_val(read, port);
    }
}

static DioHistory *history_new(void)
{
    DioHistory *self = g_new(DioHistory, 1);
    *self = (DioHistory){.origin = BEGINNING,
                         .watched = g_array_new(FALSE, FALSE, sizeof(DioPort)),
                         .read = g_array_new(FALSE, FALSE, sizeof(DioPort)),
                         .sensors = g_ptr_array_new(),
                         .fixed_times = g_array_new(FALSE, FALSE, sizeof(double)),
                         .entries = g_array_new(FALSE, FALSE, sizeof(Entry))};
    return self;
}

static DioHistory *prepare(DioReactor *self)
{
    DioObject *object = &self->object;
    if (self->history && self->history->edit_revision == object->graph->edit_revision)
        return self->history;
    if (!self->history)
        self->history = history_new();

    DioHistory *history = self->history;
    history->edit_revision = object->graph->edit_revision;
    history->on_grid = FALSE;
    g_array_set_size(history->watched, 0);
    g_array_set_size(history->read, 0);
    g_array_set_size(history->fixed_times, 0);
    g_ptr_array_set_size(history->sensors, 0);
    (get_class(object)->list_inputs ? get_class(object)->list_inputs
                                    : list_own_inputs)(object, history->watched, history->read);
    survey_upstream(history);
    start_over(self);
    return history;
}

static double find_next_cell(double after)
{
    const double cell = floor(after * DIO_CELLS_A_SECOND) + 1;
    return (cell / DIO_CELLS_A_SECOND > after ? cell : cell + 1) / DIO_CELLS_A_SECOND;
}

/* The first moment past @after that is not one of the grid's. */
static double find_next_event(const DioReactor *self, double after)
{
    const DioHistory *history = self->history;
    gconstpointer state = find_state(history, after);
    double (*get_due)(gconstpointer) = get_class(&self->object)->get_due;
    double next = state && get_due && get_due(state) > after ? get_due(state) : HUGE_VAL;

    for (guint i = 0; i < history->sensors->len; i++) {
        GArray *log = ((DioSensor *) history->sensors->pdata[i])->log;
        const guint index = log ? dio_count_until(log, after) : 0;
        if (log && index < log->len)
            next = fmin(next, g_array_index(log, DioSensorState, index).time);
    }
    for (guint i = 0; i < history->fixed_times->len; i++)
        if (g_array_index(history->fixed_times, double, i) > after)
            next = fmin(next, g_array_index(history->fixed_times, double, i));
    return next;
}

static double find_next_moment(const DioReactor *self)
{
    const DioHistory *history = self->history;
    const gboolean on_grid =
        history->on_grid && history->scanned < history->origin + DIO_MAX_GRID_SECONDS;
    return fmin(find_next_event(self, history->scanned),
                on_grid ? find_next_cell(history->scanned) : HUGE_VAL);
}

/* Compares the watched inputs, which are those of @time, with @seen, and updates that. */
static DioMoment read_moment(const DioHistory *history, double time, Seen *seen)
{
    DioMoment moment = {time, .watched = (DioPort *) history->watched->data,
                        .n_watched = history->watched->len};

    for (guint i = 0; i < moment.n_watched; i++) {
        const double before = seen->values[i];
        double value = peek_number(moment.watched[i]);
        if (is_fixed_trigger(moment.watched[i]) && time < fmax(value, 0))
            value = DIO_NEVER;
        /* 0 is a switch going off, unless it is the time of a first event. */
        const gboolean fires =
            value != before && value < DIO_NEVER && (value != 0 || before >= DIO_NEVER);
        moment.changed |= (guint32) (value != before) << i;
        moment.fired |= (guint32) fires << i;
        seen->values[i] = value;
    }
    seen->count = moment.n_watched;
    return moment;
}

static void visit(DioReactor *self, DioProbe *probe, double time)
{
    DioHistory *history = self->history;
    const Reading reading = history->reading;

    dio_probe_seek(probe, time);
    DioMoment moment = read_moment(history, time, &history->seen);
    history->scanned = time;
    history->reading = READ_DONE;
    if (reading == READ_AGAIN)
        return;
    if (reading == READ_FIRST) {
        moment.changed = G_MAXUINT32;
        moment.fired = 0;
    }

    const Entry entry = {
        time, get_class(&self->object)->react(&self->object, find_state(history, time), &moment)};
    if (entry.state)
        g_array_append_val(history->entries, entry);
    if (history->entries->len > MAX_STATES) {
        drop_entries(self, 0, MAX_STATES / 2);
        history->known_from = g_array_index(history->entries, Entry, 0).time;
    }
}

static gpointer catch_up(DioReactor *self)
{
    DioHistory *history = prepare(self);
    const double now = self->time;

    if (now < history->known_from && history->known_from > history->origin)
        start_over(self);
    if (history->reading != READ_DONE || find_next_moment(self) <= now) {
        g_autoptr(DioProbe) probe =
            dio_probe_new((DioPort *) history->read->data, history->read->len);
        if (history->reading != READ_DONE)
            visit(self, probe, history->scanned);
        for (double next; (next = find_next_moment(self)) <= now;)
            visit(self, probe, next);
    }
    return find_state(history, now);
}

void dio_reactor_evaluate(DioObject *object)
{
    get_class(object)->show(object, object->graph ? catch_up((DioReactor *) object) : NULL);
}

double dio_reactor_get_next_change(DioObject *object)
{
    DioReactor *self = (DioReactor *) object;
    gconstpointer state = catch_up(self);
    const DioHistory *history = self->history;
    const double next = find_next_event(self, self->time);
    Seen seen = history->seen;

    if (state && get_class(object)->get_end && self->time < get_class(object)->get_end(state))
        return self->time;
    if (!history->on_grid)
        return next;
    /* An input may have made its last move since the last cell. */
    return fmin(next, read_moment(history, self->time, &seen).changed
                          ? find_next_cell(self->time)
                          : self->time + DIO_LONGEST_REST);
}

void dio_reactor_rewind(DioObject *object, double time)
{
    DioReactor *self = (DioReactor *) object;
    DioHistory *history = self->history;

    if (!history || history->scanned < time)
        return;
    if (time <= history->origin) {
        history->origin = time - DIO_EVENT_GAP / 2;
        history->origin_seen.count = 0;
    }

    const guint kept = dio_count_until(history->entries, nextafter(time, -HUGE_VAL));
    drop_entries(self, kept, history->entries->len - kept);
    if (kept == 0) {
        start_over(self);
    } else {
        history->scanned = g_array_index(history->entries, Entry, kept - 1).time;
        history->reading = READ_AGAIN;
    }
}

void dio_reactor_fold(DioObject *object)
{
    DioReactor *self = (DioReactor *) object;
    DioHistory *history = self->history;
    gpointer state = find_state(history, self->time), old = history->origin_state;

    history->origin_state = state ? g_rc_box_acquire(state) : NULL;
    release(object, old);
    history->origin = self->time;
    history->origin_seen = history->seen;
    if (history->scanned > self->time)
        read_moment(history, self->time, &history->origin_seen);
    start_over(self);
}

void dio_reactor_reset(DioObject *object)
{
    DioReactor *self = (DioReactor *) object;
    DioHistory *history = self->history;

    if (!history)
        return;
    drop_entries(self, 0, history->entries->len);
    release(object, history->origin_state);
    g_array_unref(history->watched);
    g_array_unref(history->read);
    g_ptr_array_unref(history->sensors);
    g_array_unref(history->fixed_times);
    g_array_unref(history->entries);
    g_clear_pointer(&self->history, g_free);
}

static const DioField fields[] = {
    {DIO_FIELD_TIMELINE(DioReactor, time)},
    {0},
};

const DioType dio_reactor_type = {
    DIO_TYPE("Reactor", DioReactor, &dio_engine_type),
    .label = N_("Reactor"),
    .description = N_("An engine that reacts to triggers"),
    .icon = "dio-engine-symbolic",
    .flags = DIO_TYPE_ABSTRACT,
    .fields = fields,
    .finalize = dio_reactor_reset,
};
