// Lighting, texturing, and then what attributes add, in OpenGL's order.

uniform vec4 u_tint;

#if N_CLIP_PLANES > 0
uniform vec4 u_clip_planes[N_CLIP_PLANES];
#endif

#if STROKE == 1
#define LINE_RUN abs(v_run.x / v_run.y)
#else
#define LINE_RUN (gl_FragCoord.x + 0.5 * gl_FragCoord.y)
#endif

layout(location = 0) out vec4 result;
#if MORE_COLORS > 0
layout(location = 1) out vec4 more_results[MORE_COLORS];
#if USER_FRAGMENT == 1
vec4 dio_get_color(int index);
#define GET_OUTPUT(i) dio_get_color(i)
#else
#define GET_OUTPUT(i) result
#endif
#endif

bool is_front()
{
#if OF_FACE == 1
    return v_facing > 0.0;
#elif FILL == FILL_SOLID
    return gl_FrontFacing;
#else
    return true;
#endif
}

#if PIXEL_NORMALS
vec3 get_normal()
{
#if FACE_NORMALS
    vec3 normal = cross(normalize(dFdx(v_eye)), normalize(dFdy(v_eye)));
    return normalize(is_front() ? normal : -normal);
#elif NORMALS == NORMALS_UNIT
    return v_normal * inversesqrt(max(dot(v_normal, v_normal), 1e-36));
#else
    return v_normal;
#endif
}
#endif

vec4 get_primary(out vec3 secondary)
{
#if COLORED
    vec4 color = v_color;
#elif USER_FRAGMENT == 1
    vec4 color = clamp(front_side.diffuse, 0.0, 1.0);
#else
    // Only a lit look has emission, and comes here for lines that have no normals.
    vec4 color = clamp(front_side.diffuse + vec4(front_side.emission, 0.0), 0.0, 1.0);
#endif
    secondary = vec3(0.0);

#if USER_VERTEX == 1
    secondary = v_secondary;
#elif VERTEX_LIT
#if SECONDARY_COLOR
    secondary = v_secondary;
#endif
#if LIGHTS_BACK
    if (!is_front()) {
        color = v_back_color;
        secondary = v_back_secondary;
    }
#endif
#elif PIXEL_LIT
    Side side = front_side;
    vec3 normal = get_normal();
#if LIGHTS_BACK
    if (!is_front()) {
        side = back_side;
        normal = -normal;
    }
#elif SIDES == SIDES_SEEN
    // Both tests, so that neither silhouettes nor meshes wound the wrong way turn dark.
    bool away = projection[3][3] == 0.0 ? dot(normal, v_eye) > 0.0 : normal.z < 0.0;
    if (away && (FILL != FILL_SOLID || !is_front()))
        normal = -normal;
#endif
    color = illuminate(side, color, v_eye, normal, secondary);
#endif
    return color;
}

vec4 run_program();

#if DOTS > DOTS_SQUARE
// How much of this pixel, @away from its middle, a disc covers that is @size pixels across. Like
// any other edge, its own is smooth only in a picture with several samples.
float cover_disc(float size, float away)
{
    float inside = 0.5 * size * display_scale - away;
    return target_samples > 1.0 ? clamp(inside + 0.5, 0.0, 1.0) : step(0.0, inside);
}

// A disc of whole pixels, and the next larger one as faint as the size is far from it.
float fade_dot(float alpha)
{
    float whole = floor(v_dot_size), rest = pow(v_dot_size - whole, 2.0);
    float away = length(gl_PointCoord - 0.5) * ceil((whole + 1.0) * display_scale);
    float inner = alpha * cover_disc(whole, away);
    float outer = alpha * rest * cover_disc(whole + 1.0, away);
    return inner + outer - inner * (DOTS == DOTS_ADDED ? rest : outer);
}
#endif

void main()
{
#if USER_FRAGMENT == 1
    vec4 color = run_program();
#elif ROLE != ROLE_SURFACE
    vec4 color = vec4(u_tint.rgb, u_tint.a * get_coverage());
#elif PHYSICAL == 1 && LIT == 1
    vec4 color = shade_physical(get_normal(), is_front() ? 1.0 : -1.0);
#elif PHYSICAL == 1
    vec4 color = shade_physical(vec3(0.0), 1.0);
#else
    vec3 secondary;
    vec4 primary = get_primary(secondary), color = primary;
    SAMPLE_UNITS
    APPLY_UNITS
#if SECONDARY_COLOR
    // Not clamped before the fog, as in Mesa.
    color.rgb += secondary;
#endif
#endif
#if DOTS > DOTS_SQUARE
    color.a = fade_dot(color.a);
    if (SHOW == SHOW_MASK ? length(gl_PointCoord - 0.5) > 0.5 : color.a <= 0.0)
        discard;
#endif
#if TINTED == 1 && ROLE == ROLE_SURFACE
    color.rgb = u_tint.rgb * (0.35 + 0.65 * max(color.r, max(color.g, color.b)));
#endif

    {
#if USER_VERTEX == 1
        // The shader says how deep in the fog it is.
        vec3 v_eye = vec3(0.0, 0.0, v_fog);
#endif
        CHANGE_COLOR
    }

#if SHOW == SHOW_NORMALS
    color.rgb = normalize(mat3(eye_to_world) * get_normal()) * 0.5 + 0.5;
#elif SHOW == SHOW_BACK_FACES
    if (!is_front())
        color = vec4(0.9, 0.15, 0.15, 1.0);
#elif SHOW == SHOW_MASK
    color = vec4(1.0);
#elif SHOW == SHOW_DEPTH && BLENDED == 1
    if (color.a < 0.5)
        discard;
#endif

    TEST_FRAGMENT
#if N_CLIP_PLANES > 0
    for (int i = FIRST_CLIP_PLANE; i < N_CLIP_PLANES; i++)
        if (dot(u_clip_planes[i], vec4(v_eye, 1.0)) < 0.0)
            discard;
#endif
#if CROPPED == 1
    if (is_cropped(v_eye))
        discard;
#endif
#if DISTANCES != 0
    if (any(lessThan(min(v_distances[0], v_distances[1]), vec4(0.0))))
        discard;
#endif

    // The picture stays opaque; blending leaves its alpha alone.
    result = vec4(color.rgb, BLENDED == 1 || KEEPS_ALPHA == 1 ? color.a : 1.0);
#if MORE_COLORS > 0
    more_results[0] = GET_OUTPUT(1);
#endif
#if MORE_COLORS > 1
    more_results[1] = GET_OUTPUT(2);
#endif
#if MORE_COLORS > 2
    more_results[2] = GET_OUTPUT(3);
#endif
}
