/* Ericsson's blocks: ETC2, of which ETC1 is a part, and its alpha. */
#include "formats/image/blocks.h"

typedef struct {
    int c[3];
} Color;

static guint64 read_big(const guint8 *data)
{
    return GUINT64_SWAP_LE_BE(dio_read_little(data, 8));
}

/* From bit @high down to bit @low. */
static int take(guint64 bits, guint high, guint low)
{
    return (int) (bits >> low & ((1u << (high - low + 1)) - 1));
}

static int widen(int value, int n_bits)
{
    return value << (8 - n_bits) | value >> (2 * n_bits - 8);
}

static Color from_nibbles(int red, int green, int blue)
{
    return (Color){{red * 17, green * 17, blue * 17}};
}

/* A block counts its pixels by columns. */
static int get_choice(guint64 bits, guint pixel)
{
    const guint at = pixel % 4 * 4 + pixel / 4;
    return take(bits, at + 16, at + 16) << 1 | take(bits, at, at);
}

static void put(guint8 out[4], Color color, int offset)
{
    for (guint i = 0; i < 3; i++)
        out[i] = CLAMP(color.c[i] + offset, 0, 255);
    out[3] = 255;
}

static void decode_halves(guint64 bits, const Color colors[2], DioBlock out)
{
    static const int steps[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                    {18, 60}, {24, 80}, {33, 106}, {47, 183}};

    for (guint i = 0; i < 16; i++) {
        const guint half = (take(bits, 32, 32) ? i / 4 : i % 4) / 2;
        const int choice = get_choice(bits, i),
                  step = steps[take(bits, 39 - 3 * half, 37 - 3 * half)][choice & 1];
        put(out[i], colors[half], choice & 2 ? -step : step);
    }
}

static const int distances[] = {3, 6, 11, 16, 23, 32, 41, 64};

static void decode_t(guint64 bits, DioBlock out)
{
    const Color one = from_nibbles(take(bits, 60, 59) << 2 | take(bits, 57, 56), take(bits, 55, 52),
                                   take(bits, 51, 48)),
                two = from_nibbles(take(bits, 47, 44), take(bits, 43, 40), take(bits, 39, 36));
    const int distance = distances[take(bits, 35, 34) << 1 | take(bits, 32, 32)];

    for (guint i = 0; i < 16; i++) {
        const int choice = get_choice(bits, i);
        put(out[i], choice ? two : one, choice ? (2 - choice) * distance : 0);
    }
}

static int pack(Color color)
{
    return color.c[0] << 16 | color.c[1] << 8 | color.c[2];
}

static void decode_h(guint64 bits, DioBlock out)
{
    const Color one = from_nibbles(take(bits, 62, 59), take(bits, 58, 56) << 1 | take(bits, 52, 52),
                                   take(bits, 51, 51) << 3 | take(bits, 49, 47)),
                two = from_nibbles(take(bits, 46, 43), take(bits, 42, 39), take(bits, 38, 35));
    const int distance =
        distances[take(bits, 34, 34) << 2 | take(bits, 32, 32) << 1 | (pack(one) >= pack(two))];

    for (guint i = 0; i < 16; i++) {
        const int choice = get_choice(bits, i);
        put(out[i], choice & 2 ? two : one, choice & 1 ? -distance : distance);
    }
}

static void decode_plane(guint64 bits, DioBlock out)
{
    /* Each channel at the origin, to the right, and down. */
    const int corners[3][3] = {
        {take(bits, 62, 57), take(bits, 38, 34) << 1 | take(bits, 32, 32), take(bits, 18, 13)},
        {take(bits, 56, 56) << 6 | take(bits, 54, 49), take(bits, 31, 25), take(bits, 12, 6)},
        {take(bits, 48, 48) << 5 | take(bits, 44, 43) << 3 | take(bits, 41, 39), take(bits, 24, 19),
         take(bits, 5, 0)},
    };

    for (int i = 0; i < 16; i++) {
        Color color;

        for (guint c = 0; c < 3; c++) {
            const int n_bits = c == 1 ? 7 : 6, origin = widen(corners[c][0], n_bits);
            color.c[c] = (i % 4 * (widen(corners[c][1], n_bits) - origin) +
                          i / 4 * (widen(corners[c][2], n_bits) - origin) + 4 * origin + 2) /
                         4;
        }
        put(out[i], color, 0);
    }
}

static void decode_colors(guint64 bits, DioBlock out)
{
    /* A difference that leaves the range in red, green or blue stands for one of these. */
    static void (*const others[])(guint64 bits, DioBlock out) = {decode_t, decode_h, decode_plane};
    const gboolean has_differences = take(bits, 33, 33);
    Color colors[2];

    for (guint c = 0; c < 3; c++) {
        const int byte = take(bits, 63 - 8 * c, 56 - 8 * c), first = byte >> 3,
                  second = first + (byte & 3) - (byte & 4);

        if (has_differences && (second < 0 || second > 31)) {
            others[c](bits, out);
            return;
        }
        colors[0].c[c] = has_differences ? widen(first, 5) : (byte >> 4) * 17;
        colors[1].c[c] = has_differences ? widen(second, 5) : (byte & 15) * 17;
    }
    decode_halves(bits, colors, out);
}

static void decode_alpha(guint64 bits, DioBlock out)
{
    /* The steps down. Those up are each one less. */
    static const int steps[16][4] = {{3, 6, 9, 15}, {3, 7, 10, 13}, {2, 5, 8, 13}, {2, 4, 6, 13},
                                     {3, 6, 8, 12}, {3, 7, 9, 11},  {4, 7, 8, 11}, {3, 5, 8, 11},
                                     {2, 6, 8, 10}, {2, 5, 8, 10},  {2, 4, 8, 10}, {2, 5, 7, 10},
                                     {3, 4, 7, 10}, {1, 2, 3, 10},  {4, 6, 8, 9},  {3, 5, 7, 9}};

    for (guint i = 0; i < 16; i++) {
        const guint high = 47 - 3 * (i % 4 * 4 + i / 4);
        const int choice = take(bits, high, high - 2), step = steps[take(bits, 51, 48)][choice & 3],
                  alpha = take(bits, 63, 56) + take(bits, 55, 52) * (choice & 4 ? step - 1 : -step);
        out[i][3] = CLAMP(alpha, 0, 255);
    }
}

void dio_etc_decode(const guint8 *data, gboolean has_alpha, DioBlock out)
{
    decode_colors(read_big(has_alpha ? data + 8 : data), out);
    if (has_alpha)
        decode_alpha(read_big(data), out);
}
