// Places a vertex by its instance's matrix and then by that of the draw.

// In a stroke, the w of each position is the number of the mesh's vertex that it repeats.
layout(location = 0) in vec4 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec4 a_row0;
layout(location = 4) in vec4 a_row1;
layout(location = 5) in vec4 a_row2;
layout(location = 6) in vec4 a_next;
layout(location = 7) in vec4 a_third;
#if ROLE != ROLE_SURFACE
layout(location = 8) in vec2 a_glyph_curves;
layout(location = 9) in vec2 a_glyph_point;
#endif
#if USER_VERTEX == 1
USER_INPUTS
#else
UNIT_INPUTS
#endif

uniform mat4 u_model_view;
uniform mat3 u_normal_matrix;
uniform int u_repeats; // of each instance, under a user's program
uniform vec3 u_origin; // of the mesh; the matrices hold it already
// Of a cloud's points: their least width, the width that closes gaps, and the most pixels for that.
uniform vec3 u_spread;
uniform vec3 u_facing; // whether fronts and backs are drawn; -1 if fronts wind clockwise

#if HAS_PALETTE == 1
layout(std140) uniform Palette {
    vec4 palette[4 * PALETTE_SIZE];
};
#endif

// Passes over the same geometry must meet at the same depth.
invariant gl_Position;

vec3 to_eye(vec3 position)
{
    vec4 p = vec4(position, 1.0);
    return (u_model_view * vec4(dot(a_row0, p), dot(a_row1, p), dot(a_row2, p), 1.0)).xyz;
}

// From the space of the shape, which the mesh's origin is in.
mat4 get_model_view()
{
    mat4 matrix = u_model_view * transpose(mat4(a_row0, a_row1, a_row2, vec4(0.0, 0.0, 0.0, 1.0)));
    matrix[3] -= matrix * vec4(u_origin, 0.0);
    return matrix;
}

// By the inverse transpose, without normalising.
vec3 turn_normal(vec3 normal)
{
    vec3 first = cross(a_row1.xyz, a_row2.xyz);
    float volume = dot(a_row0.xyz, first);
    vec3 turned = vec3(dot(first, normal), dot(cross(a_row2.xyz, a_row0.xyz), normal),
                       dot(cross(a_row0.xyz, a_row1.xyz), normal));
    return u_normal_matrix * (turned * (volume != 0.0 ? 1.0 / volume : 1.0));
}

vec3 place_normal(vec3 own)
{
    vec3 normal = turn_normal(own);
#if NORMALS == NORMALS_UNIT
    normal *= inversesqrt(max(dot(normal, normal), 1e-36));
#elif NORMALS == NORMALS_RESCALED
    normal /= max(length(turn_normal(vec3(0.0, 0.0, 1.0))), 1e-18);
#endif
    return normal;
}

#if N_UNITS > 0
uniform mat4 u_planes[N_UNITS];

vec4 generate(int unit, int mode, vec4 uv, vec3 eye, vec3 normal)
{
    if (mode == GEN_OBJECT_LINEAR)
        return vec4(a_position.xyz, 0.0) * u_planes[unit] + vec4(u_origin, 1.0) * u_planes[unit];
    if (mode == GEN_EYE_LINEAR)
        return vec4(eye, 1.0) * u_planes[unit];
    if (mode == GEN_NORMAL_MAP)
        return vec4(normal, uv.q);

    vec3 reflected = reflect(normalize(eye), normal);
    if (mode == GEN_SPHERE_MAP)
        return vec4(reflected.xy / (2.0 * length(reflected + vec3(0.0, 0.0, 1.0))) + 0.5, uv.pq);
    return vec4(reflected, uv.q);
}

vec4 place_uv(int unit, int mode, int mask, bool has_matrix, vec4 uv, vec3 eye, vec3 normal)
{
    if (mask != 0)
        uv = mix(uv, generate(unit, mode, uv, eye, normal),
                 notEqual(ivec4(mask) & ivec4(1, 2, 4, 8), ivec4(0)));
    return has_matrix ? units[unit].matrix * uv : uv;
}
#endif

vec4 run_program(int vertex, vec3 position);

#if STROKE == 1
vec4 project_corner(vec4 corner)
{
#if USER_VERTEX == 1
    return run_program(int(corner.w), corner.xyz);
#else
    vec3 position = corner.xyz, normal = vec3(0.0, 0.0, 1.0);
    deform(int(corner.w), position, normal);
    return projection * vec4(to_eye(position), 1.0);
#endif
}

// A line's four vertices go left and right of its start, and then of its end.
// Stays in homogeneous coordinates, where it also holds for corners behind the eye.
vec4 shape_stroke(vec4 own)
{
    vec4 next = project_corner(a_next);

#if OF_FACE == 1
    vec4 third = project_corner(a_third);
    vec3 across = cross(next.xyw - own.xyw, third.xyw - own.xyw);
    float area = dot(own.xyw, across);
    v_facing = area * (FILL == FILL_LINE && (gl_VertexID & 2) != 0 ? -u_facing.z : u_facing.z);
    if ((v_facing > 0.0 ? u_facing.x : u_facing.y) == 0.0)
        return vec4(2.0, 2.0, 2.0, 1.0);
#if OFFSET == 1
    vec3 plane = own.z * cross(next.xyw, third.xyw) + next.z * cross(third.xyw, own.xyw) +
                 third.z * cross(own.xyw, next.xyw);
    vec2 slope = area != 0.0 ? abs(plane.xy / area) * 2.0 / viewport : vec2(0.0);
    own.z += (polygon_offset.x * max(slope.x, slope.y) + polygon_offset.y * exp2(-22.0)) * own.w;
#endif
#endif

#if FILL == FILL_LINE
    // As in OpenGL, a wide line is repeated along the axis on which it moves least.
    vec2 run = abs((next.xy * own.w - own.xy * next.w) * viewport);
    // An end behind the eye would twist the quad, so it moves up to the near plane.
    float own_gap = own.z + own.w, next_gap = next.z + next.w;
    if (own.w <= 0.0 && next_gap > 0.0)
        own = mix(own, next, own_gap / (own_gap - next_gap));
#if READS_RUN == 1
    // A long line counts from its start. Short ones, which are mostly the pieces of a curve, count
    // from the edge of the picture, so that the pattern runs on through them.
    vec2 axis = (run.x >= run.y ? vec2(0.5, 0.0) : vec2(0.0, 0.5)) * viewport / display_scale;
    float here = dot(own.xy / own.w + 1.0, axis), span = abs(dot(next.xy / next.w + 1.0, axis) - here);
    bool is_long = span >= 32.0 && next.w > 0.0;
    v_run = vec2(is_long ? ((gl_VertexID & 2) != 0 ? span : 0.0) : here, 1.0) * own.w;
#endif
    float width = line_width > 1.0 ? floor(line_width * display_scale + 0.5) : 1.0;
    own.xy += (run.x >= run.y ? vec2(0.0, 1.0) : vec2(1.0, 0.0)) * float(2 * (gl_VertexID & 1) - 1) *
              width * own.w / viewport;
#endif
    return own;
}
#endif

float get_point_size(vec3 eye)
{
    float range = length(eye);
    float size = point_size.x * inversesqrt(max(dot(point_attenuation.xyz,
                                                    vec3(1.0, range, range * range)), 1e-12));
    return min(max(size, point_size.y), point_size.z);
}

void read_palette()
{
#if HAS_PALETTE == 1
#if USER_VERTEX == 1 || USER_FRAGMENT == 1
    int first = 4 * (gl_InstanceID / (u_repeats + 1));
#else
    int first = 4 * gl_InstanceID;
#endif
    v_own0 = palette[first];
    v_own1 = palette[first + 1];
    v_own2 = palette[first + 2];
    v_own3 = palette[first + 3];
#endif
}

#if USER_VERTEX == 0
void main()
{
    read_palette();
    vec3 position = a_position.xyz, normal = HAS_NORMALS == 1 ? a_normal : vec3(0.0, 0.0, 1.0);
    deform(STROKE == 1 ? int(a_position.w) : gl_VertexID, position, normal);
    normal = place_normal(normal);

    vec3 eye = to_eye(position);
    vec4 clip = projection * vec4(eye, 1.0);

#if STROKE == 1
    clip = shape_stroke(clip);
#endif
#if ROLE == ROLE_SCREEN_TEXT
    clip.z = 0.0;
#endif
    gl_Position = clip;

#if DOTS == DOTS_SQUARE
    gl_PointSize = max(a_normal.x * display_scale, 1.0);
#elif DOTS > DOTS_SQUARE
    v_dot_size = a_normal.x;
    gl_PointSize = ceil((floor(a_normal.x) + 1.0) * display_scale);
#elif FILL == FILL_POINT
    gl_PointSize = max(get_point_size(eye) * display_scale, 1.0);
    if (u_spread.z > 0.0) {
        vec3 squares = a_row0.xyz * a_row0.xyz + a_row1.xyz * a_row1.xyz + a_row2.xyz * a_row2.xyz;
        vec2 widths = u_spread.xy * (sqrt(max(max(squares.x, squares.y), squares.z)) *
                                     abs(projection[1][1]) * 0.5 * viewport.y / max(clip.w, 1e-30));
        gl_PointSize = max(gl_PointSize,
                           max(min(widths.x, 4.0 * u_spread.z), min(widths.y, u_spread.z)));
    }
#endif

#if VERTEX_LIT
    vec3 secondary;
    v_color = illuminate(front_side, a_color, eye, normal, secondary);
#if SECONDARY_COLOR
    v_secondary = secondary;
#endif
#if LIGHTS_BACK
    v_back_color = illuminate(back_side, a_color, eye, -normal, secondary);
    v_back_secondary = secondary;
#endif
#elif HAS_COLORS == 1 && PHYSICAL == 1
    v_color = vec4(to_linear(max(a_color.rgb, 0.0)), clamp(a_color.a, 0.0, 1.0));
#elif HAS_COLORS == 1
    v_color = clamp(a_color, 0.0, 1.0);
#endif

#if PIXEL_NORMALS || READS_EYE == 1
    v_eye = eye;
#endif
#if PIXEL_NORMALS
    v_normal = normal;
#endif
#if ROLE != ROLE_SURFACE
    v_glyph_point = a_glyph_point;
    v_glyph_curves = a_glyph_curves;
#endif
#if PASSES_MODEL == 1
    v_model_view = get_model_view();
#endif
    PLACE_UNITS
}
#endif
