/* Faces, meshes, and the palettes that they use. */
#include "flight.h"
#include "formats/image/image-file.h"
#include "scene/nodes/billboard.h"
#include "scene/nodes/shape.h"

#define FRONT dio_vec3(0, -1, 0)

static DioVec3 get_color(DioScene *scene, gsize vertex)
{
    gsize count;
    const DioMesh *mesh = find_only(scene, &dio_mesh_type);
    const float *colors = dio_bytes_elements(mesh->colors, 4 * sizeof *colors, &count);

    g_assert_cmpuint(vertex, <, count);
    return dio_vec3_from_floats(colors + 4 * vertex);
}

static void test_merging(void)
{
    g_autoptr(GString) text = g_string_new(START "{ 4/28 4:s=Hull { ");

    for (int i = 0; i < 100; i++)
        g_string_append_printf(text, FACE "18:b=%d 33/24 4:s=%s%d " SQUARE, i % 2,
                               i % 3 ? "p" : "hull_f", i);
    g_string_append(text, "} }");

    g_autoptr(DioScene) scene = load_flight(text->str, NULL);
    const DioShape *hull = find(scene, "Hull");
    g_assert_true(hull->node.object.type == &dio_shape_type);
    g_assert_cmpuint(hull->geometry.length, ==, 2);
    g_assert_cmpuint(count_triangles(scene), ==, 200);

    const DioMesh *mesh = dio_links_target(&hull->geometry, 0);
    g_assert_cmpuint(g_bytes_get_size(mesh->positions), ==, sizeof(float[4][3]));
}

static void test_labels_that_matter(void)
{
    g_autoptr(DioScene) scene =
        load_flight(START "{ " PLAIN FACE "4:s=door1 " SQUARE FACE "4:s=door2 " SQUARE FACE
                          "31/16 4:s=one|two " SQUARE FACE "32:h=7 " SQUARE FACE
                          "32:h=7 " SQUARE FACE "44:i=0x04000000 " SQUARE PLAIN "}",
                    NULL);
    g_autofree char *text = describe(scene);

    g_assert_cmpuint(count_objects(scene, &dio_shape_type), ==, 6);
    g_assert_true(find(scene, "door1") != find(scene, "door2"));
    assert_says(text, "UDC_Descriptions 2 { \"one\" \"two\" }");
    assert_says(text, "Name \"surface\" Value \"7\"");
    assert_says(text, "NodeMask 0");

    g_autoptr(GString) wall = g_string_new(START "{ ");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(wall, FACE "4:s=brick%d " SQUARE, i);
    g_autoptr(DioScene) many = load_flight(g_string_append(wall, "}")->str, NULL);
    g_assert_true(find_only(many, &dio_shape_type) == find(many, "brick"));
}

static void test_colors(void)
{
    static const struct {
        const char *text;
        gsize vertex;
        DioVec3 color;
    } cases[] = {
        {START "{ " PLAIN "}", 0, {1, 0, 0}},
        {START "{ " FACE "68:i=128 " SQUARE "}", 0, {0, 0, 0}},
        {START "{ " FACE "68:i=9999 " SQUARE "}", 0, {1, 1, 1}},
        {START "{ " FACE "44:i=0x10000000 56:i=0xffffff00 " SQUARE "}", 0, {0, 1, 1}},
        {START "{ " FACE "19:b=1 28:h=5 " SQUARE "}", 0, {1, 1, 1}},
        {START "{ " FACE "48:b=1 " SQUARE "}", 1, {0, 1, 0}},
        {START "{ " FACE "48:b=1 " SQUARE "}", 2, {1, 0, 0}},
        {START "{ " FACE "48:b=1 " SQUARE "}", 3, {0, 0, 1}},
        {START "{ " PLAIN FACE "68:i=255 " SQUARE "}", 4, {0, 1, 0}},
        {HEADER_OF(1420) COLORS VERTICES "{ " FACE "20:h=383 " SQUARE "}", 0, {0, 0, 1}},
        {HEADER_OF(1420) COLORS "67/8 4:i=44 68/36 4:h=255 { " FACE "48:b=1 { 72/8 4:i=8 } }",
         0,
         {0, 1, 0}},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DioScene) scene = load_flight(cases[i].text, NULL);
        assert_near(get_color(scene, cases[i].vertex), cases[i].color);
    }
}

static void test_draw_types(void)
{
    static const struct {
        const char *face, *primitives;
    } cases[] = {
        {FACE SQUARE, "Mode TRIANGLES vector 6"},
        {FACE SQUARE, "GL_CULL_FACE ON"},
        {FACE "18:b=1 " SQUARE, "GL_CULL_FACE OFF"},
        {FACE "18:b=2 " SQUARE, "Mode LINES vector 8"},
        {FACE "18:b=3 " SQUARE, "Mode LINES vector 6"},
        {FACE "18:b=8 " SQUARE, "vector 4 { 0 1 2 3 }"},
        {FACE "{ 72/12 4:i=8,72 }", "Mode LINES vector 2"},
        {FACE "40:h=100 " SQUARE, "GL_BLEND ON"},
        {FACE "25:b=1 " SQUARE, "DepthSortedBin"},
        {FACE "25:b=4 " SQUARE, "Mode POINT_ROT_WORLD"},
        {PLAIN "< " PLAIN "< " PLAIN "> >", "Factor -2 Units -1"},
        {FACE "{ 72/20 4:i=8,72,136,200 < " PLAIN "> }", "BinNumber 1"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *file = g_strconcat(START "{ ", cases[i].face, " }", NULL);
        g_autofree char *text = describe_flight(file);
        assert_says(text, cases[i].primitives);
    }

    g_autoptr(DioScene) trees =
        load_flight(START "{ " FACE "25:b=2 " SQUARE FACE "25:b=2 " SQUARE "}", NULL);
    g_assert_cmpuint(count_objects(trees, &dio_billboard_type), ==, 2);
}

static void test_concave_and_continued(void)
{
    g_autoptr(DioScene) scene =
        load_flight(START "{ " FACE "{ 72/12 4:i=200,8 23/12 4:i=72,136 23/8 4:i=264 } }", NULL);

    g_assert_cmpuint(count_triangles(scene), ==, 3);
    g_assert_cmpfloat(measure_area(get_only_surface(scene), FRONT), ==, 0.75);
}

static void test_morph(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene =
        load_flight(START "{ " FACE "{ 89/28 4:i=8,264,72,264,136,264 } }", problems);

    g_assert_cmpfloat(measure_area(get_only_surface(scene), FRONT), ==, 0.5);
    g_assert_nonnull(find_problem(problems, "morph"));
}

static void test_meshes(void)
{
    static const char *const primitives[] = {
        "86/16 4:h=1,1 8:i=4 12:b=3,0,2,1", "86/20 4:h=2,2 8:i=4 12:h=0,1,2,3",
        "86/20 4:h=3,4 8:i=4,3,0 23/12 4:i=2,1", "86/16 4:h=4,1 8:i=4 12:b=0,1,2,3"};

    for (gsize i = 0; i < G_N_ELEMENTS(primitives); i++) {
        g_autofree char *text = g_strconcat(
            HEADER COLORS "{ 84/84 30:h=-1,-1,-1 52:b=1 82:h=-1 "
                          "85/68 4:i=4,0xc0000000 36:i=0xff0000ff 40:d=2,0,0 64:i=0xff0000ff "
                          "23/60 4:d=2,0,3 28:i=0xff0000ff 32:d=0,0,3 56:i=0xff0000ff { ",
            primitives[i], " } }", NULL);
        g_autoptr(DioScene) scene = load_flight(text, NULL);

        g_assert_cmpfloat(measure_area(get_only_surface(scene), FRONT), ==, 6);
        assert_near(get_color(scene, 0), dio_vec3(0, 1, 0));
    }
}

static void test_materials(void)
{
    g_autofree char *text = describe_flight(
        START "113/84 4:i=2 8:s=Paint 24:f=1,1,1,0.5,1,1,0.25,0.25,0.25,0,0,0,20,0.5 { " FACE
              "30:h=2 48:b=2 " SQUARE "}");
    g_autofree char *old = describe_flight(HEADER_OF(
        1420) VERTICES "66/372 200:f=0.25,0.5,1 240:f=1 { " FACE "30:h=1 48:b=2 " SQUARE "}");

    assert_says(text, "Name \"Paint\"");
    assert_says(text, "Diffuse TRUE Front 0.5 0 0 0.5");
    assert_says(text, "Specular TRUE Front 0.25 0.25 0.25 0.5");
    assert_says(text, "GL_LIGHTING ON");
    assert_says(text, "GL_BLEND ON");
    assert_says(text, "0 -1 0");
    assert_says(old, "Diffuse TRUE Front 0.25 0.5 1 1");
    g_assert_null(strstr(old, "GL_BLEND"));
}

static void put_picture(const char *name, const char *rgba)
{
    g_autoptr(DioImage) image = dio_image_new_take(1, 1, 4, g_memdup2(rgba, 4));
    g_assert_true(dio_image_save_png(image, put_file(name, ""), NULL));
}

#define TEXTURES "64/216 4:s=C:\\work\\WALL.PNG 204:i=3 64/216 4:s=leaf.png 204:i=4 "

static void test_textures(void)
{
    put_picture("wall.png", "\xff\xff\xff\xff");
    put_picture("leaf.png", "\xff\xff\xff\x10");
    /* Point filters, mirrored along U and otherwise clamped, as a decal. */
    put_flight("wall.png.ATTR", "0/140 28:i=0,0,1,4,3 60:i=2");

    g_autofree char *wall = describe_flight(START TEXTURES "{ " FACE "28:h=3 " SQUARE "}");
    assert_says(wall, "wall.png");
    /* Clamping is the default, and so is not written. */
    assert_says(wall, "WRAP_S MIRROR MIN_FILTER NEAREST MAG_FILTER NEAREST");
    assert_says(wall, "Mode DECAL");
    g_assert_null(strstr(wall, "GL_BLEND"));

    g_autoptr(DioScene) layered =
        load_flight(START TEXTURES "{ " FACE "28:h=3 52/16 4:i=0x40000000 8:h=4 "
                                   "{ 72/16 4:i=8,72,136 53/32 4:i=0x40000000 8:f=1,2,3,4,5,6 } }",
                    NULL);
    g_autofree char *text = describe(layered);
    assert_says(text, "TextureAttributeList 3");
    assert_says(text, "WRAP_S REPEAT");
    assert_says(text, "GL_BLEND ON");
    assert_says(text, "vector 3 { 1 2 3 4 5 6 }");
}

static void test_shaders(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();

    put_file("a.vert", "void main() { gl_Position = ftransform(); }");
    put_file("a.frag", "void main() { gl_FragColor = vec4(0.25); }");

    g_autoptr(DioScene) scene = load_flight(
        START "133/3092 4:i=0,2 12:s=Tint 1036:i=1,1 1044:s=a.vert 2068:s=a.frag 133/1036 4:i=1,0 "
              "{ " FACE "78:h=0 " SQUARE FACE "78:h=1 " SQUARE "}",
        problems);
    g_autofree char *text = describe(scene);

    assert_says(text, "Type VERTEX ShaderSource 1 { \"void main() { gl_Position");
    assert_says(text, "Type FRAGMENT ShaderSource 1 { \"void main() { gl_FragColor");
    assert_says(text, "TextureUnit3");
    g_assert_nonnull(find_problem(problems, "not in GLSL"));
}

static void test_far_out(void)
{
    g_autoptr(DioScene) scene =
        load_flight(HEADER "67/8 4:i=128 68/40 8:d=5400000.01,0,0 68/40 8:d=5400001.02,0,0 "
                           "68/40 8:d=5400000.01,0,1 { " FACE "{ 72/16 4:i=8,48,88 } }",
                    NULL);

    g_assert_cmpfloat_with_epsilon(measure(scene, 0).max.x, 5400001.02, 1e-3);
}

static void test_oldest_revision(void)
{
    g_autoptr(DioScene) scene = load_flight(
        HEADER_OF(12) "60:h=-10 32/532 196:h=0,255,255 { 3/96 12:i=900,0 { "
                      "5/44 20:h=0x1000 26:h=-1,-1,-1 { 7/16 8/20 4:i=20,0,0 9/32 4:i=0,0,30 } } }",
        NULL);
    g_autofree char *text = describe(scene);

    assert_near(measure(scene, 0).max, dio_vec3(2, 0, 3));
    assert_near(get_color(scene, 0), dio_vec3(0, 1, 1));
    assert_says(text, "RangeList 1 { 0 90 }");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/merging", test_merging);
    g_test_add_func("/labels-that-matter", test_labels_that_matter);
    g_test_add_func("/colors", test_colors);
    g_test_add_func("/draw-types", test_draw_types);
    g_test_add_func("/concave-and-continued", test_concave_and_continued);
    g_test_add_func("/morph", test_morph);
    g_test_add_func("/meshes", test_meshes);
    g_test_add_func("/materials", test_materials);
    g_test_add_func("/textures", test_textures);
    g_test_add_func("/shaders", test_shaders);
    g_test_add_func("/far-out", test_far_out);
    g_test_add_func("/oldest-revision", test_oldest_revision);
    return g_test_run();
}
