/* The keys of curves and gradients. */
#include "edit/state/stops.h"
#include "scene/particles/life.h"
#include "tests/common.h"

static GArray *make_curve(const DioVec2 *keys, gsize n_keys)
{
    g_autoptr(GBytes) bytes = g_bytes_new(keys, n_keys * sizeof *keys);

    return dio_stops_new(&DIO_VALUE_ARRAY(VEC2, bytes));
}

static gsize count_saved(const GArray *stops, DioKind kind)
{
    g_auto(DioValue) value = {0};

    dio_stops_to_value(stops, kind, &value);
    return dio_value_get_length(&value);
}

static void test_empty(void)
{
    g_autoptr(GArray) stops = dio_stops_new(&DIO_VALUE_ARRAY(VEC4, NULL));

    g_assert_cmpuint(stops->len, ==, 2);
    g_assert_cmpuint(count_saved(stops, DIO_KIND_VEC4), ==, 0);

    g_assert_cmpuint(dio_stops_replace(stops, 1, (DioStop){1, {1, 1, 0}}), ==, 1);
    g_assert_cmpuint(count_saved(stops, DIO_KIND_VEC4), ==, 2);
    g_assert_cmpfloat(dio_stops_sample(stops, 0.25).values[2], ==, 0.75);

    g_assert_cmpuint(dio_stops_remove(stops, 0), ==, 0);
    g_assert_cmpfloat(dio_stops_sample(stops, 0.25).values[2], ==, 0);
    g_assert_cmpuint(dio_stops_remove(stops, 0), ==, 0);
    g_assert_cmpuint(count_saved(stops, DIO_KIND_VEC4), ==, 0);
}

static void test_moving(void)
{
    g_autoptr(GArray) stops = make_curve((DioVec2[]){{1, 3}, {0, 1}, {0.5, 2}}, 3);

    g_assert_cmpuint(dio_stops_replace(stops, 0, (DioStop){0.5, {1}}), ==, 0);
    g_assert_cmpuint(dio_stops_replace(stops, 0, (DioStop){0.6, {1}}), ==, 1);
    g_assert_cmpuint(dio_stops_replace(stops, 1, (DioStop){7, {1}}), ==, 1);
    g_assert_cmpfloat(dio_stops_at(stops, 1).place, ==, 1);
    g_assert_cmpuint(dio_stops_replace(stops, 2, (DioStop){-1, {3}}), ==, 0);
    g_assert_cmpfloat(dio_stops_at(stops, 0).place, ==, 0);
}

static void test_graph(void)
{
    g_autoptr(GArray) stops = make_curve((DioVec2[]){{0, 0.5}, {0.5, 1}, {0.6, 3.2}}, 3);
    double distance;

    g_assert_cmpfloat(dio_stops_get_span(stops, (DioRange){0}).max, ==, 4);
    g_assert_cmpuint(dio_stops_find(stops, 0.6, 1, (DioVec2){100, 10}, &distance), ==, 1);
    g_assert_cmpfloat_with_epsilon(distance, 10, 1e-9);
    g_assert_cmpuint(dio_stops_find(stops, 0.6, 1, (DioVec2){100, 0}, &distance), ==, 2);

    dio_stops_remove(stops, 2);
    g_assert_cmpfloat(dio_stops_get_span(stops, (DioRange){0}).max, ==, 2);
    g_assert_cmpfloat(dio_stops_get_span(stops, (DioRange){0, 1}).max, ==, 1);
}

/* The graph shows what the particles do, whatever the order in the file, and adding keys beside
 * others changes nothing. */
static void test_random(void)
{
    GRand *random = common_random();

    for (guint round = 0; round < 200; round++) {
        DioVec2 keys[6];
        const gsize n_keys = round % (G_N_ELEMENTS(keys) + 1);

        for (gsize i = 0; i < n_keys; i++)
            keys[i] = (DioVec2){g_rand_double_range(random, -0.2, 1.2), g_rand_double(random)};

        g_autoptr(GBytes) original = g_bytes_new(keys, n_keys * sizeof *keys);
        g_autoptr(GArray) stops = make_curve(keys, n_keys);
        g_auto(DioValue) saved = {0};

        for (guint i = 0; i < 3; i++)
            dio_stops_add_beside(stops, (guint) g_rand_int_range(random, 0, (int) stops->len));
        for (guint i = 1; i < stops->len; i++)
            g_assert_cmpfloat(dio_stops_at(stops, i - 1).place, <=, dio_stops_at(stops, i).place);
        dio_stops_to_value(stops, DIO_KIND_VEC2, &saved);
        for (guint i = 0; i <= 20; i++) {
            const double place = i / 20.0, wanted = dio_life_curve_get(original, place);

            g_assert_cmpfloat_with_epsilon(dio_stops_sample(stops, place).values[0], wanted, 1e-9);
            g_assert_cmpfloat_with_epsilon(dio_life_curve_get(saved.array, place), wanted, 1e-9);
        }
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/stops/empty", test_empty);
    g_test_add_func("/stops/moving", test_moving);
    g_test_add_func("/stops/graph", test_graph);
    g_test_add_func("/stops/random", test_random);
    return common_run();
}
