#include "engines/engine-fields.h"

typedef struct {
    DioObject object;
    gint32 value_type, interpolation;
    gboolean clamp;
    double input, input_from, input_to;
    DioValue from, to, value;
} DioRemap;

static void evaluate(DioObject *object)
{
    DioRemap *self = (DioRemap *) object;
    double t = (self->input - self->input_from) / (self->input_to - self->input_from);

    if (!isfinite(t))
        t = self->input >= self->input_to;
    if (self->clamp)
        t = CLAMP(t, 0, 1);
    dio_value_blend(&self->from, &self->to, dio_ease(self->interpolation, t), &self->value);
}

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioRemap, DOUBLE)},
    {DIO_FIELD("input", DOUBLE, DioRemap, input), .label = N_("Input"),
     .tooltip = N_("The number to map")},
    {DIO_FIELD("input-from", DOUBLE, DioRemap, input_from), .label = N_("Input From"),
     .tooltip = N_("The input that gives From")},
    {DIO_FIELD("input-to", DOUBLE, DioRemap, input_to), .label = N_("Input To"),
     .tooltip = N_("The input that gives To"), .initial = {1}},
    {DIO_FIELD_FROM(DioRemap)},
    {DIO_FIELD_TO(DioRemap)},
    {DIO_FIELD("clamp", BOOL, DioRemap, clamp), .label = N_("Clamp"),
     .tooltip = N_("Whether the result stays between From and To"), .initial = {TRUE}},
    {DIO_FIELD_INTERPOLATION(DioRemap)},
    {DIO_FIELD_RESULT(VARIANT, DioRemap)},
    {0},
};

const DioType dio_remap_type = {
    DIO_TYPE("Remap", DioRemap, &dio_engine_type),
    .label = N_("Remap"),
    .description = N_("Turns a number in one range into a value in another"),
    .icon = "dio-remap-symbolic",
    .fields = fields,
    .evaluate = evaluate,
};
