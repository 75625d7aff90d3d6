/* What programs draw, on OpenGL and OpenGL ES. */
#include "formats/foreign/helper.h"
#include "scene/shader/translator.h"
#include "tests/render/stage.h"

typedef struct {
    const char *name;
    const char *vertex, *fragment; /* either may be NULL; a line ends with \\n */
    const char *state;             /* fields and attributes, each after a comma; may be NULL */
    Probe probes[5];
    const char *content; /* in place of a quad */
    const char *program; /* its fields and further shaders, each after a comma */
} ProgramCase;

#define BLACK "0 0 0"
#define PLACE(more) "void main() { gl_Position = ftransform(); " more " }"
#define WITH_UV PLACE("gl_TexCoord[0] = gl_MultiTexCoord0;")
#define SHOW(color) "void main() { gl_FragColor = " color "; }"
#define SHOW_RED SHOW("vec4(1, 0, 0, 1)")
#define SHOW_IF(test) SHOW("vec4(0, " test ", 0, 1)")
#define MOVE                                                                                       \
    "void main() { gl_Position = gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(1, 0, 0, 0));"
#define MODES(modes) ", {'modes':{" modes "}}"
#define UNIFORM(name, type, value)                                                                 \
    ", ['Uniform', {'name':'" name "', 'value-type':'" type "', " value "}]"
#define QUADRANTS(type, more)                                                                      \
    ", ['" type "', {'file':'/quadrants', 'mag-filter':'nearest', 'min-filter':'nearest'" more "}" \
    "]"
#define GEOMETRY(text) ", ['Shader', {'stage':'geometry', 'source':'" text "'}]"
#define POINT "['Mesh', {'mode':'points', 'positions':[[0,0,0]]}]"
#define LINE "['Mesh', {'mode':'lines', 'positions':[[-1,0,0],[0,0,0]]}]"
#define ATTRIBUTE(fields) "['Mesh', {" QUAD_FIELDS "}, ['VertexAttribute', {" fields "}]]"
#define PASS_TINT "attribute vec3 tint; varying vec3 v;" PLACE("v = tint;")
#define SHOW_TINT "varying vec3 v;" SHOW("vec4(v, 1)")
#define ALL_GREEN                                                                                  \
    {                                                                                              \
        {                                                                                          \
            0, 0, "0 255 0"                                                                        \
        }                                                                                          \
    }
#define LEFT_CUT                                                                                   \
    {                                                                                              \
        {-0.5, 0, BLACK},                                                                          \
        {                                                                                          \
            0.5, 0, "255 0 0"                                                                      \
        }                                                                                          \
    }
#define RED_UNDER_BLUE                                                                             \
    {                                                                                              \
        {-0.5, -0.5, "255 0 0"},                                                                   \
        {                                                                                          \
            -0.5, 0.5, "0 0 255"                                                                   \
        }                                                                                          \
    }

/* clang-format off */
static const ProgramCase cases[] = {
    {"stages/only-vertex", MOVE "gl_FrontColor = vec4(1, 1, 0.5, 1); gl_TexCoord[0] = gl_MultiTexCoord0.yxzw; }",
     NULL, MODES("'texture':'on'") QUADRANTS("Texture", ""),
     {{-0.5, 0, BLACK}, {0.5, 0.5, "0 255 0"}, {1.5, -0.5, "0 0 128"}}},
    {"stages/only-vertex-fog", PLACE("gl_FrontColor = vec4(1); gl_FogFragCoord = 50.0;"), NULL,
     MODES("'fog':'on'") ", ['Fog', {'mode':'linear', 'color':[1,0,0,1]}]", {{0, 0, "255 128 128"}}},
    {"stages/only-fragment-is-lit", NULL, SHOW("gl_Color.grba"),
     ", ['Material', {'diffuse':[1,0,0,1], 'ambient':[0,0,0,1]}]", {{0, 0, "0 204 0"}}},
    {"stages/only-fragment-has-coordinates", NULL, SHOW("gl_TexCoord[1]"),
     MODES("'generate-s1':'on'") ", ['TexGen', {'unit':1, 'mode':'object-linear'}]",
     {{-0.5, 0, BLACK}, {0.97, 0, "247 0 0"}}},
    {"stages/no-fog-after-a-fragment", NULL, SHOW("vec4(1, 0, 0, 0.25)"),
     MODES("'fog':'on'") ", ['Fog', {'density':9}]", {{0, 0, "255 0 0"}}},
    {"stages/linked", NULL, "vec4 paint();" SHOW("paint()"), NULL, ALL_GREEN, NULL,
     ", ['Shader', {'stage':'fragment', 'source':'vec4 paint() { return vec4(0, gl_LightModel.ambient.a, 0, 1); }'}]"},
    {"stages/broken", NULL, "?", MODES("'lighting':'off'") "," PAINT(GREEN), ALL_GREEN},
    {"stages/text", NULL, SHOW_RED, NULL, {{0, 0, "255 255 255"}},
     "['Text', {'text':'\\u2588', 'size':3, 'plane':'xy', 'position':[-0.5,-0.5,0]}]"},

    {"versions/330",
     "#version 330 core\\nlayout(location = 0) in vec3 at; uniform mat4 osg_ModelViewProjectionMatrix;"
     "out Block { flat int n; } o; void main() { o.n = 3; gl_Position = osg_ModelViewProjectionMatrix * vec4(at, 1); }",
     "#version 330\\nin Block { flat int n; } i; layout(location = 1) out vec4 spare; layout(location = 0) out vec3 result;"
     "void main() { spare = vec4(1); result = vec3(0, i.n % 2, 0); }", NULL, ALL_GREEN},
    {"versions/450",
     "#version 450\\nin vec4 osg_Vertex; uniform mat4 osg_ModelViewMatrix, osg_ProjectionMatrix; layout(location = 2) out vec2 a;"
     "void main() { a = vec2(0.5); gl_Position = osg_ProjectionMatrix * osg_ModelViewMatrix * osg_Vertex; }",
     "#version 450\\nlayout(location = 2) in vec2 b; layout(binding = 1) uniform sampler2D map; out vec4 color;"
     "void main() { color = texture(map, b) * float(bitCount(int(b.x * 2.0))); }",
     ", ['Texture', {'unit':1, 'file':'/00ff00'}]", ALL_GREEN},
    {"versions/es-100", "#version 100\\n" PLACE(""), "#version 100\\nprecision mediump float;" SHOW("vec4(0.0, 1.0, 0.0, 1.0)"), NULL, ALL_GREEN},
    {"versions/es-300", NULL, "#version 300 es\\nout lowp vec4 c; void main() { c = vec4(0, 1, 0, 1); }", NULL, ALL_GREEN},
    {"versions/data", NULL, "void main() { gl_FragData[1] = vec4(1); gl_FragData[0] = vec4(0, 1, 0, 1); }", NULL, ALL_GREEN},
    {"versions/reserved-macro", NULL, "#pragma import_defines(GL_LIGHTING)\\n#ifdef GL_LIGHTING\\n" SHOW_IF("GL_LIGHTING") "\\n#endif",
     ", ['Define', {'name':'GL_LIGHTING', 'value':'1'}]", ALL_GREEN},
    {"versions/inputs-before-130", "out vec3 v;" PLACE("v = vec3(0, 1, 0);"), "in vec3 v;" SHOW("vec4(v, 1)"), NULL, ALL_GREEN},
    {"versions/our-names", NULL,
     "uniform float projection = 1.0, FILL, sample, a__b; float is_front(float result) { return result; }"
     SHOW_IF("is_front(projection + FILL + sample + a__b)"), NULL, ALL_GREEN},

    {"uniforms/kinds", NULL,
     "#version 130\\nuniform ivec2 i; uniform uint u; uniform bvec2 b; uniform mat2x3 m;"
     SHOW_IF("i == ivec2(-1, 2) && u == 4000000000u && b == bvec2(0, 1) && m[1][2] == 7.0"),
     UNIFORM("i", "ivec2", "'value':[-1,2]") UNIFORM("u", "uint", "'value':4000000000") UNIFORM("b", "bvec2", "'value':[0,1]")
     UNIFORM("m", "mat2x3", "'value':[1,2,3,4, 5,6,7,8, 0,0,1,0, 0,0,0,1]"), ALL_GREEN},
    {"uniforms/arrays", NULL,
     "uniform float w[4] = float[4](9, 9, 9, 4);" SHOW_IF("w[0] == 1.0 && w[1] == 5.0 && w[2] == 3.0 && w[3] == 4.0"),
     UNIFORM("w[1]", "float", "'value':5") UNIFORM("w", "float", "'elements':[1,2,3]"), ALL_GREEN},
    {"uniforms/members", NULL,
     "#version 150\\nstruct Lamp { float power; }; uniform Lamp lamps[2]; uniform Block { float gain; };"
     SHOW_IF("lamps[1].power * gain"), UNIFORM("lamps[1].power", "float", "'value':4") UNIFORM("gain", "float", "'value':0.25"),
     ALL_GREEN},
    {"uniforms/wrong-type", NULL, "uniform float f = 1.0;" SHOW_IF("f"), UNIFORM("f", "vec2", "'value':[0,0]"), ALL_GREEN},

    {"samplers/2d", WITH_UV, "uniform sampler2D texture;" SHOW("texture2D(texture, gl_TexCoord[0].st)"),
     MODES("'texture3':'off'") QUADRANTS("Texture", ", 'unit':3") UNIFORM("texture", "sampler", "'value':3"), RED_UNDER_BLUE},
    {"samplers/1d", WITH_UV, "uniform sampler1D m; vec4 at(sampler1D s) { return texture1D(s, gl_TexCoord[0].t); }" SHOW("at(m)"),
     QUADRANTS("Texture1D", ""), {{-0.5, -0.5, "255 0 0"}, {-0.5, 0.5, "0 255 0"}}},
    {"samplers/rectangle", WITH_UV, "uniform sampler2DRect m;" SHOW("texture2DRect(m, gl_TexCoord[0].st * 2.0)"),
     QUADRANTS("TextureRectangle", ""), RED_UNDER_BLUE},
    {"samplers/rectangle-fetch", NULL, "#version 140\\nuniform sampler2DRect m;" SHOW("texelFetch(m, textureSize(m) - ivec2(1, 2))"),
     QUADRANTS("TextureRectangle", ""), ALL_GREEN},
    {"samplers/3d", WITH_UV, "uniform sampler3D m;" SHOW("texture3D(m, gl_TexCoord[0].spt)"),
     QUADRANTS("Texture3D", ", 'slices':2"), RED_UNDER_BLUE},
    {"samplers/array", WITH_UV,
     "#extension GL_EXT_texture_array : require\\nuniform sampler2DArray texture;" SHOW("texture2DArray(texture, gl_TexCoord[0].spt)"),
     QUADRANTS("TextureArray", ", 'slices':2"), RED_UNDER_BLUE},
    {"samplers/of-another-kind", NULL,
     "uniform samplerCube c; uniform sampler2D m;" SHOW("textureCube(c, vec3(1)) + texture2D(m, vec2(0.5))"),
     ", ['Texture', {'file':'/00ff00'}]", ALL_GREEN},
    {"samplers/in-a-vertex-shader", "uniform sampler2D m;" PLACE("gl_FrontColor = texture2DLod(m, vec2(0.5), 0.0).grba;"), NULL,
     ", ['Texture', {'file':'/ff0000'}]", ALL_GREEN},

    {"attributes/by-name", PASS_TINT, SHOW_TINT, NULL, ALL_GREEN,
     ATTRIBUTE("'name':'tint', 'components':2, 'binding':'overall', 'values':[0,1]")},
    {"attributes/by-binding", PASS_TINT, SHOW_TINT, NULL, ALL_GREEN,
     ATTRIBUTE("'location':6, 'components':3, 'binding':'per-primitive', 'values':[0,1,0]"), ", {'bindings':['tint=6']}"},
    {"attributes/missing", "attribute vec4 tint; varying vec3 v;" PLACE("v = tint.xwy;"), SHOW_TINT, NULL, ALL_GREEN},
    {"attributes/on-strokes", PASS_TINT, SHOW_TINT, ", ['PolygonMode', {'front':'line'}], ['LineWidth', {'width':6}]",
     {{0, 0, BLACK}, {0.9, 0, "255 0 0"}}, ATTRIBUTE("'name':'tint', 'values':[0,1,1,0]")},

    {"built-ins/matrices", PLACE(""),
     "uniform mat4 osg_ViewMatrix, osg_ViewMatrixInverse;"
     SHOW_IF("distance((osg_ViewMatrixInverse * gl_ModelViewMatrix)[3], vec4(0.5, 0, 0, 1)) < 1e-4 && osg_ViewMatrix[3].z == -10.0"
             "&& abs(gl_NormalMatrix[0].x - 0.5) < 1e-4 && abs((gl_ProjectionMatrix * gl_ProjectionMatrixInverse)[2].z - 1.0) < 1e-3"),
     NULL, ALL_GREEN, "['Transform', {'translation':[0.5,0,0], 'scale':[2,1,1]}, " QUAD "]"},
    {"built-ins/origin", "varying vec3 v; void main() { v = gl_Vertex.xzy; gl_Position = gl_ModelViewProjectionMatrix * (gl_Vertex * 1.5); }",
     SHOW_TINT, NULL, {{0.03, -0.1, "7 255 0"}}, "['Mesh', {" QUAD_FIELDS ", 'origin':[0,0,1]}]"},
    {"built-ins/light", NULL,
     SHOW_IF("gl_LightSource[2].position == vec4(1, 2, -7, 1) && gl_LightSource[2].spotCutoff == 180.0"
             "&& gl_FrontLightProduct[2].diffuse.rgb == vec3(0.25, 0, 0) && gl_LightSource[1].diffuse.b == 2.0"),
     MODES("'lighting':'off'") "," PAINT("0.5,0,0,1"), ALL_GREEN,
     QUAD ", ['LightSource', {'number':2, 'position':[1,2,3,1], 'diffuse':[0.5,1,1,1]}], ['DirectionalLight', {'intensity':2}]"},
    {"built-ins/state", NULL,
     SHOW_IF("gl_Fog.end == 8.0 && gl_TextureMatrix[2][3].x == 0.5 && gl_TextureMatrix[1] == mat4(1) && gl_Point.size == 3.0"
             "&& gl_BackMaterial.shininess == 9.0 && gl_FrontFacing && gl_DepthRange.far == 1.0 && abs(gl_FogFragCoord - 10.0) < 0.1"),
     ", ['Fog', {'end':8}], ['TexMatrix', {'unit':2, 'offset':[0.5,0]}], ['Point', {'size':3}], ['Material', {'shininess':9}]",
     ALL_GREEN},
    {"built-ins/planes", "varying vec3 v;" PLACE("v = vec3(0, dot(gl_ModelViewMatrix * gl_Vertex, gl_EyePlaneS[1]), 0);"),
     SHOW_TINT, ", ['TexGen', {'unit':1, 'mode':'eye-linear', 'plane-s':[0,0,3,1]}]", ALL_GREEN},
    {"built-ins/physical", NULL, SHOW("gl_FrontMaterial.diffuse"), ", ['PhysicalMaterial', {'base-color':[0,1,0,1]}]", ALL_GREEN},

    {"tests/alpha", WITH_UV, SHOW("vec4(1, 0, 0, gl_TexCoord[0].s)"), MODES("'alpha-test':'on'") ", ['AlphaFunc', {'reference':0.5}]", LEFT_CUT},
    {"tests/clip-plane", MOVE "}", SHOW_RED, MODES("'clip-plane3':'on'") ", ['ClipPlane', {'number':3, 'plane':[1,0,0,-1]}]",
     {{0.5, 0, BLACK}, {1.5, 0, "255 0 0"}}},
    {"tests/clip-vertex", PLACE("gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex.yxzw;"), SHOW_RED,
     MODES("'clip-plane0':'on'") ", ['ClipPlane', {'plane':[0,1,0,0]}]", LEFT_CUT},
    {"tests/clip-distance", "#version 130\\n" PLACE("gl_ClipDistance[0] = -1.0; gl_ClipDistance[1] = -dot(gl_ClipPlane[1], gl_ModelViewMatrix * gl_Vertex);"),
     SHOW_RED, MODES("'clip-plane1':'on'") ", ['ClipPlane', {'number':1, 'plane':[-1,0,0,0]}]", LEFT_CUT},

    {"primitives/wide-line", MOVE "}", SHOW_RED, ", ['LineWidth', {'width':8}]",
     {{-0.5, 0, BLACK}, {0.5, 0.2, "255 0 0"}, {0.5, 0.4, BLACK}}, LINE},
    {"primitives/sprite", PLACE("gl_PointSize = 32.0;"), SHOW("vec4(step(0.5, gl_PointCoord.y), step(0.5, gl_TexCoord[0].s), 1, 1)"),
     MODES("'point-sprite':'on'") ", ['PointSprite']", {{-0.5, 0.5, "255 0 255"}, {0.5, -0.5, "0 255 255"}, {1.2, 0, BLACK}}, POINT},

    {"geometry/layout", "#version 150\\nout Data { vec4 tint; } o;" PLACE("o.tint = vec4(0, 1, 0, 1);"),
     "#version 150\\nin Data { vec4 tint; } i; out vec4 c; void main() { c = i.tint; }", NULL, {{0.5, 0.5, "0 255 0"}, {-0.5, 0.5, BLACK}},
     POINT, GEOMETRY("#version 150\\nlayout(points) in; layout(triangle_strip, max_vertices = 4) out;"
                     "in Data { vec4 tint; } i[]; out Data { vec4 tint; } o; void main() { for (int k = 0; k < 4; k++) {"
                     "o.tint = i[0].tint; gl_Position = gl_in[0].gl_Position + vec4(k % 2, k / 2, 0, 0) * 5.0; EmitVertex(); } }")},
    {"geometry/extension", "varying float shift;" PLACE("shift = 5.0; gl_FrontColor = vec4(1, 0, 1, 1); gl_TexCoord[0] = gl_MultiTexCoord0;"),
     NULL, MODES("'texture':'on'") QUADRANTS("Texture", ""), {{-0.5, 0, BLACK}, {0.5, -0.5, "255 0 0"}, {1.5, 0.5, "255 0 255"}}, NULL,
     ", {'geometry-vertices':3}"
     GEOMETRY("#version 120\\n#extension GL_EXT_geometry_shader4 : enable\\nvarying in float shift[];"
              "void main() { for (int k = 0; k < gl_VerticesIn; k++) { gl_FrontColor = gl_FrontColorIn[k];"
              "gl_TexCoord[0] = gl_TexCoordIn[k][0]; gl_Position = gl_PositionIn[k] + vec4(shift[k], 0, 0, 0); EmitVertex(); } }")},
    {"geometry/points", PLACE(""), SHOW_RED, ", ['Point', {'size':8}]", {{0, 0, BLACK}, {1.1, -1.1, "255 0 0"}}, NULL,
     GEOMETRY("#version 150\\nlayout(triangles) in; layout(points, max_vertices = 3) out; void main() {"
              "for (int k = 0; k < gl_in.length(); k++) { gl_Position = gl_in[k].gl_Position; EmitVertex(); } }")},
};
/* clang-format on */

static void append_shader(GString *scene, const char *stage, const char *text)
{
    if (text)
        g_string_append_printf(scene, ", ['Shader', {'stage':'%s', 'source':'%s'}]", stage, text);
}

static char *describe(const ProgramCase *one)
{
    GString *scene = g_string_new(one->content ? one->content : QUAD);

    g_string_append_printf(scene, "%s, ['Program'%s", one->state ? one->state : "",
                           one->program ? one->program : "");
    append_shader(scene, "vertex", one->vertex);
    append_shader(scene, "fragment", one->fragment);
    return g_string_free(g_string_append_c(scene, ']'), FALSE);
}

int main(int argc, char **argv)
{
    static PictureCase pictures[G_N_ELEMENTS(cases)];

    stage_init(&argc, &argv);
    dio_set_translator(dio_helper_translate);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        pictures[i] = (PictureCase){cases[i].name, describe(&cases[i])};
        memcpy(pictures[i].probes, cases[i].probes, sizeof pictures[i].probes);
    }
    stage_add_cases(pictures, G_N_ELEMENTS(pictures));
    return g_test_run();
}
