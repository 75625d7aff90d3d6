#include "support.h"

#include "formats/osg/text/lexer.h"

#include <fcntl.h>
#include <glib/gstdio.h>

static char *make_number(GRand *random)
{
    static const char *const formats[] = {"%.3f", "%.6g", "%.9g", "%.15g", "%.17g", "%.2e", "%.0f"};
    const double value =
        g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -20, 20));
    char text[64];

    return g_strdup(g_ascii_formatd(
        text, sizeof text, formats[g_rand_int_range(random, 0, G_N_ELEMENTS(formats))], value));
}

/* Enough of them that many a number lies across the end of the window. */
static void test_numbers_are_exact(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) expected = g_array_new(FALSE, FALSE, sizeof(double));

    for (int i = 0; i < 100000; i++) {
        g_autofree char *number = make_number(random);
        g_array_append_val(expected, (double){g_ascii_strtod(number, NULL)});
        g_string_append_printf(text, "%s%s", number, i % 3 == 2 ? "\r\n" : " ");
    }
    g_string_append(text, "end");

    g_autofree double *actual = g_new(double, expected->len + 1);
    g_autoptr(DioSource) source = dio_source_open(put_file("numbers", text->str), NULL, NULL);
    DioOsgLexer lexer;

    dio_osg_lexer_init(&lexer, source, NULL);
    const DioOsgMark start = dio_osg_lexer_mark(&lexer);
    for (int pass = 0; pass < 2; pass++, dio_osg_lexer_seek(&lexer, start)) {
        g_assert_cmpuint(dio_osg_lexer_take_numbers(&lexer, actual, expected->len + 1), ==,
                         expected->len);
        g_assert_cmpmem(actual, expected->len * sizeof(double), expected->data,
                        expected->len * sizeof(double));
        g_assert_true(dio_osg_lexer_is(&lexer, "end"));
        g_assert_cmpuint(lexer.line, ==, expected->len / 3 + 1);
    }
    dio_osg_lexer_clear(&lexer);
}

static void test_spellings(void)
{
    DioOsgLexer lexer;
    double numbers[7];

    dio_osg_lexer_init_text(&lexer, "1e-008 +2 .5 3. 0xba1 -1.0E+001}1,5");
    g_assert_cmpuint(dio_osg_lexer_take_numbers(&lexer, numbers, 7), ==, 6);
    g_assert_cmpmem(numbers, 6 * sizeof(double), ((double[]){1e-8, 2, 0.5, 3, 0xba1, -10}),
                    6 * sizeof(double));
    g_assert_true(dio_osg_lexer_take(&lexer, "}"));
    g_assert_cmpuint(dio_osg_lexer_take_numbers(&lexer, numbers, 1), ==, 0);
}

static void test_strings(void)
{
    static const char *const expected[] = {"a \"b\" {",  "c\\d", "e\\f",
                                           "two\nlines", "it's", "single"};
    DioOsgLexer lexer;

    dio_osg_lexer_init_text(&lexer,
                            "\"a \\\"b\\\" {\" \"c\\\\d\" \"e\\f\" \"two\nlines\" it's 'single'");
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++, dio_osg_lexer_next(&lexer)) {
        g_autofree char *text = dio_osg_lexer_dup(&lexer);
        g_assert_cmpstr(text, ==, expected[i]);
    }
    g_assert_cmpint(lexer.token, ==, DIO_TOKEN_END);
    g_assert_cmpuint(lexer.line, ==, 2);
}

static void test_string_longer_than_window(void)
{
    g_autofree char *name = g_strnfill(1000000, 'n');
    g_autofree char *text = g_strdup_printf("Group { name \"%s\" }", name);
    g_autoptr(DioScene) scene = load_clean("long.osg", text);

    g_assert_cmpstr(dio_scene_get_root(scene)->object.name, ==, name);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/numbers-are-exact", test_numbers_are_exact);
    g_test_add_func("/spellings", test_spellings);
    g_test_add_func("/strings", test_strings);
    g_test_add_func("/string-longer-than-window", test_string_longer_than_window);
    return g_test_run();
}
