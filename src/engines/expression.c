#include "core/problems.h"
#include "engines/engine-fields.h"
#include "engines/formula.h"

typedef struct {
    DioObject object;
    gint32 value_type;
    gboolean compiled, timeless;
    DioFormula *formula; /* cache; NULL where the text is wrong */
    char *expression;
    double a, b, c, d, time;
    DioValue value;
} DioExpression;

static DioFormula *compile(const DioExpression *self, GError **error)
{
    static const char *const variables[] = {"a", "b", "c", "d", "time", "t", NULL};
    return dio_formula_compile(self->expression, variables, error);
}

static void evaluate(DioObject *object)
{
    DioExpression *self = (DioExpression *) object;
    const double variables[] = {self->a, self->b, self->c, self->d, self->time, self->time};
    double results[DIO_FORMULA_MAX_RESULTS] = {0};

    if (!self->compiled) {
        static const char *const inputs[] = {"a", "b", "c", "d", NULL};
        g_autoptr(DioFormula) without_time = dio_formula_compile(self->expression, inputs, NULL);
        self->formula = compile(self, NULL);
        self->timeless = without_time || !self->formula;
    }
    self->compiled = TRUE;

    const guint n_results =
        self->formula ? dio_formula_evaluate(self->formula, variables, results) : 1;
    dio_value_set_numbers(&self->value, results, n_results);
}

static double get_next_change(DioObject *object)
{
    const DioExpression *self = (DioExpression *) object;
    return self->timeless ? HUGE_VAL : self->time;
}

static void drop_formula(DioObject *object)
{
    DioExpression *self = (DioExpression *) object;
    g_clear_pointer(&self->formula, dio_formula_free);
    self->compiled = FALSE;
}

static void changed(DioObject *object, const DioField *field)
{
    if (field->kind == DIO_KIND_STRING)
        drop_formula(object);
}

static void check(DioObject *object, DioProblems *problems)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DioFormula) formula = compile((DioExpression *) object, &error);
    if (!formula)
        dio_problems_add(problems, NULL, 0, object, "%s.expression: %s",
                         dio_object_get_handle(object), error->message);
}

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioExpression, DOUBLE)},
    {DIO_FIELD("expression", STRING, DioExpression, expression), .label = N_("Expression"),
     .tooltip = N_("Such as “a * 2 + sin(time)”; commas separate the components of a vector"),
     .initial_text = "a"},
    {DIO_FIELD("a", DOUBLE, DioExpression, a), .label = N_("A"),
     .tooltip = N_("The number that the formula calls a")},
    {DIO_FIELD("b", DOUBLE, DioExpression, b), .label = N_("B"),
     .tooltip = N_("The number that the formula calls b")},
    {DIO_FIELD("c", DOUBLE, DioExpression, c), .label = N_("C"),
     .tooltip = N_("The number that the formula calls c")},
    {DIO_FIELD("d", DOUBLE, DioExpression, d), .label = N_("D"),
     .tooltip = N_("The number that the formula calls d")},
    {DIO_FIELD_CLOCK(DioExpression)},
    {DIO_FIELD_RESULT(VARIANT, DioExpression)},
    {0},
};

const DioType dio_expression_type = {
    DIO_TYPE("Expression", DioExpression, &dio_engine_type),
    .label = N_("Expression"),
    .description = N_("Calculates a formula of its inputs and the time"),
    .icon = "dio-expression-symbolic",
    .fields = fields,
    .klass = &(const DioEngineClass){.next_change = get_next_change},
    .finalize = drop_formula,
    .changed = changed,
    .check = check,
    .evaluate = evaluate,
};
