#include "formats/osg/motion/timing.h"

#include "engines/engines.h"
#include "formats/osg/motion/writing.h"

#define LONGEST_COMMON_PERIOD 120

DioOsgTiming dio_osg_timing_new(void)
{
    return (DioOsgTiming){g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(double)),
                          .direct = TRUE};
}

void dio_osg_timing_clear(DioOsgTiming *self)
{
    g_clear_pointer(&self->keyframes, g_ptr_array_unref);
    g_clear_pointer(&self->periods, g_array_unref);
}

gboolean dio_osg_timing_runs(const DioOsgTiming *self)
{
    return self->keyframes->len > 0 || self->periods->len > 0 || self->free_running;
}

/* Notes an engine that repeats by itself, and returns whether it is one. */
static gboolean add_period(DioOsgTiming *self, DioObject *engine)
{
    const DioField *loop = dio_object_find_field(engine, "loop"),
                   *start = dio_object_find_field(engine, "start");
    DioValue how = DIO_VALUE(ENUM, .integer = DIO_LOOP_LOOP), from;

    if (!dio_engine_get_class(engine)->end || !start ||
        (!loop && engine->type != &dio_oscillator_type))
        return FALSE;
    if (loop)
        dio_object_peek(engine, loop, &how);
    dio_object_peek(engine, start, &from);

    const double period = dio_engine_get_class(engine)->end(engine) - from.number;
    if (how.integer == DIO_LOOP_ONCE || !(period > 0))
        return FALSE;
    g_array_append_val(self->periods, period);
    return TRUE;
}

static void add_read(DioObject *engine, GPtrArray *upstream, GHashTable *seen)
{
    if (!dio_engine_get_class(engine)->list_read)
        return;

    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(DioPort));
    dio_engine_get_class(engine)->list_read(engine, ports);
    for (guint i = 0; i < ports->len; i++)
        if (g_hash_table_add(seen, g_array_index(ports, DioPort, i).object))
            g_ptr_array_add(upstream, g_array_index(ports, DioPort, i).object);
}

void dio_osg_timing_add(DioOsgTiming *self, DioObject *target, DioOsgTakesFunc takes)
{
    g_autoptr(GPtrArray) upstream = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    g_ptr_array_add(upstream, target);
    for (guint i = 0; i < upstream->len; i++) {
        DioObject *object = upstream->pdata[i];
        const DioField *time = object->type->info->time;

        if (object->type == &dio_keyframes_type &&
            dio_keyframes_count((DioKeyframes *) object) > 0 && !dio_object_is_driven(object, time))
            g_ptr_array_add(self->keyframes, object);
        else if (time && !dio_object_is_driven(object, time) &&
                 !dio_engine_type_has_flags(object->type, DIO_ENGINE_ECHOES))
            self->free_running |= !add_period(self, object);

        for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in) {
            if (i == 0 && !takes(object, wire->target.field))
                continue;
            self->direct &= i == 0 && wire->source.object->type == &dio_keyframes_type &&
                            wire->source.component == DIO_WHOLE &&
                            wire->target.component == DIO_WHOLE &&
                            wire->source.field->flags & DIO_FIELD_OUTPUT &&
                            dio_port_get_kind(wire->source) == wire->target.field->kind;
            if (g_hash_table_add(seen, wire->source.object))
                g_ptr_array_add(upstream, wire->source.object);
        }
        add_read(object, upstream, seen);
    }
}

static double first_time(DioKeyframes *keys)
{
    return dio_keyframes_get_times(keys)[0];
}

static double last_time(DioKeyframes *keys)
{
    return dio_keyframes_get_times(keys)[dio_keyframes_count(keys) - 1];
}

gboolean dio_osg_timing_has_one_clock(const DioOsgTiming *self)
{
    const GPtrArray *keyframes = self->keyframes;
    if (keyframes->len == 0)
        return FALSE;

    DioKeyframes *a = keyframes->pdata[0];

    for (guint i = 1; i < keyframes->len; i++) {
        DioKeyframes *b = keyframes->pdata[i];
        if (a->loop != b->loop || a->start != b->start || a->speed != b->speed ||
            (a->loop != DIO_LOOP_ONCE &&
             (first_time(a) != first_time(b) || last_time(a) != last_time(b))))
            return FALSE;
    }
    return TRUE;
}

/* The shortest time that holds a whole number of each period, or 0 if that is too long. */
static double find_common_period(const GArray *periods)
{
    const double *all = (const double *) (gconstpointer) periods->data;
    double longest = 0;

    for (guint i = 0; i < periods->len; i++)
        longest = MAX(longest, all[i]);
    for (int count = 1; count == 1 || (count < 100 && count * longest <= LONGEST_COMMON_PERIOD);
         count++) {
        guint i = 0;
        while (i < periods->len && fabs(remainder(count * longest, all[i])) < 1e-6 * all[i])
            i++;
        if (i == periods->len)
            return count * longest;
    }
    return 0;
}

gboolean dio_osg_timing_measure(DioOsgTiming *self, double *length, DioLoop *loop)
{
    double seconds = self->free_running ? DIO_OSG_FREE_RUNNING_SECONDS : 0;

    for (guint i = 0; i < self->keyframes->len; i++) {
        DioKeyframes *keys = self->keyframes->pdata[i];
        const double span =
            (last_time(keys) - first_time(keys)) * (keys->loop == DIO_LOOP_SWING ? 2 : 1);

        if (keys->speed != 0 && keys->loop == DIO_LOOP_ONCE)
            seconds = MAX(seconds, keys->start + last_time(keys) / keys->speed);
        else if (keys->speed != 0 && span > 0)
            g_array_append_val(self->periods, (double){span / fabs(keys->speed)});
    }

    const gboolean loops = self->free_running || self->periods->len > 0;
    const double period = find_common_period(self->periods);
    const gboolean is_whole = !loops || (seconds == 0 && period > 0);

    for (guint i = 0; i < self->periods->len; i++)
        seconds = MAX(seconds, g_array_index(self->periods, double, i));
    if (period > 0)
        seconds = period * ceil(seconds / period - 1e-9);
    *loop = loops ? DIO_LOOP_LOOP : DIO_LOOP_ONCE;
    *length = seconds;
    return is_whole;
}
