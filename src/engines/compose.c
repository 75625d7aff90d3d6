#include "engines/engine-fields.h"

typedef struct {
    DioObject object;
    gint32 value_type;
    double x, y, z, w;
    DioValue value;
} DioCompose;

static void evaluate(DioObject *object)
{
    DioCompose *self = (DioCompose *) object;
    dio_value_set_numbers(&self->value, (double[]){self->x, self->y, self->z, self->w}, 4);
}

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioCompose, VEC3)},
    {DIO_FIELD("x", DOUBLE, DioCompose, x), .label = N_("X"), .tooltip = N_("The first component")},
    {DIO_FIELD("y", DOUBLE, DioCompose, y), .label = N_("Y"),
     .tooltip = N_("The second component")},
    {DIO_FIELD("z", DOUBLE, DioCompose, z), .label = N_("Z"), .tooltip = N_("The third component")},
    {DIO_FIELD("w", DOUBLE, DioCompose, w), .label = N_("W"), .tooltip = N_("The fourth component"),
     .initial = {1}},
    {DIO_FIELD_RESULT(VARIANT, DioCompose)},
    {0},
};

const DioType dio_compose_type = {
    DIO_TYPE("Compose", DioCompose, &dio_engine_type),
    .label = N_("Compose"),
    .description = N_("Makes a vector, colour or rotation from numbers"),
    .icon = "dio-compose-symbolic",
    .fields = fields,
    .evaluate = evaluate,
};
