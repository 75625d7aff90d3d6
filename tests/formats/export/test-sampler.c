/* The sampler against motions that are known at every time. */
#include "../../common.h"

#include "formats/export/motion/sampler.h"

#define N_ROUNDS 24

/* A rotation that spins and wobbles, and a number that slides, waves and jumps. */
typedef struct {
    DioVec3 axis;
    double spin, wobble; /* turns a second, and degrees */
    double slope, wave, frequency;
    double beat, duty;         /* jumps a second, and the share of each period that it is up */
    double twitch, twitch_end; /* when it is up besides */
    guint n_reads;
} Motion;

typedef struct {
    GArray *times, *values;
    gboolean is_true;
} Keys;

static double between(double least, double most)
{
    return g_rand_double_range(common_random(), least, most);
}

static void read_motion(gpointer data, double time, double *out)
{
    Motion *self = data;
    const double swing = sin(2 * G_PI * self->frequency * time);
    const DioQuat turn =
        dio_quat_multiply(dio_quat_from_axis(dio_vec3(1, 0, 0), self->wobble * swing),
                          dio_quat_from_axis(self->axis, 360 * self->spin * time));

    memcpy(out, &turn, sizeof turn);
    out[4] = self->slope * time + self->wave * swing + (fmod(time * self->beat, 1) < self->duty) +
             (time >= self->twitch && time < self->twitch_end);
    self->n_reads++;
}

static Keys sample(Motion *motion, double length, guint limit, GArray *marks)
{
    Keys keys = {g_array_new(FALSE, FALSE, sizeof(double)),
                 g_array_new(FALSE, FALSE, sizeof(double))};
    const DioSampledMotion sampling = {read_motion,    motion,        5, TRUE, .last = length,
                                       .marks = marks, .limit = limit};

    keys.is_true = dio_sample(&sampling, keys.times, keys.values);
    g_assert_cmpuint(keys.values->len, ==, 5 * keys.times->len);
    g_assert_cmpfloat(g_array_index(keys.times, double, 0), ==, 0);
    g_assert_cmpfloat(g_array_index(keys.times, double, keys.times->len - 1), ==, length);
    return keys;
}

static guint count_and_free(Keys keys)
{
    const guint count = keys.times->len;

    g_array_unref(keys.times);
    g_array_unref(keys.values);
    return count;
}

/* Looks between every two keys, and returns how many there are. */
static guint assert_true_to(Motion *motion, double length, GArray *marks)
{
    const Keys keys = sample(motion, length, DIO_MAX_SAMPLES, marks);
    const double *times = (const double *) keys.times->data;

    g_assert_true(keys.is_true);
    for (gsize i = 0; i + 1 < keys.times->len; i++) {
        const double *a = &g_array_index(keys.values, double, 5 * i), *b = a + 5;
        const double span = times[i + 1] - times[i];

        g_assert_cmpfloat(span, >, 0);
        for (guint k = 0; span > 1e-6 && k < 4 + span * 2000; k++) {
            const double share = between(0, 1);
            const DioQuat line = dio_quat_slerp(*(const DioQuat *) a, *(const DioQuat *) b, share);
            double truth[5];
            DioQuat toward;

            read_motion(motion, times[i] + share * span, truth);
            g_assert_cmpfloat(DIO_DEGREES(2 * dio_quat_arc(line, *(DioQuat *) truth, &toward)), <,
                              DIO_SAMPLE_DEGREES);
            g_assert_cmpfloat_with_epsilon(a[4] + share * (b[4] - a[4]), truth[4],
                                           DIO_SAMPLE_TOLERANCE);
        }
    }
    return count_and_free(keys);
}

static DioVec3 random_axis(void)
{
    return dio_vec3(between(-1, 1), between(-1, 1), 0.5);
}

/* Whole numbers of turns a second are those that a steady rate of samples takes for standing. */
static void test_spins(void)
{
    for (guint round = 0; round < N_ROUNDS; round++) {
        const double spin = round % 3 == 0   ? 15 * floor(between(1, 65))
                            : round % 3 == 1 ? exp2(floor(between(0, 12)))
                                             : between(0, 500);
        Motion motion = {random_axis(), spin};

        g_assert_cmpuint(assert_true_to(&motion, 1, NULL), <=, 4 + 6 * spin);
    }
}

static void test_curves(void)
{
    for (guint round = 0; round < N_ROUNDS; round++) {
        Motion motion = {random_axis(),  between(0, 3),
                         between(0, 60), between(-9, 9),
                         between(0, 3),  round % 4 ? between(0, 4) : 30 + 7.5 * round};
        assert_true_to(&motion, round % 4 ? 2 : 0.2, NULL);
    }
}

static void test_jumps(void)
{
    for (guint round = 0; round < N_ROUNDS; round++) {
        Motion motion = {.beat = round % 2 ? 30 * round : between(1, 200),
                         .duty = between(0.05, 0.95)};

        g_assert_cmpuint(assert_true_to(&motion, 1, NULL), <=, 6 + 4 * motion.beat);
    }
}

static void test_marks(void)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(double));
    Motion motion = {.twitch = 3.21, .twitch_end = 3.2101};

    g_array_append_vals(marks, (double[]){motion.twitch_end, motion.twitch, -1, 99}, 4);
    g_assert_cmpuint(assert_true_to(&motion, 5, marks), ==, 6);
}

static void test_compact(void)
{
    Motion still = {0}, straight = {random_axis(), 0.01, .slope = 40};
    Motion slow = {.wave = 1, .frequency = 0.1};

    g_assert_cmpuint(assert_true_to(&still, 10, NULL), ==, 2);
    g_assert_cmpuint(assert_true_to(&straight, 10, NULL), ==, 2);
    g_assert_cmpuint(assert_true_to(&slow, 10, NULL), <, 100);
}

static void test_limit(void)
{
    Motion motion = {random_axis(), 1e9, .wave = 1, .frequency = 1e7};
    const Keys keys = sample(&motion, 1000, 500, NULL);

    g_assert_false(keys.is_true);
    g_assert_cmpuint(count_and_free(keys), <=, 500);
    g_assert_cmpuint(motion.n_reads, <, 60000);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/export/sampler/spins", test_spins);
    g_test_add_func("/export/sampler/curves", test_curves);
    g_test_add_func("/export/sampler/jumps", test_jumps);
    g_test_add_func("/export/sampler/marks", test_marks);
    g_test_add_func("/export/sampler/compact", test_compact);
    g_test_add_func("/export/sampler/limit", test_limit);
    return common_run();
}
