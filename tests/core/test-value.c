#include "core/number.h"
#include "tests/common.h"

static int count_digits(const char *text)
{
    int count = 0, zeros = 0;
    for (; *text && *text != 'e'; text++) {
        if (*text == '0')
            zeros += count > 0;
        else if (g_ascii_isdigit(*text))
            count += 1 + zeros, zeros = 0;
    }
    return count;
}

static void check_shortest(double number, gboolean is_float)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (is_float)
        dio_append_float(text, (float) number);
    else
        dio_append_double(text, number);
    const double back = g_ascii_strtod(text->str, NULL);
    g_assert_cmpfloat(is_float ? (float) back : back, ==, number);

    const int digits = count_digits(text->str);
    g_autofree char *shorter = g_strdup_printf("%.*g", digits - 1, number);
    const double shorter_back = g_ascii_strtod(shorter, NULL);
    if (digits > 1 && fabs(number) < 1e6)
        g_assert_cmpfloat(is_float ? (float) shorter_back : shorter_back, !=, number);
}

static void test_numbers_are_shortest_and_exact(void)
{
    for (int i = 0; i < 50000; i++) {
        const double size = pow(10, g_rand_int_range(common_random(), -8, 12));
        double number = g_rand_double_range(common_random(), -1, 1);
        number = i % 3 == 0   ? ldexp(1, i % 60 - 30)
                 : i % 3 == 1 ? round(number * 1000) / 1000
                              : number * size;
        check_shortest(number, FALSE);
        check_shortest((float) number, TRUE);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    static const double samples[] = {0.1, -0.0, 6712345.678, -0.001, 100, 1e300};
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++)
        dio_append_double(g_string_append_c(text, ' '), samples[i]);
    g_assert_cmpstr(text->str, ==, " 0.1 0 6712345.678 -0.001 100 1e+300");
}

static void test_conversions(void)
{
    g_auto(DioValue) grey = {0}, text = {0}, whole = {0}, turn = {0}, refused = {0};
    g_assert_true(dio_value_convert(&DIO_VALUE(DOUBLE, .number = 0.5), DIO_KIND_COLOR, &grey));
    g_assert_true(dio_value_equal(&grey, &DIO_VALUE(COLOR, .color = {0.5, 0.5, 0.5, 1})));
    g_assert_true(
        dio_value_convert(&DIO_VALUE(VEC2, .vec2 = {0.1 + 0.2, 7}), DIO_KIND_STRING, &text));
    g_assert_cmpstr(text.string, ==, "0.3, 7");
    g_assert_true(dio_value_convert(&DIO_VALUE(DOUBLE, .number = 1e30), DIO_KIND_INT, &whole));
    g_assert_cmpint(whole.integer, ==, G_MAXINT32);
    g_assert_true(
        dio_value_convert(&DIO_VALUE(VEC3, .vec3 = {0, 0, 720}), DIO_KIND_ROTATION, &turn));
    assert_vec3(dio_rotation_to_angles(turn.rotation), 0, 0, 720);
    g_assert_false(dio_value_convert(&DIO_VALUE_STRING("1"), DIO_KIND_MATRIX, &refused));
}

static void test_splice_leaves_the_original(void)
{
    const DioValue words[] = {DIO_VALUE_STRING("a"), DIO_VALUE_STRING(NULL), DIO_VALUE_STRING("c")};
    g_auto(DioValue) first = {0}, second = {0};
    DioValue element;
    dio_value_splice(&DIO_VALUE_ARRAY(STRING, NULL), 0, 0, words, 3, &first);
    dio_value_splice(&first, 0, 2, &words[2], 1, &second);
    g_assert_cmpuint(dio_value_get_length(&second), ==, 2);
    dio_value_peek_element(&second, 0, &element);
    g_assert_cmpstr(element.string, ==, "c");
    dio_value_peek_element(&first, 0, &element);
    g_assert_cmpstr(element.string, ==, "a");
    g_assert_false(dio_value_equal(&first, &second));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/value/numbers-are-shortest-and-exact", test_numbers_are_shortest_and_exact);
    g_test_add_func("/value/conversions", test_conversions);
    g_test_add_func("/value/splice-leaves-the-original", test_splice_leaves_the_original);
    return common_run();
}
