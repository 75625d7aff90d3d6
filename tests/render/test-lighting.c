#include "stage.h"

#define COLORED(color)                                                                             \
    "['Mesh', {" QUAD_FIELDS ", 'colors':[[" color "]], 'color-binding':'overall'}]"
#define WHITE COLORED("1,1,1,1")
#define AT(where, what) "['Transform', {'translation':[" where "]}, " what "]"
/* Per pixel, with nothing but the lights of the case. */
#define DARK                                                                                       \
    "{'context-per-pixel':true, 'context-headlight':false, 'context-ambient':[0,0,0,1]}," PAINT(   \
        "1,1,1,1") ","
#define SHINY "['Material', {'diffuse':[0,0,0,1], 'ambient':[0,0,0,1], 'specular':[0,0.5,0,1]}]"
#define RED_SOURCE(fields) "['LightSource', {'diffuse':[1,0,0,1], 'ambient':[0,0,0,1]" fields "}]"

static const PictureCase cases[] = {
    {"headlight/no-colours", QUAD, {{0, 0, "168 168 168"}}},
    {"headlight/white", WHITE, {{0, 0, "230 230 230"}}},
    {"headlight/off", "{'context-headlight':false}," WHITE, {{0, 0, "26 26 26"}}},
    {"headlight/mode-off", "{'modes':{'light0':'off'}}," WHITE, {{0, 0, "26 26 26"}}},
    {"unlit", "{'modes':{'lighting':'off'}}," QUAD, {{0, 0, "204 204 204"}}},
    {"normals/scaled", "['Transform', {'scale':[2,2,2]}," WHITE "]", {{0, 0, "128 128 128"}}},
    {"normals/normalised",
     "['Transform', {'scale':[2,2,2], 'modes':{'normalize':'on'}}," WHITE "]",
     {{0, 0, "230 230 230"}}},
    {"normals/rescaled",
     "['Transform', {'scale':[2,2,2], 'modes':{'rescale-normal':'on'}}," WHITE "]",
     {{0, 0, "230 230 230"}}},
    {"normals/from-faces",
     "{'context-per-pixel':true},"
     "['Mesh', {'mode':'quads', 'positions':[[-1,-1,-1],[1,-1,1],[1,1,1],[-1,1,-1]]}]",
     {{0, 0, "107 107 107"}}},
    {"material/ignores-colours", PAINT(GREEN) "," COLORED(RED), {{0, 0, "5 209 5"}}},
    {"material/tracks-diffuse",
     "['Material', {'color-tracking':'diffuse'}]," COLORED(RED),
     {{0, 0, "209 5 5"}}},
    {"material/tracks-emission",
     "['Material', {'color-tracking':'emission', 'diffuse':[0,0,0,1]}]," COLORED("0,0,0.5,1"),
     {{0, 0, "5 5 133"}}},
    {"material/none-per-pixel", "{'context-per-pixel':true}," COLORED(RED), {{0, 0, "168 0 0"}}},
    {"material/tracks-without-colours",
     "['Material', {'color-tracking':'ambient-and-diffuse', 'diffuse':[1,0,0,1]}]," QUAD,
     {{0, 0, "230 0 0"}}},
    {"material/specular", SHINY "," QUAD, {{0, 0, "0 128 0"}}},
    {"model/ambient", "['LightModel', {'ambient':[0.2,0,0,1]}]," WHITE, {{0, 0, "255 204 204"}}},
    {"model/one-sided", "['Transform', {'rotation':[0,180,0]}," WHITE "]", {{0, 0, "26 26 26"}}},
    {"model/two-sided",
     "['LightModel', {'two-sided':true, 'ambient':[0,0,0,1]}],"
     "['Material', {'diffuse':[1,0,0,1], 'separate-back':true, 'back-diffuse':[0,1,0,1]}]," AT(
         "-1,0,0", QUAD) ", ['Transform', {'translation':[1,0,0], 'rotation':[0,180,0]}," QUAD "]",
     {{-1, 0, "204 0 0"}, {1, 0, "0 204 0"}}},
    {"model/either-side-by-default",
     "{'context-per-pixel':true}, ['Transform', {'rotation':[0,180,0]}," WHITE "]",
     {{0, 0, "168 168 168"}}},
    {"model/separate-specular",
     "{'modes':{'texture':'on'}}, ['Texture', {'file':'/000000'}],"
     "['LightModel', {'separate-specular':true}]," SHINY "," QUAD,
     {{0, 0, "0 128 0"}}},
    {"model/local-viewer",
     "['LightModel', {'local-viewer':true}], ['Material', {'diffuse':[0,0,0,1],"
     "'ambient':[0,0,0,1], 'specular':[1,1,1,1], 'shininess':128}]," QUAD,
     {{0, 0, "186 186 186"}}},
    {"source/replaces-headlight", WHITE "," RED_SOURCE(""), {{0, 0, "255 26 26"}}},
    {"source/follows-its-mode",
     "{'context-headlight':false}," AT("-1,0,0", WHITE) "," AT(
         "1,0,0", "{'modes':{'light3':'on'}}," WHITE) "," RED_SOURCE(", 'number':3"),
     {{-1, 0, "26 26 26"}, {1, 0, "255 26 26"}}},
    {"source/placed",
     WHITE ", ['Transform', {'rotation':[60,0,0]}," RED_SOURCE("") "]",
     {{0, 0, "153 26 26"}}},
    {"source/absolute",
     WHITE ", ['Transform', {'rotation':[60,0,0]}," RED_SOURCE(", 'absolute':true") "]",
     {{0, 0, "255 26 26"}}},
    {"light/directional",
     DARK WHITE
     ", ['Transform', {'rotation':[60,0,0]}, ['DirectionalLight', {'color':[1,0.5,0,1]}]]",
     {{0, 0, "128 64 0"}}},
    {"light/off", DARK WHITE ", ['DirectionalLight', {'on':false}]", {{0, 0, "0 0 0"}}},
    {"light/point",
     DARK WHITE "," AT("0,0,2", "['PointLight', {'attenuation':[0,0,1], 'intensity':2}]"),
     {{0, 0, "127 127 127"}, {0.9, 0, "96 96 96"}}},
    {"light/spot",
     DARK WHITE "," AT("0,0,1", "['SpotLight', {'cutoff':30, 'exponent':0}]"),
     {{0, 0, "255 255 255"}, {0.5, 0, "225 225 225"}, {0.7, 0, "0 0 0"}}},
    {"light/dims-the-headlight",
     WHITE ", ['DirectionalLight', {'color':[0.5,0,0,1]}]",
     {{0, 0, "235 107 107"}}},
    {"environment/lights",
     DARK AT("-1,0,0", WHITE) ", ['DirectionalLight', {'color':[0,0,1,1]}], ['Environment', " AT(
         "1,0,0", WHITE) ", ['DirectionalLight', {'color':[1,0,0,1]}]]",
     {{-1, 0, "0 0 255"}, {1, 0, "255 0 255"}}},
    {"environment/fog",
     TILE("-1,0,0", RED) ", ['Environment', ['Fog', {'color':[0,1,0,1], 'density':9}], " TILE(
         "1,0,0", RED) "]",
     {{-1, 0, "255 0 0"}, {1, 0, "0 255 0"}}},
    {"mirror/keeps-its-front",
     "{'context-flip-mirrored':true, 'modes':{'cull-face':'on'}},"
     "['Transform', {'scale':[-1,1,1]}," WHITE "]",
     {{0, 0, "230 230 230"}}},
    {"mirror/as-in-opengl",
     "{'modes':{'cull-face':'on'}}, ['Transform', {'scale':[-1,1,1]}," WHITE "]",
     {{0, 0, "0 0 0"}}},
};

static void test_many_lights(Stage *stage)
{
    stage_build(stage, NULL, "['Group', " DARK WHITE "]");
    for (int i = 100; i > 0; i--)
        stage_build(stage, NULL, AT("0,0,%d", "['PointLight', {'color':[%s], 'intensity':0.02}]"),
                    10 + i, i <= 24 ? GREEN : RED);
    stage_draw(stage, 0);
    stage_expect(stage, 0, 0, "0 122 0");
}

/* Each tile has a lamp of its own, and all else is out of its range or its cone. */
static void check_own_lamps(Stage *stage, const char *lamp)
{
    stage_build(stage, NULL, "['Group', " DARK "['Group']]");
    for (int i = 0; i < 64; i++) {
        const int column = i % 8, row = i / 8;
        const double x = column * 0.5 - 1.75, y = row * 0.5 - 1.75;

        stage_build(stage, NULL,
                    "['Transform', {'translation':[%g,%g,0], 'scale':[0.125,0.125,1]}, " WHITE "]",
                    x, y);
        stage_build(stage, NULL, AT("%g,%g,0.2", "[%s, 'intensity':100, 'color':[%s]}]"), x, y,
                    lamp, (column + row) % 2 ? RED : GREEN);
    }
    for (int frame = 0; frame < 3; frame++)
        stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 512);
    g_assert_cmpuint(stage_count(stage, "0 255 0"), ==, 512);
}

static void test_lamps_by_range(Stage *stage)
{
    check_own_lamps(stage, "'PointLight', {'range':0.35");
}

static void test_lamps_by_cone(Stage *stage)
{
    check_own_lamps(stage, "'SpotLight', {'cutoff':50, 'exponent':0");
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add_cases(cases, G_N_ELEMENTS(cases));
    stage_add("light/the-nearest-of-many", test_many_lights);
    stage_add("light/chosen-by-range", test_lamps_by_range);
    stage_add("light/chosen-by-cone", test_lamps_by_cone);
    return g_test_run();
}
