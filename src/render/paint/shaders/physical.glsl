// glTF's metallic-roughness shading, in linear light and in eye space.
#if PHYSICAL == 1

// Highlights of lamps, which have no size, would vanish on a smoother surface.
#define LEAST_ROUGHNESS 0.06

struct Surface {
    vec3 normal, to_eye;
    vec3 diffuse, reflectance;
    float roughness, facing;
};

#if LIT == 1
// Tilts a normal as the map says, along the ways in which the map's coordinates grow.
vec3 bump(vec3 normal, vec3 texel, vec2 uv)
{
    vec3 across = dFdx(v_eye), up = dFdy(v_eye);
    vec2 uv_across = dFdx(uv), uv_up = dFdy(uv);
    float area = uv_across.x * uv_up.y - uv_across.y * uv_up.x;
    vec3 along_u = (across * uv_up.y - up * uv_across.y) / area;
    vec3 along_v = (up * uv_across.x - across * uv_up.x) / area;

    along_u -= normal * dot(normal, along_u);
    if (area == 0.0 || !(dot(along_u, along_u) > 0.0))
        return normal;
    vec3 tangent = normalize(along_u), bitangent = cross(normal, tangent);
    vec3 tilt = (texel * 2.0 - 1.0) * vec3(finish.zz, 1.0);
    tilt.y *= dot(bitangent, along_v) < 0.0 ? -1.0 : 1.0;
    return normalize(mat3(tangent, bitangent, normal) * tilt + normal * 1e-6);
}

// GGX with height-correlated masking, times pi, since that is what intensity 1 stands for.
vec3 reflect_lamp(Surface s, vec3 towards)
{
    // Never the zero vector, even with the light straight behind.
    vec3 halfway = normalize(towards + 1.0001 * s.to_eye);
    float incidence = max(dot(s.normal, towards), 0.0), aligned = dot(s.normal, halfway);
    float a = max(s.roughness, LEAST_ROUGHNESS);
    a *= a;
    a *= a;

    float spread = aligned * aligned * (a - 1.0) + 1.0;
    float masking = incidence * sqrt(s.facing * s.facing * (1.0 - a) + a) +
                    s.facing * sqrt(incidence * incidence * (1.0 - a) + a);
    float slant = clamp(1.0 - dot(s.to_eye, halfway), 0.0, 1.0), squared = slant * slant;
    vec3 fresnel = mix(s.reflectance, vec3(1.0), squared * squared * slant);
    return incidence * mix(s.diffuse, vec3(0.5 * a / max(spread * spread * masking, 1e-12)), fresnel);
}

vec3 get_irradiance(vec3 n)
{
    vec4 sum = harmonics[0] + harmonics[1] * n.x + harmonics[2] * n.y + harmonics[3] * n.z +
               harmonics[4] * (n.x * n.y) + harmonics[5] * (n.y * n.z) + harmonics[6] * (n.x * n.z) +
               harmonics[7] * (3.0 * n.z * n.z - 1.0) + harmonics[8] * (n.x * n.x - n.y * n.y);
    return max(sum.rgb, 0.0);
}

vec3 reflect_surroundings(Surface s, float occlusion)
{
    mat3 turn = mat3(eye_to_surroundings);
    float a = s.roughness * s.roughness;
    vec3 mirrored = turn * mix(reflect(-s.to_eye, s.normal), s.normal, a * a);
    vec3 irradiance = get_irradiance(turn * s.normal);

    // Past the last level a reflection is as blurred as diffuse light: see panorama.h.
    float level = float(BLUR_LEVELS) * s.roughness * (2.0 - s.roughness);
    vec3 radiance = mix(textureLod(u_surroundings, mirrored, level).rgb, irradiance,
                        max(level - float(BLUR_LEVELS - 1), 0.0));

    // Karis's fit to the integral of the lobe, and Fdez-Aguera's term for repeated bounces.
    vec4 r = s.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 fit = vec2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * s.facing)) * r.x + r.y) + r.zw;
    vec3 once = s.reflectance * fit.x + fit.y;
    vec3 average = mix(s.reflectance, vec3(1.0), 1.0 / 21.0) * (1.0 - fit.x - fit.y);
    vec3 again = once * average / (1.0 - average);
    return (once * radiance + (again + s.diffuse * (1.0 - once - again)) * irradiance) *
           (occlusion * surroundings_strength);
}

vec3 reflect_lamps(Surface s, vec3 plain_normal, float occlusion)
{
    vec3 sum = vec3(0.0);
#if N_LIGHTS > 0
    for (int i = 0; i < N_LIGHTS; i++) {
        vec3 towards = lights[i].position.xyz;
        float strength = i < N_DIRECTIONAL ? 1.0 : aim_local_light(lights[i], v_eye, towards);
        float seen = get_exposed(lights[i], v_eye, plain_normal, towards);
        sum += strength * (seen * lights[i].diffuse.rgb * reflect_lamp(s, towards) +
                           occlusion * lights[i].ambient.rgb * s.diffuse);
    }
#endif
    return sum;
}
#endif

// Takes the normal of the front, and a side of -1 for the back. Returns the colour as displayed.
vec4 shade_physical(vec3 normal, float side)
{
    vec4 base = base_color;
    SAMPLE_UNITS
#if HAS_COLORS == 1
    base *= v_color;
#endif
#ifdef HAS_UNIT0
    base *= texel0;
#endif
    base.a = IGNORES_ALPHA == 1 ? 1.0 : base.a;

#if LIT == 0
    return vec4(to_srgb(base.rgb), base.a);
#else
    Surface s = Surface(normal, projection[3][3] == 0.0 ? -normalize(v_eye) : vec3(0.0, 0.0, 1.0),
                        vec3(0.0), vec3(0.0), finish.y, 0.0);
    float metal = finish.x, occlusion = 1.0;
    vec3 light = glow.rgb;
#ifdef HAS_UNIT1
    s.roughness *= texel1.g;
    metal *= texel1.b;
#endif
#ifdef HAS_UNIT2
    s.normal = bump(normal, texel2.rgb, v_uv2.st);
#endif
#ifdef HAS_UNIT3
    occlusion = mix(1.0, texel3.r, finish.w);
#endif
#ifdef HAS_UNIT4
    light *= texel4.rgb;
#endif
    s.normal *= side;
    s.facing = clamp(abs(dot(s.normal, s.to_eye)), 1e-4, 1.0);
    s.diffuse = base.rgb * (1.0 - metal);
    s.reflectance = min(mix(vec3(0.04), base.rgb, metal), 1.0);
    light += reflect_surroundings(s, occlusion) + reflect_lamps(s, normal * side, occlusion);
    return vec4(develop(light), base.a);
#endif
}

#endif
