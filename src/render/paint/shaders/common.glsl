// What all stages of the scene's programs declare. programs.c defines the names in capitals.

#define VERTEX_LIT (LIT == 1 && PER_PIXEL == 0)
#define PIXEL_LIT (LIT == 1 && PER_PIXEL == 1)
#define PIXEL_NORMALS (PIXEL_LIT || SHOW == SHOW_NORMALS)
#define COLORED (VERTEX_LIT || HAS_COLORS == 1 || USER_VERTEX == 1)
#define FACE_NORMALS (FILL == FILL_SOLID && (HAS_NORMALS == 0 || FLAT == 1))
#define LIGHTS_BACK (SIDES == SIDES_BOTH && (FILL == FILL_SOLID || OF_FACE == 1))
#define SECONDARY_COLOR (SPECULAR == 1 && SEPARATE_SPECULAR == 1)

#if FLAT == 1
#define SHADED flat
#else
#define SHADED
#endif

struct Side {
    vec4 diffuse, ambient, specular;
    vec3 emission;
    float shininess;
};

struct Unit {
    mat4 matrix, planes;
    vec4 color, border;
    vec4 scale; // of the combiners' colour and alpha; then 1 if the filter is linear
};

struct Light {
    vec4 position, ambient, diffuse, specular;
    vec3 direction;
    float exponent;
    vec3 attenuation;
    float cos_cutoff;
    float edge_scale, inverse_range; // both 0 where nothing fades
    float first_map, n_maps;
};

layout(std140) uniform Frame {
    mat4 projection, eye_to_world;
    vec2 viewport;
    float display_scale, target_samples;
};

layout(std140) uniform Look {
    Side front_side, back_side;
    vec3 model_ambient;
    float line_width;
    vec4 point_size, point_attenuation, polygon_offset;
    vec4 base_color, glow;
    vec4 finish; // metallic, roughness, and the strengths of the normal and occlusion maps
#if N_VALUES > 0
    uvec4 snippet_values[N_VALUES];
#endif
#if N_UNITS > 0
    Unit units[N_UNITS];
#endif
};

vec3 to_linear(vec3 shown)
{
    return mix(shown / 12.92, pow((shown + 0.055) / 1.055, vec3(2.4)), step(0.04045, shown));
}

// For the attributes' own text: see DioSnippet.
#define BITS(i) snippet_values[FIRST_VALUE + (i)]
#define VALUE(i) uintBitsToFloat(BITS(i))

// The instance's own material, in place of the look's.
#if HAS_PALETTE == 1
flat VARYING vec4 v_own0, v_own1, v_own2, v_own3;
#define front_side Side(v_own0, v_own1, v_own2, v_own3.xyz, v_own3.w)
#define base_color v_own0
#define glow v_own1
#define finish v_own2
#endif

#if LEADS_TO_GEOMETRY == 0
#if COLORED
SHADED VARYING vec4 v_color;
#endif
#if (VERTEX_LIT && SECONDARY_COLOR) || USER_VERTEX == 1
SHADED VARYING vec3 v_secondary;
#endif
#if VERTEX_LIT && LIGHTS_BACK
SHADED VARYING vec4 v_back_color;
SHADED VARYING vec3 v_back_secondary;
#endif
#if PIXEL_NORMALS || READS_EYE == 1
VARYING vec3 v_eye;
#endif
#if PIXEL_NORMALS
VARYING vec3 v_normal;
#endif
#if READS_RUN == 1 && STROKE == 1
VARYING vec2 v_run; // both times w, so that their ratio runs evenly over the screen
#endif
#if OF_FACE == 1
flat VARYING float v_facing;
#endif
#if DOTS > DOTS_SQUARE
flat VARYING float v_dot_size; // in logical pixels
#endif
#if ROLE != ROLE_SURFACE
VARYING vec2 v_glyph_point;
flat VARYING vec2 v_glyph_curves;
#endif
#if USER_VERTEX == 1
VARYING float v_fog;
#endif
#if DISTANCES != 0
VARYING vec4 v_distances[2];
#endif
#if PASSES_MODEL == 1
flat VARYING mat4 v_model_view;
#endif
UNIT_VARYINGS
#endif
