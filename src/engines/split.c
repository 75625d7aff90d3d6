#include "engines/engine-fields.h"

typedef struct {
    DioObject object;
    gint32 value_type;
    double x, y, z, w, length;
    DioValue input;
} DioSplit;

static void evaluate(DioObject *object)
{
    DioSplit *self = (DioSplit *) object;
    double *parts[] = {&self->x, &self->y, &self->z, &self->w};
    /* Of a matrix, the translation is the part worth having. */
    const guint first = self->input.kind == DIO_KIND_MATRIX ? 12 : 0;
    const guint n_parts = first ? 3 : dio_kind_components(self->input.kind);

    self->length = 0;
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        *parts[i] = i < n_parts ? dio_value_get_component(&self->input, first + i) : 0;
        self->length = hypot(self->length, *parts[i]);
    }
}

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioSplit, VEC3)},
    {DIO_FIELD("input", VARIANT, DioSplit, input), .label = N_("Input"),
     .tooltip = N_("The value to take apart")},
    {DIO_FIELD("x", DOUBLE, DioSplit, x), .label = N_("X"), .tooltip = N_("The first component"),
     .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD("y", DOUBLE, DioSplit, y), .label = N_("Y"), .tooltip = N_("The second component"),
     .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD("z", DOUBLE, DioSplit, z), .label = N_("Z"), .tooltip = N_("The third component"),
     .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD("w", DOUBLE, DioSplit, w), .label = N_("W"), .tooltip = N_("The fourth component"),
     .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD("length", DOUBLE, DioSplit, length), .label = N_("Length"),
     .tooltip = N_("The length of the vector"), .flags = DIO_FIELD_OUTPUT},
    {0},
};

const DioType dio_split_type = {
    DIO_TYPE("Split", DioSplit, &dio_engine_type),
    .label = N_("Split"),
    .description = N_("Takes a vector, colour or rotation apart into numbers"),
    .icon = "dio-split-symbolic",
    .fields = fields,
    .evaluate = evaluate,
};
