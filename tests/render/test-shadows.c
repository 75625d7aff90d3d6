#include "stage.h"

#define DARK                                                                                       \
    "{'context-headlight':false, 'context-ambient':[0,0,0,1], 'context-normalize':true}," PAINT(   \
        "1,1,1,1") ","
#define FLOOR "['Transform', {'scale':[2,2,1]}," QUAD "],"
/* It hangs to the right of the view, and the sun throws its shadow on the middle. */
#define BLOCKER(what)                                                                              \
    "['Transform', {'name':'blocker', 'translation':[3,0,3], 'scale':[0.5,0.5,0.5]}," what "]"
#define SUN(fields) "['Transform', {'rotation':[0,45,0]}, ['DirectionalLight', {" fields "}]],"
#define SUNLIT DARK SUN("'shadows':true") FLOOR
#define LIT "180 180 180"
#define SHADED "0 0 0"

#define SOURCE(position)                                                                           \
    "['LightSource', {'position':[" position "], 'diffuse':[1,1,1,1], 'ambient':[0,0,0,1]}],"

static const PictureCase cases[] = {
    {"source/distant",
     DARK "['ShadowedScene', " SOURCE("1,0,1,0") FLOOR BLOCKER(QUAD) "]",
     {{0, 0, SHADED}, {0, 1, LIT}}},
    {"source/near",
     DARK SOURCE("6,0,6,1") "['ShadowedScene', " FLOOR BLOCKER(QUAD) "]",
     {{0, 0, SHADED}, {0, 0.9, SHADED}, {0, 1.1, "179 179 179"}}},
    {"source/off",
     DARK "['ShadowedScene', {'enabled':false}," SOURCE("1,0,1,0") FLOOR BLOCKER(QUAD) "]",
     {{0, 0, LIT}}},
    {"source/caster-outside",
     DARK "['ShadowedScene', " SOURCE("1,0,1,0") FLOOR "['Group']]," BLOCKER(QUAD),
     {{0, 0, LIT}}},
    {"source/floor-outside",
     DARK FLOOR "['ShadowedScene', " SOURCE("1,0,1,0") BLOCKER(QUAD) "]",
     {{0, 0, LIT}}},
    {"source/masked",
     DARK "['ShadowedScene', {'cast-mask':2}," SOURCE("1,0,1,0")
         FLOOR BLOCKER("{'mask':1}," QUAD) "]",
     {{0, 0, LIT}}},
    {"caster/clipped",
     SUNLIT BLOCKER("['ClipNode', ['ClipPlane', {'plane':[0,1,0,0]}]," QUAD "]"),
     {{0, 0.25, SHADED}, {0, -0.25, LIT}}},
    {"sun",
     SUNLIT BLOCKER(QUAD),
     {{0, 0, SHADED}, {0.4, 0.4, SHADED}, {0.6, 0, LIT}, {0, -0.6, LIT}}},
    {"off", DARK SUN("") FLOOR BLOCKER(QUAD), {{0, 0, LIT}}},
    {"only-its-own-light",
     SUNLIT "['DirectionalLight', {'color':[0,0.2,0,1]}]," BLOCKER(QUAD),
     {{0, 0, "0 51 0"}}},
    {"in-an-environment",
     DARK "['Environment', " SUN("'shadows':true") FLOOR BLOCKER(QUAD) "]",
     {{0, 0, SHADED}, {0, 1, LIT}}},
    {"spot",
     DARK FLOOR "['Transform', {'translation':[6,0,6], 'rotation':[0,45,0]},"
                "['SpotLight', {'shadows':true, 'exponent':0}]]," BLOCKER(QUAD),
     {{0, 0, SHADED}, {0, 0.9, SHADED}, {0, 1.1, "179 179 179"}}},
    {"on-physical",
     SUNLIT "{'context-lighting-strength':0, 'context-tone-mapping':'none'},"
            "['PhysicalMaterial', {'roughness':1}]," BLOCKER(QUAD),
     {{0, 0, SHADED}, {0, 1, "216 216 216"}}},
    {"caster/unlit", SUNLIT BLOCKER("{'modes':{'lighting':'off'}}," QUAD), {{0, 0, LIT}}},
    {"caster/cut-out",
     SUNLIT BLOCKER(
         "['PhysicalMaterial', {'alpha-mode':'mask'}, ['Texture', {'file':'/ffffff40'}]]," QUAD),
     {{0, 0, LIT}}},
    {"caster/not-cut-out",
     SUNLIT BLOCKER(
         "['PhysicalMaterial', {'alpha-mode':'mask'}, ['Texture', {'file':'/ffffffc0'}]]," QUAD),
     {{0, 0, SHADED}}},
    {"caster/faint",
     SUNLIT BLOCKER("{'modes':{'blend':'on'}}," PAINT("1,1,1,0.3") "," QUAD),
     {{0, 0, LIT}}},
    {"caster/dense",
     SUNLIT BLOCKER("{'modes':{'blend':'on'}}," PAINT("1,1,1,0.7") "," QUAD),
     {{0, 0, SHADED}}},
};

static void test_no_acne(Stage *stage)
{
    gpointer turn = stage_build(
        stage, NULL, "['Transform', ['DirectionalLight', {'name':'sun', 'intensity':2}]]");

    stage_build(stage, NULL, "['Group', {'context-per-pixel':true}," DARK FLOOR "{}]");
    for (int angle = 0; angle < 90; angle += 22) {
        g_autofree char *rotation = g_strdup_printf("{'rotation':[0,%d,30]}", angle);
        stage_set(turn, rotation);
        stage_set(stage_find(stage, "sun"), "{'shadows':false}");
        stage_draw(stage, 0);

        g_autoptr(DioImage) plain = dio_image_ref(stage->picture);
        stage_set(stage_find(stage, "sun"), "{'shadows':true}");
        stage_draw(stage, 0);
        g_assert_cmpuint(stage_compare(stage, plain), ==, 0);
    }
}

static void test_far_and_wide(Stage *stage)
{
    const DioVec3 far = {6.7e6, -3e6, 1e5};

    stage_build(stage, NULL,
                "['Transform', {'translation':[6.7e6,-3e6,1e5]}," DARK SUN(
                    "'shadows':true") "['Transform', {'scale':[5000,5000,1]}," QUAD
                                      "]," BLOCKER(QUAD) "]");
    stage_look(stage, dio_vec3_add(far, dio_vec3(0, 0, 10)), far);
    stage_draw(stage, 0);
    stage_expect(stage, 0.4, 0.4, SHADED);
    stage_expect(stage, 0.6, 0, LIT);
}

static void test_kept_until_changed(Stage *stage)
{
    stage_build(stage, NULL, "['Group', " SUNLIT BLOCKER(QUAD) "]");
    stage_draw(stage, 0);

    const guint with_map = stage->stats.draw_calls;
    stage_draw(stage, 0);
    stage_expect(stage, 0, 0, SHADED);
    g_assert_cmpuint(stage->stats.draw_calls, <, with_map);

    stage_set(stage_find(stage, "blocker"), "{'modes':{'lighting':'on'}, 'translation':[3,1,3]}");
    stage_draw(stage, 0);
    stage_expect(stage, 0, 0, LIT);
    stage_expect(stage, 0, 1, SHADED);
    stage_set(stage_find(stage, "blocker"), "{'modes':{'lighting':'off'}}");
    stage_draw(stage, 0);
    stage_expect(stage, 0, 1, LIT);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add_cases(cases, G_N_ELEMENTS(cases));
    stage_add("no-acne", test_no_acne);
    stage_add("far-and-wide", test_far_and_wide);
    stage_add("kept-until-changed", test_kept_until_changed);
    return g_test_run();
}
