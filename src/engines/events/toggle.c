#include "engines/events/reactor.h"

typedef struct {
    gboolean value;
    double on_time, off_time;
} State;

typedef struct {
    DioReactor reactor;
    gboolean initial;
    double trigger, turn_on, turn_off;
    State now;
} DioToggle;

enum { TRIGGER = 1 << 0, TURN_ON = 1 << 1, TURN_OFF = 1 << 2 };

static State get_state(const DioToggle *self, const State *state)
{
    return state ? *state : (State){self->initial, DIO_NEVER, DIO_NEVER};
}

static gpointer react(DioObject *object, gconstpointer state, const DioMoment *moment)
{
    State next = get_state((DioToggle *) object, state);
    gboolean value = moment->fired & TRIGGER ? !next.value : next.value;

    if (moment->fired & (TURN_ON | TURN_OFF))
        value = !(moment->fired & TURN_OFF);
    if (value == next.value)
        return NULL;
    next.value = value;
    *(value ? &next.on_time : &next.off_time) = moment->time;
    return g_rc_box_dup(sizeof next, &next);
}

static void show(DioObject *object, gconstpointer state)
{
    DioToggle *self = (DioToggle *) object;
    self->now = get_state(self, state);
}

static const DioField fields[] = {
    {DIO_FIELD_TRIGGER("trigger", DioToggle, trigger), .label = N_("Trigger"),
     .tooltip = N_("The event that switches it over, such as a sensor’s click time")},
    {DIO_FIELD_TRIGGER("turn-on", DioToggle, turn_on), .label = N_("Turn On"),
     .tooltip = N_("The event that switches it on")},
    {DIO_FIELD_TRIGGER("turn-off", DioToggle, turn_off), .label = N_("Turn Off"),
     .tooltip = N_("The event that switches it off")},
    {DIO_FIELD("initial", BOOL, DioToggle, initial), .label = N_("Initially On"),
     .tooltip = N_("Whether it is on before anything happens")},
    {DIO_FIELD("value", BOOL, DioToggle, now.value), .label = N_("Value"),
     .tooltip = N_("Whether it is on"), .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD_EVENT("on-time", DioToggle, now.on_time), .label = N_("On Time"),
     .tooltip = N_("When it last came on")},
    {DIO_FIELD_EVENT("off-time", DioToggle, now.off_time), .label = N_("Off Time"),
     .tooltip = N_("When it last went off")},
    {0},
};

const DioType dio_toggle_type = {
    DIO_TYPE("Toggle", DioToggle, &dio_reactor_type),
    .label = N_("Toggle"),
    .description = N_("Switches on and off at each trigger"),
    .icon = "dio-toggle-symbolic",
    .fields = fields,
    .klass = &(const DioReactorClass){DIO_REACTOR_CLASS, react, show},
    .evaluate = dio_reactor_evaluate,
};
