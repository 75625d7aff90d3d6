#include "engines/events/rest.h"

#include "core/wire.h"

static double ask(DioObject *object, double now)
{
    /* With a driven clock it changes only when its source does. */
    if (dio_object_is_driven(object, object->type->info->time))
        return HUGE_VAL;
    for (const DioType *type = object->type; type; type = type->parent)
        if (type->rests_until)
            return type->rests_until(object, now);
    return now;
}

double dio_scene_get_next_change(const DioScene *scene)
{
    const double now = dio_scene_get_graph(scene)->time;
    double next = HUGE_VAL;

    for (guint i = 0; i < dio_scene_count_graphs(scene); i++) {
        GHashTableIter iter;
        gpointer object;
        g_hash_table_iter_init(&iter, dio_scene_get_nth_graph(scene, i)->rolls[DIO_ROLL_TIMED]);
        while (next > now && g_hash_table_iter_next(&iter, &object, NULL))
            next = fmin(next, ask(object, now));
    }
    return next < DIO_NEVER ? fmax(next, now) : HUGE_VAL;
}
