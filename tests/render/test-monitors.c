/* Textures that show cameras. */
#include "stage.h"

#define NEAREST "'min-filter':'nearest', 'mag-filter':'nearest'"
#define SCREEN(at, name, modes, fields)                                                            \
    TILE_WITH(at, "1,1,1,1", ", 'modes':{'texture':'on'" modes "}",                                \
              ", ['Texture', {'name':'" name "', 'resolution':[16,16], " NEAREST fields "}]")
#define STUDIO(fields)                                                                             \
    "['NestedCamera', {'name':'camera', 'frustum':[-2,2,-2,2], 'position':[0,0,5], "               \
    "'clear':'color'" fields "}," TILE("1,1,0", RED) "]"
/* It looks down on what is at (50, 0), out of the viewer's sight. */
#define WATCHER(name, x)                                                                           \
    "['Transform', {'translation':[" x ",0,5]}, ['Camera', {'name':'" name                         \
    "', 'projection':'orthographic', 'height':4}]]"

static void show(const Stage *stage, const char *texture, const char *camera)
{
    dio_object_link(stage_find(stage, texture), "camera", stage_find(stage, camera));
}

static void test_nested(Stage *stage)
{
    stage_build(stage, NULL, SCREEN("0,0,0", "screen", "", ""));
    stage_build(stage, NULL, STUDIO(", 'color':[0,0,1,1]"));
    stage_draw(stage, 0);
    stage_expect(stage, 1.5, 1.5, "255 0 0");

    show(stage, "screen", "camera");
    stage_draw(stage, 0);
    stage_expect(stage, 0.5, 0.5, "255 0 0");
    stage_expect(stage, -0.5, 0.5, "0 0 255");
    stage_expect(stage, 1.5, 1.5, "0 0 0");
}

static void test_alpha(Stage *stage)
{
    stage_build(stage, NULL, TILE("0,0,-1", GREEN));
    stage_build(stage, NULL, SCREEN("0,0,0", "screen", ", 'blend':'on'", ""));
    stage_build(stage, NULL, STUDIO(", 'color':[0,0,1,0]"));
    show(stage, "screen", "camera");
    stage_draw(stage, 0);
    stage_expect(stage, 0.5, 0.5, "255 0 0");
    stage_expect(stage, -0.5, 0.5, "0 255 0");
}

static void test_depth(Stage *stage)
{
    stage_build(stage, NULL, SCREEN("0,0,0", "screen", "", ", 'buffer':'depth'"));
    stage_build(stage, NULL, STUDIO(""));
    show(stage, "screen", "camera");
    stage_draw(stage, 0);
    stage_expect(stage, -0.5, 0.5, "255 255 255");

    const guint8 *covered = stage_pixel(stage, 40, 40);
    g_assert_cmpuint(covered[0], <, 250);
    g_assert_true(covered[0] == covered[1] && covered[1] == covered[2]);
}

static void test_offscreen_alone(Stage *stage)
{
    stage_build(stage, NULL, STUDIO(", 'offscreen':true, 'color':[0,0,1,1]"));
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "0 0 0"), ==, STAGE_SIZE * STAGE_SIZE);
}

static void test_monitor(Stage *stage)
{
    stage_build(stage, NULL,
                SCREEN("0,0,0", "screen", "", ", 'min-filter':'linear-mipmap-linear'"));
    stage_build(stage, NULL, WATCHER("camera", "50"));
    stage_build(stage, NULL,
                "['NestedCamera', {'frustum':[-2,2,-2,2]}," TILE("-2.2,-2.2,0", BLUE) "]");
    gpointer watched = stage_build(stage, NULL, TILE("51,1,0", RED));
    show(stage, "screen", "camera");
    stage_draw(stage, 0);
    stage_expect(stage, 0.5, 0.5, "255 0 0");
    /* The viewer's display is not on the monitor. */
    stage_expect(stage, -0.9, -0.9, "0 0 0");

    stage_set(watched, "{'translation':[49,1,0]}");
    stage_draw(stage, 0);
    stage_expect(stage, -0.5, 0.5, "255 0 0");
    stage_expect(stage, 0.5, 0.5, "0 0 0");
}

static void test_monitor_in_monitor(Stage *stage)
{
    stage_build(stage, NULL, SCREEN("0,0,0", "near", "", ""));
    stage_build(stage, NULL, SCREEN("51,1,0", "far", "", ""));
    stage_build(stage, NULL, TILE("101,1,0", RED));
    stage_build(stage, NULL, WATCHER("first", "50"));
    stage_build(stage, NULL, WATCHER("second", "100"));
    show(stage, "near", "first");
    show(stage, "far", "second");
    stage_draw(stage, 0);
    stage_expect(stage, 0.75, 0.75, "255 0 0");
    stage_expect(stage, 0.25, 0.25, "0 0 0");
}

/* It is black in its own picture, so that no frame depends on the one before. */
static void test_monitor_sees_itself(Stage *stage)
{
    stage_build(stage, NULL, TILE("1,1,-1", RED));
    stage_build(stage, NULL, SCREEN("0,0,0", "screen", "", ""));
    stage_build(stage, NULL, WATCHER("camera", "0"));
    show(stage, "screen", "camera");
    stage_draw(stage, 0);
    stage_expect(stage, 0.75, 0.75, "255 0 0");

    g_autoptr(DioImage) first = dio_image_ref(stage->picture);
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_compare(stage, first), ==, 0);
    stage_expect(stage, 0.4, 0.4, "0 0 0");
}

static void test_physical_map(Stage *stage)
{
    stage_build(stage, NULL,
                "['Shape', " QUAD ", ['PhysicalMaterial', {'unlit':true, 'base-color':[1,1,1,1]}, "
                "['Texture', {'name':'screen', " NEAREST "}]]]");
    stage_build(stage, NULL, WATCHER("camera", "50"));
    stage_build(stage, NULL, TILE("51,1,0", "1,0.4,0,1"));
    show(stage, "screen", "camera");
    stage_draw(stage, 0);
    stage_expect(stage, 0.5, 0.5, "255 102 0");
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add("nested", test_nested);
    stage_add("nested/alpha", test_alpha);
    stage_add("nested/depth", test_depth);
    stage_add("nested/offscreen-alone", test_offscreen_alone);
    stage_add("monitor", test_monitor);
    stage_add("monitor/in-a-monitor", test_monitor_in_monitor);
    stage_add("monitor/sees-itself", test_monitor_sees_itself);
    stage_add("monitor/physical-map", test_physical_map);
    return g_test_run();
}
