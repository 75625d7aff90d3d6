#include "stage.h"

#include "scene/nodes/camera.h"

#define USE(fields, tile) "['Group', {" fields "}, " tile "]"
#define LEVELS(fields, first, second)                                                              \
    "['LOD', {" fields "}, " USE("'range':[" first "]", TILE("-1,0,0", RED)) "," USE(              \
        "'range':[" second "]", TILE("1,0,0", GREEN)) "]"
#define SOLID(type)                                                                                \
    "{'context-per-pixel':true, 'modes':{'lighting':'off'}}, " PAINT(RED) ", [" type "]"
#define LEFT_ONLY                                                                                  \
    {                                                                                              \
        {-1, 0, "255 0 0"},                                                                        \
        {                                                                                          \
            1, 0, "0 0 0"                                                                          \
        }                                                                                          \
    }
#define RIGHT_ONLY                                                                                 \
    {                                                                                              \
        {-1, 0, "0 0 0"},                                                                          \
        {                                                                                          \
            1, 0, "0 255 0"                                                                        \
        }                                                                                          \
    }
#define ROUND                                                                                      \
    {                                                                                              \
        {0.6, 0.6, "255 0 0"},                                                                     \
        {                                                                                          \
            0.9, 0.9, "0 0 0"                                                                      \
        }                                                                                          \
    }

static const PictureCase cases[] = {
    {"geometry-mask",
     "['Shape', {'modes':{'lighting':'off'}}, ['Box', {'size':[3,3,1], 'mask':0}], " QUAD
     ", " PAINT(RED) "]",
     {{0, 0, "255 0 0"}, {1.3, 1.3, "0 0 0"}}},
    {"empty", "['Group']", {{0, 0, "0 0 0"}}},
    {"mask", TILE("-1,0,0", RED) "," USE("'mask':0", TILE("1,0,0", GREEN)), LEFT_ONLY},
    {"transform/pivot",
     "['Transform', {'rotation':[0,0,90], 'pivot':[1,0,0], 'scale':[0.5,0.5,1]}," TILE("-1,0,0",
                                                                                       RED) "]",
     {{0, -1, "255 0 0"}, {0, 0, "0 0 0"}}},
    {"transform/absolute",
     "['Transform', {'translation':[999,0,0]}, ['Transform', {'absolute':true}," TILE("-1,0,-10",
                                                                                      RED) "]]",
     LEFT_ONLY},
    {"lod/near", LEVELS("", "0,11", "11,99"), LEFT_ONLY},
    {"lod/far", LEVELS("", "0,10", "10,99"), RIGHT_ONLY},
    {"lod/overlap", LEVELS("", "0,11", "9,99"), {{-1, 0, "255 0 0"}, {1, 0, "0 255 0"}}},
    {"lod/centre", LEVELS("'use-center':true, 'center':[0,0,8]", "0,3", "3,99"), LEFT_ONLY},
    {"lod/pixel-size", LEVELS("'measure':'pixel-size'", "0,30", "30,999"), RIGHT_ONLY},
    {"lod/missing-tile",
     "['LOD', {'paged':true}, " USE("'range':[50,99]", TILE("1,0,0", GREEN)) "," USE(
         "'range':[20,50]",
         TILE("-1,0,0", RED)) ", ['Proxy', {'range':[15,20]}], ['Proxy', {'range':[0,15]}]]",
     LEFT_ONLY},
    {"lod/present-tile",
     "['LOD', {'paged':true}, " USE(
         "'range':[20,50]",
         TILE("1.5,1.5,0", RED)) ", ['Proxy', {'range':[0,20], 'file':'/tile'}]]",
     {{0, 0, "0 0 255"}, {1.5, 1.5, "0 0 0"}}},
    {"switch/flags",
     "['Switch', " USE("'on':false", TILE("-1,0,0", RED)) "," TILE("1,0,0", GREEN) "]", RIGHT_ONLY},
    {"switch/only", "['Switch', {'only':0}, " TILE("-1,0,0", RED) "," TILE("1,0,0", GREEN) "]",
     LEFT_ONLY},
    {"billboard",
     "['Billboard', {'axis':[0,1,0], 'normal':[1,0,0]},"
     "['Transform', {'rotation':[0,90,0], 'position':[-1,0,0]}," TILE("0,0,0", RED) "]]",
     {{-1.8, 0, "255 0 0"}, {-0.2, 0, "255 0 0"}, {0.2, 0, "0 0 0"}}},
    {"proxy",
     "['Transform', {'translation':[1,0,0]}, ['Proxy', {'file':'/tile'}]]",
     {{-1, 0, "0 0 0"}, {1, 0, "0 0 255"}}},
    {"box", SOLID("'Box', {'size':[2,1,0.1]}"), {{0.9, 0.4, "255 0 0"}, {0.9, 0.6, "0 0 0"}}},
    {"plane", SOLID("'Plane', {'size':[1,2]}"), {{0.4, 0.9, "255 0 0"}, {0.6, 0.9, "0 0 0"}}},
    {"sphere", SOLID("'Sphere', {'radius':1}"), ROUND},
    {"cylinder", SOLID("'Cylinder', {'radius':1, 'height':0.2}"), ROUND},
    {"cone", SOLID("'Cone', {'radius':1, 'height':0.2}"), ROUND},
    {"capsule", SOLID("'Capsule', {'radius':1, 'height':0.2}"), ROUND},
    {"torus",
     SOLID("'Torus', {'radius':1, 'tube-radius':0.25}"),
     {{1, 0, "255 0 0"}, {0, 0, "0 0 0"}}},
    {"height-field",
     SOLID("'HeightField', {'columns':2, 'heights':[0,0,0,0]}"),
     {{0.5, 0.5, "255 0 0"}, {-0.5, 0.5, "0 0 0"}}},
};

static void test_sequence(Stage *stage)
{
    stage_build(stage, NULL,
                "['Sequence', " USE("'duration':1", TILE("0,0,0", RED)) "," USE(
                    "'duration':2", TILE("0,0,0", GREEN)) "]");
    stage_draw(stage, 0.5);
    stage_expect(stage, 0, 0, "255 0 0");
    stage_draw(stage, 2.5);
    stage_expect(stage, 0, 0, "0 255 0");
    stage_draw(stage, 3.5);
    stage_expect(stage, 0, 0, "255 0 0");
}

/* Floats are half a metre apart here. Many shapes are drawn from a chunk, and a few one by one. */
static void test_far_origin(Stage *stage)
{
    gpointer group =
        stage_build(stage, NULL, "['Group', {'modes':{'lighting':'off'}}, " PAINT(RED) "]");

    stage_look(stage, dio_vec3(500000, 5400000, 10), dio_vec3(500000, 5400000, 0));
    for (guint i = 0; i < 256; i++) {
        stage_build(stage, group,
                    "['Shape', ['Mesh', {'mode':'quads', 'origin':[%ue-2, %ue-2, 0],"
                    "'positions':[[0,0,0],[0.125,0,0],[0.125,0.125,0],[0,0.125,0]]}]]",
                    49999800 + i % 16 * 25, 539999800 + i / 16 * 25);
        for (guint frame = 0; (i == 1 || i == 255) && frame < 3; frame++) {
            stage_draw(stage, 0);
            g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 4 * (i + 1));
        }
    }
}

static void test_origin_counts_in_generated_coordinates(Stage *stage)
{
    stage_build(stage, NULL,
                "['Shape', {'modes':{'lighting':'off', 'texture':'on', 'generate-s':'on', "
                "'generate-t':'on'}}, " PAINT(
                    "1,1,1,1") ", ['Texture', {'file':'/quadrants', 'min-filter':'nearest', "
                               "'mag-filter':'nearest'}],"
                               "['TexGen', {'mode':'object-linear'}], ['Mesh', {" QUAD_FIELDS
                               ", 'origin':[0.5,0,0]}]]");
    stage_draw(stage, 0);
    stage_expect(stage, 0.25, 0.25, "255 0 0");
    stage_expect(stage, 0.75, 0.25, "0 255 0");
}

static guint count_through(Stage *stage, const char *fields)
{
    DioCamera *camera = stage_build(stage, NULL, "['Camera', {%s}]", fields);
    DioMat4 world;

    dio_mat4_from_translation(dio_vec3(0, 0, 4), &world);
    dio_camera_get_view(camera, &world, STAGE_SIZE, STAGE_SIZE, &stage->view);
    stage_draw(stage, 0);
    return stage_count(stage, "255 0 0");
}

static void test_cameras(Stage *stage)
{
    stage_build(stage, NULL, TILE("0,0,0", RED));
    g_assert_cmpuint(count_through(stage, "'fov':90"), ==, 16 * 16);
    g_assert_cmpuint(count_through(stage, "'projection':'orthographic', 'height':16"), ==, 8 * 8);
    g_assert_cmpuint(count_through(stage, "'projection':'frustum', 'frustum':[0,1,0,1]"), ==,
                     16 * 16);
    stage_expect(stage, -1.5, -1.5, "255 0 0");
    g_assert_cmpuint(count_through(stage, "'near':5"), ==, 0);
    g_assert_cmpuint(count_through(stage, "'far':3"), ==, 0);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add_cases(cases, G_N_ELEMENTS(cases));
    stage_add("sequence", test_sequence);
    stage_add("far-origin", test_far_origin);
    stage_add("origin-counts-in-generated-coordinates",
              test_origin_counts_in_generated_coordinates);
    stage_add("cameras", test_cameras);
    return g_test_run();
}
