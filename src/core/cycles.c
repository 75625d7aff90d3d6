/* Walks against the wires: the part of core/wire.h that finds cycles. */
#include "core/error.h"
#include "core/private.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMED_STEPS 8

typedef struct {
    DioInput *input;
    guint slot;       /* the wire being followed */
    DioInput *source; /* the last of that wire's inputs to be visited */
} Frame;

/* The next input that the frame's own is made from, or NULL. */
static DioInput *advance(Frame *frame)
{
    for (; frame->slot < DIO_N_WIRE_SLOTS; frame->slot++) {
        const DioWire *wire = frame->input->wires[frame->slot];
        if (wire)
            frame->source = frame->source ? dio_port_next_input(wire->source, frame->source)
                                          : dio_port_first_input(wire->source);
        if (frame->source)
            return frame->source;
    }
    return NULL;
}

static void enter(DioUpstreamWalk *self, DioInput *input)
{
    const Frame frame = {input};
    g_hash_table_insert(self->visits, input, GINT_TO_POINTER(FALSE));
    g_array_append_val(self->stack, frame);
}

void dio_upstream_walk(DioUpstreamWalk *self, DioInput *start)
{
    if (!self->visits) {
        self->visits = g_hash_table_new(NULL, NULL);
        self->stack = g_array_new(FALSE, FALSE, sizeof(Frame));
    }
    if (!g_hash_table_contains(self->visits, start))
        enter(self, start);
    while (self->stack->len > 0) {
        Frame *frame = &g_array_index(self->stack, Frame, self->stack->len - 1);
        DioInput *source = advance(frame);
        gpointer finished;
        if (!source) {
            g_hash_table_insert(self->visits, frame->input, GINT_TO_POINTER(TRUE));
            if (self->finished)
                self->finished(frame->input, self->data);
            g_array_set_size(self->stack, self->stack->len - 1);
        } else if (!g_hash_table_lookup_extended(self->visits, source, NULL, &finished)) {
            enter(self, source);
        } else if (!finished && self->looped) {
            self->looped(frame->input->wires[frame->slot], self->data);
        }
    }
}

void dio_upstream_walk_clear(DioUpstreamWalk *self)
{
    g_clear_pointer(&self->visits, g_hash_table_unref);
    g_clear_pointer(&self->stack, g_array_unref);
}

/* Whether the value at @port would be made from @target's field without any further wire. */
static gboolean reads(DioPort port, DioPort target)
{
    return port.object == target.object &&
           (port.field == target.field || (port.field->flags & DIO_FIELD_OUTPUT));
}

typedef struct {
    DioUpstreamWalk walk;
    DioPort target;
    GString *route; /* from the target downstream, once it is met */
} Search;

static void append_step(GString *route, DioPort port)
{
    g_autofree char *name = dio_port_describe(port);
    g_string_append_printf(route, "%s%s", route->len ? " → " : "", name);
}

static void search_finished(DioInput *input, gpointer data)
{
    Search *self = data;
    for (guint slot = 0; slot < DIO_N_WIRE_SLOTS && self->route->len == 0; slot++) {
        if (!input->wires[slot] || !reads(input->wires[slot]->source, self->target))
            continue;
        const GArray *stack = self->walk.stack;
        append_step(self->route, self->target);
        for (guint i = 0; i < MIN(stack->len, MAX_NAMED_STEPS); i++) {
            const DioInput *step = g_array_index(stack, Frame, stack->len - 1 - i).input;
            append_step(self->route, (DioPort){step->object, step->field, DIO_WHOLE});
        }
        if (stack->len > MAX_NAMED_STEPS)
            g_string_append(self->route, " → …");
    }
}

gboolean dio_wire_may_connect(DioPort source, DioPort target, GError **error)
{
    if (!dio_wire_fits(source, target, error))
        return FALSE;

    g_autoptr(GString) route = g_string_new(NULL);
    Search search = {{.finished = search_finished, .data = &search}, target, route};
    if (reads(source, target))
        append_step(route, target);
    else if (dio_object_get_wires_out(target.object))
        for (DioInput *input = dio_port_first_input(source); input;
             input = dio_port_next_input(source, input))
            dio_upstream_walk(&search.walk, input);
    dio_upstream_walk_clear(&search.walk);
    if (route->len == 0)
        return TRUE;
    if (source.field->flags & DIO_FIELD_OUTPUT)
        append_step(route, source);
    append_step(route, target);
    return dio_fail(error, DIO_ERROR_CYCLE, _("The connection would make a cycle: %s"), route->str);
}

static void collect_wire(DioWire *wire, gpointer data)
{
    g_hash_table_add(data, wire);
}

void dio_wire_break_cycles(DioGraph *graph, void (*report)(const DioWire *wire, gpointer data),
                           gpointer data)
{
    g_autoptr(GHashTable) closing = g_hash_table_new(NULL, NULL);
    g_auto(DioUpstreamWalk) walk = {.looped = collect_wire, .data = closing};
    GHashTableIter iter;
    gpointer item;
    DioIdIter objects = {&graph->objects};
    for (DioObject *object; (object = dio_id_iter_next(&objects));)
        if (dio_object_get_wires_out(object))
            for (DioInput *input = dio_object_get_inputs(object); input; input = input->next)
                dio_upstream_walk(&walk, input);

    g_hash_table_iter_init(&iter, closing);
    while (g_hash_table_iter_next(&iter, &item, NULL)) {
        report(item, data);
        dio_wire_disconnect(item);
    }
}
