#include "translator/built-ins.h"

#include <string.h>

#define VERTEX (1 << DIO_GLSL_VERTEX)
#define GEOMETRY (1 << DIO_GLSL_GEOMETRY)
#define FRAGMENT (1 << DIO_GLSL_FRAGMENT)
#define ALL (VERTEX | GEOMETRY | FRAGMENT)

#define MODEL DIO_GLSL_READS_MODEL
#define BACK (DIO_GLSL_READS_MATERIAL | DIO_GLSL_READS_BACK)
#define COLORS DIO_GLSL_USES_COLORS

#define STATE(name, type, length, traits)                                                          \
    {                                                                                              \
        name, type, length, ALL, 0, traits                                                         \
    }
#define MATRICES(name, length, traits)                                                             \
    STATE(name "Matrix", "mat4", length, traits),                                                  \
        STATE(name "MatrixInverse", "mat4", length, traits),                                       \
        STATE(name "MatrixTranspose", "mat4", length, traits),                                     \
        STATE(name "MatrixInverseTranspose", "mat4", length, traits)
#define PLANES(name)                                                                               \
    STATE(name "PlaneS", "vec4", 8, DIO_GLSL_READS_PLANES),                                        \
        STATE(name "PlaneT", "vec4", 8, DIO_GLSL_READS_PLANES),                                    \
        STATE(name "PlaneR", "vec4", 8, DIO_GLSL_READS_PLANES),                                    \
        STATE(name "PlaneQ", "vec4", 8, DIO_GLSL_READS_PLANES)
#define VARYING(name, type, length, readers, traits)                                               \
    {                                                                                              \
        name, type, length, readers, VERTEX | GEOMETRY, traits, TRUE                               \
    }

const char dio_glsl_built_in_types[] =
    "struct dio_DepthRangeParameters { float near, far, diff; };"
    "struct dio_PointParameters { float size, sizeMin, sizeMax, fadeThresholdSize,"
    " distanceConstantAttenuation, distanceLinearAttenuation, distanceQuadraticAttenuation; };"
    "struct dio_MaterialParameters { vec4 emission, ambient, diffuse, specular; float shininess; };"
    "struct dio_LightSourceParameters { vec4 ambient, diffuse, specular, position, halfVector;"
    " vec3 spotDirection; float spotExponent, spotCutoff, spotCosCutoff, constantAttenuation,"
    " linearAttenuation, quadraticAttenuation; };"
    "struct dio_LightModelParameters { vec4 ambient; };"
    "struct dio_LightModelProducts { vec4 sceneColor; };"
    "struct dio_LightProducts { vec4 ambient, diffuse, specular; };"
    "struct dio_FogParameters { vec4 color; float density, start, end, scale; };";

static const DioGlslBuiltIn of_opengl[] = {
    {"Vertex", "vec4", 0, VERTEX, 0, MODEL},
    {"Normal", "vec3", 0, VERTEX, 0, MODEL},
    {"Color", "vec4", 0, VERTEX | FRAGMENT, 0, COLORS},
    {"SecondaryColor", "vec4", 0, VERTEX | FRAGMENT, 0, COLORS},
    {"FogCoord", "float", 0, VERTEX},
    {"MultiTexCoord0", "vec4", 0, VERTEX},
    {"MultiTexCoord1", "vec4", 0, VERTEX},
    {"MultiTexCoord2", "vec4", 0, VERTEX},
    {"MultiTexCoord3", "vec4", 0, VERTEX},
    {"MultiTexCoord4", "vec4", 0, VERTEX},
    {"MultiTexCoord5", "vec4", 0, VERTEX},
    {"MultiTexCoord6", "vec4", 0, VERTEX},
    {"MultiTexCoord7", "vec4", 0, VERTEX},
    {"VertexID", "int", 0, VERTEX, 0, MODEL},
    {"InstanceID", "int", 0, VERTEX},

    VARYING("Position", "vec4", 0, 0, 0),
    VARYING("PointSize", "float", 0, 0, 0),
    VARYING("ClipVertex", "vec4", 0, 0, DIO_GLSL_WRITES_CLIP_VERTEX),
    VARYING("ClipDistance", "float", 8, 0, DIO_GLSL_WRITES_CLIP_DISTANCE),
    VARYING("FrontColor", "vec4", 0, 0, COLORS),
    VARYING("BackColor", "vec4", 0, 0, COLORS),
    VARYING("FrontSecondaryColor", "vec4", 0, 0, COLORS),
    VARYING("BackSecondaryColor", "vec4", 0, 0, COLORS),
    VARYING("TexCoord", "vec4", 8, FRAGMENT, 0),
    VARYING("FogFragCoord", "float", 0, FRAGMENT, DIO_GLSL_READS_FOG),

    {"FrontFacing", "bool", 0, FRAGMENT},
    {"PointCoord", "vec2", 0, FRAGMENT},
    {"FragColor", "vec4", 0, 0, FRAGMENT},
    {"FragData", "vec4", 8, 0, FRAGMENT},

    MATRICES("ModelView", 0, MODEL),
    MATRICES("ModelViewProjection", 0, MODEL),
    MATRICES("Projection", 0, 0),
    MATRICES("Texture", 8, DIO_GLSL_READS_UNITS),
    STATE("NormalMatrix", "mat3", 0, MODEL),
    STATE("NormalScale", "float", 0, MODEL),
    STATE("DepthRange", "dio_DepthRangeParameters", 0, 0),
    STATE("ClipPlane", "vec4", 8, 0),
    STATE("Point", "dio_PointParameters", 0, 0),
    STATE("FrontMaterial", "dio_MaterialParameters", 0, DIO_GLSL_READS_MATERIAL),
    STATE("BackMaterial", "dio_MaterialParameters", 0, BACK),
    STATE("LightSource", "dio_LightSourceParameters", 8, 0),
    STATE("LightModel", "dio_LightModelParameters", 0, 0),
    STATE("FrontLightModelProduct", "dio_LightModelProducts", 0, DIO_GLSL_READS_MATERIAL),
    STATE("BackLightModelProduct", "dio_LightModelProducts", 0, BACK),
    STATE("FrontLightProduct", "dio_LightProducts", 8, DIO_GLSL_READS_MATERIAL),
    STATE("BackLightProduct", "dio_LightProducts", 8, BACK),
    STATE("TextureEnvColor", "vec4", 8, DIO_GLSL_READS_UNITS),
    STATE("Fog", "dio_FogParameters", 0, DIO_GLSL_READS_FOG),
    PLANES("Eye"),
    PLANES("Object"),

    STATE("DepthRangeParameters", NULL, 0, 0),
    STATE("PointParameters", NULL, 0, 0),
    STATE("MaterialParameters", NULL, 0, 0),
    STATE("LightSourceParameters", NULL, 0, 0),
    STATE("LightModelParameters", NULL, 0, 0),
    STATE("LightModelProducts", NULL, 0, 0),
    STATE("LightProducts", NULL, 0, 0),
    STATE("FogParameters", NULL, 0, 0),

    /* Only under OpenSceneGraph's prefix. */
    {"FrameTime", "float"},
    {"SimulationTime", "float"},
    {"DeltaFrameTime", "float"},
    {"DeltaSimulationTime", "float"},
    {"FrameNumber", "uint"},
    {"ViewMatrix", "mat4"},
    {"ViewMatrixInverse", "mat4"},
};

/* Those of OpenGL's that OpenSceneGraph has a name of its own for. */
static const char *const aliased[] = {
    "Vertex",
    "Normal",
    "Color",
    "SecondaryColor",
    "FogCoord",
    "NormalMatrix",
    "ModelViewMatrix",
    "ProjectionMatrix",
    "ModelViewProjectionMatrix",
    NULL,
};

static const DioGlslBuiltIn *find(const char *name, gsize length)
{
    for (gsize i = 0; i < G_N_ELEMENTS(of_opengl); i++)
        if (strncmp(of_opengl[i].name, name, length) == 0 && of_opengl[i].name[length] == '\0')
            return &of_opengl[i];
    return NULL;
}

const DioGlslBuiltIn *dio_glsl_built_in_find(const char *name, gsize length, gboolean *is_input)
{
    const gboolean ends_in = is_input && length > 2 && strncmp(name + length - 2, "In", 2) == 0;
    const DioGlslBuiltIn *found = find(name, ends_in ? length - 2 : length);

    if (is_input)
        *is_input = ends_in;
    return found && (!ends_in || found->is_per_vertex) ? found : NULL;
}

const DioGlslBuiltIn *dio_glsl_built_in_find_osg(const char *name)
{
    if (!g_str_has_prefix(name, "osg_"))
        return NULL;

    const char *rest = name + strlen("osg_");
    const DioGlslBuiltIn *found = find(rest, strlen(rest));
    const gboolean is_own = found && !found->readers && !found->writers;
    return is_own || g_strv_contains(aliased, rest) || g_str_has_prefix(rest, "MultiTexCoord")
               ? found
               : NULL;
}
