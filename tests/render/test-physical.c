#include "render/paint/panorama.h"
#include "stage.h"

#define PHYSICAL(fields) "['PhysicalMaterial', {" fields "}]"
#define UNLIT(fields) PHYSICAL("'unlit':true, " fields)
#define BARE "'context-tone-mapping':'none', "
#define DARK BARE "'context-lighting-strength':0"
/* In even surroundings, whatever reflects all light looks just like them. */
#define FURNACE BARE "'context-lighting-image':'/808080'"
#define SUN(fields) "['DirectionalLight', {'intensity':0.5" fields "}],"
#define MATT PHYSICAL("'roughness':1") ","
#define TURNED(what) "['Transform', {'rotation':[0,180,0]}," what "]"
#define MIRRORED(what) "['Transform', {'scale':[-1,1,1]}," what "]"
#define BEHIND TILE("0,0,-1", BLUE) ","

static const PictureCase cases[] = {
    {"unlit/as-typed", UNLIT("'base-color':[1,0.5,0.1,1]") "," QUAD, {{0, 0, "255 128 26"}}},
    {"unlit/vertex-colours-multiply-in-linear-light",
     UNLIT("'base-color':[0.5,1,1,1]") ",['Mesh', {" QUAD_FIELDS
                                       ", 'colors':[[0.5,0.5,0,1]], 'color-binding':'overall'}]",
     {{0, 0, "60 128 0"}}},
    {"unlit/ignores-texture-units",
     "{'context-implicit-modes':true}, ['Texture', {'file':'/ff0000'}]," UNLIT(
         "'metallic':1") "," QUAD,
     {{0, 0, "255 255 255"}}},
    {"furnace/matt", "{" FURNACE "}," MATT QUAD, {{0, 0, "128 128 128"}}},
    {"furnace/rough-metal",
     "{" FURNACE "}," PHYSICAL("'metallic':1, 'roughness':0.8") ",['Sphere', {'radius':1.5}]",
     {{0, 0, "128 128 128"}, {1.3, 0, "128 128 128"}}},
    {"furnace/exposure", "{" FURNACE ", 'context-exposure':1}," MATT QUAD, {{0, 0, "176 176 176"}}},
    {"furnace/backdrop", "{" FURNACE ", 'context-show-lighting':true}", {{1, 1, "128 128 128"}}},
    {"lamp/sun", "{" DARK "}," SUN("") MATT QUAD, {{0, 0, "185 185 185"}}},
    {"lamp/colour-is-srgb",
     "{" DARK "}," SUN(", 'color':[0.5,0,1,1]") MATT QUAD,
     {{0, 0, "91 0 185"}}},
    {"lamp/inverse-square",
     "{" DARK "}, ['Transform', {'translation':[0,0,4]},"
     "['PointLight', {'intensity':8, 'attenuation':[0,0,1]}]]," MATT QUAD,
     {{0, 0, "185 185 185"}}},
    {"lamp/range",
     "{" DARK "}, ['Transform', {'translation':[0,0,4]}, ['PointLight', {'range':3.9}]]," MATT QUAD,
     {{0, 0, "0 0 0"}}},
    {"lamp/soft-cone",
     "{" DARK "}, ['Transform', {'translation':[0.03125,0.03125,1]}, ['SpotLight',"
     "{'intensity':0.5, 'exponent':0, 'cutoff':40, 'inner-cutoff':10}]]," MATT QUAD,
     {{0, 0, "185 185 185"}, {0.5, 0, "108 108 108"}, {0.9, 0, "0 0 0"}}},
    {"emission/strength",
     "{" DARK "}," PHYSICAL("'emission':[0.5,0,0,1], 'emission-strength':2") "," QUAD,
     {{0, 0, "175 0 0"}}},
    {"tone/squeezes-highlights",
     "{'context-lighting-strength':0}," PHYSICAL(
         "'emission':[1,0,0,1], 'emission-strength':4") "," QUAD,
     {{0, 0, "253 151 151"}}},
    {"alpha/opaque", BEHIND UNLIT("'base-color':[1,0,0,0.1]") "," QUAD, {{0, 0, "255 0 0"}}},
    {"alpha/cut-out",
     BEHIND UNLIT("'base-color':[1,0,0,0.4], 'alpha-mode':'mask'") "," QUAD,
     {{0, 0, "0 0 255"}}},
    {"alpha/kept",
     BEHIND UNLIT("'base-color':[1,0,0,0.5], 'alpha-mode':'mask'") "," QUAD,
     {{0, 0, "255 0 0"}}},
    {"alpha/blend",
     "['Group', " UNLIT("'base-color':[1,0,0,0.5], 'alpha-mode':'blend'") "," QUAD
                                                                          "]," TILE("0,0,-1", BLUE),
     {{0, 0, "128 0 128"}}},
    {"with/fog",
     "{'context-implicit-modes':true}, ['Fog', {'color':[0,1,0,1], 'density':9, "
     "'mode':'exp'}]," MATT QUAD,
     {{0, 0, "0 255 0"}}},
    {"with/wide-edges",
     "{" FURNACE "}, ['PolygonMode', {'front':'line'}], ['LineWidth', {'width':5}]," MATT
     "['Box', {'size':[2,2,0.01]}]",
     {{1, 0, "128 128 128"}}},
    {"sides/two", "{" DARK "}," SUN("") MATT TURNED(QUAD), {{0, 0, "185 185 185"}}},
    {"sides/one", UNLIT("'two-sided':false") "," TURNED(QUAD), {{0, 0, "0 0 0"}}},
    {"sides/mirrored",
     "{" DARK "}," SUN("") PHYSICAL("'roughness':1, 'two-sided':false") "," MIRRORED(QUAD),
     {{0, 0, "185 185 185"}}},
};

static gpointer add_map(gpointer material, const char *field, const char *file)
{
    DioObject *texture = dio_graph_create(DIO_OBJECT(material)->graph, &dio_texture_type);

    dio_object_set_named(texture, "file", &DIO_VALUE_FILE(file));
    stage_set(texture, "{'min-filter':'nearest', 'mag-filter':'nearest'}");
    return dio_object_link(material, field, texture)->target;
}

static void expect_now(Stage *stage, double x, double y, const char *color)
{
    stage_draw(stage, 0);
    stage_expect(stage, x, y, color);
}

static void test_colour_map(Stage *stage)
{
    stage_build(stage, NULL, QUAD);
    gpointer material = stage_build(stage, NULL, UNLIT("'metallic':0"));
    gpointer texture = add_map(material, "base-color-map", "/quadrants");

    expect_now(stage, -0.5, -0.5, "255 0 0");
    stage_set(material, "{'base-color-map-offset':[0.5,0]}");
    expect_now(stage, -0.5, -0.5, "0 255 0");
    stage_set(material, "{'base-color-map-offset':[0,0], 'base-color-map-angle':-90}");
    expect_now(stage, -0.5, -0.5, "0 0 255");
    /* The quad has no such set, so it all reads the first texel. */
    stage_set(material, "{'base-color-map-angle':0, 'base-color-map-uv-set':1}");
    expect_now(stage, 0.5, 0.5, "255 0 0");
    /* From afar it is the average of its light, half on in each channel. */
    stage_set(material, "{'base-color-map-uv-set':0, 'base-color-map-scale':[99,99]}");
    stage_set(texture, "{'min-filter':'nearest-mipmap-nearest'}");
    expect_now(stage, 0, 0, "188 188 188");
    stage_set(texture, "{'file':'/804020'}");
    expect_now(stage, 0, 0, "128 64 32");
}

static void test_other_maps(Stage *stage)
{
    stage_build(stage, NULL, "['Group', {" FURNACE "}," QUAD "]");
    gpointer material = stage_build(stage, NULL, PHYSICAL("'roughness':1"));

    add_map(material, "occlusion-map", "/80ffff");
    expect_now(stage, 0, 0, "92 92 92");
    stage_set(material, "{'emission':[1,1,1,1], 'context-lighting-strength':0}");
    add_map(material, "emission-map", "/408000");
    expect_now(stage, 0, 0, "64 128 0");

    /* Rough metal has no diffuse light, and sends back a quarter. */
    stage_build(stage, NULL, "['DirectionalLight']");
    stage_set(material, "{'emission':[0,0,0,1], 'metallic':1}");
    gpointer texture = add_map(material, "metallic-roughness-map", "/00ffff");
    expect_now(stage, 0, 0, "137 137 137");
    stage_set(texture, "{'file':'/00ff00'}");
    expect_now(stage, 0, 0, "252 252 252");
}

/* The sun stands 45 degrees towards +Y, or +X, and the map tilts the normal as far. */
static void test_normal_map(Stage *stage)
{
    gpointer turn = stage_build(stage, NULL, "['Transform', {" DARK "}," QUAD "]");
    gpointer sun = stage_build(stage, NULL, "['Transform', {'rotation':[-45,0,0]}," SUN("") "{}]");
    gpointer material = stage_build(stage, NULL, PHYSICAL("'roughness':1"));
    gpointer texture = add_map(material, "normal-map", "/80dada");

    expect_now(stage, 0, 0, "185 185 185");
    stage_set(turn, "{'scale':[1,-1,1]}");
    expect_now(stage, 0, 0, "0 0 0");
    stage_set(sun, "{'rotation':[0,45,0]}");
    stage_set(texture, "{'file':'/da80da'}");
    expect_now(stage, 0, 0, "185 185 185");
    stage_set(material, "{'normal-strength':0}");
    expect_now(stage, 0, 0, "158 158 158");
}

/* The image's upper half is blue towards +Y and white towards -Y. */
static void test_mirror(Stage *stage)
{
    gpointer ball =
        stage_build(stage, NULL,
                    "['Group', {" BARE "'context-lighting-image':'/quadrants'},"
                    "['Sphere', {'radius':1.5}]," PHYSICAL("'metallic':1, 'roughness':0") "]");

    stage_draw(stage, 0);
    g_assert_cmpint(stage_pixel(stage, 32, 39)[0], <, 60);
    g_assert_cmpint(stage_pixel(stage, 32, 24)[0], >, 240);
    stage_set(ball, "{'context-lighting-turn':180}");
    stage_draw(stage, 0);
    g_assert_cmpint(stage_pixel(stage, 32, 39)[0], >, 240);
}

static void test_backlit(Stage *stage)
{
    stage_build(stage, NULL, "['Group', {" FURNACE "}," MATT TURNED(SUN("") "{}") "," QUAD "]");
    dio_view_set_orthographic(&stage->view, 4);
    expect_now(stage, 0, 0, "128 128 128");
}

static void test_editor_views(Stage *stage)
{
    stage_build(stage, NULL, "['Group', {" FURNACE "}," MATT SUN(", 'shadows':true") QUAD "]");
    for (DioShading shading = DIO_SHADING_WIREFRAME; shading <= DIO_SHADING_LOD_LEVELS; shading++) {
        stage->options.shading = shading;
        stage_draw(stage, 0);
        g_assert_cmpuint(stage_count(stage, "0 0 0"), <, STAGE_SIZE * STAGE_SIZE - 100);
    }
}

/* Over the sphere, on which the texels at a face's corners are small. */
static double average_green(const DioRadiance *cube)
{
    const gsize size = cube->width;
    double sum = 0, total = 0;

    for (gsize i = 0; i < size * cube->height; i++) {
        const gsize column = i % size, row = i / size % size;
        const double s = (2 * (double) column + 1) / (double) size - 1,
                     t = (2 * (double) row + 1) / (double) size - 1;
        const double weight = pow(1 + s * s + t * t, -1.5);
        sum += cube->rgb[i * 3 + 1] * weight;
        total += weight;
    }
    return sum / total;
}

static void test_blur_keeps_light(void)
{
    DioPanorama studio;

    dio_panorama_init(&studio, NULL);
    for (guint i = 0; i < DIO_BLUR_LEVELS; i++)
        g_assert_cmpfloat_with_epsilon(average_green(&studio.levels[i]) / studio.harmonics[0][1], 1,
                                       0.05);
    g_assert_cmpfloat(studio.harmonics[3][1], >, 0);
    dio_panorama_clear(&studio);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add_cases(cases, G_N_ELEMENTS(cases));
    stage_add("maps/colour", test_colour_map);
    stage_add("maps/others", test_other_maps);
    stage_add("maps/normal", test_normal_map);
    stage_add("lamp/straight-behind", test_backlit);
    stage_add("editor-views", test_editor_views);
    stage_add("surroundings/in-a-mirror", test_mirror);
    g_test_add_func("/panorama/blur-keeps-light", test_blur_keeps_light);
    return g_test_run();
}
