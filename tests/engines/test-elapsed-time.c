#include "bench.h"

static DioObject *make_clock(void)
{
    return bench_make(&dio_elapsed_time_type, 0);
}

static void test_steady(void)
{
    DioObject *clock = make_clock();

    bench_set(clock, "speed", 0.5);
    bench_set(clock, "offset", 1);
    assert_near(bench_number(clock, 5), 3.5);
    bench_set(clock, "paused", TRUE);
    assert_near(bench_number(clock, 5), 1);
}

static void test_integrates_its_speed(void)
{
    DioObject *clock = make_clock();
    DioKeyframes *speed =
        bench_track(DIO_VALUE_TYPE_DOUBLE, (double[]){0, 10}, (double[]){0, 10}, 2);

    bench_wire(speed, "value", clock, "speed");
    assert_near(bench_number(clock, 4), 8);
    assert_near(bench_number(clock, 12), 70);
    /* Looking at other times leaves the present as it was. */
    assert_near(bench_get(clock, "speed", 12).number, 10);

    bench_set(speed, "speed", 2);
    assert_near(bench_number(clock, 4), 16);
}

static void test_pauses_without_a_jump(void)
{
    DioObject *clock = make_clock();
    double last = 0;

    bench_wire(bench_track(DIO_VALUE_TYPE_BOOL, (double[]){0, 1.2, 3},
                           (gboolean[]){FALSE, TRUE, FALSE}, 3),
               "value", clock, "paused");
    assert_near(bench_number(clock, 2), 1.2);
    assert_near(bench_number(clock, 4), 2.2);
    for (int i = 1; i < 4000; i++) {
        const double now = bench_number(clock, i * 0.001);
        g_assert_cmpfloat(now - last, >=, -1e-12);
        g_assert_cmpfloat(now - last, <=, 0.001 + 1e-12);
        last = now;
    }
}

static DioObject *make_wobbling_clock(void)
{
    DioObject *clock = make_clock();
    bench_wire(bench_make(&dio_noise_type, DIO_VALUE_TYPE_DOUBLE), "value", clock, "speed");
    return clock;
}

static void test_any_order_gives_the_same_bits(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    DioObject *scrubbed = make_wobbling_clock();

    for (int i = 0; i < 30; i++) {
        const double time = g_rand_double_range(random, -1, 20);
        g_assert_cmpfloat(bench_number(scrubbed, time), ==,
                          bench_number(make_wobbling_clock(), time));
    }
}

static void test_playing_on_costs_little(void)
{
    DioObject *clock = make_wobbling_clock();

    bench_number(clock, 600);
    const guint64 before = bench_graph()->evaluations;
    bench_number(clock, 600.02);
    g_assert_cmpuint(bench_graph()->evaluations - before, <, 12);
    bench_number(clock, 300);
    g_assert_cmpuint(bench_graph()->evaluations - before, <, 300);
}

static void test_runs_on_another_clock(void)
{
    DioObject *outer = make_clock(), *inner = make_clock();

    bench_set(outer, "offset", 1);
    bench_wire(bench_track(DIO_VALUE_TYPE_BOOL, (double[]){0, 2}, (gboolean[]){FALSE, TRUE}, 2),
               "value", outer, "paused");
    bench_wire(bench_track(DIO_VALUE_TYPE_DOUBLE, (double[]){1, 1}, (double[]){1, 3}, 2), "value",
               inner, "speed");
    bench_wire(outer, "value", inner, "time");
    assert_near(bench_number(inner, 1.5), 1 + 1 + 0.5 * 3);
    assert_near(bench_number(inner, 9), 1 + 1 + 3);
}

static void test_a_tower_of_clocks_is_bounded(void)
{
    DioObject *clock = make_clock();

    for (int i = 0; i < 30; i++) {
        DioObject *next = make_clock();
        bench_wire(clock, "value", next, "speed");
        clock = next;
    }
    g_assert_true(isfinite(bench_number(clock, 1)));
    g_assert_cmpuint(bench_graph()->evaluations, <, 2000000);
    g_assert_cmpuint(bench_count_problems(clock), ==, 1);
}

int main(int argc, char **argv)
{
    bench_init(&argc, &argv);
    bench_add("/elapsed-time/steady", test_steady);
    bench_add("/elapsed-time/integral", test_integrates_its_speed);
    bench_add("/elapsed-time/pause", test_pauses_without_a_jump);
    bench_add("/elapsed-time/any-order", test_any_order_gives_the_same_bits);
    bench_add("/elapsed-time/checkpoints", test_playing_on_costs_little);
    bench_add("/elapsed-time/nested", test_runs_on_another_clock);
    bench_add("/elapsed-time/tower", test_a_tower_of_clocks_is_bounded);
    return g_test_run();
}
