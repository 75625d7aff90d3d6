#include "core/probe.h"
#include "core/private.h"

/* No dirty marks are pushed: the steps run in order, and the last run leaves all as it was. */
struct DioProbe {
    DioGraph *graph;
    double present;
    GArray *steps;
    GHashTable *evaluated;
};

static void add_source(DioProbe *self, DioPort port)
{
    const DioStep step = {.object = port.object};
    if ((port.field->flags & DIO_FIELD_OUTPUT) && g_hash_table_add(self->evaluated, port.object))
        g_array_append_val(self->steps, step);
}

static void add_input(DioInput *input, gpointer data)
{
    DioProbe *self = data;
    const DioStep step = {input->object, input};
    for (guint slot = 0; slot < DIO_N_WIRE_SLOTS; slot++)
        if (input->wires[slot])
            add_source(self, input->wires[slot]->source);
    g_array_append_val(self->steps, step);
}

DioProbe *dio_probe_new(const DioPort *ports, guint n_ports)
{
    DioProbe *self = g_new0(DioProbe, 1);
    self->graph = n_ports > 0 ? ports[0].object->graph : NULL;
    self->present = self->graph ? self->graph->time : 0;
    self->steps = g_array_new(FALSE, FALSE, sizeof(DioStep));
    self->evaluated = g_hash_table_new(NULL, NULL);

    g_auto(DioUpstreamWalk) walk = {.finished = add_input, .data = self};
    for (guint i = 0; i < n_ports; i++) {
        dio_pull(ports[i].object, ports[i].field);
        for (DioInput *input = dio_port_first_input(ports[i]); input;
             input = dio_port_next_input(ports[i], input))
            dio_upstream_walk(&walk, input);
        add_source(self, ports[i]);
    }
    return self;
}

DioProbe *dio_probe_new_for_objects(const GPtrArray *objects)
{
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(DioPort));

    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];

        for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in)
            g_array_append_val(ports, wire->target);
        if (object->type->info->time)
            g_array_append_vals(ports, &(DioPort){object, object->type->info->time, DIO_WHOLE}, 1);
    }

    DioProbe *self = dio_probe_new((const DioPort *) ports->data, ports->len);
    for (guint i = 0; i < objects->len; i++) {
        const DioStep step = {.object = objects->pdata[i]};

        if (step.object->type->info->time && g_hash_table_add(self->evaluated, step.object))
            g_array_append_val(self->steps, step);
    }
    return self;
}

void dio_probe_seek(DioProbe *self, double time)
{
    if (!self->graph || self->graph->time == time)
        return;
    self->graph->time = time;
    for (guint i = 0; i < self->steps->len; i++)
        dio_step_run(&g_array_index(self->steps, DioStep, i));
}

void dio_probe_free(DioProbe *self)
{
    dio_probe_seek(self, self->present);
    g_array_unref(self->steps);
    g_hash_table_unref(self->evaluated);
    g_free(self);
}
