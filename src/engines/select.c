#include "engines/engine-fields.h"

typedef struct {
    DioObject object;
    gint32 value_type, index;
    DioValue a, b, c, d, value;
} DioSelect;

static void evaluate(DioObject *object)
{
    DioSelect *self = (DioSelect *) object;
    const DioValue *choices[] = {&self->a, &self->b, &self->c, &self->d};
    dio_value_assign(&self->value, choices[CLAMP(self->index, 0, 3)]);
}

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioSelect, DOUBLE)},
    {DIO_FIELD("index", INT, DioSelect, index), .label = N_("Index"),
     .tooltip = N_("Which value to pass on; false is 0 and true is 1"), .soft = {0, 3}},
    {DIO_FIELD("a", VARIANT, DioSelect, a), .label = N_("A"),
     .tooltip = N_("The value at index 0")},
    {DIO_FIELD("b", VARIANT, DioSelect, b), .label = N_("B"),
     .tooltip = N_("The value at index 1")},
    {DIO_FIELD("c", VARIANT, DioSelect, c), .label = N_("C"),
     .tooltip = N_("The value at index 2")},
    {DIO_FIELD("d", VARIANT, DioSelect, d), .label = N_("D"),
     .tooltip = N_("The value at index 3")},
    {DIO_FIELD_RESULT(VARIANT, DioSelect)},
    {0},
};

const DioType dio_select_type = {
    DIO_TYPE("Select", DioSelect, &dio_engine_type),
    .label = N_("Select"),
    .description = N_("Passes on one of several values"),
    .icon = "dio-select-symbolic",
    .fields = fields,
    .evaluate = evaluate,
};
