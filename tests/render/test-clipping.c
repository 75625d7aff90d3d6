/* What keeps part of a shape from the picture: clip planes, the section, stencils and scissors. */
#include "stage.h"

#define RIGHT_STAYS "'plane':[1,0,0,0]"
#define ON(modes) ", 'modes':{" modes "}"
#define BLACK "0 0 0"
#define MARK(fields)                                                                               \
    TILE_WITH("1,0,0", GREEN, ON("'stencil-test':'on'") ", 'bin':'state-sorted', 'bin-number':-1", \
              ", ['Stencil', {'reference':3, " fields "}], ['Depth', {'write':false}],"            \
              "['ColorMask', {'green':false}]")
#define STENCILLED(fields)                                                                         \
    TILE_WITH("0,0,0", RED, ON("'stencil-test':'on'"), ", ['Stencil', {" fields "}]")

static const PictureCase cases[] = {
    {"plane/in-the-world",
     TILE_WITH("0.5,0,0", RED, ON("'clip-plane0':'on'"), ", ['ClipPlane', {" RIGHT_STAYS "}]"),
     {{-0.1, 0, BLACK}, {0.1, 0, "255 0 0"}}},
    {"plane/at-the-first-shape",
     "{'modes':{'clip-plane2':'on'}}, ['ClipPlane', {'number':2, "
     "'space':'first-shape', " RIGHT_STAYS "}]," TILE("0.5,1,0", RED) "," TILE("0,-1,0", GREEN),
     {{0.4, 1, BLACK}, {0.6, 1, "255 0 0"}, {0.4, -1, BLACK}, {0.6, -1, "0 255 0"}}},
    {"plane/each-at-its-own-shape",
     TILE_WITH("0.5,1,0", RED, ON("'clip-plane0':'on'"),
               ", ['ClipPlane', {'space':'first-shape', " RIGHT_STAYS
               "}]") "," TILE_WITH("0,-1,0", RED, ON("'clip-plane0':'on'"),
                                   ", ['ClipPlane', {'space':'first-shape', " RIGHT_STAYS "}]"),
     {{0.4, 1, BLACK}, {0.4, -1, "255 0 0"}, {-0.1, -1, BLACK}}},
    {"plane/needs-its-own-mode",
     TILE_WITH("0,0,0", RED, ON("'clip-plane1':'on'"), ", ['ClipPlane', {" RIGHT_STAYS "}]"),
     {{-0.5, 0, "255 0 0"}}},
    {"plane/implied",
     "{'context-implicit-modes':true}," TILE_WITH(
         "0,0,0", RED, "",
         ", ['ClipPlane', {" RIGHT_STAYS "}], ['ClipPlane', {'number':7, 'plane':[0,1,0,0]}]"),
     {{-0.5, 0.5, BLACK}, {0.5, -0.5, BLACK}, {0.5, 0.5, "255 0 0"}}},
    {"node/cuts-its-children",
     "['Transform', {'translation':[0.5,0,0]}, ['ClipNode', ['ClipPlane', {" RIGHT_STAYS
     "}]," TILE("0,1,0", RED) "]]," TILE("0,-1,0", GREEN),
     {{0.4, 1, BLACK}, {0.6, 1, "255 0 0"}, {0.4, -1, "0 255 0"}}},
    {"node/places-for-all",
     TILE_WITH("0,0,0", RED, ON("'clip-plane0':'on'"),
               "") ", ['Transform', {'rotation':[0,0,90]}, ['ClipNode', ['ClipPlane', {" RIGHT_STAYS
                   "}]]]",
     {{0, -0.1, BLACK}, {0, 0.1, "255 0 0"}}},
    {"node/absolute",
     "['Transform', {'rotation':[0,0,90]}, ['ClipNode', {'absolute':true}, ['ClipPlane', "
     "{" RIGHT_STAYS "}]," TILE("0,0,0", RED) "]]",
     {{-0.1, 0.5, BLACK}, {0.1, -0.5, "255 0 0"}}},
    {"stencil/equal",
     MARK("'on-pass':'replace'") "," STENCILLED("'function':'equal', 'reference':3"),
     {{-0.5, 0, BLACK}, {0.5, 0, "255 0 0"}}},
    {"stencil/write-mask",
     MARK("'on-pass':'replace', 'write-mask':2") "," STENCILLED(
         "'function':'equal', 'reference':2"),
     {{-0.5, 0, BLACK}, {0.5, 0, "255 0 0"}}},
    {"stencil/on-fail",
     MARK("'function':'never', 'on-fail':'increment'") "," STENCILLED("'function':'equal'"),
     {{-0.5, 0, "255 0 0"}, {0.5, 0, BLACK}}},
    {"stencil/back",
     STENCILLED("'separate-back':true, 'back-function':'never'") ", ['Transform', "
                                                                 "{'translation':[0,1.5,1], "
                                                                 "'rotation':[0,180,0]}"
                                                                 "," STENCILLED(
                                                                     "'separate-back':true, "
                                                                     "'back-function':'never'") "]",
     {{0, 0, "255 0 0"}, {0, 1.5, BLACK}}},
    {"scissor",
     TILE_WITH("0,0,0", RED, ON("'scissor-test':'on'"),
               ", ['Scissor', {'area':[32,0,32,32]}]") "," TILE("0,0,-1", GREEN),
     {{0.5, -0.5, "255 0 0"}, {-0.5, -0.5, "0 255 0"}, {0.5, 0.5, "0 255 0"}}},
};

static void test_edits_show(Stage *stage)
{
    stage_build(stage, NULL,
                "['ClipNode', ['ClipPlane', {'name':'plane', " RIGHT_STAYS
                "}]," TILE("0,0,0", RED) "]");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 16 * 32);
    stage_set(stage_find(stage, "plane"), "{'number':4, 'plane':[1,0,0,-0.5]}");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 8 * 32);
}

static void test_stencil_is_cleared(Stage *stage)
{
    stage_build(stage, NULL,
                STENCILLED("'function':'equal', 'on-pass':'increment', 'write-mask':1"));
    for (guint frame = 0; frame < 2; frame++) {
        stage_draw(stage, 0);
        stage_expect(stage, 0, 0, "255 0 0");
    }
}

static void test_section(Stage *stage)
{
    stage_build(stage, NULL, TILE("0,0,0", RED));
    stage_build(stage, NULL,
                "['NestedCamera', {'frustum':[-2,2,-2,2]}," TILE("0,2.5,0", GREEN) "]");
    stage->options.section = (DioVec4){1, 0, 0, -0.5};
    stage_draw(stage, 0);
    stage_expect(stage, 0.4, 0, BLACK);
    stage_expect(stage, 0.6, 0, "255 0 0");
    stage_expect(stage, 0, 1.8, "0 255 0");
}

/* Instances of a closed mesh have their backs culled in software, unless a cut may show them. */
static void test_section_shows_backs(Stage *stage)
{
    stage_build(stage, NULL,
                "['Material', {'diffuse':[0,0,0,1], 'ambient':[0,0,0,1], 'emission':[1,0,0,1]}]");
    gpointer shape = stage_build(stage, NULL, "['Shape', ['Box', {'size':[0.8,0.8,0.8]}]]");
    for (int i = 0; i < 100; i++)
        dio_object_link(stage_build(stage, NULL, "['Transform', {'translation':[%d,%d,0]}]",
                                    i % 10 - 5, i / 10 - 5),
                        "children", shape);
    stage_look(stage, dio_vec3(0, 0, 40), dio_vec3(0, 0, 0));
    stage->options.section = (DioVec4){0, 0, -1, 0};
    stage_draw(stage, 0);

    const guint n_inside = stage_count(stage, "255 0 0");
    g_assert_cmpuint(n_inside, >, 0);
    stage_set(shape, "{'modes':{'cull-face':'on'}}");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, n_inside);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add_cases(cases, G_N_ELEMENTS(cases));
    stage_add("node/edits-show", test_edits_show);
    stage_add("stencil/is-cleared", test_stencil_is_cleared);
    stage_add("section", test_section);
    stage_add("section/shows-backs", test_section_shows_backs);
    return g_test_run();
}
