#include "engines/events/reactor.h"

typedef struct {
    gint32 value;
    double change_time;
} State;

typedef struct {
    DioReactor reactor;
    gint32 initial, step, minimum, maximum;
    gboolean wrap;
    double trigger, back, reset;
    State now;
} DioCounter;

enum { TRIGGER = 1 << 0, BACK = 1 << 1, RESET = 1 << 2 };

static gint32 confine(const DioCounter *self, gint64 value)
{
    const gint64 span = (gint64) self->maximum - self->minimum + 1;
    if (span <= 1)
        return (gint32) CLAMP(value, G_MININT32, G_MAXINT32);
    if (self->wrap)
        return (gint32) (self->minimum + ((value - self->minimum) % span + span) % span);
    return (gint32) CLAMP(value, self->minimum, self->maximum);
}

static State get_state(const DioCounter *self, const State *state)
{
    return state ? *state : (State){confine(self, self->initial), DIO_NEVER};
}

static gpointer react(DioObject *object, gconstpointer state, const DioMoment *moment)
{
    const DioCounter *self = (DioCounter *) object;
    const gint64 before = get_state(self, state).value;
    const gint64 steps = ((moment->fired & TRIGGER) != 0) - ((moment->fired & BACK) != 0);
    State next = {
        confine(self, moment->fired & RESET ? self->initial : before + steps * self->step),
        moment->time};

    return moment->fired && next.value != before ? g_rc_box_dup(sizeof next, &next) : NULL;
}

static void show(DioObject *object, gconstpointer state)
{
    DioCounter *self = (DioCounter *) object;
    self->now = get_state(self, state);
}

static const DioField fields[] = {
    {DIO_FIELD_TRIGGER("trigger", DioCounter, trigger), .label = N_("Trigger"),
     .tooltip = N_("The event that it counts, such as a sensor’s click time")},
    {DIO_FIELD_TRIGGER("back", DioCounter, back), .label = N_("Back"),
     .tooltip = N_("The event that counts a step back")},
    {DIO_FIELD_TRIGGER("reset", DioCounter, reset), .label = N_("Reset"),
     .tooltip = N_("The event that returns it to the initial value")},
    {DIO_FIELD("initial", INT, DioCounter, initial), .label = N_("Initial Value"),
     .tooltip = N_("The count before anything happens")},
    {DIO_FIELD("step", INT, DioCounter, step), .label = N_("Step"),
     .tooltip = N_("What each trigger adds"), .initial = {1}},
    {DIO_FIELD("minimum", INT, DioCounter, minimum), .label = N_("Minimum"),
     .tooltip = N_("The lowest count")},
    {DIO_FIELD("maximum", INT, DioCounter, maximum), .label = N_("Maximum"),
     .tooltip = N_("The highest count; there are no limits unless it is above the minimum")},
    {DIO_FIELD("wrap", BOOL, DioCounter, wrap), .label = N_("Wrap Around"),
     .tooltip = N_("Whether it goes on from the other limit, or stops"), .initial = {TRUE}},
    {DIO_FIELD("value", INT, DioCounter, now.value), .label = N_("Value"),
     .tooltip = N_("The count"), .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD_EVENT("change-time", DioCounter, now.change_time), .label = N_("Change Time"),
     .tooltip = N_("When the count last changed")},
    {0},
};

const DioType dio_counter_type = {
    DIO_TYPE("Counter", DioCounter, &dio_reactor_type),
    .label = N_("Counter"),
    .description = N_("Counts triggers, as for the pages of a kiosk"),
    .icon = "dio-counter-symbolic",
    .fields = fields,
    .klass = &(const DioReactorClass){DIO_REACTOR_CLASS, react, show},
    .evaluate = dio_reactor_evaluate,
};
