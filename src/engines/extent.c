#include "engines/extent.h"

#include "core/wire.h"
#include "engines/blend.h"
#include "engines/engines.h"
#include "engines/sound/sound.h"

/* Clocks that feed one another are followed this far. */
#define MAX_CLOCKS 8
/* What ends later is waiting for an event. */
#define LONGEST 1e15

static double peek_number(DioObject *object, const char *name)
{
    DioValue value;
    dio_object_peek_authored(object, dio_object_find_field(object, name), &value);
    return dio_value_get_component(&value, 0);
}

/* Turns a time on @object's clock into the global time, as far as authored speeds tell. */
static double to_global(DioObject *object, double time)
{
    for (int i = 0; i < MAX_CLOCKS && dio_object_get_wires_in(object); i++) {
        const DioWire *wire = dio_wire_find(dio_port(object, "time"));
        if (!wire || wire->source.object->type != &dio_elapsed_time_type)
            break;
        object = wire->source.object;
        time = (time - peek_number(object, "offset")) / peek_number(object, "speed");
    }
    return time;
}

/* A loop that began before time 0 still takes a whole round to come back. */
static double get_early_start(DioObject *object)
{
    return dio_object_find_field(object, "loop") && dio_object_find_field(object, "start") &&
                   peek_number(object, "loop") != DIO_LOOP_ONCE
               ? fmin(peek_number(object, "start"), 0)
               : 0;
}

double dio_animation_get_end(DioObject *object)
{
    const DioEngineClass *klass = dio_engine_get_class(object);
    double end = dio_object_get_wires_out(object) && klass->end
                     ? to_global(object, klass->end(object) - get_early_start(object))
                     : 0;

    if (object->type == &dio_sound_type)
        end = dio_sound_get_end((DioSound *) object);
    return end < LONGEST ? end : 0;
}

double dio_animation_measure(const DioGraph *graph, gboolean *has_clock)
{
    GHashTableIter iter;
    DioObject *object;
    double length = 0;

    *has_clock = FALSE;
    g_hash_table_iter_init(&iter, graph->rolls[DIO_ROLL_TIMED]);
    while (g_hash_table_iter_next(&iter, (gpointer *) &object, NULL)) {
        *has_clock |= dio_engine_type_has_flags(object->type, DIO_ENGINE_WALL_CLOCK) &&
                      dio_object_get_wires_out(object);
        length = fmax(length, dio_animation_get_end(object));
    }
    return length;
}

double dio_animation_get_length(const DioGraph *graph)
{
    gboolean has_clock;
    return dio_animation_measure(graph, &has_clock);
}
