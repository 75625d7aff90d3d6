/* The part of core/graph.h that moves time. */
#include "core/addresses.h"
#include "core/private.h"

DioClock *dio_clock_new(void)
{
    DioClock *self = g_new0(DioClock, 1);
    dio_replay_init(&self->replay);
    return self;
}

void dio_clock_free(DioClock *self)
{
    g_clear_pointer(&self->ordered, g_ptr_array_unref);
    dio_replay_clear(&self->replay);
    g_free(self);
}

void dio_clock_forget_order(DioClock *self)
{
    g_clear_pointer(&self->ordered, g_ptr_array_unref);
    self->state = DIO_CLOCK_VOID;
}

static void push_clock(DioGraph *self, gboolean driven_too)
{
    DioClock *clock = self->clock;
    if (!clock->ordered)
        clock->ordered = dio_set_list_by_address(self->rolls[DIO_ROLL_TIMED]);
    clock->state = DIO_CLOCK_VOID;
    for (guint i = 0; i < clock->ordered->len; i++) {
        DioObject *object = clock->ordered->pdata[i];
        if (driven_too || !dio_object_find_input(object, object->type->info->time))
            dio_push_dirty(object, object->type->info->time);
    }
}

void dio_graph_set_time(DioGraph *self, double time)
{
    if (self->time == time)
        return;
    self->time = time;
    push_clock(self, FALSE);
}

void dio_graph_set_epoch(DioGraph *self, gint64 epoch)
{
    self->epoch = epoch;
    self->edit_revision++;
    push_clock(self, TRUE);
}

gboolean dio_graph_is_animated(const DioGraph *self)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    GHashTableIter iter;
    DioObject *object;
    g_hash_table_iter_init(&iter, self->rolls[DIO_ROLL_TIMED]);
    while (g_hash_table_iter_next(&iter, (gpointer *) &object, NULL)) {
        if (!dio_object_find_input(object, object->type->info->time))
            g_ptr_array_add(stack, object);
        while (stack->len > 0) {
            const DioObject *next = g_ptr_array_steal_index_fast(stack, stack->len - 1);
            if (!next->type->info->lazy)
                return TRUE;
            for (const DioWire *wire = dio_object_get_wires_out(next); wire; wire = wire->next_out)
                if (g_hash_table_add(seen, wire->target.object))
                    g_ptr_array_add(stack, wire->target.object);
        }
    }
    return FALSE;
}

void dio_graph_advance(DioGraph *self, double time)
{
    DioClock *clock = self->clock;
    const gboolean only_time = self->time != time && self->pending->len == 0;
    if (only_time && clock->state == DIO_CLOCK_READY &&
        clock->edit_revision == self->edit_revision) {
        self->time = time;
        clock->state = DIO_CLOCK_REPLAYING;
        dio_replay_run(&clock->replay, self);
        clock->state = DIO_CLOCK_READY;
        if (self->pending->len > 0) {
            push_clock(self, FALSE);
            dio_graph_evaluate(self);
        }
        return;
    }

    dio_graph_set_time(self, time);
    if (only_time) {
        dio_replay_reset(&clock->replay);
        clock->state = DIO_CLOCK_RECORDING;
        clock->edit_revision = self->edit_revision;
    }
    dio_graph_evaluate(self);
    if (clock->state == DIO_CLOCK_RECORDING)
        clock->state = DIO_CLOCK_READY;
}
