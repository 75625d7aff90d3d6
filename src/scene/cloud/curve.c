/* The points are first dealt into bins by the top of their codes, and then runs of bins are sorted
 * in a core's cache. So the codes of all are never in memory at once. */
#include "scene/cloud/curve.h"

#include "core/parallel.h"

#include <string.h>

#define BIN_BITS 15
#define N_BINS (1u << BIN_BITS)
#define MAX_HANDS 16
/* Points in one job. */
#define RUN 65536
#define DIGIT_BITS 6
#define N_DIGITS (1u << DIGIT_BITS)
#define FEW 24
#define LOOKAHEAD 16

typedef struct {
    guint64 code;
    guint32 vertex;
} Item;

typedef struct {
    DioCurve *curve;
    const float *positions;
    const guint32 *points;
    gsize count;
    double low[3], scale;
    guint n_hands;
    guint16 *bins;   /* of each point */
    guint32 *places; /* for each hand and bin: a count, and then where the next goes */
    GArray *runs;    /* guint32: where each starts, and the end */
} Sorting;

/* 21 bits, with two zeros after each. What is not a number goes first. */
G_ALWAYS_INLINE static inline guint64 spread(double place)
{
    guint64 bits = place > 0 ? (guint32) MIN(place, (1 << DIO_CURVE_LEVELS) - 1) : 0;

    bits = (bits | bits << 32) & 0x001f00000000ffff;
    bits = (bits | bits << 16) & 0x001f0000ff0000ff;
    bits = (bits | bits << 8) & 0x100f00f00f00f00f;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
    return (bits | bits << 2) & 0x1249249249249249;
}

G_ALWAYS_INLINE static inline guint64 encode(const Sorting *self, guint32 vertex)
{
    const float *at = self->positions + 3 * (gsize) vertex;

    return spread((at[0] - self->low[0]) * self->scale) << 2 |
           spread((at[1] - self->low[1]) * self->scale) << 1 |
           spread((at[2] - self->low[2]) * self->scale);
}

static inline guint8 count_shared(guint64 a, guint64 b)
{
    return a == b ? DIO_CURVE_BITS : (guint8) (__builtin_clzll(a ^ b) - 1);
}

static gsize get_hand_start(const Sorting *self, guint hand)
{
    return self->count * hand / self->n_hands;
}

static void count_hand(guint hand, gpointer data)
{
    const Sorting *self = data;
    guint32 *counts = self->places + (gsize) hand * N_BINS;

    for (gsize i = get_hand_start(self, hand), end = get_hand_start(self, hand + 1); i < end; i++) {
        self->bins[i] = (guint16) (encode(self, self->points[i]) >> (DIO_CURVE_BITS - BIN_BITS));
        counts[self->bins[i]]++;
    }
}

static void deal_hand(guint hand, gpointer data)
{
    const Sorting *self = data;
    guint32 *places = self->places + (gsize) hand * N_BINS;

    for (gsize i = get_hand_start(self, hand), end = get_hand_start(self, hand + 1); i < end; i++)
        self->curve->order[places[self->bins[i]]++] = self->points[i];
}

static void deal(Sorting *self)
{
    self->n_hands = (guint) MIN(self->count / RUN, MAX_HANDS);

    g_autofree guint16 *bins = g_new(guint16, self->count);
    g_autofree guint32 *places = g_new0(guint32, (gsize) self->n_hands * N_BINS);
    guint32 next = 0, run_start = 0;

    self->bins = bins;
    self->places = places;
    dio_parallel_for(self->n_hands, count_hand, self);
    for (gsize bin = 0; bin < N_BINS; bin++) {
        if (next - run_start >= RUN && next < self->count) {
            run_start = next;
            g_array_append_val(self->runs, run_start);
        }
        for (gsize hand = 0; hand < self->n_hands; hand++) {
            const guint32 count = places[hand * N_BINS + bin];

            places[hand * N_BINS + bin] = next;
            next += count;
        }
    }
    dio_parallel_for(self->n_hands, deal_hand, self);
}

static void sort_few(Item *items, gsize count)
{
    for (gsize i = 1; i < count; i++) {
        const Item item = items[i];
        gsize place = i;

        for (; place > 0 && items[place - 1].code > item.code; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

/* Stable, from the highest bit in which they differ. @spare is as long as @items. */
static void sort(Item *items, Item *spare, gsize count)
{
    guint32 ends[N_DIGITS + 1] = {0};
    guint64 differing = 0;

    for (gsize i = 1; i < count; i++)
        differing |= items[i].code ^ items[0].code;
    if (!differing)
        return;

    const int shift = MAX(64 - __builtin_clzll(differing) - DIGIT_BITS, 0);
    for (gsize i = 0; i < count; i++)
        ends[(items[i].code >> shift & (N_DIGITS - 1)) + 1]++;
    for (guint digit = 1; digit < N_DIGITS; digit++)
        ends[digit] += ends[digit - 1];
    for (gsize i = 0; i < count; i++)
        spare[ends[items[i].code >> shift & (N_DIGITS - 1)]++] = items[i];
    memcpy(items, spare, count * sizeof *items);
    for (guint32 digit = 0, first = 0; digit < N_DIGITS; first = ends[digit++]) {
        if (ends[digit] - first > FEW)
            sort(items + first, spare, ends[digit] - first);
        else
            sort_few(items + first, ends[digit] - first);
    }
}

static void sort_run(guint run, gpointer data)
{
    const Sorting *self = data;
    const guint32 first = g_array_index(self->runs, guint32, run);
    const gsize count = g_array_index(self->runs, guint32, run + 1) - first;
    guint32 *order = self->curve->order + first;
    guint8 *shared = self->curve->shared + first;
    g_autofree Item *items = g_new(Item, 2 * count);

    for (gsize i = 0; i < count; i++) {
        __builtin_prefetch(self->positions + 3 * (gsize) order[MIN(i + LOOKAHEAD, count - 1)]);
        items[i] = (Item){encode(self, order[i]), order[i]};
    }
    sort(items, items + count, count);
    for (gsize i = 0; i < count; i++) {
        order[i] = items[i].vertex;
        shared[i] = i > 0 ? count_shared(items[i - 1].code, items[i].code) : 0;
    }
}

void dio_curve_init(DioCurve *self, const float *positions, const guint32 *points, gsize count,
                    const DioAabb *box)
{
    const DioVec3 size = dio_vec3_sub(box->max, box->min);
    g_autoptr(GArray) runs = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint32)), 1);

    *self = (DioCurve){fmin(fmax(fmax(fmax(size.x, size.y), size.z), G_MINFLOAT), G_MAXFLOAT),
                       g_new(guint32, count), g_new(guint8, count)};

    Sorting sorting = {self,
                       positions,
                       points,
                       count,
                       {box->min.x, box->min.y, box->min.z},
                       (1 << DIO_CURVE_LEVELS) / self->side,
                       .runs = runs};
    if (count >= (gsize) 2 * RUN)
        deal(&sorting);
    else
        memcpy(self->order, points, count * sizeof *points);
    g_array_append_vals(runs, &(guint32){(guint32) count}, 1);
    dio_parallel_for(runs->len - 1, sort_run, &sorting);
    for (guint run = 1; run + 1 < runs->len; run++) {
        const guint32 first = g_array_index(runs, guint32, run);

        self->shared[first] = count_shared(encode(&sorting, self->order[first - 1]),
                                           encode(&sorting, self->order[first]));
    }
}

void dio_curve_clear(DioCurve *self)
{
    g_clear_pointer(&self->order, g_free);
    g_clear_pointer(&self->shared, g_free);
}
