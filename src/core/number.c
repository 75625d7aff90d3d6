#include "core/number.h"

#include <float.h>
#include <math.h>

typedef struct {
    int mantissa_bits;
    int safe_digits;  /* any decimal this long survives the type */
    int exact_digits; /* this many tell any two of its numbers apart */
} Precision;

static const Precision of_double = {DBL_MANT_DIG, DBL_DIG, DBL_DECIMAL_DIG};
static const Precision of_float = {FLT_MANT_DIG, FLT_DIG, FLT_DECIMAL_DIG};

/* Appends digits / 10^decimals. */
static void append_decimal(GString *text, gboolean negative, guint64 digits, int decimals)
{
    char buffer[48];
    char *const end = buffer + sizeof buffer;
    char *start = end;
    for (; decimals >= 4 && digits % 10000 == 0; decimals -= 4)
        digits /= 10000;
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place > 0)
            *--start = '.';
        *--start = (char) ('0' + digits % 10);
    }
    if (negative)
        *--start = '-';
    g_string_append_len(text, start, end - start);
}

/* Numbers of everyday size, in exact integer arithmetic: printf() would be most of a save. */
static gboolean append_quickly(GString *text, double number, const Precision *precision)
{
#ifdef __SIZEOF_INT128__
    typedef unsigned __int128 Wide;
    static const guint64 powers[] = {1,         10,         100,         1000,
                                     10000,     100000,     1000000,     10000000,
                                     100000000, 1000000000, 10000000000, 100000000000};
    const double size = fabs(number);
    if (!(size >= 1e-4 && size < 1e6))
        return FALSE;

    int exponent, before_point = -3;
    const guint64 mantissa =
        (guint64) (frexp(size, &exponent) * (double) (1ull << precision->mantissa_bits));
    const int shift = precision->mantissa_bits - exponent;
    while (size * 1e4 >= (double) powers[before_point + 4])
        before_point++;

    for (int length = precision->safe_digits; length <= precision->exact_digits; length++) {
        const int decimals = length - before_point;
        const Wide unit = (Wide) powers[decimals / 2] * powers[decimals - decimals / 2];
        const Wide exact = unit * mantissa;
        const Wide digits = (exact + ((Wide) 1 << (shift - 1))) >> shift;
        const Wide printed = digits << shift;
        /* Below a power of two the neighbour is twice as near. */
        const Wide miss = printed >= exact
                              ? printed - exact
                              : (exact - printed) * (mantissa & (mantissa - 1) ? 1 : 2);
        if (2 * miss < unit) {
            append_decimal(text, number < 0, (guint64) digits, decimals);
            return TRUE;
        }
    }
#endif
    return FALSE;
}

static void append(GString *text, double number, const Precision *precision)
{
    if (fabs(number) < 1e7 && number == (double) (int) number) {
        append_decimal(text, number < 0, (guint64) fabs(number), 0);
        return;
    }
    if (append_quickly(text, number, precision))
        return;

    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    for (int length = precision->safe_digits; length <= precision->exact_digits; length++) {
        const char format[] = {'%', '.', (char) ('0' + length / 10), (char) ('0' + length % 10),
                               'g', '\0'};
        const double back =
            g_ascii_strtod(g_ascii_formatd(buffer, sizeof buffer, format, number), NULL);
        if (precision == &of_float ? (float) back == (float) number : back == number)
            break;
    }
    g_string_append(text, buffer);
}

void dio_append_double(GString *text, double number)
{
    append(text, number, &of_double);
}

void dio_append_float(GString *text, float number)
{
    append(text, number, &of_float);
}
