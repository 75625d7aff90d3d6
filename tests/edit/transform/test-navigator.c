#include "fixture.h"

#include "edit/transform/arrange.h"
#include "edit/transform/navigator.h"
#include "edit/transform/viewpoint.h"
#include "scene/nodes/lod.h"
#include "scene/pick/pick.h"

static DioVec3 seen_at(const DioNavigator *navigator, DioVec3 point)
{
    DioView view;
    DioVec2 pixel;

    dio_navigator_get_view(navigator, 800, 600, &view);
    g_assert_true(dio_view_project(&view, point, &pixel));
    return dio_vec3(pixel.x, pixel.y, 0);
}

static void test_point_stays_under_pointer(Fixture *f, gconstpointer data)
{
    const DioVec3 point = {1, -2, 0.5};

    for (guint orthographic = 0; orthographic < 2; orthographic++) {
        DioNavigator navigator;
        dio_navigator_init(&navigator);
        navigator.orthographic = orthographic;

        const DioVec3 pixel = seen_at(&navigator, point);
        dio_navigator_focus(&navigator, point);
        assert_near(seen_at(&navigator, point), pixel);
        dio_navigator_orbit(&navigator, point, 70, 200);
        assert_near(seen_at(&navigator, point), pixel);
        dio_navigator_zoom(&navigator, point, 0.3);
        assert_near(seen_at(&navigator, point), pixel);
        dio_navigator_pan(&navigator, 60 / 600.0, 30 / 600.0);
        assert_near(seen_at(&navigator, point), dio_vec3(pixel.x + 60, pixel.y + 30, 0));
    }
}

static void test_sides_and_flight(Fixture *f, gconstpointer data)
{
    static const DioVec3 eyes[] = {{8, 0, 0},  {0, 8, 0},  {0, 0, 8},
                                   {-8, 0, 0}, {0, -8, 0}, {0, 0, -8}};
    DioNavigator navigator;

    dio_navigator_init(&navigator);
    for (DioSide side = 0; side < DIO_N_SIDES; side++) {
        dio_navigator_look_from(&navigator, side);
        assert_near(dio_navigator_get_eye(&navigator), eyes[side]);
        g_assert_cmpint(dio_navigator_get_side(&navigator), ==, side);
        g_assert_true(navigator.orthographic);
    }

    dio_navigator_look_from(&navigator, DIO_SIDE_FRONT);
    dio_navigator_orbit(&navigator, dio_navigator_get_eye(&navigator), 90, 0);
    g_assert_false(navigator.orthographic);
    dio_navigator_fly(&navigator, dio_vec3(1, 2, 3));
    assert_near(dio_navigator_get_eye(&navigator), dio_vec3(-2, -7, 3));
}

static void test_adopt(Fixture *f, gconstpointer data)
{
    DioNavigator navigator;
    DioView view;

    dio_navigator_init(&navigator);
    dio_view_init(&f->view, dio_vec3(3, 4, 5), dio_vec3(-1, 2, 0), dio_vec3(0, 0, 1), 70, 800, 600);
    dio_navigator_adopt(&navigator, &f->view);
    dio_navigator_get_view(&navigator, 800, 600, &view);
    g_assert_true(dio_mat4_near(&view.eye_to_world, &f->view.eye_to_world, 1e-9));
    g_assert_cmpfloat_with_epsilon(view.top, f->view.top, 1e-9);
}

static void test_centimetre_in_ten_kilometres(Fixture *f, gconstpointer data)
{
    const DioVec3 place = {4990, -4990, 0.005};
    DioTransform *bead = add_box(f, f->root, place, dio_vec3(0.01, 0.01, 0.01));
    DioNavigator navigator;

    add_box(f, f->root, dio_vec3(0, 0, -1), dio_vec3(10000, 10000, 2));
    select_node(f, bead);

    const DioAabb box = dio_paths_get_box(dio_selection_get_paths(f->selection), &f->stage);
    dio_navigator_init(&navigator);
    dio_navigator_frame(&navigator, &box, 800, 600);
    g_assert_cmpfloat(navigator.distance, <, 0.05);

    for (guint i = 0; i < 36; i++) {
        dio_navigator_orbit(&navigator, navigator.center, 10, 1);
        dio_navigator_get_view(&navigator, 800, 600, &f->view);

        g_autoptr(GArray) on =
            dio_pick(&f->stage, NULL, (DioVec2){450, 300}, DIO_PICK_NEAREST, NULL);
        g_autoptr(GArray) off =
            dio_pick(&f->stage, NULL, (DioVec2){790, 590}, DIO_PICK_NEAREST, NULL);
        g_assert_true(dio_path_get_node(g_array_index(on, DioHit, 0).path->parent) ==
                      DIO_NODE(bead));
        g_assert_true(dio_path_get_node(g_array_index(off, DioHit, 0).path->parent) !=
                      DIO_NODE(bead));
    }
}

static void test_approach(Fixture *f, gconstpointer data)
{
    DioGroup *lod = add(f, f->root, "children", &dio_lod_type);
    DioNavigator navigator;

    add_box(f, lod, dio_vec3(0, 0, 0), dio_vec3(1, 1, 1));
    set(f, dio_links_at(&lod->children, 0)->use, "range", &DIO_VALUE(VEC2, .vec2 = {0, 50}));
    dio_navigator_init(&navigator);
    dio_navigator_approach(&navigator, &f->stage);
    g_assert_cmpfloat(navigator.distance, ==, 8);
    navigator.distance = 1000;
    dio_navigator_approach(&navigator, &f->stage);
    g_assert_cmpfloat(navigator.distance, <, 50);
}

static void test_widen_and_include(Fixture *f, gconstpointer data)
{
    const DioRay corner = dio_view_get_ray(&f->view, 0, 0);
    DioNavigator navigator;

    g_assert_cmpfloat(dio_view_widen(&f->view, 400, 600).y, ==, 0.5);
    assert_near(dio_view_get_ray(&f->view, 0, 150).direction, corner.direction);

    dio_navigator_init(&navigator);
    g_assert_cmpfloat(seen_at(&navigator, dio_vec3(2, -2, 4)).y, <, 0);
    dio_navigator_include(&navigator, dio_vec3(2, -2, 4), 800, 600);
    g_assert_cmpfloat(seen_at(&navigator, dio_vec3(2, -2, 4)).y, >, 60);
}

int main(int argc, char **argv)
{
    static const Test tests[] = {
        {"/navigator/point-stays-under-pointer", test_point_stays_under_pointer},
        {"/navigator/sides-and-flight", test_sides_and_flight},
        {"/navigator/approach", test_approach},
        {"/navigator/widen-and-include", test_widen_and_include},
        {"/navigator/adopt", test_adopt},
        {"/navigator/centimetre-in-ten-kilometres", test_centimetre_in_ten_kilometres},
        {0},
    };

    return run_tests(argc, argv, tests);
}
