/* osgFX's groups. */
#include "stage.h"

#define CUBE                                                                                       \
    "['Shape', ['Box', {'size':[2,2,0.01]}], ['Material', {'diffuse':[0,0,0,1], "                  \
    "'ambient':[0,0,0,1], "                                                                        \
    "'emission':[1,0,0,1]}]]"

static const PictureCase cases[] = {
    {"outline",
     "['Outline', {'width':8, 'color':[0,1,0,1]}," CUBE "]",
     {{0.9, 0, "255 0 0"}, {1.15, 0, "0 255 0"}, {0, -1.15, "0 255 0"}, {1.4, 0, "0 0 0"}}},
    {"outline/off",
     "['Outline', {'width':8, 'enabled':false}," CUBE "]",
     {{0, 0, "255 0 0"}, {1.15, 0, "0 0 0"}}},
    {"scribe",
     "['Scribe', {'width':8, 'color':[0,0,1,1]}," CUBE "]",
     {{0.5, 0, "255 0 0"}, {0.9, 0, "0 0 255"}, {1.15, 0, "0 0 255"}}},
    {"scribe/without-normals",
     "{'context-per-pixel':true}, ['Scribe', {'width':8, 'color':[0,0,1,1]}," QUAD "]",
     {{1.15, 0, "0 0 255"}}},
    /* The headlight's 0.8, by the bands 0.8 and 0.6. */
    {"cartoon",
     "['Cartoon', {'width':4, 'color':[0,1,0,1]}, ['Sphere', {'radius':1.5}], " PAINT(RED) "]",
     {{0, 0, "163 0 0"}, {0.9, 0, "163 0 0"}, {1.42, 0, "122 0 0"}, {1.57, 0, "0 255 0"}}},
};

static void test_edits_show(Stage *stage)
{
    gpointer outline = stage_build(stage, NULL, "['Outline', {'width':8}," CUBE "]");

    stage_draw(stage, 0);
    stage_expect(stage, 1.15, 0, "255 255 255");
    stage_set(outline, "{'color':[0,0,1,1], 'width':16}");
    stage_draw(stage, 0);
    stage_expect(stage, 1.4, 0, "0 0 255");
}

/* What is baked keeps both coats, and follows their edits. */
static void test_many(Stage *stage)
{
    gpointer scribe = stage_build(stage, NULL, "['Scribe', {'width':2}," CUBE "]");

    for (int i = 0; i < 600; i++)
        dio_object_link(stage_build(stage, NULL, "['Transform', {'translation':[%d,%d,0]}]",
                                    i % 30 * 3 + 3, i / 30 * 3),
                        "children", scribe);
    stage_look(stage, dio_vec3(45, 30, 240), dio_vec3(45, 30, 0));
    for (guint frame = 0; frame < 3; frame++)
        stage_draw(stage, 0);
    g_assert_cmpuint(stage->stats.instances, ==, 2 * 601);
    stage_set(scribe, "{'color':[0,0,1,1]}");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 255 255"), ==, 0);
    g_assert_cmpuint(stage_count(stage, "0 0 255"), >, 0);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add_cases(cases, G_N_ELEMENTS(cases));
    stage_add("edits-show", test_edits_show);
    stage_add("many", test_many);
    return g_test_run();
}
