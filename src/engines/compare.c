#include "engines/engine-fields.h"

#include <string.h>

typedef struct {
    DioObject object;
    gint32 value_type, test;
    gboolean value;
    double tolerance;
    DioValue a, b;
} DioCompare;

enum { GREATER, AT_LEAST, LESS, AT_MOST, EQUAL, UNEQUAL };

static const DioChoice tests[] = {
    {"greater", N_("A Is Greater")},
    {"at-least", N_("A Is at Least B")},
    {"less", N_("A Is Less")},
    {"at-most", N_("A Is at Most B")},
    {"equal", N_("Equal")},
    {"unequal", N_("Not Equal")},
    {0},
};

/* Numbers are ordered by value, vectors by length, and text by code point. */
static void evaluate(DioObject *object)
{
    DioCompare *self = (DioCompare *) object;
    const guint n_components = dio_kind_components(self->a.kind);
    double order = 0, distance = 0;

    for (guint i = 0; i < n_components; i++) {
        const double a = dio_value_get_component(&self->a, i),
                     b = dio_value_get_component(&self->b, i);
        order += n_components == 1 ? a - b : a * a - b * b;
        distance = hypot(distance, a - b);
    }
    if (dio_kind_is_text(self->a.kind)) {
        const int sign = strcmp(dio_value_get_string(&self->a), dio_value_get_string(&self->b));
        order = sign;
        distance = order != 0 ? HUGE_VAL : 0;
    }

    const gboolean equal = distance <= self->tolerance;
    const gboolean results[] = {
        [GREATER] = !equal && order > 0,
        [AT_LEAST] = equal || order >= 0,
        [LESS] = !equal && order < 0,
        [AT_MOST] = equal || order <= 0,
        [EQUAL] = equal,
        [UNEQUAL] = !equal,
    };
    self->value = results[self->test];
}

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioCompare, DOUBLE)},
    {DIO_FIELD("a", VARIANT, DioCompare, a), .label = N_("A"), .tooltip = N_("The first value")},
    {DIO_FIELD("b", VARIANT, DioCompare, b), .label = N_("B"), .tooltip = N_("The second value")},
    {DIO_FIELD("test", ENUM, DioCompare, test), .label = N_("Test"),
     .tooltip = N_("What must hold for the result to be true"), .choices = tests},
    {DIO_FIELD("tolerance", DOUBLE, DioCompare, tolerance), .label = N_("Tolerance"),
     .tooltip = N_("Values no further apart than this are equal"), .hard = {0, G_MAXDOUBLE},
     .soft = {0, 1}},
    {DIO_FIELD_RESULT(BOOL, DioCompare)},
    {0},
};

const DioType dio_compare_type = {
    DIO_TYPE("Compare", DioCompare, &dio_engine_type),
    .label = N_("Compare"),
    .description = N_("Says whether two values are equal, or which is greater"),
    .icon = "dio-compare-symbolic",
    .fields = fields,
    .evaluate = evaluate,
};
