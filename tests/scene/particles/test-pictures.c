#include "tests/render/stage.h"

#define UNLIT ", 'modes':{'lighting':'off', 'blend':'on', 'texture':'on'}"
/* One particle, which stays at the origin. */
#define ONE(fields)                                                                                \
    "['Particles', {'rate':0.1, 'head-start':1, 'speed':[0,0], 'size':2" fields UNLIT "}"
#define QUADRANTS ", ['Texture', {'file':'/quadrants', 'mag-filter':'nearest'}]]"

static const PictureCase cases[] = {
    {"faces-the-eye",
     "['Transform', {'rotation':[70,0,0], 'scale':[9,9,9]}, " ONE(", 'space':'own'") QUADRANTS "]",
     {{-0.9, -0.9, "255 0 0"}, {0.9, 0.9, "255 255 255"}, {1.1, 0, "0 0 0"}}},
    {"card",
     ONE(", 'form':'card', 'across':[0.5,0,0], 'color':[0,1,0,1]") "]",
     {{0.4, 0.9, "0 255 0"}, {0.6, 0, "0 0 0"}}},
    {"tiles",
     ONE(", 'columns':2, 'rows':2, 'lifetime':1.6") QUADRANTS,
     {{-0.5, -0.5, "255 0 0"}, {0.5, 0.5, "255 0 0"}}},
    {"hides-nothing",
     "['Transform', {'translation':[0,0,1]}, " ONE(", 'color':[1,0,0,1]") "]], " TILE("1,0,0",
                                                                                      BLUE),
     {{-0.5, 0, "255 0 0"}, {0.5, 0, "0 0 255"}}},
};

/* The viewport fills the same buffers again, from systems that grow, shrink, come and go. */
static void test_frames(Stage *stage)
{
    stage_build(stage, NULL,
                "['Particles', {'rate':40, 'duration':1, 'lifetime':1, 'tilt':[90,90],"
                "  'size':0.3, 'color':[1,0,0,1]" UNLIT "}]");
    stage_build(stage, NULL,
                "['Particles', {'rate':300, 'start':0.5, 'tilt':[90,90], 'form':'streak',"
                "  'size':0.5, 'color':[0,1,0,1]" UNLIT "}]");
    for (guint i = 1; i < 12; i++) {
        DioRenderer *used = stage->renderer;

        stage_draw(stage, i * 0.25);
        g_assert_cmpint(stage_count(stage, "255 0 0") > 0, ==, i < 8);

        g_autoptr(DioImage) picture = g_steal_pointer(&stage->picture);
        stage->renderer = dio_renderer_new(NULL);
        stage_draw(stage, i * 0.25);
        g_assert_cmpuint(stage_compare(stage, picture), ==, 0);
        dio_renderer_free(stage->renderer);
        stage->renderer = used;
    }
}

static void test_the_eye_in_smoke_keeps_depths_apart(Stage *stage)
{
    stage_build(stage, NULL,
                "['Transform', {'scale':[500,500,1]}, " TILE("0,0,-1002", RED) "," TILE("0,0,-1000",
                                                                                        GREEN) "]");
    stage_build(stage, NULL, ONE(", 'center':[0,0,10], 'color':[0,0,0,0]") "]");
    stage_draw(stage, 0);
    stage_expect(stage, 0, 0, "0 255 0");
}

static void test_endless_uses_stop_at_the_limit(Stage *stage)
{
    gpointer node = stage_build(stage, NULL,
                                "['Particles', {'rate':0, 'burst':-1, 'burst-count':50000,"
                                "  'center':[0,0,500], 'speed':[0,0]}]");

    for (guint i = 0; i < 30; i++) {
        gpointer group = stage_build(stage, NULL, "['Group', {}]");

        dio_object_link(group, "children", node);
        dio_object_link(group, "children", node);
        node = group;
    }
    stage_draw(stage, 0);
    g_assert_true(stage->stats.over_budget);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add_cases(cases, G_N_ELEMENTS(cases));
    stage_add("frames", test_frames);
    stage_add("the-eye-in-smoke", test_the_eye_in_smoke_keeps_depths_apart);
    stage_add("endless-uses", test_endless_uses_stop_at_the_limit);
    return g_test_run();
}
