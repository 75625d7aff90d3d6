#include "engines/engine-fields.h"

typedef struct {
    DioObject object;
    gint32 value_type, interpolation, loop;
    double duration, start, time;
    DioValue from, to, value;
} DioLinear;

static void evaluate(DioObject *object)
{
    DioLinear *self = (DioLinear *) object;
    const double passed = dio_loop_progress(self->loop, self->time, self->start, self->duration);
    dio_value_blend(&self->from, &self->to, dio_ease(self->interpolation, passed), &self->value);
}

static double get_end(DioObject *object)
{
    const DioLinear *self = (DioLinear *) object;
    return dio_loop_end(self->loop, self->start, self->duration);
}

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioLinear, DOUBLE)},
    {DIO_FIELD_FROM(DioLinear)},
    {DIO_FIELD_TO(DioLinear)},
    {DIO_FIELD("duration", DOUBLE, DioLinear, duration), .label = N_("Duration"),
     .tooltip = N_("How long the move takes"), .unit = DIO_UNIT_SECONDS, .initial = {1},
     .hard = {0, G_MAXDOUBLE}, .soft = {0, 10}},
    {DIO_FIELD_INTERPOLATION(DioLinear)},
    {DIO_FIELD_LOOP(DioLinear)},
    {DIO_FIELD_START(DioLinear)},
    {DIO_FIELD_CLOCK(DioLinear)},
    {DIO_FIELD_RESULT(VARIANT, DioLinear)},
    {0},
};

const DioType dio_linear_type = {
    DIO_TYPE("Linear", DioLinear, &dio_engine_type),
    .label = N_("Linear"),
    .description = N_("Moves from one value to another"),
    .icon = "dio-linear-symbolic",
    .fields = fields,
    .klass = &(const DioEngineClass){get_end},
    .evaluate = evaluate,
};
