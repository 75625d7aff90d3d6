#include "scene/image/halving.h"

#include "scene/image/source.h"
#include "scene/state/srgb.h"

#include <pthread.h>

#define LINEAR_STEPS 8191
#define ONE 256 /* as a weight */

/* Between bytes and the values that are averaged. */
typedef struct {
    guint16 decoded[256];
    guint8 encoded[LINEAR_STEPS + 1];
} Coding;

static Coding srgb;

static void make_srgb_coding(void)
{
    for (guint i = 0; i < G_N_ELEMENTS(srgb.decoded); i++)
        srgb.decoded[i] = (guint16) round(dio_srgb_to_linear(i / 255.0) * LINEAR_STEPS);
    for (guint i = 0; i <= LINEAR_STEPS; i++)
        srgb.encoded[i] = (guint8) round(dio_srgb_from_linear((double) i / LINEAR_STEPS) * 255);
}

/* The two pixels along one axis that a new one lies between, and the weight of the second. */
typedef struct {
    gsize low, high;
    guint weight;
} Tap;

/* For @count pixels over @extent of the @side old ones, from @start. The caller frees them. */
static Tap *make_taps(guint side, double start, double extent, guint count)
{
    Tap *taps = g_new(Tap, count);

    for (guint i = 0; i < count; i++) {
        const double at = CLAMP(start + (i + 0.5) * extent / count - 0.5, 0, side - 1);
        const gsize low = (gsize) at;
        taps[i] = (Tap){low, MIN(low + 1, side - 1), (guint) lround((at - (double) low) * ONE)};
    }
    return taps;
}

static inline guint mix(guint a, guint b, guint c, guint d, guint across, guint up)
{
    return ((a * (ONE - across) + b * across) * (ONE - up) +
            (c * (ONE - across) + d * across) * up + ONE * ONE / 2) /
           (ONE * ONE);
}

/* The rectangle from the last row's left end that is @across wide and @up high becomes @width ×
 * @height pixels, no less than a third as many. */
static guint8 *filter(const DioImage *from, double across, double up, guint width, guint height,
                      gboolean is_srgb)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    g_autofree Tap *columns = make_taps(from->width, 0, across, width);
    g_autofree Tap *rows = make_taps(from->height, from->height - up, up, height);
    guint8 *out = g_malloc((gsize) width * height * 4), *next = out;
    const guint n_coded = is_srgb ? 3 : 0;

    if (is_srgb)
        pthread_once(&once, make_srgb_coding);
    for (gsize y = 0; y < height; y++) {
        const guint8 *low = &from->pixels[rows[y].low * from->width * 4],
                     *high = &from->pixels[rows[y].high * from->width * 4];
        const guint rise = rows[y].weight;

        for (gsize x = 0; x < width; x++, next += 4) {
            const Tap tap = columns[x];
            const guint8 *a = &low[tap.low * 4], *b = &low[tap.high * 4], *c = &high[tap.low * 4],
                         *d = &high[tap.high * 4];

            for (guint i = 0; i < n_coded; i++)
                next[i] =
                    srgb.encoded[mix(srgb.decoded[a[i]], srgb.decoded[b[i]], srgb.decoded[c[i]],
                                     srgb.decoded[d[i]], tap.weight, rise)];
            for (guint i = n_coded; i < 4; i++)
                next[i] = (guint8) mix(a[i], b[i], c[i], d[i], tap.weight, rise);
        }
    }
    return out;
}

/* The same for plain bytes and even sides, with two pixels in each number. */
static guint8 *average(const guint8 *pixels, gsize width, gsize height)
{
    const guint64 even = 0x00ff00ff00ff00ff;
    guint8 *out = g_malloc(width * height), *next = out;

    for (gsize y = 0; y < height; y += 2) {
        for (gsize x = 0; x < width; x += 2, next += 4) {
            guint64 low, high;

            memcpy(&low, &pixels[(y * width + x) * 4], sizeof low);
            memcpy(&high, &pixels[((y + 1) * width + x) * 4], sizeof high);

            const guint64 first = (low & even) + (high & even),
                          second = (low >> 8 & even) + (high >> 8 & even);
            const guint32 pixel =
                (((guint32) (first + (first >> 32)) + 0x20002) >> 2 & 0xff00ff) |
                (((guint32) (second + (second >> 32)) + 0x20002) << 6 & 0xff00ff00);
            memcpy(next, &pixel, sizeof pixel);
        }
    }
    return out;
}

guint8 *dio_halve(const guint8 *pixels, guint width, guint height, gboolean is_srgb)
{
    if (!is_srgb && width % 2 == 0 && height % 2 == 0)
        return average(pixels, width, height);
    return filter(&(DioImage){width, height, .pixels = (guint8 *) pixels}, width, height,
                  dio_side_at(width, 1), dio_side_at(height, 1), is_srgb);
}

/* A decoder averages bytes and not light; and where it rounds up, one step has to mend that. */
static guint count_safe_halvings(const DioImage *self, guint level, gboolean is_srgb)
{
    const guint most = MIN(level, is_srgb ? 1 : 3);

    return most == level && (self->width | self->height) % (1u << most) ? most - 1 : most;
}

DioImage *dio_image_shrink(const DioImage *self, guint level, gboolean is_srgb, GError **error)
{
    guint done = count_safe_halvings(self, level, is_srgb);
    DioImage *image = dio_image_decode_source(self, &done, error);

    for (; image && done < level; done++) {
        g_autoptr(DioImage) before = image;
        const guint width = dio_side_at(self->width, done + 1),
                    height = dio_side_at(self->height, done + 1);
        const gboolean is_padded = before->width != dio_side_at(self->width, done) ||
                                   before->height != dio_side_at(self->height, done);

        image = dio_image_new_take(
            width, height, before->channels,
            is_padded ? filter(before, ldexp(self->width, -(int) done),
                               ldexp(self->height, -(int) done), width, height, is_srgb)
                      : dio_halve(before->pixels, before->width, before->height, is_srgb));
    }
    return image;
}
