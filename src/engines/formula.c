#include "engines/formula.h"

#include "core/error.h"
#include "core/maths.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Each level of nesting leaves at most two operands waiting. */
#define STACK_SIZE (2 * DIO_FORMULA_MAX_DEPTH + DIO_FORMULA_MAX_RESULTS + 4)

typedef double (*Function)(const double *x);

/* Pushes a constant or a variable, or replaces its operands by a function of them. */
typedef struct {
    Function function;
    guint n_operands;
    int variable;
    double constant;
} Step;

struct DioFormula {
    Step *steps;
    guint n_steps;
};

#define FUNCTION(name, result)                                                                     \
    static double do_##name(const double *x)                                                       \
    {                                                                                              \
        return (result);                                                                           \
    }

/* clang-format off */
FUNCTION(either, x[0] != 0 || x[1] != 0)
FUNCTION(both, x[0] != 0 && x[1] != 0)
FUNCTION(equal, x[0] == x[1])
FUNCTION(unequal, x[0] != x[1])
FUNCTION(at_most, x[0] <= x[1])
FUNCTION(at_least, x[0] >= x[1])
FUNCTION(less, x[0] < x[1])
FUNCTION(greater, x[0] > x[1])
FUNCTION(add, x[0] + x[1])
FUNCTION(subtract, x[0] - x[1])
FUNCTION(multiply, x[0] * x[1])
FUNCTION(divide, x[0] / x[1])
FUNCTION(negate, -x[0])
FUNCTION(invert, x[0] == 0)
FUNCTION(choose, x[0] != 0 ? x[1] : x[2])
FUNCTION(mod, x[0] - x[1] * floor(x[0] / x[1]))
FUNCTION(pow, pow(x[0], x[1]))
FUNCTION(abs, fabs(x[0]))
FUNCTION(sign, (x[0] > 0) - (x[0] < 0))
FUNCTION(floor, floor(x[0]))
FUNCTION(ceil, ceil(x[0]))
FUNCTION(round, round(x[0]))
FUNCTION(fract, x[0] - floor(x[0]))
FUNCTION(sqrt, sqrt(x[0]))
FUNCTION(exp, exp(x[0]))
FUNCTION(log, log(x[0]))
FUNCTION(log10, log10(x[0]))
FUNCTION(sin, sin(x[0]))
FUNCTION(cos, cos(x[0]))
FUNCTION(tan, tan(x[0]))
FUNCTION(asin, asin(x[0]))
FUNCTION(acos, acos(x[0]))
FUNCTION(atan, atan(x[0]))
FUNCTION(atan2, atan2(x[0], x[1]))
FUNCTION(hypot, hypot(x[0], x[1]))
FUNCTION(rad, DIO_RADIANS(x[0]))
FUNCTION(deg, DIO_DEGREES(x[0]))
FUNCTION(min, fmin(x[0], x[1]))
FUNCTION(max, fmax(x[0], x[1]))
FUNCTION(clamp, fmin(fmax(x[0], x[1]), x[2]))
FUNCTION(mix, x[0] + (x[1] - x[0]) * x[2])

/* min and max take any number of arguments from two up. */
static const struct {
    const char *name;
    Function function;
    guint n_operands;
} functions[] = {
    {"abs", do_abs, 1},     {"sign", do_sign, 1},   {"floor", do_floor, 1}, {"ceil", do_ceil, 1},
    {"round", do_round, 1}, {"fract", do_fract, 1}, {"sqrt", do_sqrt, 1},   {"exp", do_exp, 1},
    {"log", do_log, 1},     {"log10", do_log10, 1}, {"sin", do_sin, 1},     {"cos", do_cos, 1},
    {"tan", do_tan, 1},     {"asin", do_asin, 1},   {"acos", do_acos, 1},   {"atan", do_atan, 1},
    {"rad", do_rad, 1},     {"deg", do_deg, 1},     {"atan2", do_atan2, 2}, {"hypot", do_hypot, 2},
    {"pow", do_pow, 2},     {"mod", do_mod, 2},     {"min", do_min, 2},     {"max", do_max, 2},
    {"clamp", do_clamp, 3}, {"mix", do_mix, 3},     {"if", do_choose, 3},
};

enum { TIGHTEST = 7 };

/* A sign comes before any that it starts with. */
static const struct {
    const char *sign;
    Function function;
    int binding;
} operators[] = {
    {"||", do_either, 1}, {"&&", do_both, 2},     {"==", do_equal, 3},    {"!=", do_unequal, 3},
    {"<=", do_at_most, 4}, {">=", do_at_least, 4}, {"<", do_less, 4},      {">", do_greater, 4},
    {"+", do_add, 5},     {"-", do_subtract, 5},  {"−", do_subtract, 5},  {"**", do_pow, TIGHTEST},
    {"*", do_multiply, 6}, {"×", do_multiply, 6},  {"/", do_divide, 6},    {"%", do_mod, 6},
    {"^", do_pow, TIGHTEST},
};

static const struct {
    const char *name;
    double value;
} constants[] = {{"pi", G_PI}, {"tau", 2 * G_PI}, {"e", G_E}, {"true", 1}, {"false", 0}};
/* clang-format on */

typedef struct {
    const char *text, *at;
    const char *const *variables;
    GArray *steps;
    guint depth;
    gboolean decimal_comma;
    GError **error;
} Parser;

static gboolean parse_choice(Parser *self);
static gboolean parse_operators(Parser *self, int binding);

static gboolean fail_at(Parser *self, const char *at, const char *message)
{
    return dio_fail(self->error, DIO_ERROR_SYNTAX, _("%s at character %ld"), message,
                    g_utf8_strlen(self->text, at - self->text) + 1);
}

static void skip_space(Parser *self)
{
    while (g_ascii_isspace(*self->at))
        self->at++;
}

static gboolean accept(Parser *self, const char *sign)
{
    skip_space(self);
    if (strncmp(self->at, sign, strlen(sign)) != 0)
        return FALSE;
    self->at += strlen(sign);
    return TRUE;
}

static gboolean expect(Parser *self, const char *sign)
{
    if (accept(self, sign))
        return TRUE;
    g_autofree char *message = g_strdup_printf(_("Expected “%s”"), sign);
    return fail_at(self, self->at, message);
}

static gboolean emit(Parser *self, Step step)
{
    g_array_append_val(self->steps, step);
    return TRUE;
}

static gboolean emit_call(Parser *self, Function function, guint n_operands)
{
    return emit(self, (Step){function, n_operands});
}

static gboolean parse_number(Parser *self)
{
    const char *end = self->at + strspn(self->at, "0123456789");
    const gboolean comma = self->decimal_comma && *end == ',';
    if (*end == '.' || comma)
        end += 1 + strspn(end + 1, "0123456789");
    if (g_ascii_tolower(*end) == 'e') {
        const char *digits = end + 1 + (end[1] == '+' || end[1] == '-');
        if (g_ascii_isdigit(*digits))
            end = digits + strspn(digits, "0123456789");
    }

    g_autofree char *number = g_strdelimit(g_strndup(self->at, end - self->at), ",", '.');
    self->at = end;
    return emit(self, (Step){.variable = -1, .constant = g_ascii_strtod(number, NULL)});
}

static gboolean parse_call(Parser *self, gsize index, const char *start)
{
    const Function function = functions[index].function;
    const guint wanted = functions[index].n_operands;
    const gboolean decimal_comma = self->decimal_comma;
    guint given = 0;

    if (!expect(self, "("))
        return FALSE;
    self->decimal_comma = decimal_comma && wanted == 1;
    do {
        if (given == 2 && (function == do_min || function == do_max))
            emit_call(self, function, given--);
        if (given == wanted) {
            given++;
            break;
        }
        if (!parse_choice(self))
            return FALSE;
        given++;
    } while (accept(self, ","));
    self->decimal_comma = decimal_comma;

    if (given != wanted) {
        g_autofree char *message = g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%s takes %u argument", "%s takes %u arguments", wanted),
            functions[index].name, wanted);
        return fail_at(self, start, message);
    }
    return expect(self, ")") && emit_call(self, function, wanted);
}

static gboolean parse_name(Parser *self)
{
    const char *start = self->at;
    while (g_ascii_isalnum(*self->at) || *self->at == '_')
        self->at++;
    g_autofree char *name = g_ascii_strdown(start, self->at - start);

    for (int i = 0; self->variables && self->variables[i]; i++)
        if (g_str_equal(name, self->variables[i]))
            return emit(self, (Step){.variable = i});
    for (gsize i = 0; i < G_N_ELEMENTS(constants); i++)
        if (g_str_equal(name, constants[i].name))
            return emit(self, (Step){.variable = -1, .constant = constants[i].value});
    for (gsize i = 0; i < G_N_ELEMENTS(functions); i++)
        if (g_str_equal(name, functions[i].name))
            return parse_call(self, i, start);

    g_autofree char *message = g_strdup_printf(_("Unknown name “%.40s”"), name);
    return fail_at(self, start, message);
}

static gboolean parse_operand(Parser *self)
{
    if (accept(self, "-") || accept(self, "−"))
        return parse_operators(self, TIGHTEST) && emit_call(self, do_negate, 1);
    if (accept(self, "!"))
        return parse_operators(self, TIGHTEST) && emit_call(self, do_invert, 1);
    if (accept(self, "+"))
        return parse_operators(self, TIGHTEST);
    if (accept(self, "("))
        return parse_choice(self) && expect(self, ")");

    const char first = *self->at;
    const gboolean point = first == '.' || (first == ',' && self->decimal_comma);
    if (g_ascii_isdigit(point ? self->at[1] : first))
        return parse_number(self);
    if (g_ascii_isalpha(first))
        return parse_name(self);
    return fail_at(self, self->at, _("Expected a number"));
}

static gboolean descend(Parser *self)
{
    return ++self->depth <= DIO_FORMULA_MAX_DEPTH ||
           fail_at(self, self->at, _("Nested too deeply"));
}

/* An operand, and the operators after it that bind at least as tightly as @binding. */
static gboolean parse_operators(Parser *self, int binding)
{
    if (!descend(self) || !parse_operand(self))
        return FALSE;

    for (;;) {
        const char *before = self->at;
        gsize i = 0;
        while (i < G_N_ELEMENTS(operators) && !accept(self, operators[i].sign))
            i++;
        if (i == G_N_ELEMENTS(operators) || operators[i].binding < binding) {
            self->at = before;
            break;
        }
        /* Powers group from the right, and the rest from the left. */
        if (!parse_operators(self, MIN(operators[i].binding + 1, TIGHTEST)))
            return FALSE;
        emit_call(self, operators[i].function, 2);
    }
    self->depth--;
    return TRUE;
}

static gboolean parse_choice(Parser *self)
{
    if (!parse_operators(self, 0))
        return FALSE;
    if (!accept(self, "?"))
        return TRUE;
    if (!descend(self) || !parse_choice(self) || !expect(self, ":") || !parse_choice(self))
        return FALSE;
    self->depth--;
    return emit_call(self, do_choose, 3);
}

static DioFormula *compile(Parser *parser, guint max_results)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    parser->steps = steps;
    parser->at = parser->text;

    guint n_results = 0;
    do {
        if (!parse_choice(parser))
            return NULL;
    } while (++n_results < max_results && accept(parser, ","));

    skip_space(parser);
    if (*parser->at) {
        fail_at(parser, parser->at, _("Expected an operator"));
        return NULL;
    }

    DioFormula *self = g_new(DioFormula, 1);
    self->n_steps = steps->len;
    self->steps = g_array_steal(steps, NULL);
    return self;
}

DioFormula *dio_formula_compile(const char *text, const char *const *variables, GError **error)
{
    Parser parser = {.text = text ? text : "", .variables = variables, .error = error};
    return compile(&parser, DIO_FORMULA_MAX_RESULTS);
}

void dio_formula_free(DioFormula *self)
{
    if (self)
        g_free(self->steps);
    g_free(self);
}

guint dio_formula_evaluate(const DioFormula *self, const double *variables,
                           double results[DIO_FORMULA_MAX_RESULTS])
{
    double stack[STACK_SIZE];
    guint top = 0;

    for (const Step *step = self->steps; step < self->steps + self->n_steps; step++, top++) {
        top -= step->n_operands;
        if (step->function)
            stack[top] = step->function(&stack[top]);
        else
            stack[top] = step->variable < 0 ? step->constant : variables[step->variable];
    }
    memcpy(results, stack, top * sizeof(double));
    return top;
}

gboolean dio_formula_calculate(const char *text, double *result, GError **error)
{
    Parser parser = {.text = text ? text : "", .decimal_comma = TRUE, .error = error};
    g_autoptr(DioFormula) formula = compile(&parser, 1);
    if (!formula)
        return FALSE;

    double results[DIO_FORMULA_MAX_RESULTS];
    dio_formula_evaluate(formula, NULL, results);
    if (!isfinite(results[0]))
        return dio_fail(error, DIO_ERROR_VALUE, _("The result is not a finite number"));
    *result = results[0];
    return TRUE;
}
