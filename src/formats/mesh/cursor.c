#include "formats/mesh/cursor.h"

#include <float.h>
#include <math.h>

#define MAX_SHOWN 40
/* That always fit 64 bits. */
#define MAX_DIGITS 19

gboolean dio_word_is_among(DioWord self, const char *keywords)
{
    for (gsize length; *keywords; keywords += length + (keywords[length] == ' ')) {
        length = strcspn(keywords, " ");
        if (length == self.length && g_ascii_strncasecmp(self.text, keywords, length) == 0)
            return TRUE;
    }
    return FALSE;
}

char *dio_word_show(DioWord self)
{
    return g_utf8_make_valid(self.text, (gssize) MIN(self.length, MAX_SHOWN));
}

char *dio_cursor_take_rest(DioCursor *self)
{
    GString *text = g_string_new(NULL);

    dio_cursor_skip_blanks(self);
    while (!dio_is_line_break(*self->at)) {
        const char c = *self->at;

        if (c == '\\' && dio_cursor_continue(self))
            continue;
        g_string_append_c(text, (guchar) c < ' ' ? ' ' : c);
        self->at++;
    }
    return g_strchomp(g_string_free(text, FALSE));
}

char *dio_unquote(char *text)
{
    const gsize length = strlen(text);

    if ((*text == '"' || *text == '\'') && strchr(text + 1, *text) == text + length - 1) {
        memmove(text, text + 1, length - 2);
        text[length - 2] = '\0';
    }
    return text;
}

/* As Microsoft's printf() has them: 1.#INF00, -1.#IND00, 1.#QNAN0. */
static gboolean is_windows_nan(const char *word)
{
    word += *word == '-';
    return word[0] == '1' && word[1] == '.' && word[2] == '#' && g_ascii_isupper(word[3]);
}

/* Returns what follows it, or NULL if there is none. */
G_GNUC_NO_INLINE static const char *take_rare_number(const char *at, double *out)
{
    char word[400], *end;
    gsize length = 0;

    /* Writers that follow the user's locale put a comma for the point. */
    for (char c; (guchar) (c = at[length]) > ' ' && c != '\\' && length + 1 < sizeof word;)
        word[length++] = (char) (c == ',' ? '.' : c);
    word[length] = '\0';

    double number = g_ascii_strtod(word, &end);
    if (is_windows_nan(word)) {
        number = NAN;
        end = word + length;
    }
    if (end == word || (*end && *end != '#') || length + 1 == sizeof word)
        return NULL;
    *out = number;
    return at + (end - word);
}

/* Appends the digits at @at to @number, which wraps round, and returns what follows them. It looks
 * at eight at a time. */
G_ALWAYS_INLINE static inline const char *take_digits(const char *at, guint64 *number)
{
    static const guint32 powers[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    const guint64 ones = G_MAXUINT64 / 255;
    guint count;

    do {
        guint64 bytes;

        memcpy(&bytes, at, sizeof bytes);
        bytes = GUINT64_FROM_LE(bytes) ^ '0' * ones;
        const guint64 others = (bytes | (bytes + 0x76 * ones)) & 0x80 * ones;
        count = others ? (guint) __builtin_ctzll(others) / 8 : 8;
        if (count == 0)
            break;
        /* Joins them in twos, fours and then all eight. */
        bytes <<= 64 - 8 * count;
        bytes = (bytes * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
        bytes = (bytes * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
        *number = *number * powers[count] + (bytes * ((guint64) 10000 << 32 | 1) >> 32);
        at += count;
    } while (count == 8);
    return at;
}

/* @digits / 10^@places, unless it is too near halfway between two doubles to tell. */
static inline gboolean divide(guint64 digits, gsize places, double *out)
{
#ifdef __SIZEOF_INT128__
    typedef unsigned __int128 Wide;
/* The first 64 bits of 1 / @power, and how far that shifts it. */
#define FIFTH(power)                                                                               \
    {                                                                                              \
        ((Wide) 1 << (127 - __builtin_clzll(power))) / (power), 127 - __builtin_clzll(power)       \
    }
    static const struct {
        guint64 factor, shift;
    } fifths[] = {FIFTH(5u),
                  FIFTH(25u),
                  FIFTH(125u),
                  FIFTH(625u),
                  FIFTH(3125u),
                  FIFTH(15625u),
                  FIFTH(78125u),
                  FIFTH(390625u),
                  FIFTH(1953125u),
                  FIFTH(9765625u),
                  FIFTH(48828125u),
                  FIFTH(244140625u),
                  FIFTH(1220703125u),
                  FIFTH(6103515625u),
                  FIFTH(30517578125u),
                  FIFTH(152587890625u),
                  FIFTH(762939453125u),
                  FIFTH(3814697265625u),
                  FIFTH(19073486328125u),
                  FIFTH(95367431640625u),
                  FIFTH(476837158203125u),
                  FIFTH(2384185791015625u),
                  FIFTH(11920928955078125u),
                  FIFTH(59604644775390625u),
                  FIFTH(298023223876953125u),
                  FIFTH(1490116119384765625u),
                  FIFTH(7450580596923828125u)};

    if (digits == 0 || places - 1 >= G_N_ELEMENTS(fifths))
        return FALSE;

    /* It is short of the truth by less than 2, and has 63 or 64 bits. */
    const guint zeros = __builtin_clzll(digits);
    const guint64 product = (Wide) (digits << zeros) * fifths[places - 1].factor >> 64;
    const guint spare = 63 - DBL_MANT_DIG + (guint) (product >> 63);
    const guint64 half = (guint64) 1 << (spare - 1);
    if (half - (product & (2 * half - 1)) <= 2)
        return FALSE;

    /* The mantissa's top bit adds the last one to the exponent. */
    const guint64 exponent =
        DBL_MAX_EXP + DBL_MANT_DIG - 3 + 64 + spare - fifths[places - 1].shift - zeros - places;
    const guint64 bits =
        (exponent << (DBL_MANT_DIG - 1)) + (product >> spare) + ((product & half) != 0);
    memcpy(out, &bits, sizeof bits);
    return TRUE;
#else
    return FALSE;
#endif
}

static inline gboolean scale(guint64 digits, gssize exponent, double *out)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

    if (exponent < 0 && divide(digits, -exponent, out))
        return TRUE;
    if (digits >> DBL_MANT_DIG || ABS(exponent) >= (gssize) G_N_ELEMENTS(powers))
        return FALSE;
    /* Both operands are exact, so one operation rounds correctly. */
    *out = exponent < 0 ? (double) digits / powers[-exponent] : (double) digits * powers[exponent];
    return TRUE;
}

/* Numbers of everyday form, for which strtod() would be most of the time. */
static inline const char *take_number(const char *start, double *out)
{
    const gboolean is_negative = *start == '-';
    const char *const first = start + is_negative, *at = first;
    guint64 digits = 0;
    gssize exponent = 0;
    double size;

    for (; (guchar) (*at - '0') < 10; at++)
        digits = digits * 10 + (*at - '0');
    gssize n_digits = at - first;
    if (*at == '.') {
        const char *const fraction = at + 1;

        at = take_digits(fraction, &digits);
        exponent = fraction - at;
        n_digits -= exponent;
    }
    for (const char *zero = first;
         G_UNLIKELY(n_digits > MAX_DIGITS) && (*zero == '0' || *zero == '.'); zero++)
        n_digits -= *zero == '0';
    if (G_UNLIKELY((*at | ' ') == 'e') && (at[1] == '-' || at[1] == '+')) {
        guint64 stated = 0;
        const char *end = take_digits(at + 2, &stated);

        if (end > at + 2 && end < at + 6) {
            exponent += at[1] == '-' ? -(gssize) stated : (gssize) stated;
            at = end;
        }
    }
    if (G_UNLIKELY((guchar) *at > ' ' || n_digits == 0 || n_digits > MAX_DIGITS ||
                   !scale(digits, exponent, &size)))
        return take_rare_number(start, out);
    *out = is_negative ? -size : size;
    return at;
}

guint dio_cursor_take_numbers(DioCursor *self, double *out, guint most)
{
    DioCursor cursor = *self;
    guint count = 0;

    for (const char *end; count < most && dio_cursor_has_more(&cursor) &&
                          (end = take_number(cursor.at, &out[count]));
         count++)
        cursor.at = end;
    *self = cursor;
    return count;
}
