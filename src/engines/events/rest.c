#include "engines/events/rest.h"

#include "core/wire.h"
#include "engines/blend.h"
#include "engines/engines.h"
#include "engines/events/sensor.h"
#include "engines/sound/sound.h"
#include "scene/nodes/sequence.h"

/* @fallback where the object has no such field. */
static double peek_number(DioObject *object, const char *name, double fallback)
{
    const DioField *field = dio_object_find_field(object, name);
    DioValue value;

    if (!field)
        return fallback;
    dio_object_peek(object, field, &value);
    return dio_value_get_component(&value, 0);
}

static double ask_sequence(const DioSequence *sequence, double now)
{
    const gboolean ended = sequence->repeats > 0 && now >= dio_sequence_get_end(sequence);
    return sequence->playing && !ended ? fmax(sequence->start, now) : HUGE_VAL;
}

static double ask_sensor(const DioSensor *sensor, double now)
{
    const guint index = sensor->log ? dio_count_until(sensor->log, now) : 0;
    return sensor->log && index < sensor->log->len
               ? g_array_index(sensor->log, DioSensorState, index).time
               : HUGE_VAL;
}

/* @now and the result are on its own clock. */
static double ask_engine(DioObject *engine, double now)
{
    const DioEngineClass *klass = dio_engine_get_class(engine);
    const double start = peek_number(engine, "start", 0);

    if (!dio_object_get_wires_out(engine))
        return HUGE_VAL;
    for (const DioWire *wire = dio_object_get_wires_out(engine); wire; wire = wire->next_out)
        if (wire->source.field->flags & DIO_FIELD_TIME)
            return now;
    if (klass->next_change) {
        peek_number(engine, "value", 0);
        return klass->next_change(engine);
    }
    if (now < start)
        return start;
    return klass->end && peek_number(engine, "loop", DIO_LOOP_LOOP) == DIO_LOOP_ONCE &&
                   now >= klass->end(engine)
               ? HUGE_VAL
               : now;
}

/* A steady clock changes nothing while the engines that run on it rest. */
static double ask_clock(DioObject *clock, double now)
{
    const double speed = peek_number(clock, "speed", 1), own = peek_number(clock, "value", 0);
    double next = HUGE_VAL;

    if (dio_object_get_wires_in(clock) || !(speed > 0) || peek_number(clock, "paused", FALSE))
        return ask_engine(clock, now);
    for (const DioWire *wire = dio_object_get_wires_out(clock); wire; wire = wire->next_out) {
        if (!(wire->target.field->flags & DIO_FIELD_TIME) ||
            !dio_object_is_engine(wire->target.object))
            return now;
        next = fmin(next, ask_engine(wire->target.object, own));
    }
    return next < DIO_NEVER ? now + (next - own) / speed : HUGE_VAL;
}

static double ask(DioObject *object, double now)
{
    if (dio_object_is_a(object, &dio_sensor_type))
        return ask_sensor((DioSensor *) object, now);
    if (object->type == &dio_sound_type)
        return dio_sound_get_next_change((DioSound *) object);
    /* With a driven clock it changes only when its source does. */
    if (dio_object_is_driven(object, object->type->info->time))
        return HUGE_VAL;
    if (object->type == &dio_sequence_type)
        return ask_sequence((DioSequence *) object, now);
    if (!dio_object_is_engine(object))
        return now;

    return (object->type == &dio_elapsed_time_type ? ask_clock : ask_engine)(object, now);
}

double dio_scene_get_next_change(const DioScene *scene)
{
    const double now = dio_scene_get_graph(scene)->time;
    double next = HUGE_VAL;

    for (guint i = 0; i < dio_scene_count_graphs(scene); i++) {
        GHashTableIter iter;
        gpointer object;
        g_hash_table_iter_init(&iter, dio_scene_get_nth_graph(scene, i)->timed);
        while (next > now && g_hash_table_iter_next(&iter, &object, NULL))
            next = fmin(next, ask(object, now));
    }
    return next < DIO_NEVER ? fmax(next, now) : HUGE_VAL;
}
