#include "render/frames.h"

static void test_range(void)
{
    DioFrames whole, tail;

    g_assert_true(dio_frames_init(&whole, 0, 0.7, 30, NULL));
    g_assert_cmpint(whole.first, ==, 0);
    g_assert_cmpint(whole.last, ==, 21);
    g_assert_true(dio_frames_init(&tail, 0.1, 0.71, 30, NULL));
    g_assert_cmpint(tail.first, ==, 3);
    g_assert_cmpint(tail.last, ==, 21);
    g_assert_cmpfloat(dio_frames_get_time(&tail, 15), ==, 0.5);

    g_assert_false(dio_frames_init(&tail, 2, 1, 30, NULL));
    g_assert_false(dio_frames_init(&tail, 0, 1, 0, NULL));
    g_assert_false(dio_frames_init(&tail, 0, 1e300, 30, NULL));
}

static void test_names(void)
{
    static const char *const cases[][2] = {
        {"f%04d.png", "f0042.png"},
        {"%d", "42"},
        {"100%%/%s%n%3d%", "100%/%s%n042%"},
        {"f.png", NULL},
        {"%d-%d.png", NULL},
        {"%%d.png", NULL},
        {"%0999999999d", NULL},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = dio_frames_expand_name(cases[i][0], 42);
        g_assert_cmpstr(name, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/frames/range", test_range);
    g_test_add_func("/frames/names", test_names);
    return g_test_run();
}
