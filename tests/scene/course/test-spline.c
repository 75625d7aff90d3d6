#include "../../common.h"

#include "scene/course/spline.h"

#define N_POINTS 7

/* Their steps differ by up to a thousand times. */
static GBytes *make_uneven_points(DioVec3 *points)
{
    points[0] = common_random_vec3(10);
    for (guint i = 1; i < N_POINTS; i++)
        points[i] =
            dio_vec3_add(points[i - 1],
                         common_random_vec3(pow(10, g_rand_double_range(common_random(), -1, 2))));
    return g_bytes_new(points, N_POINTS * sizeof *points);
}

static void check_stretch(const DioSpline *spline, gsize index, DioVec3 from, DioVec3 to)
{
    const DioVec3 chord = dio_vec3_sub(to, from);
    double reached = 0;

    assert_vec3(dio_spline_sample(spline, index, 0), from.x, from.y, from.z);
    assert_vec3(dio_spline_sample(spline, index, 1), to.x, to.y, to.z);
    for (int k = 1; k <= 40; k++) {
        const DioVec3 at = dio_spline_sample(spline, index, k / 40.0);
        const double along = dio_vec3_dot(dio_vec3_sub(at, from), chord);

        g_assert_cmpfloat(along, >, reached);
        g_assert_cmpfloat(at.z, >=, MIN(from.z, to.z) - 1e-9);
        g_assert_cmpfloat(at.z, <=, MAX(from.z, to.z) + 1e-9);
        reached = along;
    }
}

static void test_never_loops_or_dips(void)
{
    for (guint round = 0; round < 200; round++) {
        DioVec3 points[N_POINTS];
        g_autoptr(GBytes) bytes = make_uneven_points(points);
        g_autoptr(DioSpline) spline = dio_spline_new_shaped(bytes, NULL, round % 2 == 1);

        g_assert_cmpuint(dio_spline_count_stretches(spline), ==, N_POINTS - 1 + round % 2);
        for (gsize i = 0; i < dio_spline_count_stretches(spline); i++)
            check_stretch(spline, i, points[i], points[(i + 1) % N_POINTS]);
    }
}

static void test_a_long_straight_stays_straight(void)
{
    const DioVec3 points[] = {{0, 0, 0}, {1000, 0, 0}, {1000, 2, 0}, {0, 2, 0}};
    g_autoptr(GBytes) bytes = g_bytes_new(points, sizeof points);
    g_autoptr(DioSpline) spline = dio_spline_new_shaped(bytes, NULL, FALSE);

    for (int k = 0; k <= 50; k++)
        g_assert_cmpfloat(fabs(dio_spline_sample(spline, 0, k / 50.0).y), <, 1);
}

static void test_points_in_a_line_give_a_straight_leg(void)
{
    const DioVec3 points[] = {
        {-200, 0, 40}, {0, 0, 10}, {200, 0, 40}, {300, 200, 60}, {-300, 200, 60}};
    g_autoptr(GBytes) bytes = g_bytes_new(points, sizeof points);
    g_autoptr(DioSpline) spline = dio_spline_new_shaped(bytes, NULL, TRUE);

    for (int k = 0; k < 40; k++)
        g_assert_cmpfloat(fabs(dio_spline_sample(spline, k / 20, k % 20 / 20.0).y), <, 0.1);
}

static void test_even_speed(void)
{
    for (guint round = 0; round < 40; round++) {
        DioVec3 points[N_POINTS], direction;
        g_autoptr(GBytes) bytes = make_uneven_points(points);
        g_autoptr(DioSpline) model = dio_spline_new_shaped(bytes, NULL, TRUE);
        const DioMat4 matrix = common_random_matrix();
        g_autoptr(DioSpline) spline = dio_spline_new_transformed(model, &matrix);
        const double length = dio_spline_get_length(spline), step = length * 1e-6;

        for (int k = 0; k < 50; k++) {
            const double at = length * (k + 0.5) / 50;
            const DioVec3 here = dio_spline_locate(spline, at, &direction);

            g_assert_cmpfloat_with_epsilon(
                dio_vec3_distance(here, dio_spline_locate(spline, at + step, &direction)) / step, 1,
                0.01);
        }
    }
}

static void test_tangents(void)
{
    const DioVec3 points[] = {{5, 0, 0}, {0, 5, 0}, {-5, 0, 0}, {0, -5, 0}};
    const DioVec3 tangents[] = {{0, 0, 0}, {-1, 0, 2}};
    g_autoptr(GBytes) bytes = g_bytes_new(points, sizeof points);
    g_autoptr(GBytes) handles = g_bytes_new(tangents, sizeof tangents);
    g_autoptr(DioSpline) circle = dio_spline_new_shaped(bytes, NULL, TRUE);
    g_autoptr(DioSpline) bent = dio_spline_new_shaped(bytes, handles, TRUE);

    g_assert_cmpfloat_with_epsilon(dio_spline_get_length(circle), 10 * G_PI, 0.01);
    assert_vec3(dio_spline_get_stretch(bent, 0)[2], 1, 5, -2);
    assert_vec3(dio_spline_get_stretch(bent, 1)[1], -1, 5, 2);
    g_assert_cmpmem(dio_spline_get_stretch(bent, 2), 4 * sizeof *points,
                    dio_spline_get_stretch(circle, 2), 4 * sizeof *points);
}

/* Saved projects move along it. */
static void test_catmull_rom(void)
{
    DioVec3 p[N_POINTS];
    g_autoptr(GBytes) bytes = make_uneven_points(p);

    for (int closed = 0; closed < 2; closed++) {
        g_autoptr(DioSpline) spline = dio_spline_new(bytes, closed, TRUE);

        for (int i = 0; i < N_POINTS - !closed; i++) {
            const double weights[] = {-9 / 128.0, 111 / 128.0, 29 / 128.0, -3 / 128.0};
            DioVec3 sum = {0};

            for (int k = 0; k < 4; k++) {
                const int at =
                    closed ? (i + k - 1 + N_POINTS) % N_POINTS : CLAMP(i + k - 1, 0, N_POINTS - 1);
                sum = dio_vec3_add(sum, dio_vec3_scale(p[at], weights[k]));
            }
            assert_vec3(dio_spline_sample(spline, (gsize) i, 0.25), sum.x, sum.y, sum.z);
        }
    }
}

static void test_too_few_points(void)
{
    const DioVec3 points[] = {{1, 2, 3}, {1, 2, 3}, {1, 2, 3}};
    DioVec3 direction;

    for (gsize i = 0; i < 8; i++) {
        const double any = i / 2 > 0;
        g_autoptr(GBytes) bytes = g_bytes_new(points, i / 2 * sizeof *points);
        g_autoptr(DioSpline) spline = dio_spline_new_shaped(bytes, NULL, i % 2 == 1);

        g_assert_cmpfloat(dio_spline_get_length(spline), ==, 0);
        assert_vec3(dio_spline_locate(spline, 1, &direction), any, 2 * any, 3 * any);
        assert_vec3(direction, 0, 0, 0);
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/spline/never-loops-or-dips", test_never_loops_or_dips);
    g_test_add_func("/spline/a-long-straight-stays-straight", test_a_long_straight_stays_straight);
    g_test_add_func("/spline/a-straight-leg", test_points_in_a_line_give_a_straight_leg);
    g_test_add_func("/spline/even-speed", test_even_speed);
    g_test_add_func("/spline/tangents", test_tangents);
    g_test_add_func("/spline/catmull-rom", test_catmull_rom);
    g_test_add_func("/spline/too-few-points", test_too_few_points);
    return common_run();
}
