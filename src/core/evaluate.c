/* Push dirty, pull value. Neither recurses, so a chain of wires may be any length. */
#include "core/private.h"

/* An engine that reads an object it also drives could otherwise go round for ever. */
#define MAX_ROUNDS 4

/* Wires and the clock exist only within a graph. */
static void queue(DioObject *object)
{
    if (object->type->info->lazy || !object->graph || (object->flags & DIO_OBJECT_PENDING))
        return;
    object->flags |= DIO_OBJECT_PENDING;
    g_ptr_array_add(object->graph->pending, dio_object_ref(object));
}

static void mark_input(DioInput *input, GPtrArray *stack)
{
    if (input->dirty)
        return;
    input->dirty = TRUE;
    queue(input->object);
    if (input->object->extra->wires_out || input->object->type->evaluate)
        g_ptr_array_add(stack, input);
}

static void mark_readers(DioObject *object, const DioField *field, GPtrArray *stack)
{
    const gboolean outputs = object->type->evaluate && !(object->flags & DIO_OBJECT_DIRTY);
    if (outputs) {
        object->flags |= DIO_OBJECT_DIRTY;
        queue(object);
    }
    for (const DioWire *wire = dio_object_get_wires_out(object); wire; wire = wire->next_out)
        if (wire->source.field == field ||
            (outputs && (wire->source.field->flags & DIO_FIELD_OUTPUT)))
            mark_input(wire->input, stack);
}

static void spread(GPtrArray *stack, guint base)
{
    while (stack->len > base) {
        const DioInput *input = g_ptr_array_steal_index_fast(stack, stack->len - 1);
        mark_readers(input->object, input->field, stack);
    }
}

void dio_push_dirty(DioObject *object, const DioField *field)
{
    if (!object->graph) {
        object->flags |= object->type->evaluate ? DIO_OBJECT_DIRTY : 0;
        return;
    }
    GPtrArray *stack = object->graph->stack;
    const guint base = stack->len;
    mark_readers(object, field, stack);
    spread(stack, base);
}

void dio_object_invalidate(gpointer self)
{
    dio_push_dirty(self, NULL);
}

void dio_input_push_dirty(DioInput *self)
{
    if (!self->object->graph)
        return;
    GPtrArray *stack = self->object->graph->stack;
    const guint base = stack->len;
    mark_input(self, stack);
    spread(stack, base);
}

/* The output, if it is on a ramp. It is left unstored. */
static gboolean sample_ramp(DioObject *self, DioValue *out)
{
    DioRamp ramp;
    const double time = *(const double *) dio_object_find_storage(self, self->type->info->time);
    if (!self->type->get_ramp(self, time, &ramp))
        return FALSE;
    out->kind = dio_object_get_kind(self, self->type->info->output);
    out->is_array = FALSE;
    dio_ramp_sample(&ramp, time, out->numbers);
    return TRUE;
}

static void start_computing(DioObject *self)
{
    const DioField *time = self->type->info->time;
    if (!self->graph)
        return;
    self->graph->evaluations++;
    if (time && !dio_object_find_input(self, time))
        *(double *) dio_object_find_storage(self, time) = self->graph->time;
}

static void store_outputs(DioObject *self)
{
    const DioField *output = self->type->info->output;
    DioValue value;
    start_computing(self);
    if (self->type->get_ramp && sample_ramp(self, &value))
        dio_storage_set(output, dio_object_ensure_storage(self, output), &value);
    else
        self->type->evaluate(self);
}

void dio_object_compute(DioObject *self)
{
    store_outputs(self);
    self->flags &= ~(DIO_OBJECT_DIRTY | DIO_OBJECT_BYPASSED);
    if (self->graph)
        dio_clock_note(self->graph->clock, (DioStep){self});
}

static void refresh_outputs(DioObject *self)
{
    if (self->flags & DIO_OBJECT_DIRTY)
        dio_object_compute(self);
    else if (self->flags & DIO_OBJECT_BYPASSED)
        store_outputs(self);
}

gboolean dio_wire_bypasses(const DioWire *self)
{
    const DioObject *source = self->source.object;
    return source->type->get_ramp && (self->source.field->flags & DIO_FIELD_OUTPUT) &&
           !source->extra->inputs && !self->previous_out && !self->next_out;
}

/* The value that flows into the wire, borrowed. */
static void read_source(const DioWire *wire, DioValue *out)
{
    const DioPort *source = &wire->source;
    DioObject *object = source->object;
    const gboolean bypasses = dio_wire_bypasses(wire);
    if (bypasses) {
        object->flags = (object->flags & ~DIO_OBJECT_DIRTY) | DIO_OBJECT_BYPASSED;
        start_computing(object);
    } else if (source->field->flags & DIO_FIELD_OUTPUT) {
        refresh_outputs(object);
    }
    if (!bypasses || !sample_ramp(object, out)) {
        if (bypasses)
            object->type->evaluate(object);
        dio_object_peek_stored(object, source->field, out);
    }
    if (source->component != DIO_WHOLE)
        *out = DIO_VALUE(DOUBLE, .number = dio_value_get_component(out, source->component));
}

/* A driven value is brought into range: there is nobody to refuse it to. */
static void confine(const DioField *field, DioValue *value)
{
    DioRange range = field->hard;
    if (value->kind == DIO_KIND_ENUM)
        range = (DioRange){0, dio_choices_count(field->choices) - 1};
    for (guint i = 0;
         range.min != range.max && !value->is_array && i < dio_kind_components(value->kind); i++) {
        const double number = dio_value_get_component(value, i);
        if (number < range.min || number > range.max)
            dio_value_set_component(value, i, CLAMP(number, range.min, range.max));
    }
}

void dio_input_compute(DioInput *self)
{
    const DioKind kind = dio_object_get_kind(self->object, self->field);
    DioValue value, source;
    gboolean converted = FALSE;
    if (self->wires[0]) {
        read_source(self->wires[0], &value);
        converted = value.kind != kind;
        if (converted) {
            source = value;
            dio_value_convert(&source, kind, &value);
        }
    } else {
        dio_storage_peek(self->field, self->authored, &value);
    }
    for (guint slot = 1; slot < DIO_N_WIRE_SLOTS; slot++) {
        if (self->wires[slot]) {
            read_source(self->wires[slot], &source);
            dio_value_set_component(&value, slot - 1, dio_value_get_component(&source, 0));
        }
    }
    confine(self->field, &value);

    const DioValue *result = &value;
    if (!dio_value_is_finite(&value)) {
        dio_storage_peek(self->field, self->authored, &source);
        result = &source;
    }
    self->dirty = FALSE;
    dio_clock_note(self->object->graph->clock, (DioStep){self->object, self});
    if (dio_storage_set(self->field, dio_object_find_storage(self->object, self->field), result))
        dio_object_notify(self->object, self->field);
    if (converted)
        dio_value_clear(&value);
}

static DioInput *find_dirty_source(const DioInput *self)
{
    for (guint slot = 0; slot < DIO_N_WIRE_SLOTS; slot++) {
        if (!self->wires[slot])
            continue;
        const DioPort port = self->wires[slot]->source;
        for (DioInput *input = dio_port_first_input(port); input;
             input = dio_port_next_input(port, input))
            if (input->dirty)
                return input;
    }
    return NULL;
}

static void pull_input(DioInput *input)
{
    if (!input->dirty || !input->object->graph)
        return;
    GPtrArray *stack = input->object->graph->stack;
    const guint base = stack->len;
    for (;;) {
        DioInput *source = find_dirty_source(input);
        if (source) {
            g_ptr_array_add(stack, input);
            input = source;
            continue;
        }
        dio_input_compute(input);
        if (stack->len == base)
            return;
        input = g_ptr_array_steal_index_fast(stack, stack->len - 1);
    }
}

void dio_pull(DioObject *object, const DioField *field)
{
    const DioPort port = {object, field, DIO_WHOLE};
    for (DioInput *input = dio_port_first_input(port); input;
         input = dio_port_next_input(port, input))
        pull_input(input);
    if (field->flags & DIO_FIELD_OUTPUT)
        refresh_outputs(object);
}

void dio_graph_evaluate(DioGraph *self)
{
    for (guint round = 0; round < MAX_ROUNDS && self->pending->len > 0; round++) {
        const guint count = self->pending->len;
        for (guint i = 0; i < count; i++) {
            DioObject *object = self->pending->pdata[i];
            if (object->graph != self)
                continue;
            object->flags &= ~DIO_OBJECT_PENDING;
            for (DioInput *input = dio_object_get_inputs(object); input; input = input->next)
                pull_input(input);
            if (object->flags & DIO_OBJECT_DIRTY)
                dio_object_compute(object);
        }
        g_ptr_array_remove_range(self->pending, 0, count);
        /* Which steps a second round takes depends on the values, so it cannot be replayed. */
        if (self->pending->len > 0)
            self->clock->state = DIO_CLOCK_VOID;
    }
}
