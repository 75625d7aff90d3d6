// The surroundings, and the way from linear light to the screen.

// Mirrors Uniforms in surroundings.c.
layout(std140) uniform Surroundings {
    mat4 eye_to_surroundings;
    vec4 harmonics[9];
    float surroundings_strength, exposure;
};

uniform samplerCube u_surroundings;

vec3 to_srgb(vec3 light)
{
    light = clamp(light, 0.0, 1.0);
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

vec3 develop(vec3 light)
{
    light = clamp(light * exposure, 0.0, 1e6);
#if TONE == TONE_NEUTRAL
    // Khronos PBR Neutral: base colours come through unchanged, and only highlights are squeezed.
    float least = min(min(light.r, min(light.g, light.b)), 0.08);
    light -= least - 6.25 * least * least;
    float peak = max(max(light.r, max(light.g, light.b)), 0.76);
    float squeezed = 1.0 - 0.0576 / (peak - 0.52);
    light = mix(vec3(squeezed), light * (squeezed / peak), 1.0 / (0.15 * (peak - squeezed) + 1.0));
#elif TONE == TONE_FILMIC
    // Narkowicz's fit to the ACES curve. Channels leak into each other, so bright colours whiten.
    light = 0.7 * mix(light, vec3(dot(light, vec3(1.0 / 3.0))), 0.06);
    light = light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
#endif
    return to_srgb(light);
}
