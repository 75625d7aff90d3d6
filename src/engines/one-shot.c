#include "engines/engine-fields.h"

typedef struct {
    DioObject object;
    gint32 value_type;
    double delay, start, time;
    DioValue before, after, value;
} DioOneShot;

/* With a second in which to see the change. */
static double get_end(DioObject *object)
{
    const DioOneShot *self = (DioOneShot *) object;
    return self->start + self->delay + 1;
}

static double get_next_change(DioObject *object)
{
    const DioOneShot *self = (DioOneShot *) object;
    return self->time < self->start + self->delay ? self->start + self->delay : HUGE_VAL;
}

static void evaluate(DioObject *object)
{
    DioOneShot *self = (DioOneShot *) object;
    dio_value_assign(&self->value,
                     self->time < self->start + self->delay ? &self->before : &self->after);
}

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioOneShot, DOUBLE)},
    {DIO_FIELD("before", VARIANT, DioOneShot, before), .label = N_("Before"),
     .tooltip = N_("The value until the delay is over")},
    {DIO_FIELD("after", VARIANT, DioOneShot, after), .label = N_("After"),
     .tooltip = N_("The value from then on"), .initial = {1, 1, 1, 1}},
    {DIO_FIELD("delay", DOUBLE, DioOneShot, delay), .label = N_("Delay"),
     .tooltip = N_("How long after the start the value changes"), .unit = DIO_UNIT_SECONDS,
     .initial = {1}, .hard = {0, G_MAXDOUBLE}, .soft = {0, 10}},
    {DIO_FIELD_START(DioOneShot)},
    {DIO_FIELD_CLOCK(DioOneShot)},
    {DIO_FIELD_RESULT(VARIANT, DioOneShot)},
    {0},
};

const DioType dio_one_shot_type = {
    DIO_TYPE("OneShot", DioOneShot, &dio_engine_type),
    .label = N_("One Shot"),
    .description = N_("Changes its value once, after a delay"),
    .icon = "dio-one-shot-symbolic",
    .fields = fields,
    .klass = &(const DioEngineClass){get_end, get_next_change},
    .evaluate = evaluate,
};
