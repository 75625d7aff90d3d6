/* The readers' numbers are those of strtod(), bit for bit. */
#include "formats/mesh/cursor.h"

#include <math.h>

static guint take(const char *word, double *out)
{
    char line[128] = {0};
    DioCursor cursor = {line};

    g_snprintf(line, sizeof line - DIO_TEXT_PADDING, "%s\n", word);
    return dio_cursor_take_numbers(&cursor, out, 1);
}

static void compare(const char *word)
{
    const double expected = g_ascii_strtod(word, NULL);
    double number;

    if (!take(word, &number) || number != expected || signbit(number) != signbit(expected))
        g_error("%s is misread", word);
}

static void test_random(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    char word[G_ASCII_DTOSTR_BUF_SIZE * 2];

    for (int i = 0; i < 300000; i++) {
        const double number =
            g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -12, 17));
        char format[8];

        g_snprintf(format, sizeof format, "%%.%d%c", g_rand_int_range(random, 0, 22), "feg"[i % 3]);
        compare(g_ascii_formatd(word, sizeof word, format, number));
    }
}

static void test_edges(void)
{
    static const char *const words[] = {"0",
                                        "-0.0",
                                        "+.5",
                                        "5.",
                                        "1E3",
                                        "1e+400",
                                        "4.9e-324",
                                        "0.5",
                                        "0.25000000",
                                        "9007199254740993",
                                        "4503599627370496.5",
                                        "4503599627370497.5",
                                        "0.99999999999999999",
                                        "18446744073709551616.5",
                                        "0.000000000000000000000000001",
                                        "000000000000000000000012.5"};
    static const char *const others[] = {"-", ".", "1e", "1e+", "1.2.3", "1,2,3", "1x", "e5"};
    double number;

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        compare(words[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        g_assert_cmpuint(take(others[i], &number), ==, 0);
    g_assert_true(take("-1,25", &number) && number == -1.25);
    g_assert_true(take("-1.#IND00", &number) && isnan(number));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/random", test_random);
    g_test_add_func("/edges", test_edges);
    return g_test_run();
}
