/* Programs over several frames: edits, failures, time, caches and the editor's views. */
#include "formats/foreign/helper.h"
#include "scene/shader/translator.h"
#include "tests/render/stage.h"

#define SHADER(stage, text)                                                                        \
    "['Shader', {'name':'" stage "', 'stage':'" stage "', 'source':'" text "'}]"
#define SHOW(color) "void main() { gl_FragColor = " color "; }"
#define PROGRAM(shaders) "['Program', {'name':'program'}, " shaders "]"
#define PAINTING(text) PROGRAM(SHADER("fragment", text))
#define TO_THE_RIGHT                                                                               \
    SHADER("vertex", "void main() { gl_FrontColor = gl_Color; gl_Position = "                      \
                     "gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(0.5, 0, 0, 0)); }")
#define N_BOXES 400

static void set_source(const Stage *stage, const char *name, const char *text)
{
    dio_object_set_named(stage_find(stage, name), "source", &DIO_VALUE_STRING(text));
}

static void expect_center(Stage *stage, double time, const char *color)
{
    stage_draw(stage, time);
    stage_expect(stage, 0, 0, color);
}

static void test_last_good(Stage *stage)
{
    stage_build(stage, NULL, TILE_WITH("0,0,0", BLUE, "", "," PAINTING("broken")));
    expect_center(stage, 0, "0 0 255");
    set_source(stage, "fragment", SHOW("vec4(1, 0, 0, 1)"));
    expect_center(stage, 0, "255 0 0");
    set_source(stage, "fragment", SHOW("vec4(0, 1, 0, 1"));
    expect_center(stage, 0, "255 0 0");
    set_source(stage, "fragment", SHOW("vec4(0, 1, 0, 1)"));
    expect_center(stage, 0, "0 255 0");
    set_source(stage, "fragment", "");
    expect_center(stage, 0, "0 0 255");
}

/* No driver has room for so many. */
static void test_refusal(Stage *stage)
{
    stage_build(stage, NULL, TILE_WITH("0,0,0", BLUE, "", "," PAINTING(SHOW("vec4(1, 0, 0, 1)"))));
    expect_center(stage, 0, "255 0 0");
    set_source(stage, "fragment",
               "uniform sampler2D maps[300];" SHOW("texture2D(maps[299], vec2(0))"));
    expect_center(stage, 0, "255 0 0");

    g_autoptr(DioProblems) problems = dio_problems_new();
    dio_object_check(stage_find(stage, "program"), problems);
    g_assert_cmpuint(dio_problems_count(problems), ==, 1);
    g_assert_nonnull(strstr(dio_problems_get(problems, 0)->message, "driver"));
}

/* The mesh itself is out of view, and its copies march into it. */
static void test_copies(Stage *stage)
{
    gpointer shape =
        stage_build(stage, NULL,
                    "['Shape', ['Mesh', {'name':'mesh', 'copies':3, 'mode':'quads', "
                    "'positions':[[-5,0,0],[-4.5,0,0],[-4.5,1,0],[-5,1,0]]}]," PROGRAM(
                        SHADER("vertex", "void main() { gl_FrontColor = vec4(1, gl_InstanceID == "
                                         "2, 0, 1); gl_Position = gl_ModelViewProjectionMatrix * "
                                         "(gl_Vertex + vec4(4 + gl_InstanceID, 0, 0, 0)); }")) "]");

    dio_object_link(stage_build(stage, NULL, "['Transform', {'translation':[0,-1.5,0]}]"),
                    "children", shape);
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 0);
    stage_set(stage_find(stage, "mesh"), "{'reach':7}");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 2 * 2 * 8 * 16);
    stage_expect(stage, 1.25, 0.5, "255 255 0");
    stage_expect(stage, 1.25, -1, "255 255 0");
}

static void show_output(Stage *stage, const char *source, const char *fields)
{
    stage_build(
        stage, NULL,
        "['NestedCamera', {'name':'camera', 'frustum':[-1,1,-1,1], 'position':[0,0,5]}, " QUAD
        ", " PROGRAM("['Shader', {'name':'inner', 'stage':'fragment'}]") "]");
    stage_build(stage, NULL,
                TILE_WITH("0,0,0", BLUE, "",
                          ", ['Texture', {'name':'screen', 'resolution':[4,4], %s}]," PAINTING(
                              "uniform sampler2D map;" SHOW(
                                  "texture2D(map, vec2(0.5)) * vec4(0.25, 1, 1, 1)"))),
                fields);
    set_source(stage, "inner", source);
    dio_object_link(stage_find(stage, "screen"), "camera", stage_find(stage, "camera"));
}

static void test_further_outputs(Stage *stage)
{
    show_output(stage,
                "void main() { gl_FragData[0] = vec4(1); gl_FragData[2] = vec4(0, 1, 0, 1); }",
                "'buffer':'color2'");
    expect_center(stage, 0, "0 255 0");
    set_source(stage, "inner",
               "#version 330\nlayout(location = 2) out vec3 b; layout(location = 0) out vec4 a; "
               "void main() { a = vec4(1); b = vec3(0, 1, 1); }");
    expect_center(stage, 0, "0 255 255");
    set_source(stage, "inner",
               "#version 130\nout vec4 all[3]; void main() { all[0] = all[1] = vec4(1); all[2] = "
               "vec4(0, 0.4, 0, 1); }");
    expect_center(stage, 0, "0 102 0");
}

static void test_high_range(Stage *stage)
{
    show_output(stage, SHOW("vec4(4, 0, 0, 1)"), "'high-range':true");
    expect_center(stage, 0, "255 0 0");
    stage_set(stage_find(stage, "screen"), "{'high-range':false}");
    expect_center(stage, 0, "64 0 0");
}

static void test_colour_map(Stage *stage)
{
    stage_build(stage, NULL,
                "['Shape', " QUAD ", ['PhysicalMaterial', {'base-color':[1,1,1,1]}, ['Texture', "
                "{'file':'/00ff00'}]]," PAINTING(
                    "uniform sampler2D map;" SHOW("texture2D(map, gl_TexCoord[0].st)")) "]");
    expect_center(stage, 0, "0 255 0");
    stage_set(stage_find(stage, "fragment"), "{'stage':'vertex'}");
    set_source(stage, "fragment",
               "void main() { gl_FrontColor = vec4(0.4); gl_Position = ftransform(); }");
    expect_center(stage, 0, "0 102 0");
}

static void test_no_position(Stage *stage)
{
    g_autoptr(DioProblems) problems = dio_problems_new();

    stage_build(stage, NULL,
                TILE_WITH("0,0,0", BLUE, "", "," PROGRAM(SHADER("vertex", "void main() { }"))));
    expect_center(stage, 0, "0 0 255");
    dio_object_check(stage_find(stage, "program"), problems);
    g_assert_cmpuint(dio_problems_count(problems), ==, 1);
    g_assert_nonnull(strstr(dio_problems_get(problems, 0)->message, "gl_Position"));
}

static void test_programs_off(Stage *stage)
{
    const guint count = dio_count_translations();

    stage_build(stage, NULL, TILE_WITH("0,0,0", BLUE, "", "," PAINTING(SHOW("vec4(1, 1, 0, 1)"))));
    stage->options.programs_off = TRUE;
    expect_center(stage, 0, "0 0 255");
    g_assert_cmpuint(dio_count_translations(), ==, count);
    stage->options.programs_off = FALSE;
    expect_center(stage, 0, "255 255 0");
}

static void test_defines(Stage *stage)
{
    stage_build(stage, NULL,
                TILE_WITH("0,0,0", BLUE, "",
                          ", ['Define', {'name':'TINT', 'value':'1, 0, 0'}]," PAINTING(
                              "#pragma requires(TINT)\\n" SHOW("vec4(TINT, 1)"))));
    expect_center(stage, 0, "255 0 0");
    stage_set(stage_find(stage, "TINT"), "{'value':'0, 1, 0'}");
    expect_center(stage, 0, "0 255 0");
    stage_set(stage_find(stage, "TINT"), "{'on':false}");
    expect_center(stage, 0, "0 0 255");
}

static void test_time(Stage *stage)
{
    stage_build(stage, NULL, TILE_WITH("0,0,0", BLUE, "", "," PAINTING(SHOW("vec4(1)"))));
    stage_draw(stage, 0);
    const guint64 still = dio_scene_get_revision(stage->scene);
    stage_draw(stage, 1);
    stage_draw(stage, 2);
    g_assert_cmpuint(dio_scene_get_revision(stage->scene), ==, still);

    set_source(stage, "fragment",
               "uniform float osg_SimulationTime; uniform int osg_FrameNumber;" SHOW(
                   "vec4(osg_SimulationTime / 8.0, osg_FrameNumber > 0, 0, 1)"));
    expect_center(stage, 0, "0 0 0");
    const guint64 look = dio_scene_get_look_revision(stage->scene);
    for (int time = 1; time <= 4; time++) {
        const guint64 before = dio_scene_get_revision(stage->scene);
        stage_draw(stage, time);
        g_assert_cmpuint(dio_scene_get_revision(stage->scene), >, before);
    }
    stage_expect(stage, 0, 0, "128 255 0");
    g_assert_cmpuint(dio_scene_get_look_revision(stage->scene), ==, look);
}

static void test_attribute_edits(Stage *stage)
{
    gpointer mesh = stage_build(stage, NULL, "['Mesh', {" QUAD_FIELDS "}]");

    stage_build(stage, NULL,
                PROGRAM(SHADER("vertex", "attribute vec4 tint; void main() { gl_FrontColor = tint;"
                                         "gl_Position = ftransform(); }")));
    expect_center(stage, 0, "0 0 0");
    gpointer tint = stage_build(
        stage, mesh, "['VertexAttribute', {'name':'tint', 'binding':'overall', 'values':[1]}]");
    expect_center(stage, 0, "255 0 0");
    stage_set(tint, "{'components':2, 'values':[0,1]}");
    expect_center(stage, 0, "0 255 0");
    stage_set(tint, "{'name':'other'}");
    expect_center(stage, 0, "0 0 0");
}

/* Each box is a mesh of its own, so only merging makes few draws of them. */
static void build_boxes(Stage *stage)
{
    for (int i = 0; i < N_BOXES; i++)
        stage_build(stage, NULL,
                    "['Transform', {'translation':[%de-2,%de-2,0], 'rotation':[0,%d,0]},"
                    "['Box', {'size':[0.15,0.15,%de-4]}, " PAINT("%s") "]]",
                    i % 20 * 20 - 190, i / 20 * 20 - 190, i % 7 * 9, i + 1, i % 2 ? RED : GREEN);
}

static void expect_fresh(Stage *stage)
{
    stage_draw(stage, 0);
    g_autoptr(DioImage) fresh =
        dio_renderer_capture(stage->renderer, stage->scene, &stage->view, &stage->options, NULL);
    g_assert_cmpuint(stage_compare(stage, fresh), <=, 2);
}

static void test_caches(Stage *stage)
{
    build_boxes(stage);
    expect_fresh(stage);
    const guint plain = stage->stats.draw_calls;
    g_assert_cmpuint(plain, <, 10);

    gpointer gain = stage_build(stage, NULL, "['Uniform', {'name':'gain', 'value':1}]");
    stage_build(
        stage, NULL,
        PROGRAM(SHADER(
            "vertex",
            "varying vec3 n; void main() { n = gl_NormalMatrix * gl_Normal;"
            "gl_Position = ftransform(); }") "," SHADER("fragment",
                                                        "varying vec3 n; uniform float gain;" SHOW(
                                                            "gl_FrontMaterial.diffuse * n.z * "
                                                            "gain"))));
    expect_fresh(stage);
    const guint count = dio_count_translations();
    for (int i = 1; i < 4; i++) {
        dio_object_set_named(gain, "value", &DIO_VALUE(DOUBLE, .number = 1.0 / i));
        expect_fresh(stage);
        g_assert_cmpuint(stage->stats.draw_calls, ==, plain);
    }
    g_assert_cmpuint(dio_count_translations(), ==, count);

    /* Merged vertices have lost their own space. */
    set_source(
        stage, "vertex",
        "varying vec3 n; void main() { n = gl_Vertex.zzx * 40.0; gl_Position = ftransform(); }");
    expect_fresh(stage);
}

static void test_materials_are_instanced(Stage *stage)
{
    stage_build(stage, NULL, PAINTING(SHOW("gl_FrontMaterial.diffuse")));
    for (int i = 0; i < 10; i++)
        stage_build(stage, NULL,
                    "['Transform', {'translation':[%de-1,0,0], 'scale':[0.2,1,1]},"
                    "['Shape', " QUAD ", " PAINT("%de-1,1,0,1") "]]",
                    i * 4 - 18, i);
    stage_draw(stage, 0);
    stage_expect(stage, -1.8, 0, "0 255 0");
    stage_expect(stage, 0.2, 0, "128 255 0");
    g_assert_cmpuint(stage->stats.draw_calls, ==, 1);
}

static void test_editor_views(Stage *stage)
{
    stage_build(stage, NULL,
                TILE_WITH("0,0,0", BLUE, "",
                          "," PROGRAM(TO_THE_RIGHT "," SHADER("fragment", SHOW("gl_Color.bgra")))));
    g_autoptr(DioPath) path = stage_path(stage, stage_find(stage, "tile"));

    for (DioShading shading = 0; shading <= DIO_SHADING_LOD_LEVELS; shading++) {
        stage->options.shading = shading;
        stage_draw(stage, 0);
        g_assert_cmpfloat_with_epsilon(stage_get_extent(stage).min.x, 24, 1.5);
    }
    stage->options = (DioRenderOptions){.samples = 1, .outlined = &path, .n_outlined = 1};
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_pixel(stage, 56, 32)[0], >, 0);
    stage_expect(stage, -1.03, 0, "0 0 0");

    stage->options = (DioRenderOptions){.samples = 1, .section = {1, 0, 0, -1}};
    stage_draw(stage, 0);
    stage_expect(stage, 0.9, 0, "0 0 0");
    stage_expect(stage, 1.1, 0, "255 0 0");
}

static void test_morphed(Stage *stage)
{
    stage_build(stage, NULL,
                "['RiggedShape', ['MorphWeight', {'weight':1}], ['RiggedMesh', {" QUAD_FIELDS
                ", 'morph-positions':[[0,1,0],[0,1,0],[0,1,0],[0,1,0]]}], " PROGRAM(
                    TO_THE_RIGHT "," SHADER("fragment", SHOW("vec4(1)"))) "]");
    stage_draw(stage, 0);
    stage_expect(stage, 1.4, 1.9, "255 255 255");
    stage_expect(stage, 0, -0.1, "0 0 0");
}

/* The caster is out of view, and its shader puts it where it darkens the right of the floor. */
static void test_shadow(Stage *stage)
{
    stage_build(
        stage, NULL,
        "['Group', {'context-headlight':false}, " QUAD ", " PAINT(
            RED) ","
                 "['Transform', {'rotation':[0,45,0]}, ['DirectionalLight', {'shadows':true}]],"
                 "['Transform', {'translation':[5.5,0,5]}, ['Shape', " QUAD
                 ", " PROGRAM(TO_THE_RIGHT) "]]]");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_pixel(stage, 28, 32)[0], >, 150);
    g_assert_cmpuint(stage_pixel(stage, 36, 32)[0], <, 50);
}

static void test_shadow_sampler(Stage *stage)
{
    stage_build(
        stage, NULL,
        "['Shape', " QUAD
        ", ['Texture', {'name':'depths', 'buffer':'depth', 'resolution':[16,16]}]," PAINTING(
            "uniform sampler2DShadow map;" SHOW(
                "shadow2D(map, vec3(gl_TexCoord[0].st, 0.999)) * vec4(1, 0, 0, 1)")) "]");
    gpointer camera = stage_build(
        stage, NULL,
        "['NestedCamera', {'frustum':[-2,2,-2,2], 'position':[0,0,5], 'clear':'color'}," TILE(
            "1,1,0", RED) "]");
    dio_object_link(stage_find(stage, "depths"), "camera", camera);
    stage_draw(stage, 0);
    stage_expect(stage, -0.5, 0.5, "255 0 0");
    stage_expect(stage, 0.5, 0.5, "0 0 0");
}

/* The translator's table and the renderer's macros must agree, in each stage. */
static void test_every_built_in(Stage *stage)
{
    static const char *const matrices[] = {"ModelViewMatrix", "ProjectionMatrix",
                                           "ModelViewProjectionMatrix", "TextureMatrix"};
    static const char *const forms[] = {"", "Inverse", "Transpose", "InverseTranspose"};
    g_autoptr(GString) all = g_string_new(
        "#version 150\nuniform float osg_FrameTime, osg_DeltaFrameTime, osg_DeltaSimulationTime;"
        "uniform uint osg_FrameNumber; uniform mat3 osg_NormalMatrix; uniform int n;"
        "float of(gl_LightSourceParameters light, gl_MaterialParameters side) {"
        "return light.halfVector.x + light.quadraticAttenuation + side.emission.x; }"
        "float all_of() { return osg_FrameTime + osg_DeltaFrameTime + osg_DeltaSimulationTime"
        "+ osg_FrameNumber + osg_NormalMatrix[n].x + gl_NormalScale + gl_DepthRange.diff"
        "+ gl_ClipPlane[n].x + gl_Point.sizeMax + of(gl_LightSource[n], gl_FrontMaterial)"
        "+ gl_BackMaterial.ambient.x + gl_LightModel.ambient.x + gl_Fog.scale"
        "+ gl_FrontLightModelProduct.sceneColor.x + gl_BackLightModelProduct.sceneColor.x"
        "+ gl_FrontLightProduct[n].ambient.x + gl_BackLightProduct[n].specular.x"
        "+ gl_TextureEnvColor[n].x");

    for (gsize i = 0; i < G_N_ELEMENTS(matrices) * G_N_ELEMENTS(forms); i++)
        g_string_append_printf(all, "+ gl_%s%s[n][1]%s", matrices[i / 4], forms[i % 4],
                               i / 4 == 3 ? ".x" : "");
    for (const char *axis = "STRQ"; *axis; axis++)
        g_string_append_printf(all, "+ gl_EyePlane%c[n].x + gl_ObjectPlane%c[n].x", *axis, *axis);
    g_string_append(all, "; }");

    static const char *const mains[][2] = {
        {"vertex",
         "void main() { gl_Position = ftransform(); gl_BackSecondaryColor = gl_SecondaryColor"
         "+ gl_MultiTexCoord7 + all_of() + gl_FogCoord + gl_VertexID + gl_InstanceID; }"},
        {"geometry", "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;"
                     "void main() { for (int i = 0; i < 3; i++) { gl_Position = gl_PositionIn[i];"
                     "gl_FrontSecondaryColor = gl_BackSecondaryColorIn[i] + gl_in[i].gl_BackColor"
                     "+ gl_ClipVertexIn[i] + gl_in[i].gl_ClipDistance[1] + gl_PointSizeIn[i]"
                     "+ gl_FogFragCoordIn[i] + all_of(); EmitVertex(); } }"},
        {"fragment", "void main() { gl_FragColor = vec4(all_of() + gl_SecondaryColor.x"
                     "+ gl_TexCoord[n].x == -7.0, 1, 0, 1); }"},
    };
    stage_build(stage, NULL,
                TILE_WITH("0,0,0", BLUE, "",
                          "," PROGRAM(SHADER("vertex", "") "," SHADER("geometry", "") "," SHADER(
                              "fragment", ""))));
    for (gsize i = 0; i < G_N_ELEMENTS(mains); i++) {
        g_autofree char *text = g_strconcat(all->str, mains[i][1], NULL);
        set_source(stage, mains[i][0], text);
    }
    stage_draw(stage, 0);

    g_autoptr(DioProblems) problems = dio_problems_new();
    dio_object_check(stage_find(stage, "program"), problems);
    g_assert_cmpstr(dio_problems_count(problems) ? dio_problems_get(problems, 0)->message : NULL,
                    ==, NULL);
    stage_expect(stage, 0, 0, "0 255 0");
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    dio_set_translator(dio_helper_translate);
    stage_add("last-good", test_last_good);
    stage_add("refusal", test_refusal);
    stage_add("programs-off", test_programs_off);
    stage_add("defines", test_defines);
    stage_add("time", test_time);
    stage_add("attribute-edits", test_attribute_edits);
    stage_add("caches", test_caches);
    stage_add("materials-are-instanced", test_materials_are_instanced);
    stage_add("editor-views", test_editor_views);
    stage_add("morphed", test_morphed);
    stage_add("shadow", test_shadow);
    stage_add("shadow-sampler", test_shadow_sampler);
    stage_add("every-built-in", test_every_built_in);
    stage_add("colour-map", test_colour_map);
    stage_add("no-position", test_no_position);
    stage_add("copies", test_copies);
    stage_add("further-outputs", test_further_outputs);
    stage_add("high-range", test_high_range);
    return g_test_run();
}
