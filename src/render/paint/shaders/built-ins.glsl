// What a user's shader has in place of OpenGL's and OpenSceneGraph's built-ins. The translator
// renames each gl_Name and osg_Name to dio_Name, and has the same structs in its built-ins.c.
//
// The user's text follows this file. It defines dio_main(), and for a fragment dio_get_color(buffer).

struct dio_DepthRangeParameters { float near, far, diff; };
struct dio_PointParameters {
    float size, sizeMin, sizeMax, fadeThresholdSize;
    float distanceConstantAttenuation, distanceLinearAttenuation, distanceQuadraticAttenuation;
};
struct dio_MaterialParameters { vec4 emission, ambient, diffuse, specular; float shininess; };
struct dio_LightSourceParameters {
    vec4 ambient, diffuse, specular, position, halfVector;
    vec3 spotDirection;
    float spotExponent, spotCutoff, spotCosCutoff;
    float constantAttenuation, linearAttenuation, quadraticAttenuation;
};
struct dio_LightModelParameters { vec4 ambient; };
struct dio_LightModelProducts { vec4 sceneColor; };
struct dio_LightProducts { vec4 ambient, diffuse, specular; };
struct dio_FogParameters { vec4 color; float density, start, end, scale; };

layout(std140) uniform Viewer {
    mat4 dio_ViewMatrix, dio_ProjectionMatrixInverse;
    float dio_SimulationTime, dio_DeltaSimulationTime;
    uint dio_FrameNumber;
    dio_LightSourceParameters dio_LightSource[8];
};

#define dio_FrameTime dio_SimulationTime
#define dio_DeltaFrameTime dio_DeltaSimulationTime
#define dio_ViewMatrixInverse eye_to_world
// An element of an array that is computed is dio_Name_at(i); this makes the whole of one.
#define EIGHT(type, of) type[8](of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7))

// Matrices.

#if STAGE == STAGE_VERTEX
#define dio_ModelViewMatrix get_model_view()
#define dio_NormalMatrix mat3(turn_normal(vec3(1, 0, 0)), turn_normal(vec3(0, 1, 0)), turn_normal(vec3(0, 0, 1)))
#else
#if STAGE == STAGE_GEOMETRY
#define dio_ModelViewMatrix corners[0].model_view
#else
#define dio_ModelViewMatrix v_model_view
#endif
#define dio_NormalMatrix transpose(inverse(mat3(dio_ModelViewMatrix)))
#endif
#define dio_NormalScale (1.0 / length(dio_NormalMatrix[2]))
#define dio_ModelViewMatrixInverse inverse(dio_ModelViewMatrix)
#define dio_ModelViewMatrixTranspose transpose(dio_ModelViewMatrix)
#define dio_ModelViewMatrixInverseTranspose transpose(dio_ModelViewMatrixInverse)
#define dio_ProjectionMatrix projection
#define dio_ProjectionMatrixTranspose transpose(projection)
#define dio_ProjectionMatrixInverseTranspose transpose(dio_ProjectionMatrixInverse)
#define dio_ModelViewProjectionMatrix (projection * dio_ModelViewMatrix)
#define dio_ModelViewProjectionMatrixInverse (dio_ModelViewMatrixInverse * dio_ProjectionMatrixInverse)
#define dio_ModelViewProjectionMatrixTranspose transpose(dio_ModelViewProjectionMatrix)
#define dio_ModelViewProjectionMatrixInverseTranspose transpose(dio_ModelViewProjectionMatrixInverse)

// Texture units. The look has all eight where a program reads these.

#if STAGE != STAGE_VERTEX && N_UNITS > 0
uniform mat4 u_planes[N_UNITS];
#endif
#define dio_TextureMatrix_at(i) units[i].matrix
#define dio_TextureMatrixInverse_at(i) inverse(units[i].matrix)
#define dio_TextureMatrixTranspose_at(i) transpose(units[i].matrix)
#define dio_TextureMatrixInverseTranspose_at(i) transpose(inverse(units[i].matrix))
#define dio_TextureEnvColor_at(i) units[i].color
#define dio_EyePlaneS_at(i) u_planes[i][0]
#define dio_EyePlaneT_at(i) u_planes[i][1]
#define dio_EyePlaneR_at(i) u_planes[i][2]
#define dio_EyePlaneQ_at(i) u_planes[i][3]
#define dio_ObjectPlaneS_at(i) u_planes[i][0]
#define dio_ObjectPlaneT_at(i) u_planes[i][1]
#define dio_ObjectPlaneR_at(i) u_planes[i][2]
#define dio_ObjectPlaneQ_at(i) u_planes[i][3]
#define dio_TextureMatrix EIGHT(mat4, dio_TextureMatrix_at)
#define dio_TextureMatrixInverse EIGHT(mat4, dio_TextureMatrixInverse_at)
#define dio_TextureMatrixTranspose EIGHT(mat4, dio_TextureMatrixTranspose_at)
#define dio_TextureMatrixInverseTranspose EIGHT(mat4, dio_TextureMatrixInverseTranspose_at)
#define dio_TextureEnvColor EIGHT(vec4, dio_TextureEnvColor_at)
#define dio_EyePlaneS EIGHT(vec4, dio_EyePlaneS_at)
#define dio_EyePlaneT EIGHT(vec4, dio_EyePlaneT_at)
#define dio_EyePlaneR EIGHT(vec4, dio_EyePlaneR_at)
#define dio_EyePlaneQ EIGHT(vec4, dio_EyePlaneQ_at)
#define dio_ObjectPlaneS dio_EyePlaneS
#define dio_ObjectPlaneT dio_EyePlaneT
#define dio_ObjectPlaneR dio_EyePlaneR
#define dio_ObjectPlaneQ dio_EyePlaneQ

// Materials and light.

dio_MaterialParameters describe_side(Side side)
{
    return dio_MaterialParameters(vec4(side.emission, 1.0), side.ambient, side.diffuse, side.specular,
                                  side.shininess);
}

dio_LightModelProducts get_scene_color(Side side)
{
    return dio_LightModelProducts(vec4(side.emission + side.ambient.rgb * model_ambient, side.diffuse.a));
}

dio_LightProducts get_products(Side side, int i)
{
    return dio_LightProducts(vec4(side.ambient.rgb * dio_LightSource[i].ambient.rgb, side.ambient.a),
                             vec4(side.diffuse.rgb * dio_LightSource[i].diffuse.rgb, side.diffuse.a),
                             vec4(side.specular.rgb * dio_LightSource[i].specular.rgb, side.specular.a));
}

#define dio_FrontLightProduct_at(i) get_products(front_side, i)
#define dio_BackLightProduct_at(i) get_products(back_side, i)
#define dio_FrontMaterial describe_side(front_side)
#define dio_BackMaterial describe_side(back_side)
#define dio_LightModel dio_LightModelParameters(vec4(model_ambient, 1.0))
#define dio_FrontLightModelProduct get_scene_color(front_side)
#define dio_BackLightModelProduct get_scene_color(back_side)
#define dio_FrontLightProduct EIGHT(dio_LightProducts, dio_FrontLightProduct_at)
#define dio_BackLightProduct EIGHT(dio_LightProducts, dio_BackLightProduct_at)

// The rest of the state.

uniform vec4 dio_ClipPlane[8];
#define FOG(i) uintBitsToFloat(snippet_values[FOG_VALUE + (i)])
#define dio_Fog dio_FogParameters(FOG(0), FOG(1).x, FOG(1).y, FOG(1).z, FOG(1).w)
#define dio_DepthRange dio_DepthRangeParameters(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff)
#define dio_Point dio_PointParameters(point_size.x, point_size.y, point_size.z, 1.0, point_attenuation.x, point_attenuation.y, point_attenuation.z)

// What each stage takes and gives. user.vert, user.geom and user.frag move these.

vec4 dio_TexCoord[8];
float dio_FogFragCoord;

#if STAGE == STAGE_FRAGMENT
vec4 dio_Color, dio_SecondaryColor, dio_FragColor, dio_FragData[8];
#define dio_FrontFacing is_front()
#define dio_PointCoord get_sprite_uv(bool(SPRITES_RISE)).st
#else
vec4 dio_Position, dio_ClipVertex;
vec4 dio_FrontColor, dio_BackColor, dio_FrontSecondaryColor, dio_BackSecondaryColor;
float dio_PointSize, dio_ClipDistance[8];
#endif

#if STAGE == STAGE_VERTEX
vec4 dio_Vertex, dio_Color;
vec3 dio_Normal;
int dio_VertexID;
// The translator puts these for the products that lead to them.
vec4 dio_eye_vertex, dio_clip_vertex;
vec3 dio_eye_normal;
#define dio_SecondaryColor vec4(0.0, 0.0, 0.0, 1.0)
#define dio_FogCoord 0.0
#define dio_InstanceID (gl_InstanceID % (u_repeats + 1))
#define dio_MultiTexCoord0 a_uv0
#define dio_MultiTexCoord1 a_uv1
#define dio_MultiTexCoord2 a_uv2
#define dio_MultiTexCoord3 a_uv3
#define dio_MultiTexCoord4 a_uv4
#define dio_MultiTexCoord5 a_uv5
#define dio_MultiTexCoord6 a_uv6
#define dio_MultiTexCoord7 a_uv7
#endif

#if STAGE != STAGE_FRAGMENT && USER_GEOMETRY == 1
#if STAGE == STAGE_VERTEX
out
#else
in
#endif
Corner {
    vec4 colors[4], coordinates[N_CORNER_COORDINATES], clip_vertex;
    vec2 size_and_fog;
    vec4 distances[2];
    mat4 model_view;
#if STAGE == STAGE_VERTEX
} corner;
#else
} corners[N_CORNERS];
#endif
#endif

#if STAGE == STAGE_GEOMETRY
struct dio_TexCoordIns { vec4 at[8]; };
struct dio_ClipDistanceIns { float at[8]; };
vec4 dio_PositionIn[N_CORNERS], dio_ClipVertexIn[N_CORNERS];
vec4 dio_FrontColorIn[N_CORNERS], dio_BackColorIn[N_CORNERS];
vec4 dio_FrontSecondaryColorIn[N_CORNERS], dio_BackSecondaryColorIn[N_CORNERS];
float dio_PointSizeIn[N_CORNERS], dio_FogFragCoordIn[N_CORNERS];
dio_TexCoordIns dio_TexCoordIn[N_CORNERS];
dio_ClipDistanceIns dio_ClipDistanceIn[N_CORNERS];

void dio_emit();
#endif

#if STAGE == STAGE_GEOMETRY || (STAGE == STAGE_VERTEX && USER_GEOMETRY == 0)
// Hands the fragment stage what the user's shader has written.
void pass_on()
{
    v_color = clamp(dio_FrontColor, 0.0, 1.0);
    v_secondary = clamp(dio_FrontSecondaryColor.rgb, 0.0, 1.0);
    v_fog = dio_FogFragCoord;
    PASS_UNITS
#if FILL == FILL_POINT
    gl_PointSize = max(dio_PointSize * display_scale, 1.0);
#endif
#if PIXEL_NORMALS || READS_EYE == 1
#if WRITES_CLIP_VERTEX == 1
    vec4 eye = dio_ClipVertex;
#elif MOVES_VERTICES == 1
    vec4 eye = dio_ProjectionMatrixInverse * dio_Position;
#else
    vec4 eye = dio_eye_vertex;
#endif
    v_eye = eye.xyz / (eye.w != 0.0 ? eye.w : 1.0);
#endif
#if DISTANCES != 0
    for (int i = 0; i < 8; i++)
        v_distances[i / 4][i % 4] = (DISTANCES >> i & 1) != 0 ? dio_ClipDistance[i] : 0.0;
#endif
#if PASSES_MODEL == 1
    v_model_view = dio_ModelViewMatrix;
#endif
}
#endif
