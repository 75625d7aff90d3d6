#include "stage.h"

/* Enough to be baked. */
static void add_boxes(Stage *stage, gpointer parent, int spacing)
{
    for (int i = 0; i < 100; i++)
        stage_build(stage, parent,
                    "['Transform', {'translation':[%d.25,%d.25,-1], 'rotation':[%d,20,0]},"
                    "['Box', {'size':[0.3,0.3,0.3]}]]",
                    (i % 10 - 5) * spacing, (i / 10 - 5) * spacing, i * 7);
}

static void test_far_from_the_origin(Stage *stage)
{
    const DioVec3 shift = {6.7e6, -6.7e6, 6.7e6}, eye = {0.1234, 0.4321, 20};
    gpointer world = stage_build(stage, NULL, "['Transform', " TILE("0.3,0.1,0", RED) "]");

    add_boxes(stage, world, 1);
    stage_look(stage, eye, dio_vec3(0, 0, 0));
    stage_draw(stage, 0);
    g_autoptr(DioImage) at_home = dio_image_ref(stage->picture);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), >, 200);

    dio_object_set_named(world, "translation", &DIO_VALUE(VEC3, .vec3 = shift));
    stage_look(stage, dio_vec3_add(eye, shift), shift);
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_compare(stage, at_home), <=, 2);
}

static void test_small_in_a_large_scene(Stage *stage)
{
    const DioVec3 place = {4321.987, -4567.123, 0.001};

    add_boxes(stage, NULL, 1000);
    stage_build(stage, NULL, "['Transform', {'scale':[5000,5000,1]}, " TILE("0,0,0", GREEN) "]");
    stage_build(stage, NULL,
                "['Transform', {'translation':[4321.987,-4567.123,0.001], 'scale':[0.005,0.005,1]},"
                "" TILE("0,0,0", RED) "]");
    stage_look(stage, dio_vec3_add(place, dio_vec3(0, 0, 0.05)), place);
    stage_draw(stage, 0);

    /* To the pixel, before ground that is 1 mm behind it. */
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 32 * 32);
    stage_expect(stage, -0.99, -0.99, "255 0 0");
    stage_expect(stage, 0.99, 0.99, "255 0 0");
    stage_expect(stage, 1.5, 0, "0 255 0");
}

static void test_culling(Stage *stage)
{
    stage_build(stage, NULL,
                "['Group', " TILE("0,0,0", RED) "," TILE("9,0,0", RED) "," TILE("0,0,20", RED) "]");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage->stats.instances, ==, 1);
    g_assert_cmpuint(stage->stats.triangles, ==, 2);
    g_assert_cmpuint(stage->stats.draw_calls, ==, 1);
}

static void test_budget(Stage *stage)
{
    gpointer top = stage_build(stage, NULL, "['Group']"), group = top;

    for (guint i = 0; i < 40; i++) {
        gpointer inner = stage_build(stage, group, "['Group']");
        dio_object_link(group, "children", inner);
        group = inner;
    }
    stage_build(stage, group, "['Transform', {'scale':[1e-3,1e-3,1e-3]}, ['Sphere']]");
    stage_draw(stage, 0);
    g_assert_true(stage->stats.over_budget);
    g_assert_cmpuint(stage->stats.instances, >, 0);
    g_assert_cmpuint(stage->stats.instances, <=, 100000);
}

static void test_samples(Stage *stage)
{
    stage_build(stage, NULL, TILE("0.03125,0,0", RED));
    stage->options.samples = 4;
    stage_draw(stage, 0);
    stage_expect(stage, 0, 0, "255 0 0");
    stage_expect(stage, 1, 0, "128 0 0");
}

static void test_too_large(Stage *stage)
{
    g_autoptr(GError) error = NULL;

    stage->view.width = 1 << 20;
    g_assert_null(
        dio_renderer_capture(stage->renderer, stage->scene, &stage->view, &stage->options, &error));
    g_assert_nonnull(error);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add("far-from-the-origin", test_far_from_the_origin);
    stage_add("small-in-a-large-scene", test_small_in_a_large_scene);
    stage_add("culling", test_culling);
    stage_add("budget", test_budget);
    stage_add("samples", test_samples);
    stage_add("too-large", test_too_large);
    return g_test_run();
}
