/* The hierarchy, and the nodes that move, choose and shine. */
#include "flight.h"
#include "scene/nodes/transform.h"

static void test_groups(void)
{
    g_autoptr(DioScene) scene =
        load_flight(HEADER "62:b=4 220:d=51.5 31/12 4:s=Town " VERTICES
                           "{ 2/44 4:s=g1 24:h=3 33/24 4:s=Control-tower " MATRIX(
                               10) "78/56 74/56 "
                                   "{ 4/28 4:s=Roof " MATRIX(5) "{ " PLAIN "} } }",
                    NULL);
    g_autofree char *text = describe(scene);

    assert_near(((DioTransform *) find(scene, "Control-tower"))->translation,
                dio_vec3(3.048, 0, 0));
    assert_near(measure(scene, 0).max, dio_vec3(16 * 0.3048, 0, 0.3048));
    assert_says(text, "Name \"Roof\"");
    assert_says(text, "\"Town\"");
    assert_says(text, "Name \"origin-latitude\" Value \"51.5\"");
    assert_says(text, "Name \"significance\" Value \"3\"");
}

static void test_replicas(void)
{
    g_autoptr(DioScene) scene =
        load_flight(START "{ 2/44 " MATRIX(2) "60/8 4:h=3 { " PLAIN "} }", NULL);

    g_assert_cmpuint(count_triangles(scene), ==, 8);
    g_assert_cmpuint(count_objects(scene, &dio_mesh_type), ==, 1);
    assert_near(measure(scene, 0).min, dio_vec3(0, 0, 0));
    assert_near(measure(scene, 0).max, dio_vec3(7, 0, 1));
}

static void test_instances(void)
{
    g_autoptr(DioScene) scene =
        load_flight(START "{ 61/8 6:h=9 62/8 6:h=9 { " PLAIN "} 61/8 6:h=9 " MATRIX(4) "}", NULL);

    g_assert_cmpuint(count_triangles(scene), ==, 4);
    g_assert_cmpuint(count_objects(scene, &dio_mesh_type), ==, 1);
    assert_near(measure(scene, 0).max, dio_vec3(5, 0, 1));
    assert_flight_refused(START "{ 62/8 { 61/8 } 61/8 }", "an instance contains itself");
}

static void test_animated_groups(void)
{
    g_autofree char *timed =
        describe_flight(START "{ 2/44 16:i=0x22000000 32:i=2 36:f=3 { " PLAIN PLAIN "} }");
    g_autofree char *untimed =
        describe_flight(HEADER_OF(1570) VERTICES "{ 2/32 16:i=0x20000000 { " PLAIN PLAIN "} }");

    assert_says(timed, "TimeList 2 { 1.5 1.5 } LoopMode SWING Begin -1 End 0");
    assert_says(timed, "NumRepeats 2");
    assert_says(timed, "Mode START");
    assert_says(untimed, "TimeList 2 { 0.1 0.1 } LoopMode SWING");
}

static void test_levels_of_detail(void)
{
    g_autofree char *text =
        describe_flight(HEADER "62:b=1 " VERTICES "{ 73/80 16:d=5,2 40:d=1,2,3 { 4/28 { " PLAIN
                               "} 4/28 { " PLAIN "} } }");

    assert_says(text, "UserCenter 1000 2000 3000 -1");
    assert_says(text, "RangeList 1 { 2000 5000 }");
}

static void test_switches(void)
{
    g_autofree char *text =
        describe_flight(START "{ 96/36 16:i=1,2,1,5,2 { " PLAIN PLAIN PLAIN "} }");
    g_autoptr(GString) wide = g_string_new(START "{ 96/36 16:i=0,1,2,0,2 { ");

    assert_says(text, "ActiveSwitchSet 1");
    assert_says(text, "SwitchSet 3 { TRUE FALSE TRUE } SwitchSet 3 { FALSE TRUE FALSE }");
    for (int i = 0; i < 34; i++)
        g_string_append(wide, "2/44 ");

    g_autofree char *two_words = describe_flight(g_string_append(wide, "} }")->str);
    assert_says(two_words, "FALSE FALSE TRUE }");
}

/* Its frame is at X = 1 m, and it has a yaw of 90° about that and a lift of 2 m. */
static void test_joints(void)
{
    g_autoptr(DioScene) scene =
        load_flight(START "{ 14/384 16:d=1,0,0,2,0,0,1,1,0 88:d=0,1,2,0 248:d=0,180,90,0 "
                          "280:d=1,1,1,0,1,1,1,0,1,1,1,0 376:i=0x20000000 { " PLAIN "} }",
                    NULL);
    g_autofree char *text = describe(scene);

    assert_near(measure(scene, 0).min, dio_vec3(1, -1, 2));
    assert_near(measure(scene, 0).max, dio_vec3(1, 0, 3));
    assert_says(text, "MaxTranslate 0 0 2");
    assert_says(text, "LimitationFlags 536870912");
}

static void test_light_sources(void)
{
    g_autofree char *text =
        describe_flight(HEADER "102/240 4:i=1 56:f=0,1,0,1 88:i=2 132:f=2,40 148:f=1,0.5,0 "
                               "{ 101/64 16:i=1 24:i=0xc0000000 32:d=1,2,3 }");

    assert_says(text, "Diffuse 0 1 0 1");
    assert_says(text, "Position 1 2 3 1");
    assert_says(text, "LinearAttenuation 0.5 SpotExponent 2 SpotCutoff 40");
    g_assert_cmpuint(count_occurrences(text, "GL_LIGHT1 ON"), ==, 2);
}

static void test_light_points(void)
{
    g_autofree char *text =
        describe_flight(START "{ 111/156 16:i=383 24:f=1,0.5 56:f=2,9,3 96:i=2 100:f=90,90 "
                              "120:f=2,0.25,0.5 140:i=0x00400000 { 72/8 4:i=72 } }");

    assert_says(text, "LightPointList 2");
    assert_says(text, "Position 1 0 0 Color 0 1 0 1 Attributes TRUE 1 1 1.5");
    assert_says(text, "Position 1 0 0 Color 0 0 1 1 Attributes TRUE 1 0.5 1.5");
    assert_says(text, "Direction 0 -1 0");
    assert_says(text, "Direction 0 1 0");
    assert_says(text, "PhaseShift 0.25 PulseData 2 { 1.5 0 0 0 0 0.5 0 1 0 1 }");
    assert_says(text, "MinPixelSize 2 MaxPixelSize 9");
}

static void test_light_point_systems(void)
{
    g_autofree char *text = describe_flight(
        START "128/412 264:i=5 280:f=0.75 312:f=1,8,2 408:h=-1 "
              "129/1376 264:i=6 1336:i=3,0 1344:f=1 1352:i=1 1356:f=2 1364:i=2 1368:f=3 "
              "1372:i=0xffff0000 { 131/24 12:f=0.5 16:i=1,0x80000000 "
              "{ 130/28 12:i=5,6 { 72/8 4:i=8 } } }");

    assert_says(text, "Color 1 0 0 1 Attributes TRUE 1 0.75 1");
    assert_says(text, "PulseData 3 { 1 1 0 0 1 2 0 0 0 0 3 0 0 1 1 }");
    assert_says(text, "Intensity 0.5");
    assert_says(text, "ActiveSwitchSet 1");
    assert_says(text, "SwitchSet 1 { FALSE } SwitchSet 1 { TRUE }");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/groups", test_groups);
    g_test_add_func("/replicas", test_replicas);
    g_test_add_func("/instances", test_instances);
    g_test_add_func("/animated-groups", test_animated_groups);
    g_test_add_func("/levels-of-detail", test_levels_of_detail);
    g_test_add_func("/switches", test_switches);
    g_test_add_func("/joints", test_joints);
    g_test_add_func("/light-sources", test_light_sources);
    g_test_add_func("/light-points", test_light_points);
    g_test_add_func("/light-point-systems", test_light_point_systems);
    return g_test_run();
}
