#include "engines/events/reactor.h"

typedef struct {
    DioValue held; /* of no kind while it is open */
    double pass_time;
} State;

typedef struct {
    DioReactor reactor;
    gint32 value_type;
    gboolean open;
    double trigger, pass_time;
    DioValue input, value;
} DioGate;

enum { TRIGGER = 1 << 0, OPEN = 1 << 1 };

static void list_inputs(DioObject *object, GArray *watched, GArray *read)
{
    const DioPort ports[] = {dio_port(object, "trigger"), dio_port(object, "open"),
                             dio_port(object, "input")};
    g_array_append_vals(watched, ports, 2);
    g_array_append_vals(read, ports, 3);
}

static gpointer react(DioObject *object, gconstpointer before, const DioMoment *moment)
{
    const DioGate *self = (DioGate *) object;
    const State *state = before;
    const gboolean passes = self->open && (moment->fired & TRIGGER);

    if (!passes && !(moment->changed & OPEN))
        return NULL;

    State *next = g_rc_box_new0(State);
    next->pass_time = passes ? moment->time : state ? state->pass_time : DIO_NEVER;
    if (!self->open)
        dio_value_copy(&self->input, &next->held);
    return next;
}

static void show(DioObject *object, gconstpointer data)
{
    DioGate *self = (DioGate *) object;
    const State *state = data;
    const gboolean holds = state && state->held.kind == self->value.kind;

    dio_value_assign(&self->value, holds ? &state->held : &self->input);
    self->pass_time = state ? state->pass_time : DIO_NEVER;
}

static void clear_state(gpointer state)
{
    dio_value_clear(&((State *) state)->held);
}

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioGate, DOUBLE)},
    {DIO_FIELD("input", VARIANT, DioGate, input), .label = N_("Input"),
     .tooltip = N_("The value to pass on")},
    {DIO_FIELD("open", BOOL, DioGate, open), .label = N_("Open"),
     .tooltip = N_("Whether anything passes"), .initial = {TRUE}},
    {DIO_FIELD_TRIGGER("trigger", DioGate, trigger), .label = N_("Trigger"),
     .tooltip = N_("The event to pass on, or a switch whose coming on is to be an event")},
    {DIO_FIELD("value", VARIANT, DioGate, value), .label = N_("Value"),
     .tooltip = N_("The input, or while the gate is shut, what it last was"),
     .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD_EVENT("pass-time", DioGate, pass_time), .label = N_("Pass Time"),
     .tooltip = N_("When a trigger last found the gate open")},
    {0},
};

const DioType dio_gate_type = {
    DIO_TYPE("Gate", DioGate, &dio_reactor_type),
    .label = N_("Gate"),
    .description = N_("Passes on a value or an event only while it is open"),
    .icon = "dio-gate-symbolic",
    .fields = fields,
    .klass = &(const DioReactorClass){DIO_REACTOR_CLASS, react, show, clear_state, list_inputs},
    .evaluate = dio_reactor_evaluate,
};
