#include "stage.h"

/* Fonts differ, so these rely only on what holds for any: an O has a hole, and an L a foot. */
#define CENTRED "'align':'center', 'anchor':'middle', 'color':[1,0,0,1]"

static double get_height(Stage *stage)
{
    stage_draw(stage, 0);
    const DioAabb box = stage_get_extent(stage);
    return dio_aabb_is_empty(&box) ? 0 : box.max.y - box.min.y;
}

static void test_world(Stage *stage)
{
    gpointer text =
        stage_build(stage, NULL, "['Text', {'text':'O', 'plane':'xy', 'size':4, " CENTRED "}]");

    g_assert_cmpfloat_with_epsilon(get_height(stage), 48, 6);
    stage_expect(stage, 0, 0, "0 0 0");
    g_assert_cmpuint(stage_count(stage, "255 0 0"), >, 300);

    stage_set(text, "{'text':'L', 'color':[0,1,0,1]}");
    stage_draw(stage, 0);
    const DioAabb box = stage_get_extent(stage);
    g_assert_cmpuint(stage_pixel(stage, (int) box.max.x - 3, (int) box.min.y + 2)[1], ==, 255);
    g_assert_cmpuint(stage_pixel(stage, (int) box.max.x - 3, (int) box.max.y - 3)[1], ==, 0);

    stage_set(text, "{'plane':'xz', 'anchor':'baseline', 'size':1}");
    g_assert_cmpfloat(get_height(stage), ==, 0);
}

static void test_sharp(Stage *stage)
{
    stage_build(stage, NULL, "['Text', {'text':'O', 'plane':'xy', 'size':4, " CENTRED "}]");
    stage_draw(stage, 0);

    /* A hundred times closer to its outer edge, the blur is still a pixel wide. */
    DioVec3 edge = {stage_get_extent(stage).min.x / 16 - 2, 0, 0};
    for (int height = 100; height > 0; height /= 10) {
        stage_look(stage, dio_vec3(edge.x, 0, height / 10.0), edge);
        stage_draw(stage, 0);
        edge.x += (stage_get_extent(stage).min.x / 16 - 2) * height / 100;
    }
    const guint ink = stage_count(stage, "255 0 0"), paper = stage_count(stage, "0 0 0");
    g_assert_cmpuint(MIN(ink, paper), >, 1000);
    g_assert_cmpuint(STAGE_SIZE * STAGE_SIZE - ink - paper, <=, 2 * STAGE_SIZE);
}

static void test_facing_and_label(Stage *stage)
{
    gpointer text = stage_build(
        stage, NULL, "['Text', {'text':'L', 'placement':'facing', 'size':2, " CENTRED "}]");
    const double height = get_height(stage);

    stage_look(stage, dio_vec3(20, 0, 0), dio_vec3(0, 0, 0));
    g_assert_cmpfloat_with_epsilon(get_height(stage), height / 2, 2);
    stage_set(text, "{'placement':'label', 'pixel-size':32}");
    g_assert_cmpfloat_with_epsilon(get_height(stage), height, 1.5);
    stage->view.scale = 2;
    g_assert_cmpfloat_with_epsilon(get_height(stage), 2 * height, 3);
    stage_look(stage, dio_vec3(20, 0, 0), dio_vec3(40, 0, 0));
    g_assert_cmpfloat(get_height(stage), ==, 0);
}

static void test_screen(Stage *stage)
{
    stage_build(
        stage, NULL,
        "['Text', {'text':'L', 'placement':'screen', 'pixel-size':32, 'position':[0.5,0.25,0],"
        "'color':[1,0,0,1]}]");
    stage_look(stage, dio_vec3(500, 7, 0), dio_vec3(900, 0, 0));
    stage_draw(stage, 0);
    const guint ink = stage_count(stage, "255 0 0");
    g_assert_cmpfloat_with_epsilon(stage_get_extent(stage).min.x, 34, 3);
    g_assert_cmpfloat(stage_get_extent(stage).min.y, ==, 16);

    stage_build(stage, NULL, TILE("0,0,9.9", BLUE));
    stage_look(stage, dio_vec3(0, 0, 10), dio_vec3(0, 0, 0));
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "0 0 0"), ==, 0);
    g_assert_cmpfloat_with_epsilon(stage_count(stage, "255 0 0"), ink, 3);
}

static void test_outlined(Stage *stage)
{
    gpointer text =
        stage_build(stage, NULL, "['Text', {'text':'LL', 'plane':'xy', 'size':2, " CENTRED "}]");
    g_autoptr(DioPath) path = stage_path(stage, text);

    stage_draw(stage, 0);
    const DioAabb ink = stage_get_extent(stage);
    stage->options.outlined = &path;
    stage->options.n_outlined = 1;
    stage_draw(stage, 0);

    /* Around the line, well clear of the letters. */
    const int top = (int) stage_get_extent(stage).max.y - 1;
    g_assert_cmpint(top, >, (int) ink.max.y + 3);
    for (int x = (int) ink.min.x; x < (int) ink.max.x; x++)
        g_assert_cmpuint(stage_pixel(stage, x, top)[0], >, 200);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add("world", test_world);
    stage_add("sharp", test_sharp);
    stage_add("facing-and-label", test_facing_and_label);
    stage_add("screen", test_screen);
    stage_add("outlined", test_outlined);
    return g_test_run();
}
