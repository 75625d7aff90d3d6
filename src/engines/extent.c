#include "engines/extent.h"

#include "core/wire.h"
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
    return value.number;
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

double dio_animation_measure(const DioGraph *graph, gboolean *has_clock)
{
    GHashTableIter iter;
    gpointer key;
    double length = 0;

    *has_clock = FALSE;
    g_hash_table_iter_init(&iter, graph->timed);
    while (g_hash_table_iter_next(&iter, &key, NULL)) {
        DioObject *object = key;
        const gboolean drives = dio_object_get_wires_out(object) != NULL;
        const DioEngineClass *klass = dio_engine_get_class(object);
        double end = drives && klass->end ? to_global(object, klass->end(object)) : 0;

        if (object->type == &dio_sound_type)
            end = dio_sound_get_end((DioSound *) object);
        *has_clock |= drives && object->type == &dio_date_time_type;
        if (end < LONGEST)
            length = MAX(length, end);
    }
    return length;
}

double dio_animation_get_length(const DioGraph *graph)
{
    gboolean has_clock;
    return dio_animation_measure(graph, &has_clock);
}
