// How much of a light arrives past the shapes in its shadow maps.
#if SHADOWED == 1

struct ShadowMap {
    mat4 from_eye;
    vec4 texel; // x: its size in metres, at distance 1 from a spot light
};

layout(std140) uniform Shadows {
    ShadowMap shadow_maps[MAX_SHADOW_MAPS];
};

uniform highp sampler2DArrayShadow u_shadows;

// A tent over 3 by 3 texels, from four filtered comparisons.
float compare_depth(vec3 at, float layer)
{
    vec2 texels = at.xy * float(SHADOW_SIZE) + 0.5, part = fract(texels);
    vec2 low_weight = 3.0 - 2.0 * part, high_weight = 1.0 + 2.0 * part;
    vec2 low = (texels - part - 1.5 + (2.0 - part) / low_weight) / float(SHADOW_SIZE);
    vec2 high = (texels - part + 0.5 + part / high_weight) / float(SHADOW_SIZE);

    return (low_weight.x * low_weight.y * texture(u_shadows, vec4(low, layer, at.z)) +
            high_weight.x * low_weight.y * texture(u_shadows, vec4(high.x, low.y, layer, at.z)) +
            low_weight.x * high_weight.y * texture(u_shadows, vec4(low.x, high.y, layer, at.z)) +
            high_weight.x * high_weight.y * texture(u_shadows, vec4(high, layer, at.z))) / 16.0;
}

float get_exposed(Light light, vec3 eye, vec3 normal, vec3 towards)
{
    int first = int(light.first_map);
    float slant = dot(normal, towards), layer = -1.0;
    // Off the surface by about a texel, so that it does not shade itself.
    vec3 lift = normal * (0.25 + sqrt(max(1.0 - slant * slant, 0.0))) + towards;
    vec3 at = vec3(0.0);

    lift *= light.position.w == 0.0 ? 1.0 : dot(eye - light.position.xyz, light.direction);
    // The finest map that holds the point is the last to be tried.
    for (int i = first + int(light.n_maps) - 1; i >= first; i--) {
        vec4 placed = shadow_maps[i].from_eye * vec4(eye + lift * shadow_maps[i].texel.x, 1.0);
        if (max(abs(placed.x), abs(placed.y)) < placed.w * 0.998) {
            at = min(placed.xyz / placed.w * 0.5 + 0.5, 1.0);
            layer = float(i);
        }
    }
    return layer < 0.0 ? 1.0 : compare_depth(at, layer);
}

#else
#define get_exposed(light, eye, normal, towards) 1.0
#endif
