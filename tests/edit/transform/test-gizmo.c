#include "fixture.h"

#include "edit/transform/gizmo.h"

static DioGizmo make_gizmo(DioTool tool, DioVec3 eye, int scale)
{
    DioGizmo gizmo = {tool, dio_mat4_identity};

    dio_view_init(&gizmo.view, eye, dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 45, 800 * scale,
                  600 * scale);
    gizmo.view.scale = scale;
    return gizmo;
}

static DioVec2 pixel_of(const DioGizmo *gizmo, double x, double y, double z)
{
    DioVec2 pixel;

    g_assert_true(dio_view_project(&gizmo->view, dio_vec3(x, y, z), &pixel));
    return pixel;
}

static void test_size_and_handles(Fixture *f, gconstpointer data)
{
    for (int scale = 1; scale <= 2; scale++) {
        for (int power = -2; power < 7; power++) {
            const DioGizmo gizmo =
                make_gizmo(DIO_TOOL_MOVE, dio_vec3(0, -pow(10, power), 0), scale);
            DioVec2 points[DIO_GIZMO_MAX_POINTS];

            g_assert_cmpuint(dio_gizmo_get_outline(&gizmo, DIO_HANDLE_X, points), ==, 2);
            g_assert_cmpfloat_with_epsilon(points[1].x / scale, 400 + DIO_GIZMO_SIZE, 1e-6);
            g_assert_cmpuint(dio_gizmo_get_outline(&gizmo, DIO_HANDLE_Y, points), ==, 0);

            const struct {
                double x, y;
                DioHandle handle;
            } probes[] = {{470, 305, DIO_HANDLE_X},    {403, 230, DIO_HANDLE_Z},
                          {440, 260, DIO_HANDLE_ZX},   {402, 301, DIO_HANDLE_VIEW},
                          {470, 312, DIO_HANDLE_NONE}, {330, 300, DIO_HANDLE_NONE}};
            for (guint i = 0; i < G_N_ELEMENTS(probes); i++)
                g_assert_cmpint(dio_gizmo_find_handle(
                                    &gizmo, (DioVec2){probes[i].x * scale, probes[i].y * scale}),
                                ==, probes[i].handle);
        }
    }
}

static void test_move(Fixture *f, gconstpointer data)
{
    const DioGizmo gizmo = make_gizmo(DIO_TOOL_MOVE, dio_vec3(4, -7, 3), 1);
    DioGizmoDrag drag;

    dio_gizmo_drag_begin(&drag, &gizmo, DIO_HANDLE_X, pixel_of(&gizmo, 1, 0, 0));
    dio_gizmo_drag_update(&drag, pixel_of(&gizmo, 2.53, 0, 0), 0);
    assert_near(drag.motion.amount, dio_vec3(1.53, 0, 0));
    dio_gizmo_drag_update(&drag, drag.last, DIO_DRAG_SNAP);
    g_autofree char *text = dio_gizmo_drag_describe(&drag);
    g_assert_cmpstr(text, ==, "X 1.5 m");

    /* A fine drag carries on from where the coarse one was. */
    dio_gizmo_drag_update(&drag, pixel_of(&gizmo, 3.03, 0, 0), DIO_DRAG_FINE);
    g_assert_cmpfloat_with_epsilon(drag.motion.amount.x, 1.58, 0.01);

    dio_gizmo_drag_begin(&drag, &gizmo, DIO_HANDLE_XY, pixel_of(&gizmo, 0.5, 0.5, 0));
    dio_gizmo_drag_update(&drag, pixel_of(&gizmo, -1, 2.5, 0), 0);
    assert_near(drag.motion.amount, dio_vec3(-1.5, 2, 0));
    /* Above the horizon it stays where it was. */
    dio_gizmo_drag_update(&drag, (DioVec2){400, -500}, 0);
    assert_near(drag.motion.amount, dio_vec3(-1.5, 2, 0));
}

static void test_rotate(Fixture *f, gconstpointer data)
{
    DioGizmo gizmo = make_gizmo(DIO_TOOL_ROTATE, dio_vec3(4, -7, 6), 1);
    DioGizmoDrag drag;

    dio_gizmo_drag_begin(&drag, &gizmo, DIO_HANDLE_Z, pixel_of(&gizmo, 1, 0, 0));
    for (int degrees = 0; degrees <= 400; degrees += 20)
        dio_gizmo_drag_update(
            &drag, pixel_of(&gizmo, cos(DIO_RADIANS(degrees)), sin(DIO_RADIANS(degrees)), 0), 0);
    g_assert_cmpfloat(drag.motion.degrees, ==, 400);
    dio_gizmo_drag_update(&drag, drag.last, DIO_DRAG_SNAP);
    g_assert_cmpfloat(drag.motion.degrees, ==, 405);

    /* From its edge, the near side of the ring follows the pointer. */
    gizmo = make_gizmo(DIO_TOOL_ROTATE, dio_vec3(0, -10, 0), 1);
    dio_gizmo_drag_begin(&drag, &gizmo, DIO_HANDLE_Z, (DioVec2){400, 300});
    dio_gizmo_drag_update(&drag, (DioVec2){400 + DIO_GIZMO_SIZE, 300}, 0);
    g_assert_cmpfloat_with_epsilon(drag.motion.degrees, DIO_DEGREES(1), 0.1);
}

static void test_scale(Fixture *f, gconstpointer data)
{
    const DioGizmo gizmo = make_gizmo(DIO_TOOL_SCALE, dio_vec3(4, -7, 3), 1);
    DioGizmoDrag drag;

    dio_gizmo_drag_begin(&drag, &gizmo, DIO_HANDLE_Z, pixel_of(&gizmo, 0, 0, 1));
    dio_gizmo_drag_update(&drag, pixel_of(&gizmo, 0, 0, 2.5), 0);
    assert_near(drag.motion.amount, dio_vec3(1, 1, 2.5));
    dio_gizmo_drag_update(&drag, pixel_of(&gizmo, 0, 0, 0.01), DIO_DRAG_SNAP);
    assert_near(drag.motion.amount, dio_vec3(1, 1, 0.1));

    dio_gizmo_drag_begin(&drag, &gizmo, DIO_HANDLE_VIEW, (DioVec2){400, 300});
    dio_gizmo_drag_update(&drag, (DioVec2){400 + DIO_GIZMO_SIZE, 300}, 0);
    assert_near(drag.motion.amount, dio_vec3(2, 2, 2));
}

static void test_nudge(Fixture *f, gconstpointer data)
{
    DioGizmo gizmo = make_gizmo(DIO_TOOL_MOVE, dio_vec3(-7, 2, 3), 1);

    assert_near(dio_gizmo_get_nudge(&gizmo, dio_vec3(1, 0, 0), FALSE).amount, dio_vec3(0, -0.1, 0));
    assert_near(dio_gizmo_get_nudge(&gizmo, dio_vec3(0, -1, 0), TRUE).amount,
                dio_vec3(0, 0, -0.01));
    assert_near(dio_gizmo_get_nudge(&gizmo, dio_vec3(0, 0, 1), FALSE).amount, dio_vec3(-0.1, 0, 0));
    gizmo.tool = DIO_TOOL_ROTATE;
    const DioMotion turn = dio_gizmo_get_nudge(&gizmo, dio_vec3(1, 0, 0), FALSE);
    assert_near(dio_vec3_scale(turn.axis, turn.degrees), dio_vec3(0, 0, 15));

    /* From anywhere, the three pairs of keys reach all three axes. */
    for (int i = 0; i < 200; i++) {
        const DioVec3 eye = {g_test_rand_double_range(-9, 9), g_test_rand_double_range(-9, 9),
                             g_test_rand_double_range(-9, 9)};
        DioVec3 sum = {0};

        gizmo = make_gizmo(DIO_TOOL_SCALE, eye, 1);
        for (int k = 0; k < 3; k++)
            sum = dio_vec3_add(
                sum, dio_gizmo_get_nudge(&gizmo, dio_vec3(k == 0, k == 1, k == 2), FALSE).amount);
        assert_near(sum, dio_vec3(3.1, 3.1, 3.1));
    }
}

int main(int argc, char **argv)
{
    static const Test tests[] = {
        {"/gizmo/size-and-handles", test_size_and_handles},
        {"/gizmo/move", test_move},
        {"/gizmo/rotate", test_rotate},
        {"/gizmo/scale", test_scale},
        {"/gizmo/nudge", test_nudge},
        {0},
    };

    return run_tests(argc, argv, tests);
}
