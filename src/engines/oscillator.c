#include "engines/engine-fields.h"

typedef struct {
    DioObject object;
    gint32 value_type, wave;
    double period, phase, start, time;
    DioValue from, to, value;
} DioOscillator;

enum { SINE, TRIANGLE, SQUARE, SAWTOOTH };

static const DioChoice waves[] = {
    {"sine", N_("Sine")},
    {"triangle", N_("Triangle")},
    {"square", N_("Square")},
    {"sawtooth", N_("Sawtooth")},
    {0},
};

/* Every wave sets out from `from`. */
static void evaluate(DioObject *object)
{
    DioOscillator *self = (DioOscillator *) object;
    const double cycles =
        dio_time_since(self->time, self->start) / self->period + self->phase / 360;
    const double t = isfinite(cycles) ? cycles - floor(cycles) : 0;
    double height = t;

    if (self->wave == SINE)
        height = (1 - cos(2 * G_PI * t)) / 2;
    else if (self->wave == TRIANGLE)
        height = 1 - fabs(1 - 2 * t);
    else if (self->wave == SQUARE)
        height = t >= 0.5;
    dio_value_swing(&self->from, &self->to, height, &self->value);
}

static double get_end(DioObject *object)
{
    const DioOscillator *self = (DioOscillator *) object;
    return self->start + self->period;
}

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioOscillator, DOUBLE)},
    {DIO_FIELD_FROM(DioOscillator)},
    {DIO_FIELD_TO(DioOscillator)},
    {DIO_FIELD("wave", ENUM, DioOscillator, wave), .label = N_("Wave"),
     .tooltip = N_("The shape of the swing"), .choices = waves},
    {DIO_FIELD("period", DOUBLE, DioOscillator, period), .label = N_("Period"),
     .tooltip = N_("The time from one swing to the next"), .unit = DIO_UNIT_SECONDS, .initial = {2},
     .hard = {0, G_MAXDOUBLE}, .soft = {0, 10}},
    {DIO_FIELD("phase", DOUBLE, DioOscillator, phase), .label = N_("Phase"),
     .tooltip = N_("How far into the swing it starts; 360 is a whole one"),
     .unit = DIO_UNIT_DEGREES, .soft = {0, 360}},
    {DIO_FIELD_START(DioOscillator)},
    {DIO_FIELD_CLOCK(DioOscillator)},
    {DIO_FIELD_RESULT(VARIANT, DioOscillator)},
    {0},
};

const DioType dio_oscillator_type = {
    DIO_TYPE("Oscillator", DioOscillator, &dio_engine_type),
    .label = N_("Oscillator"),
    .description = N_("Swings between two values without end"),
    .icon = "dio-oscillator-symbolic",
    .fields = fields,
    .klass = &(const DioEngineClass){get_end},
    .evaluate = evaluate,
};
