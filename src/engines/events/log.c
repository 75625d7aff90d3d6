#include "engines/events/log.h"

#include "core/addresses.h"
#include "core/wire.h"
#include "engines/engines.h"

/* Stamps may run this far ahead of the time before that counts as having gone back. */
#define SLACK 1e-3

struct DioEventLog {
    DioRoster *roster;
    /* A set, owned: what clearing must reach, also while it is deleted and may come back. */
    GHashTable *touched;
    double last;
};

DioEventLog *dio_event_log_new(DioScene *scene)
{
    DioEventLog *self = g_new(DioEventLog, 1);
    *self = (DioEventLog){dio_roster_new(scene),
                          g_hash_table_new_full(NULL, NULL, dio_object_unref, NULL), -HUGE_VAL};
    return self;
}

void dio_event_log_free(DioEventLog *self)
{
    dio_roster_free(self->roster);
    g_hash_table_unref(self->touched);
    g_free(self);
}

const DioRoster *dio_event_log_get_roster(DioEventLog *self)
{
    return dio_roster_refresh(self->roster);
}

static void touch(DioEventLog *self, gpointer object)
{
    if (!g_hash_table_contains(self->touched, object))
        g_hash_table_add(self->touched, dio_object_ref(object));
}

/* @source and all that it drives, borrowed. The caller owns the array. */
static GPtrArray *list_downstream(gpointer source)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *objects = g_ptr_array_new();

    g_hash_table_add(seen, source);
    g_ptr_array_add(objects, source);
    for (guint i = 0; i < objects->len; i++)
        for (DioWire *wire = dio_object_get_wires_out(objects->pdata[i]); wire;
             wire = wire->next_out)
            if (g_hash_table_add(seen, wire->target.object))
                g_ptr_array_add(objects, wire->target.object);
    return objects;
}

static void announce(DioSensor *sensor, double since)
{
    g_autoptr(GPtrArray) objects = list_downstream(sensor);

    for (guint i = 0; i < objects->len; i++)
        if (dio_engine_get_class(objects->pdata[i])->rewind)
            dio_engine_get_class(objects->pdata[i])->rewind(objects->pdata[i], since);
    dio_object_invalidate(sensor);
}

void dio_event_log_add(DioEventLog *self, DioSensor *sensor, const DioSensorState *state)
{
    if (!sensor->log)
        sensor->log = g_array_new(FALSE, FALSE, sizeof *state);
    g_array_set_size(sensor->log, dio_count_until(sensor->log, nextafter(state->time, -HUGE_VAL)));
    g_array_append_val(sensor->log, *state);
    touch(self, sensor);
    announce(sensor, state->time);
}

/* A press whose release is cut off must not stay held. */
static void cut(DioEventLog *self, DioSensor *sensor, double time)
{
    if (!sensor->log || dio_count_until(sensor->log, time) == sensor->log->len)
        return;

    DioSensorState state = dio_sensor_get_state(sensor, time);
    state.time = time;
    state.over = FALSE;
    if (sensor->node.object.type != &dio_proximity_sensor_type)
        dio_sensor_state_set_active(&state, FALSE);
    dio_event_log_add(self, sensor, &state);
}

gboolean dio_event_log_is_ahead(const DioEventLog *self, double time)
{
    return self->last > time + SLACK;
}

double dio_event_log_stamp(DioEventLog *self, double time)
{
    if (dio_event_log_is_ahead(self, time)) {
        g_autoptr(GPtrArray) objects = dio_set_list_by_address(self->touched);
        for (guint i = 0; i < objects->len; i++)
            if (dio_object_is_a(objects->pdata[i], &dio_sensor_type))
                cut(self, objects->pdata[i], time);
        self->last = time;
    }
    return self->last = fmax(time, self->last + DIO_EVENT_GAP);
}

void dio_event_log_click(DioEventLog *self, DioSensor *sensor, double time)
{
    for (int pressed = TRUE; pressed >= FALSE; pressed--) {
        const double stamp = dio_event_log_stamp(self, time - pressed * 2 * DIO_EVENT_GAP);
        DioSensorState state = dio_sensor_get_state(sensor, stamp);

        state.time = stamp;
        state.over = pressed;
        dio_sensor_state_set_active(&state, pressed);
        if (!pressed)
            dio_sensor_state_count(&state);
        dio_event_log_add(self, sensor, &state);
    }
}

static void fold_engines(DioEventLog *self, const GPtrArray *objects)
{
    /* All are evaluated before any folds, since each may need the past of the others. */
    for (int folding = FALSE; folding <= TRUE; folding++) {
        for (guint i = 0; i < objects->len; i++) {
            DioObject *object = objects->pdata[i];
            DioValue value;

            if (!dio_engine_get_class(object)->fold)
                continue;
            if (folding) {
                dio_engine_get_class(object)->fold(object);
                touch(self, object);
            } else {
                dio_object_invalidate(object);
                dio_object_peek(object, dio_object_find_field(object, "value"), &value);
            }
        }
    }
}

void dio_event_log_fold(DioEventLog *self)
{
    g_autoptr(GPtrArray) timed = dio_scene_list_timed(self->roster->scene);

    fold_engines(self, timed);
    for (guint i = 0; i < timed->len; i++) {
        DioSensor *sensor = timed->pdata[i];
        const guint n_past = dio_object_is_a(sensor, &dio_sensor_type) && sensor->log
                                 ? dio_count_until(sensor->log, sensor->node.object.graph->time)
                                 : 0;
        if (n_past > 1)
            g_array_remove_range(sensor->log, 0, n_past - 1);
    }
}

void dio_event_log_fold_below(DioEventLog *self, gpointer source)
{
    g_autoptr(GPtrArray) objects = list_downstream(source);
    fold_engines(self, objects);
    touch(self, source);
}

void dio_event_log_clear(DioEventLog *self)
{
    g_autoptr(GPtrArray) objects = dio_set_list_by_address(self->touched);

    if (objects->len > 0)
        g_ptr_array_extend_and_steal(objects, dio_scene_list_timed(self->roster->scene));
    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];
        if (dio_object_is_a(object, &dio_sensor_type))
            g_clear_pointer(&((DioSensor *) object)->log, g_array_unref);
        else if (dio_engine_get_class(object)->reset)
            dio_engine_get_class(object)->reset(object);
        else
            continue;
        dio_object_invalidate(object);
    }
    g_hash_table_remove_all(self->touched);
    self->last = -HUGE_VAL;
}
