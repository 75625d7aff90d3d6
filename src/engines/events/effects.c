/* Fade, SetValue and TypeText. Effects on one field form a chain, each wired to the next one's
 * `before`. Each plays the triggers of the whole chain up to itself, so the last knows which came
 * latest and what the field then held. */
#include "core/problems.h"
#include "engines/characters.h"
#include "engines/events/reactor.h"

typedef struct {
    DioReactor reactor;
    gint32 value_type, interpolation;
    gboolean running;
    double trigger, delay, duration, interval, end_time;
    DioValue before, to, value; /* TypeText uses only their strings */
} Effect;

/* The latest run, and those that wait for their delay. */
typedef struct {
    DioValue from, to; /* of no kind before the first run */
    double begin, duration;
    DioInterpolation interpolation;
    double interval;
    GArray *characters;  /* while it types */
    gboolean is_own;     /* and not of an effect earlier in the chain */
    double own_end_time; /* of the runs before this one */
    double due[DIO_MAX_WATCHED];
} State;

static DioKind get_kind(const Effect *self)
{
    return self->reactor.object.type == &dio_type_text_type ? DIO_KIND_STRING : self->value.kind;
}

/* Borrowed. */
static DioValue with_kind(const Effect *self, const DioValue *member)
{
    DioValue value = *member;
    value.kind = get_kind(self);
    return value;
}

static Effect *find_earlier(Effect *self)
{
    const DioWire *wire = dio_wire_find(dio_port(self, "before"));
    Effect *source = wire ? (Effect *) wire->source.object : NULL;

    return dio_object_is_a(source, &dio_effect_type) &&
                   dio_port_equal(wire->source, dio_port(source, "value")) &&
                   get_kind(source) == get_kind(self)
               ? source
               : NULL;
}

static void list_inputs(DioObject *object, GArray *watched, GArray *read)
{
    for (Effect *effect = (Effect *) object, *earlier; effect; effect = earlier) {
        DioObject *member = DIO_OBJECT(effect);
        earlier = watched->len + 1 < DIO_MAX_WATCHED ? find_earlier(effect) : NULL;
        for (const DioField *field = member->type->fields; field->name; field++) {
            const DioPort port = {member, field, DIO_WHOLE};
            if (dio_field_is_trigger(field))
                g_array_append_val(watched, port);
            if (dio_field_can_be_driven(field) && !(earlier && g_str_equal(field->name, "before")))
                g_array_append_val(read, port);
        }
    }
}

static double get_end(gconstpointer data)
{
    const State *state = data;
    return state->to.kind == DIO_KIND_NONE ? -HUGE_VAL : state->begin + state->duration;
}

static gboolean is_running(const State *state, double time)
{
    return time >= state->begin && time < get_end(state);
}

/* Replaces @out by the field's value at @time, and gives the time of the effect's last end. */
static double sample(const State *state, const DioValue *before, double time, DioValue *out)
{
    if (!state || state->to.kind != out->kind) {
        dio_value_assign(out, before);
        return DIO_NEVER;
    }
    if (!is_running(state, time)) {
        dio_value_assign(out, &state->to);
        return state->is_own ? get_end(state) : state->own_end_time;
    }

    const double passed = time - state->begin;
    if (state->characters) {
        g_free(out->string);
        out->string =
            dio_text_get_typed(state->to.string, state->characters, passed, state->interval);
    } else {
        dio_value_blend(&state->from, &state->to,
                        dio_ease(state->interpolation, passed / state->duration), out);
    }
    return state->own_end_time;
}

static void clear_state(gpointer data)
{
    State *state = data;
    dio_value_clear(&state->from);
    dio_value_clear(&state->to);
    g_clear_pointer(&state->characters, g_array_unref);
}

static State *copy_state(const State *state)
{
    State *copy = state ? g_rc_box_dup(sizeof *state, (State *) state) : g_rc_box_new0(State);

    for (guint i = 0; !state && i < DIO_MAX_WATCHED; i++)
        copy->due[i] = HUGE_VAL;
    if (state) {
        dio_value_copy(&state->from, &copy->from);
        dio_value_copy(&state->to, &copy->to);
        copy->characters = state->characters ? g_array_ref(state->characters) : NULL;
    }
    return copy;
}

/* Starts the run of the chain's effect @index, which is 0 for the one that has the state. */
static void begin(State *state, const DioMoment *moment, guint index)
{
    const Effect *effect = (Effect *) moment->watched[index].object,
                 *first = (Effect *) moment->watched[moment->n_watched - 1].object;
    const DioValue before = with_kind(first, &first->before), to = with_kind(effect, &effect->to);
    DioValue from;

    dio_value_init(&from, to.kind, FALSE);
    state->own_end_time = sample(state, &before, moment->time, &from);
    clear_state(state);
    state->from = from;
    dio_value_copy(&to, &state->to);
    state->begin = moment->time;
    state->duration = effect->duration;
    state->interpolation = effect->interpolation;
    state->is_own = index == 0;
    if (effect->reactor.object.type == &dio_type_text_type) {
        state->characters = dio_text_find_characters(to.string);
        state->interval = effect->interval;
        state->duration = (state->characters->len - 1) * effect->interval;
    }
}

static double get_due(gconstpointer data)
{
    const State *state = data;
    double due = HUGE_VAL;
    for (guint i = 0; i < DIO_MAX_WATCHED; i++)
        due = fmin(due, state->due[i]);
    return due;
}

static gpointer react(DioObject *object, gconstpointer state, const DioMoment *moment)
{
    if (!moment->fired && !(state && get_due(state) <= moment->time))
        return NULL;

    State *next = copy_state(state);
    for (guint i = DIO_MAX_WATCHED; i-- > 0;) {
        if (moment->fired & (guint32) 1 << i)
            next->due[i] = moment->time + ((Effect *) moment->watched[i].object)->delay;
        if (next->due[i] > moment->time)
            continue;
        next->due[i] = HUGE_VAL;
        if (i < moment->n_watched)
            begin(next, moment, i);
    }
    return next;
}

static void show(DioObject *object, gconstpointer data)
{
    Effect *self = (Effect *) object;
    const State *state = data;
    const DioValue before = with_kind(self, &self->before);

    self->value.kind = before.kind;
    self->end_time = sample(state, &before, self->reactor.time, &self->value);
    self->running = state && state->is_own && is_running(state, self->reactor.time);
}

static void check(DioObject *object, DioProblems *problems)
{
    const gboolean is_idle = dio_object_get_wires_out(object) &&
                             !dio_wire_find(dio_port(object, "trigger")) &&
                             ((Effect *) object)->trigger >= DIO_NEVER;
    DioProblem *notice =
        is_idle ? dio_problems_add(problems, NULL, 0, object,
                                   _("%s never starts: drive its Trigger with an event, or type a "
                                     "time into it"),
                                   dio_object_get_label(object))
                : NULL;
    if (notice)
        notice->is_notice = TRUE;
}

static const DioReactorClass effect_class = {DIO_REACTOR_CLASS, react,   show,   clear_state,
                                             list_inputs,       get_due, get_end};

#define FIELD_TRIGGER                                                                              \
    DIO_FIELD_TRIGGER("trigger", Effect, trigger),                                                 \
        .label = N_("Trigger"),                                                                    \
        .tooltip = N_("The event that starts it, such as a sensor’s click time")

#define FIELD_BEFORE(KIND, member)                                                                 \
    DIO_FIELD("before", KIND, Effect, member),                                                     \
        .label = N_("Before"),                                                                     \
        .tooltip =                                                                                 \
            N_("The value until it is first triggered, or another effect on the same field")

#define FIELD_DELAY                                                                                \
    DIO_FIELD("delay", DOUBLE, Effect, delay),                                                     \
        .label = N_("Delay"),                                                                      \
        .tooltip = N_("How long after the trigger it starts; a new trigger starts the wait over"), \
        .unit = DIO_UNIT_SECONDS, .hard = {0, G_MAXDOUBLE}, .soft = {0, 10}

#define FIELD_TO                                                                                   \
    DIO_FIELD("to", VARIANT, Effect, to),                                                          \
        .label = N_("To"), .tooltip = N_("The value that it leaves"), .initial = {1, 1, 1, 1}

#define FIELD_RUNNING                                                                              \
    DIO_FIELD("running", BOOL, Effect, running), .label = N_("Running"),                           \
                                                 .tooltip = N_("Whether it is under way"),         \
                                                 .flags = DIO_FIELD_OUTPUT

#define FIELD_END_TIME                                                                             \
    DIO_FIELD_EVENT("end-time", Effect, end_time), .label = N_("End Time"),                        \
                                                   .tooltip = N_("When it last finished")

static const DioField fade_fields[] = {
    {DIO_FIELD_VALUE_TYPE(Effect, DOUBLE)},
    {FIELD_TRIGGER},
    {FIELD_TO},
    {DIO_FIELD("duration", DOUBLE, Effect, duration), .label = N_("Duration"),
     .tooltip = N_("How long the move takes"), .unit = DIO_UNIT_SECONDS, .initial = {1},
     .hard = {0, G_MAXDOUBLE}, .soft = {0, 10}},
    {DIO_FIELD_INTERPOLATION(Effect)},
    {FIELD_DELAY},
    {FIELD_BEFORE(VARIANT, before)},
    {DIO_FIELD_RESULT(VARIANT, Effect)},
    {FIELD_RUNNING},
    {FIELD_END_TIME},
    {0},
};

static const DioField set_value_fields[] = {
    {DIO_FIELD_VALUE_TYPE(Effect, DOUBLE)},
    {FIELD_TRIGGER},
    {FIELD_TO},
    {FIELD_DELAY},
    {FIELD_BEFORE(VARIANT, before)},
    {DIO_FIELD_RESULT(VARIANT, Effect)},
    {FIELD_END_TIME},
    {0},
};

static const DioField type_text_fields[] = {
    {FIELD_TRIGGER},
    {DIO_FIELD("text", STRING, Effect, to.string), .label = N_("Text"),
     .tooltip = N_("What to type"), .flags = DIO_FIELD_MULTILINE},
    {DIO_FIELD("interval", DOUBLE, Effect, interval), .label = N_("Interval"),
     .tooltip = N_("The time for each character"), .unit = DIO_UNIT_SECONDS, .initial = {0.1},
     .hard = {0, G_MAXDOUBLE}, .soft = {0, 1}},
    {FIELD_DELAY},
    {FIELD_BEFORE(STRING, before.string)},
    {DIO_FIELD("value", STRING, Effect, value.string), .label = N_("Value"),
     .tooltip = N_("The result"), .flags = DIO_FIELD_OUTPUT},
    {FIELD_RUNNING},
    {FIELD_END_TIME},
    {0},
};

const DioType dio_effect_type = {
    DIO_TYPE("Effect", Effect, &dio_reactor_type),
    .label = N_("Effect"),
    .description = N_("Changes a field on a trigger, and leaves it changed"),
    .icon = "dio-fade-symbolic",
    .flags = DIO_TYPE_ABSTRACT,
};

const DioType dio_fade_type = {
    DIO_TYPE("Fade", Effect, &dio_effect_type),
    .label = N_("Fade"),
    .description = N_("On a trigger, moves from the present value to another"),
    .icon = "dio-fade-symbolic",
    .fields = fade_fields,
    .klass = &effect_class,
    .check = check,
    .evaluate = dio_reactor_evaluate,
};

const DioType dio_set_value_type = {
    DIO_TYPE("SetValue", Effect, &dio_effect_type),
    .label = N_("Set Value"),
    .description = N_("On a trigger, sets a value, at once or after a delay"),
    .icon = "dio-set-value-symbolic",
    .fields = set_value_fields,
    .klass = &effect_class,
    .check = check,
    .evaluate = dio_reactor_evaluate,
};

const DioType dio_type_text_type = {
    DIO_TYPE("TypeText", Effect, &dio_effect_type),
    .label = N_("Type Text"),
    .description = N_("On a trigger, types a text in place of the present one"),
    .icon = "dio-type-text-symbolic",
    .fields = type_text_fields,
    .klass = &effect_class,
    .check = check,
    .evaluate = dio_reactor_evaluate,
};
