#include "core/error.h"
#include "engines/formula.h"

#include <math.h>

static void test_results(void)
{
    static const struct {
        const char *text;
        double result;
    } cases[] = {
        {"1 + 2 * 3", 7},
        {"(1 + 2) * 3", 9},
        {"8 - 3 - 2", 3},
        {"2 ^ 3 ^ 2", 512},
        {"-2 ** 2", -4},
        {"2 ^ -1", 0.5},
        {"-7 % 3", 2},
        {"1e3 + .5", 1000.5},
        {"2*e", 2 * G_E},
        {"−3 × 2", -6},
        {"1 < 2 && 2 <= 2", 1},
        {"!1 || 3 != 3", 0},
        {"0 ? 1 : 0 ? 2 : 3", 3},
        {"max(1, 5, 3) + min(4, 2)", 7},
        {"clamp(9, 0, 2)", 2},
        {"SIN(rad(30))", 0.5},
        {"deg(atan2(1, 1))", 45},
        {"mix(2, 4, 0.25)", 2.5},
        {"1,5", 1.5},
        {",5 * 2", 1},
        {"sqrt(2,25)", 1.5},
        {"max(1,5)", 5},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        double result = NAN;
        dio_formula_calculate(cases[i].text, &result, &error);
        g_assert_no_error(error);
        g_assert_cmpfloat_with_epsilon(result, cases[i].result, 1e-12);
    }
}

static void test_errors(void)
{
    static const char *const cases[][2] = {
        {"", "Expected a number at character 1"},
        {"1 +", "Expected a number at character 4"},
        {"2 × (3", "Expected “)” at character 7"},
        {"1 2", "Expected an operator at character 3"},
        {"3 * pie", "Unknown name “pie” at character 5"},
        {"1 + atan2(1)", "atan2 takes 2 arguments at character 5"},
        {"pow(1, 2, 3)", "pow takes 2 arguments at character 1"},
        {"1 / 0", "The result is not a finite number"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        double result;
        g_assert_false(dio_formula_calculate(cases[i][0], &result, &error));
        g_assert_cmpstr(error->message, ==, cases[i][1]);
    }
}

static void test_variables(void)
{
    g_autoptr(DioFormula) formula =
        dio_formula_compile("a * 2, b,1,5", (const char *[]){"a", "b", NULL}, NULL);
    double results[DIO_FORMULA_MAX_RESULTS];

    g_assert_cmpuint(dio_formula_evaluate(formula, (double[]){3, 4}, results), ==, 4);
    g_assert_cmpmem(results, 4 * sizeof(double), ((double[]){6, 4, 1, 5}), 4 * sizeof(double));
}

/* Whatever nesting compiles must fit the stack, which the sanitizers watch. */
static void test_depth(void)
{
    static const char *const shapes[][2] = {{"(", ")"},          {"-", ""},
                                            {"2^", ""},          {"1?1:", ""},
                                            {"clamp(1,1,", ")"}, {"1||1&&1==1<1+1*(", ")"}};

    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(GString) text = g_string_new("1");
        g_autoptr(GError) error = NULL;
        double results[DIO_FORMULA_MAX_RESULTS];

        for (int depth = 0; depth <= DIO_FORMULA_MAX_DEPTH && !error; depth++) {
            g_string_append(g_string_prepend(text, shapes[i][0]), shapes[i][1]);
            g_autoptr(DioFormula) formula = dio_formula_compile(text->str, NULL, &error);
            if (formula)
                g_assert_cmpuint(dio_formula_evaluate(formula, NULL, results), ==, 1);
        }
        g_assert_error(error, DIO_ERROR, DIO_ERROR_SYNTAX);
        g_assert_true(g_str_has_prefix(error->message, "Nested too deeply"));
    }
}

static void test_long_sum(void)
{
    g_autoptr(GString) text = g_string_new("0");
    double result = 0;

    for (int i = 0; i < 20000; i++)
        g_string_append(text, "+1");
    g_assert_true(dio_formula_calculate(text->str, &result, NULL));
    g_assert_cmpfloat(result, ==, 20000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formula/results", test_results);
    g_test_add_func("/formula/errors", test_errors);
    g_test_add_func("/formula/variables", test_variables);
    g_test_add_func("/formula/depth", test_depth);
    g_test_add_func("/formula/long-sum", test_long_sum);
    return g_test_run();
}
