#include "edit/shading/templates.h"

#include "edit/shading/uniforms.h"
#include "edit/state/value-edit.h"

#include <glib/gi18n-lib.h>

#define MAX_UNIFORMS 3
#define TEXTURE_SWITCH "useTexture"

/* clang-format off */
#define VERSION "#version 120\n\n"
#define VARYINGS \
    "varying vec3 eyePosition;\n" \
    "varying vec3 eyeNormal;\n\n"
#define LIGHT_0 \
    "    vec3 normal = normalize(eyeNormal);\n" \
    "    vec4 light = gl_LightSource[0].position;\n" \
    "    vec3 toLight = normalize(light.xyz - eyePosition * light.w);\n" \
    "    float diffuse = max(dot(normal, toLight), 0.0);\n"

static const char surface_vertex[] =
    VERSION VARYINGS
    "void main()\n"
    "{\n"
    "    vec4 position = gl_ModelViewMatrix * gl_Vertex;\n\n"
    "    eyePosition = position.xyz;\n"
    "    eyeNormal = gl_NormalMatrix * gl_Normal;\n"
    "    gl_TexCoord[0] = gl_TextureMatrix[0] * gl_MultiTexCoord0;\n"
    "    gl_ClipVertex = position;\n"
    "    gl_Position = ftransform();\n"
    "}\n";

static const char lit_fragment[] =
    VERSION
    "uniform sampler2D baseTexture;\n"
    "uniform bool " TEXTURE_SWITCH ";\n"
    "uniform float gloss;\n\n"
    VARYINGS
    "void main()\n"
    "{\n"
    LIGHT_0
    "    vec3 halfway = normalize(toLight - normalize(eyePosition));\n"
    "    float highlight = gloss * pow(max(dot(normal, halfway), 0.0), 40.0);\n"
    "    vec4 color = gl_FrontMaterial.diffuse;\n\n"
    "    if (" TEXTURE_SWITCH ")\n"
    "        color *= texture2D(baseTexture, gl_TexCoord[0].st);\n"
    "    gl_FragColor = vec4(color.rgb * (0.2 + 0.8 * diffuse) + highlight, color.a);\n"
    "}\n";

static const char plain_vertex[] =
    VERSION
    "void main()\n"
    "{\n"
    "    gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;\n"
    "    gl_Position = ftransform();\n"
    "}\n";

static const char plain_fragment[] =
    VERSION
    "uniform vec4 color;\n\n"
    "void main()\n"
    "{\n"
    "    gl_FragColor = color;\n"
    "}\n";

static const char wave_vertex[] =
    VERSION
    "uniform float osg_SimulationTime;\n"
    "uniform float waveHeight;\n"
    "uniform float waveLength;\n"
    "uniform float waveSpeed;\n\n"
    VARYINGS
    "void main()\n"
    "{\n"
    "    float rate = 6.2831853 / max(waveLength, 0.001);\n"
    "    float phase = rate * (gl_Vertex.x - waveSpeed * osg_SimulationTime);\n"
    "    vec4 vertex = gl_Vertex;\n"
    "    vec3 normal = gl_Normal;\n\n"
    "    // Only vertices move, so a plane needs many segments.\n"
    "    vertex.z += waveHeight * sin(phase);\n"
    "    normal.x -= waveHeight * rate * cos(phase) * normal.z;\n\n"
    "    vec4 position = gl_ModelViewMatrix * vertex;\n"
    "    eyePosition = position.xyz;\n"
    "    eyeNormal = gl_NormalMatrix * normal;\n"
    "    gl_ClipVertex = position;\n"
    "    gl_Position = gl_ProjectionMatrix * position;\n"
    "}\n";

static const char wave_fragment[] =
    VERSION VARYINGS
    "void main()\n"
    "{\n"
    LIGHT_0
    "    vec4 color = gl_FrontMaterial.diffuse;\n\n"
    "    gl_FragColor = vec4(color.rgb * (0.2 + 0.8 * diffuse), color.a);\n"
    "}\n";

static const char rim_fragment[] =
    VERSION
    "uniform vec4 rimColor;\n"
    "uniform float rimPower;\n\n"
    VARYINGS
    "void main()\n"
    "{\n"
    LIGHT_0
    "    float facing = abs(dot(normal, normalize(eyePosition)));\n"
    "    float rim = pow(max(1.0 - facing, 0.0001), rimPower);\n"
    "    vec4 color = gl_FrontMaterial.diffuse;\n\n"
    "    gl_FragColor = vec4(color.rgb * (0.1 + 0.5 * diffuse) + rim * rimColor.rgb, color.a);\n"
    "}\n";

static const char toon_fragment[] =
    VERSION
    "uniform float bands;\n"
    "uniform float inkWidth;\n\n"
    VARYINGS
    "void main()\n"
    "{\n"
    LIGHT_0
    "    float shade = ceil(diffuse * bands) / max(bands, 1.0);\n"
    "    float paper = step(inkWidth, abs(dot(normal, normalize(eyePosition))));\n"
    "    vec4 color = gl_FrontMaterial.diffuse;\n\n"
    "    gl_FragColor = vec4(color.rgb * (0.2 + 0.8 * shade) * paper, color.a);\n"
    "}\n";

static const char first_vertex[] =
    VERSION
    "void main()\n"
    "{\n"
    "    gl_FrontColor = gl_Color;\n"
    "    gl_TexCoord[0] = gl_TextureMatrix[0] * gl_MultiTexCoord0;\n"
    "    gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;\n"
    "    gl_Position = ftransform();\n"
    "}\n";

static const char first_geometry[] =
    "#version 150 compatibility\n\n"
    "layout(triangles) in;\n"
    "layout(triangle_strip, max_vertices = 3) out;\n\n"
    "void main()\n"
    "{\n"
    "    // The fragment shader gets only what is passed on here.\n"
    "    for (int i = 0; i < 3; i++) {\n"
    "        gl_FrontColor = gl_in[i].gl_FrontColor;\n"
    "        gl_Position = gl_in[i].gl_Position;\n"
    "        EmitVertex();\n"
    "    }\n"
    "    EndPrimitive();\n"
    "}\n";

static const char first_fragment[] =
    VERSION
    "void main()\n"
    "{\n"
    "    gl_FragColor = gl_Color;\n"
    "}\n";
/* clang-format on */

const DioChoice dio_template_choices[] = {
    {"lit", N_("Lit and Textured")}, {"plain", N_("Plain Colour")}, {"wave", N_("Wave")},
    {"rim", N_("Rim Light")},        {"toon", N_("Toon")},          {NULL},
};

typedef struct {
    const char *name;
    DioUniformType type;
    double numbers[4];
} Setting;

static const struct {
    const char *vertex, *fragment;
    Setting uniforms[MAX_UNIFORMS];
} templates[DIO_N_TEMPLATES] = {
    [DIO_TEMPLATE_LIT] = {surface_vertex,
                          lit_fragment,
                          {{"baseTexture", DIO_UNIFORM_SAMPLER},
                           {TEXTURE_SWITCH, DIO_UNIFORM_BOOL},
                           {"gloss", DIO_UNIFORM_FLOAT, {0.3}}}},
    [DIO_TEMPLATE_PLAIN] = {plain_vertex,
                            plain_fragment,
                            {{"color", DIO_UNIFORM_COLOR, {1, 0.5, 0, 1}}}},
    [DIO_TEMPLATE_WAVE] = {wave_vertex,
                           wave_fragment,
                           {{"waveHeight", DIO_UNIFORM_FLOAT, {DIO_WAVE_HEIGHT}},
                            {"waveLength", DIO_UNIFORM_FLOAT, {1.5}},
                            {"waveSpeed", DIO_UNIFORM_FLOAT, {0.5}}}},
    [DIO_TEMPLATE_RIM] = {surface_vertex,
                          rim_fragment,
                          {{"rimColor", DIO_UNIFORM_COLOR, {0.2, 0.7, 1, 1}},
                           {"rimPower", DIO_UNIFORM_FLOAT, {2}}}},
    [DIO_TEMPLATE_TOON] = {surface_vertex,
                           toon_fragment,
                           {{"bands", DIO_UNIFORM_FLOAT, {3}},
                            {"inkWidth", DIO_UNIFORM_FLOAT, {0.25}}}},
};

static void add_shader(DioObject *program, DioShaderStage stage, const char *source)
{
    g_autoptr(DioObject) shader = dio_object_new(&dio_shader_type);

    ((DioShader *) shader)->stage = stage;
    dio_object_set_named(shader, "source", &DIO_VALUE_STRING(source));
    dio_object_link(program, "shaders", shader);
}

GPtrArray *dio_template_instantiate(DioTemplate self, gboolean is_textured)
{
    DioObject *program = dio_object_new(&dio_program_type);
    GPtrArray *attributes = dio_objects_new();

    program->name = g_strdup(_(dio_template_choices[self].label));
    add_shader(program, DIO_STAGE_VERTEX, templates[self].vertex);
    add_shader(program, DIO_STAGE_FRAGMENT, templates[self].fragment);
    g_ptr_array_add(attributes, program);
    for (guint i = 0; i < MAX_UNIFORMS && templates[self].uniforms[i].name; i++) {
        const Setting *setting = &templates[self].uniforms[i];
        const double *numbers = g_str_equal(setting->name, TEXTURE_SWITCH)
                                    ? (const double[]){is_textured}
                                    : setting->numbers;
        g_ptr_array_add(attributes, dio_uniform_new(setting->name, setting->type, 0, numbers));
    }
    return attributes;
}

const char *dio_stage_get_template(DioShaderStage stage)
{
    static const char *const sources[DIO_STAGE_COMPUTE + 1] = {
        [DIO_STAGE_VERTEX] = first_vertex,
        [DIO_STAGE_FRAGMENT] = first_fragment,
        [DIO_STAGE_GEOMETRY] = first_geometry,
    };
    return sources[stage];
}
