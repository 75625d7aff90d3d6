// OpenGL's lighting equation, in eye space, for either stage.
#if LIT == 1

#if N_LIGHTS > 0
layout(std140) uniform Lights {
    Light lights[N_LIGHTS];
};
#endif

struct Reflected {
    vec3 ambient, diffuse, specular;
};

void add_light(inout Reflected sum, Light light, vec3 towards, float strength, vec3 eye,
               vec3 normal, float shininess)
{
    float incidence = dot(normal, towards);

    sum.ambient += strength * light.ambient.rgb;
    strength *= get_exposed(light, eye, normal, towards);
#if CEL == 1
    // Four bands, which begin where osgFX's do.
    float level = floor(clamp(strength * incidence, 0.0, 0.99) * 16.0);
    sum.diffuse += (1.0 + floor(sqrt(level + 0.5))) / 5.0 * light.diffuse.rgb;
#else
    sum.diffuse += strength * max(incidence, 0.0) * light.diffuse.rgb;
#endif
#if SPECULAR == 1
    bool local = LOCAL_VIEWER == 1 && projection[3][3] == 0.0;
    vec3 halfway = normalize(towards + (local ? -normalize(eye) : vec3(0.0, 0.0, 1.0)));
    if (incidence > 0.0)
        sum.specular +=
            strength * pow(max(dot(normal, halfway), 1e-9), shininess) * light.specular.rgb;
#endif
}

// Returns the share of a point or spot light that its distance and its cone leave.
float aim_local_light(Light light, vec3 eye, out vec3 towards)
{
    towards = light.position.xyz - eye;
    float range = max(length(towards), 1e-12);
    towards /= range;

    float strength = 1.0 / max(dot(light.attenuation, vec3(1.0, range, range * range)), 1e-12);
    float along = -dot(towards, light.direction);
    strength *= along >= light.cos_cutoff ? pow(max(along, 1e-9), light.exponent) : 0.0;

    float edge = light.edge_scale > 0.0 ? min((along - light.cos_cutoff) * light.edge_scale, 1.0) : 1.0;
    float spent = min(range * light.inverse_range, 1.0);
    return strength * edge * edge * (1.0 - spent * spent * spent * spent);
}

vec4 illuminate(Side side, vec4 color, vec3 eye, vec3 normal, out vec3 secondary)
{
#if TRACKING == TRACK_AMBIENT || TRACKING == TRACK_AMBIENT_AND_DIFFUSE
    side.ambient = color;
#endif
#if TRACKING == TRACK_DIFFUSE || TRACKING == TRACK_AMBIENT_AND_DIFFUSE
    side.diffuse = color;
#elif TRACKING == TRACK_SPECULAR
    side.specular = color;
#elif TRACKING == TRACK_EMISSION
    side.emission = color.rgb;
#elif TRACKING == TRACK_AS_FACTOR
    side.ambient *= color;
    side.diffuse *= color;
#endif

    Reflected sum = Reflected(model_ambient, vec3(0.0), vec3(0.0));
#if N_LIGHTS > 0
    for (int i = 0; i < N_DIRECTIONAL; i++)
        add_light(sum, lights[i], lights[i].position.xyz, 1.0, eye, normal, side.shininess);
    for (int i = N_DIRECTIONAL; i < N_LIGHTS; i++) {
        vec3 towards;
        float strength = aim_local_light(lights[i], eye, towards);
        add_light(sum, lights[i], towards, strength, eye, normal, side.shininess);
    }
#endif

    vec3 lit = side.emission + sum.ambient * side.ambient.rgb + sum.diffuse * side.diffuse.rgb;
    secondary = vec3(0.0);
#if CEL == 1
    lit = sum.diffuse * side.diffuse.rgb;
#elif SECONDARY_COLOR
    secondary = clamp(sum.specular * side.specular.rgb, 0.0, 1.0);
#elif SPECULAR == 1
    lit += sum.specular * side.specular.rgb;
#endif
    return clamp(vec4(lit, side.diffuse.a), 0.0, 1.0);
}

#endif
