#include "stage.h"

#define OUTLINE "255 153 31"
#define TWO_TILES                                                                                  \
    "['Group', {'name':'both'},"                                                                   \
    "['Transform', {'name':'left', 'translation':[-1,0,0], 'scale':[0.5,0.5,1]}, " TILE(           \
        "0,0,0", BLUE) "], ['Transform', {'name':'right', 'translation':[1,0,0],"                  \
                       "'scale':[0.5,0.5,1]}, " TILE("0,0,0", GREEN) "]]"

static void test_grid(Stage *stage)
{
    stage->options.grid = TRUE;
    stage_look(stage, dio_vec3(0.03125, 0.03125, 10), dio_vec3(0.03125, 0.03125, 0));
    stage_draw(stage, 0);
    const guint8 *x_axis = stage_pixel(stage, 40, 31), *y_axis = stage_pixel(stage, 31, 40);
    g_assert_cmpuint(x_axis[0], >, 2 * x_axis[1]);
    g_assert_cmpuint(y_axis[1], >, 1.5 * y_axis[0]);
    g_assert_cmpuint(stage_pixel(stage, 47, 40)[2], >, 5);
    stage_expect(stage, 0.5, 0.5, "0 0 0");

    /* A floor hides it, and it lies over what is below. */
    stage_build(stage, NULL, "['Group', " TILE("1,0,0", BLUE) "," TILE("-1.5,0,-1", BLUE) "]");
    stage_draw(stage, 0);
    stage_expect(stage, 0.5, -0.01, "0 0 255");
    g_assert_cmpuint(stage_pixel(stage, 8, 31)[0], >, 100);
}

static void test_outline(Stage *stage)
{
    stage_build(stage, NULL, TWO_TILES);
    g_autoptr(DioPath) left = stage_path(stage, stage_find(stage, "left"));
    g_autoptr(DioPath) right = stage_path(stage, stage_find(stage, "right"));
    DioPath *paths[] = {left, right};

    stage->options.outlined = paths;
    stage->options.n_outlined = 1;
    stage_draw(stage, 0);
    stage_expect(stage, -1, 0.52, OUTLINE);
    stage_expect(stage, -1, 0.8, "0 0 0");
    stage_expect(stage, 1, 0.52, "0 0 0");
    g_assert_cmpuint(stage_pixel(stage, 16, 32)[2], >, 230);
    g_assert_cmpuint(stage->stats.instances, ==, 2);

    /* All of a group's children, but not one that comes later. */
    stage->options.n_outlined = 2;
    stage_draw(stage, 0);
    stage_expect(stage, 1, 0.52, OUTLINE);
    stage_build(stage, stage_find(stage, "both"), TILE("0,-2.5,0", RED));
    stage_draw(stage, 0);
    stage_expect(stage, 1, 0.52, OUTLINE);
    stage_expect(stage, 0, -1.48, "0 0 0");
}

static void test_outline_follows_switch(Stage *stage)
{
    gpointer parent = stage_build(stage, NULL, "['Switch', {'only':2}, " TILE("-9,0,0", RED) "]");
    g_autoptr(DioPath) off = stage_path(stage, stage_build(stage, parent, TILE("-1.5,0,0", RED)));
    g_autoptr(DioPath) on = stage_path(stage, stage_build(stage, parent, TILE("1.5,0,0", RED)));

    stage->options.outlined = (DioPath *[]){on, off};
    stage->options.n_outlined = 2;
    stage_draw(stage, 0);
    stage_expect(stage, 1.5, 1.02, OUTLINE);
    stage_expect(stage, -1.5, 1.02, "0 0 0");
}

static void test_isolate(Stage *stage)
{
    stage_build(stage, NULL,
                "['Group', ['Material', {'diffuse':[1,0,0,1], 'override':true}], " TWO_TILES "]");
    g_autoptr(DioPath) path = stage_path(stage, stage_find(stage, "right"));

    stage->options.isolate = path;
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 32 * 32);
    stage_expect(stage, -0.9, 0.9, "255 0 0");

    stage->options.outlined = &path;
    stage->options.n_outlined = 1;
    stage_draw(stage, 0);
    stage_expect(stage, 0, 1.02, OUTLINE);
}

static void test_hidden(Stage *stage)
{
    stage_build(stage, NULL, TWO_TILES);
    dio_node_set_hidden(stage_find(stage, "left"), TRUE);
    stage_draw(stage, 0);
    stage_expect(stage, -1, 0, "0 0 255");
    stage->options.honour_hidden = TRUE;
    stage_draw(stage, 0);
    stage_expect(stage, -1, 0, "0 0 0");
}

static void test_lines(Stage *stage)
{
    const DioLine lines[] = {
        {{-2, 0.03, -0.1}, {2, 0.03, -0.1}, {1, 1, 0, 1}},
        {{0.1, -40, -50}, {0.1, 40, -50}, {0, 1, 1, 1}},
    };

    stage_build(stage, NULL, TWO_TILES);
    stage->options.lines = lines;
    stage->options.n_lines = G_N_ELEMENTS(lines);
    stage_draw(stage, 0);
    stage_expect(stage, -0.3, 0, "255 255 0");
    stage_expect(stage, 1, 0, "0 255 0");
    stage_expect(stage, 0, 1, "0 255 255");
}

static void test_shading(Stage *stage)
{
    stage_build(
        stage, NULL,
        "['Transform', {'name':'turn', 'modes':{'cull-face':'on'}}," TILE("0.03125,0,0", BLUE) "]");
    stage->options.shading = DIO_SHADING_WIREFRAME;
    stage_draw(stage, 0);
    stage_expect(stage, 1, 0, "0 0 255");
    stage_expect(stage, 0, 0, "0 0 0");

    stage->options.shading = DIO_SHADING_NORMALS;
    stage_draw(stage, 0);
    stage_expect(stage, 0, 0, "128 128 255");

    stage->options.shading = DIO_SHADING_BACK_FACES;
    stage_draw(stage, 0);
    stage_expect(stage, 0, 0, "0 0 255");
    stage_set(stage_find(stage, "turn"), "{'rotation':[0,180,0]}");
    stage_draw(stage, 0);
    stage_expect(stage, 0, 0, "230 38 38");
}

static void test_levels(Stage *stage)
{
    stage_build(
        stage, NULL,
        "['LOD', " TILE("0,0,0", RED) ", ['Group', {'range':[50,99]}, " TILE("0,0,0", BLUE) "]]");
    stage->options.force_lod = TRUE;
    stage->options.lod_level = 7;
    stage_draw(stage, 0);
    stage_expect(stage, 0, 0, "0 0 255");

    stage->options.shading = DIO_SHADING_LOD_LEVELS;
    stage_draw(stage, 0);
    stage_expect(stage, 0, 0, "255 217 64");
    stage->options.force_lod = FALSE;
    stage_draw(stage, 0);
    stage_expect(stage, 0, 0, "89 217 102");
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add("grid", test_grid);
    stage_add("outline", test_outline);
    stage_add("outline/follows-a-switch", test_outline_follows_switch);
    stage_add("isolate", test_isolate);
    stage_add("hidden", test_hidden);
    stage_add("lines", test_lines);
    stage_add("shading", test_shading);
    stage_add("levels", test_levels);
    return g_test_run();
}
