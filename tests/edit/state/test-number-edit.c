#include "edit/state/number-edit.h"

#include <locale.h>

static double enter(const char *text, DioUnit unit, double old)
{
    g_autoptr(GError) error = NULL;
    DioNumberEdit edit;

    dio_number_edit_parse(text, unit, &edit, &error);
    g_assert_no_error(error);
    return dio_number_edit_apply(edit, old, (DioRange){0});
}

static void test_decimal_marks(void)
{
    static const char *const locales[] = {"C", "de_DE.UTF-8", "fr_FR.UTF-8"};

    for (gsize i = 0; i < G_N_ELEMENTS(locales); i++) {
        if (!setlocale(LC_NUMERIC, locales[i]))
            continue;
        g_assert_cmpfloat(enter("1,5", DIO_UNIT_NONE, 0), ==, 1.5);
        g_assert_cmpfloat(enter("1.5", DIO_UNIT_NONE, 0), ==, 1.5);
        g_assert_cmpfloat(enter("+= 0,25 + 0.25", DIO_UNIT_NONE, 1), ==, 1.5);
        g_assert_cmpfloat(enter("1,5 km", DIO_UNIT_METRES, 0), ==, 1500);
    }
    setlocale(LC_NUMERIC, "C");
}

static void test_arithmetic(void)
{
    g_assert_cmpfloat(enter("90/4", DIO_UNIT_DEGREES, 7), ==, 22.5);
    g_assert_cmpfloat(enter("-5", DIO_UNIT_NONE, 7), ==, -5);
    g_assert_cmpfloat(enter("+=5", DIO_UNIT_NONE, 7), ==, 12);
    g_assert_cmpfloat(enter(" -=5 ", DIO_UNIT_NONE, 7), ==, 2);
    g_assert_cmpfloat(enter("*=1+1", DIO_UNIT_NONE, 7), ==, 14);
    g_assert_cmpfloat(enter("/=2", DIO_UNIT_NONE, 7), ==, 3.5);
    g_assert_cmpfloat(
        dio_number_edit_apply((DioNumberEdit){DIO_NUMBER_ADD, 9}, 7, (DioRange){0, 10}), ==, 10);
}

static void test_units(void)
{
    g_assert_cmpfloat(enter("90 km/h", DIO_UNIT_SPEED, 0), ==, 25);
    g_assert_cmpfloat(enter("3600 knots", DIO_UNIT_SPEED, 0), ==, 1852);
    g_assert_cmpfloat(enter("10 rpm", DIO_UNIT_SPIN, 0), ==, 60);
    g_assert_cmpfloat(enter("12cm", DIO_UNIT_METRES, 0), ==, 0.12);
    g_assert_cmpfloat(enter("5 mm", DIO_UNIT_METRES, 0), ==, 0.005);
    g_assert_cmpfloat(enter("+=1 ft", DIO_UNIT_METRES, 0), ==, 0.3048);
    g_assert_cmpfloat(enter("2 min", DIO_UNIT_SECONDS, 0), ==, 120);
    g_assert_cmpfloat(enter("250ms", DIO_UNIT_SECONDS, 0), ==, 0.25);
    g_assert_cmpfloat(enter("45°", DIO_UNIT_DEGREES, 0), ==, 45);
    g_assert_cmpfloat(enter("50%", DIO_UNIT_NONE, 0), ==, 0.5);
    g_assert_cmpfloat_with_epsilon(enter("pi/2 rad", DIO_UNIT_DEGREES, 0), 90, 1e-12);
}

static void test_refused(void)
{
    static const char *const texts[] = {"", "m", "+=", "1/0", "/=0", "3 s", "1,000.5", "1e308 km"};

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GError) error = NULL;
        DioNumberEdit edit;
        g_assert_false(dio_number_edit_parse(texts[i], DIO_UNIT_METRES, &edit, &error));
        g_assert_nonnull(error);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/number-edit/decimal-marks", test_decimal_marks);
    g_test_add_func("/number-edit/arithmetic", test_arithmetic);
    g_test_add_func("/number-edit/units", test_units);
    g_test_add_func("/number-edit/refused", test_refused);
    return g_test_run();
}
