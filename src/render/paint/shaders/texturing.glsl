// OpenGL's texture environments.

vec4 get_sprite_uv(bool from_bottom)
{
    return vec4(gl_PointCoord.x, from_bottom ? 1.0 - gl_PointCoord.y : gl_PointCoord.y, 0.0, 1.0);
}

#if N_UNITS > 0

UNIT_SAMPLERS

vec4 fetch(samplerCube map, vec4 uv, int unit, ivec2 borders, bool has_alpha)
{
    return texture(map, uv.stp);
}

vec4 fetch(sampler3D map, vec4 uv, int unit, ivec2 borders, bool has_alpha)
{
    return textureProj(map, uv);
}

// OpenGL ES has no border colour, so the sampler clamps to the edge and the border is mixed in.
vec4 fetch(sampler2D map, vec4 uv, int unit, ivec2 borders, bool has_alpha)
{
    vec2 st = uv.st / uv.q;
    vec4 texel = texture(map, st);

    if (borders != ivec2(0)) {
        vec2 size = vec2(textureSize(map, 0));
        float footprint = max(length(dFdx(st) * size), length(dFdy(st) * size));
        st = mix(st, clamp(st, 0.0, 1.0), equal(borders, ivec2(WRAP_CLAMP)));
        vec2 inside = min(st, 1.0 - st) * max(size / max(footprint, 1.0), 1.0);
        vec2 share = units[unit].scale.z > 0.0 ? clamp(inside + 0.5, 0.0, 1.0) : step(0.0, inside);
        share = mix(share, vec2(1.0), equal(borders, ivec2(0)));
        texel = mix(units[unit].border, texel, share.x * share.y);
    }
    return has_alpha ? texel : vec4(texel.rgb, 1.0);
}

vec4 apply_texel(int mode, bool has_alpha, vec4 constant, vec4 color, vec4 texel)
{
    if (mode == ENV_MODULATE)
        return color * texel;
    if (mode == ENV_REPLACE)
        return vec4(texel.rgb, has_alpha ? texel.a : color.a);
    if (mode == ENV_DECAL)
        return vec4(mix(color.rgb, texel.rgb, texel.a), color.a);
    if (mode == ENV_BLEND)
        return vec4(mix(color.rgb, constant.rgb, texel.rgb), color.a * texel.a);
    return vec4(min(color.rgb + texel.rgb, 1.0), color.a * texel.a);
}

vec4 combine(int function, vec4 a, vec4 b, vec4 c)
{
    if (function == COMBINE_REPLACE)
        return a;
    if (function == COMBINE_MODULATE)
        return a * b;
    if (function == COMBINE_ADD)
        return a + b;
    if (function == COMBINE_ADD_SIGNED)
        return a + b - 0.5;
    if (function == COMBINE_INTERPOLATE)
        return mix(b, a, c);
    if (function == COMBINE_SUBTRACT)
        return a - b;
    return vec4(4.0 * dot(a.rgb - 0.5, b.rgb - 0.5));
}

vec4 join_combined(int function, vec4 scale, vec4 rgb, vec4 alpha)
{
    return clamp((function == COMBINE_DOT3_RGBA ? rgb : vec4(rgb.rgb, alpha.a)) * scale.xxxy, 0.0, 1.0);
}

#endif
