/* Crops in the picture, against the region's own rule. */
#include "stage.h"

#include "scene/crop/crop.h"
#include "scene/pick/pick.h"

#define BLACK "0 0 0"
#define ELL "'shape':'polygon', 'corners':[[-2,-2,0],[2,-2,0],[2,0,0],[0,0,0],[0,2,0],[-2,2,0]]"
#define LEFT_HALF "'center':[-5,0,0]"

static const PictureCase cases[] = {
    {"box",
     "['Crop', {'size':[1,3,1]}," TILE("0,0,0", RED) "]",
     {{0.4, 0, "255 0 0"}, {0.6, 0, BLACK}, {-0.6, 0, BLACK}}},
    {"concave",
     "['Crop', {" ELL "}," TILE("0,0,0", RED) "]",
     {{0.5, 0.5, BLACK}, {-0.5, 0.5, "255 0 0"}, {0.5, -0.5, "255 0 0"}}},
    {"outside",
     "['Crop', {'keep':'outside', " ELL "}," TILE("0,0,0", RED) "]",
     {{0.5, 0.5, "255 0 0"}, {-0.5, 0.5, BLACK}}},
    {"heights",
     "['Crop', {'limit-height':true, 'heights':[-1,0.1], " ELL
     "}," TILE("0,0,0", RED) "," TILE("0,0,0.2", GREEN) "]",
     {{-0.5, 0.5, "255 0 0"}}},
    {"keeps-what-lies-in-a-face",
     "['Crop', {'size':[1,1,1], 'center':[0,0,0.5]}," TILE("0,0,0", RED) "]",
     {{0.1, 0.3, "255 0 0"}, {-0.3, 0.2, "255 0 0"}}},
    {"nested",
     "['Crop', {" LEFT_HALF "}, ['Transform', {'rotation':[0,0,90]}, ['Crop', {" LEFT_HALF
     "}," TILE("0,0,0", RED) "]]]",
     {{-0.5, -0.5, "255 0 0"}, {-0.5, 0.5, BLACK}, {0.5, -0.5, BLACK}}},
    {"spares-siblings",
     "['Crop', {" LEFT_HALF "}," TILE("0,1,0", RED) "]," TILE("0,-1,0", RED),
     {{0.5, 1, BLACK}, {0.5, -1, "255 0 0"}}},
    {"switched-off",
     "['Crop', {'enabled':false, " LEFT_HALF "}," TILE("0,0,0", RED) "]",
     {{0.5, 0, "255 0 0"}}},
};

/* Far from the origin, where floats are a quarter of a metre apart. */
static void test_each_pixel_and_click(Stage *stage)
{
    const DioVec3 far = {500000, 4000000, 0};
    DioCrop *crop = stage_build(
        stage, NULL,
        "['Crop', {'shape':'polygon', 'corners':[[499999.21,3999999.13,0],[500000.9,4000000.71,0],"
        "[500000.83,3999999.4,0],[500000.11,4000000.33,0],[499999.3,4000000.87,0]]}," TILE(
            "500000,4000000,0", RED) "]");
    const DioStage seen = {stage->scene, &stage->view};
    guint n_kept = 0;

    stage_look(stage, dio_vec3_add(far, dio_vec3(0, 0, 10)), far);
    stage_draw(stage, 0);
    for (int y = 16; y < 48; y++) {
        for (int x = 16; x < 48; x++) {
            const DioVec3 point = {far.x + (x - 31.5) / 16, far.y + (y - 31.5) / 16, 0};
            const gboolean is_kept = dio_region_keeps(dio_crop_get_region(crop), point);
            g_autoptr(GArray) hits =
                dio_pick(&seen, NULL, (DioVec2){x + 0.5, STAGE_SIZE - y - 0.5}, 0, NULL);

            g_assert_cmpint(stage_pixel(stage, x, y)[0], ==, is_kept ? 255 : 0);
            g_assert_cmpuint(hits->len, ==, (guint) is_kept);
            n_kept += is_kept;
        }
    }
    g_assert_cmpuint(n_kept, >, 100);
    g_assert_cmpuint(n_kept, <, 900);
}

/* Enough tiles for a cell, which has baked them before the Crop comes on. */
static void test_many(Stage *stage)
{
    gpointer crop = stage_build(stage, NULL, "['Crop', {'enabled':false, 'center':[-5.1,0,0]}]");
    gpointer group = stage_build(stage, crop, "['Group']");

    for (int i = 0; i < 256; i++)
        stage_build(
            stage, group,
            "['Transform', {'translation':[%de-3,%de-3,0], 'scale':[0.125,0.125,0.125]}," TILE(
                "0,0,0", RED) "]",
            i % 16 * 250 - 1875, i / 16 * 250 - 1875);
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 64 * 64);
    stage_set(crop, "{'enabled':true}");
    for (int frame = 0; frame < 3; frame++) {
        stage_draw(stage, 0);
        g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 30 * 64);
        g_assert_cmpuint(stage->stats.instances, ==, 8 * 16);
    }
}

static void test_copies(Stage *stage)
{
    stage_build(
        stage, NULL,
        "['Crop', {" LEFT_HALF
        "}, ['Scatter', {'count':5000, 'size':[4,4]}, ['Transform', {'scale':[0.1,0.1,0.1]}," TILE(
            "0,0,0", RED) "]]]");
    for (int frame = 0; frame < 2; frame++) {
        stage_draw(stage, 0);
        g_assert_cmpuint(stage_count(stage, "255 0 0"), <=, 32 * 64);
        g_assert_cmpuint(stage_count(stage, "255 0 0"), >, 31 * 64);
        g_assert_cmpuint(stage->stats.instances, <, 4000);
    }
}

static void test_shadows(Stage *stage)
{
    stage_build(stage, NULL,
                "['Transform', {'rotation':[0,45,0]}, ['DirectionalLight', {'shadows':true}]]");
    stage_build(stage, NULL,
                "['Transform', {'scale':[2,2,1]}, ['Mesh', {" QUAD_FIELDS
                ", 'normals':[[0,0,1],[0,0,1],[0,0,1],[0,0,1]]}]]");
    gpointer crop = stage_build(stage, NULL,
                                "['Crop', {'enabled':false, 'center':[0,-5,0]}, ['Transform', "
                                "{'translation':[1,0,1], 'scale':[0.4,1,1]}, " QUAD "]]");

    stage_draw(stage, 0);
    const int shaded = stage_pixel(stage, 32, 40)[0], lit = stage_pixel(stage, 8, 40)[0];
    g_assert_cmpint(shaded + 40, <, lit);
    stage_set(crop, "{'enabled':true}");
    stage_draw(stage, 0);
    g_assert_cmpint(abs(stage_pixel(stage, 32, 40)[0] - lit), <, 10);
    g_assert_cmpint(abs(stage_pixel(stage, 32, 24)[0] - shaded), <, 10);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add_cases(cases, G_N_ELEMENTS(cases));
    stage_add("each-pixel-and-click", test_each_pixel_and_click);
    stage_add("many", test_many);
    stage_add("copies", test_copies);
    stage_add("shadows", test_shadows);
    return g_test_run();
}
