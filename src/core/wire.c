#include "core/error.h"
#include "core/private.h"

#include <glib/gi18n-lib.h>

gboolean dio_field_can_be_source(const DioField *self)
{
    return !dio_field_is_reference(self) && self->kind != DIO_KIND_TABLE &&
           !(self->flags & (DIO_FIELD_FIXED | DIO_FIELD_RETYPES | DIO_FIELD_TRANSIENT));
}

gboolean dio_field_can_be_driven(const DioField *self)
{
    return dio_field_can_be_source(self) && !(self->flags & DIO_FIELD_OUTPUT);
}

static gboolean has_component(DioPort port)
{
    return port.component == DIO_WHOLE ||
           (!(port.field->flags & DIO_FIELD_MULTI) &&
            dio_kind_component_name(dio_object_get_kind(port.object, port.field), port.component));
}

gboolean dio_wire_fits(DioPort source, DioPort target, GError **error)
{
    const gboolean may_give = dio_field_can_be_source(source.field) && has_component(source);
    /* The data of a link has no id for a file to name it by. */
    const gboolean may_take = dio_field_can_be_driven(target.field) && has_component(target) &&
                              !dio_object_is_a(target.object, &dio_use_type);
    const gboolean from_array = (source.field->flags & DIO_FIELD_MULTI) != 0,
                   to_array = (target.field->flags & DIO_FIELD_MULTI) != 0;
    const DioKind from = dio_port_get_kind(source), to = dio_port_get_kind(target);
    if (may_give && may_take && from_array == to_array && dio_kind_converts(from, to) &&
        (from == to || !to_array || to != DIO_KIND_ENUM))
        return TRUE;
    if (!error)
        return FALSE;

    g_autofree char *giver = dio_port_describe(source), *taker = dio_port_describe(target);
    if (!may_give)
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s cannot drive other fields"), giver);
    if (!may_take)
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s cannot be driven"), taker);
    return dio_fail(error, DIO_ERROR_REFUSED, _("%s (%s%s) does not fit %s (%s%s)"), giver,
                    dio_kind_name(from), from_array ? "[]" : "", taker, dio_kind_name(to),
                    to_array ? "[]" : "");
}

static DioInput *ensure_input(DioObject *object, const DioField *field)
{
    DioInput *input = dio_object_find_input(object, field);
    if (input)
        return input;
    DioValue value;
    dio_storage_peek(field, dio_object_ensure_storage(object, field), &value);
    input = g_malloc0(sizeof *input + dio_storage_size(field));
    dio_storage_set(field, input->authored, &value);
    input->object = object;
    input->field = field;
    input->next = dio_object_ensure_extra(object)->inputs;
    object->extra->inputs = input;
    return input;
}

static void count_change(DioGraph *graph)
{
    if (graph) {
        graph->wiring_revision++;
        graph->edit_revision++;
    }
}

DioWire *dio_wire_connect(DioPort source, DioPort target)
{
    g_return_val_if_fail(target.object->graph && source.object->graph == target.object->graph,
                         NULL);
    g_return_val_if_fail(!dio_wire_find(target), NULL);

    DioInput *input = ensure_input(target.object, target.field);
    DioExtra *from = dio_object_ensure_extra(source.object), *to = target.object->extra;
    DioWire *self = g_new(DioWire, 1);
    *self = (DioWire){.source = source,
                      .target = target,
                      .next_in = to->wires_in,
                      .next_out = from->wires_out,
                      .input = input};
    if (from->wires_out)
        from->wires_out->previous_out = self;
    from->wires_out = to->wires_in = input->wires[target.component + 1] = self;
    count_change(target.object->graph);
    dio_input_push_dirty(input);
    return self;
}

static void restore_authored(DioInput *input)
{
    DioObject *object = input->object;
    DioInput **place = &object->extra->inputs;
    while (*place != input)
        place = &(*place)->next;
    *place = input->next;

    DioValue authored;
    dio_storage_peek(input->field, input->authored, &authored);
    dio_storage_set(input->field, dio_object_find_storage(object, input->field), &authored);
    dio_object_edited(object, input->field);
    dio_storage_clear(input->field, input->authored);
    g_free(input);
}

void dio_wire_disconnect(DioWire *self)
{
    DioInput *input = self->input;
    DioWire **place = &self->target.object->extra->wires_in;
    while (*place != self)
        place = &(*place)->next_in;
    *place = self->next_in;
    *(self->previous_out ? &self->previous_out->next_out : &self->source.object->extra->wires_out) =
        self->next_out;
    if (self->next_out)
        self->next_out->previous_out = self->previous_out;
    input->wires[self->target.component + 1] = NULL;
    count_change(input->object->graph);
    g_free(self);

    for (guint slot = 0; slot < DIO_N_WIRE_SLOTS; slot++) {
        if (input->wires[slot]) {
            dio_input_push_dirty(input);
            return;
        }
    }
    restore_authored(input);
}

DioWire *dio_wire_find(DioPort target)
{
    const DioInput *input = dio_object_find_input(target.object, target.field);
    return input && target.component + 1 < DIO_N_WIRE_SLOTS ? input->wires[target.component + 1]
                                                            : NULL;
}

DioWire *dio_object_get_wires_in(gconstpointer self)
{
    const DioObject *object = self;
    return object->extra ? object->extra->wires_in : NULL;
}

DioWire *dio_object_get_wires_out(gconstpointer self)
{
    const DioObject *object = self;
    return object->extra ? object->extra->wires_out : NULL;
}

gboolean dio_object_is_driven(gconstpointer self, const DioField *field)
{
    return dio_object_find_input(self, field) != NULL;
}

GArray *dio_object_list_wires(gconstpointer self)
{
    GArray *wires = g_array_new(FALSE, FALSE, sizeof(DioWire));
    for (const DioWire *wire = dio_object_get_wires_in(self); wire; wire = wire->next_in)
        g_array_append_vals(wires, wire, 1);
    for (const DioWire *wire = dio_object_get_wires_out(self); wire; wire = wire->next_out)
        g_array_append_vals(wires, wire, 1);
    return wires;
}
