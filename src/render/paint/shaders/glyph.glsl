// How much of a pixel a glyph covers, from its outline: see scene/text/glyphs.h.
#if ROLE != ROLE_SURFACE

uniform sampler2D u_curves;

// Where a curve crosses the X axis, in pixels. Returns what that adds to the winding number along
// +X, and how near the crossing is to the pixel's centre.
vec2 cross_axis(vec2 start, vec2 control, vec2 end)
{
    if ((start.y > 0.0) == (end.y > 0.0))
        return vec2(0.0);

    float way = sign(end.y - start.y);
    vec2 a = start - 2.0 * control + end, b = control - start;
    float divisor = b.y + way * sqrt(max(b.y * b.y - a.y * start.y, 0.0));
    float t = divisor != 0.0 ? clamp(-start.y / divisor, 0.0, 1.0) : 0.0;
    float x = (a.x * t + 2.0 * b.x) * t + start.x;
    return vec2(way * clamp(x + 0.5, 0.0, 1.0), max(1.0 - 2.0 * abs(x), 0.0));
}

float get_coverage()
{
    vec2 pixels = 1.0 / max(fwidth(v_glyph_point), 1e-9);
    vec2 winding = vec2(0.0), nearness = vec2(0.0);
    int width = textureSize(u_curves, 0).x;
    int first = int(v_glyph_curves.x), count = int(v_glyph_curves.y);

    for (int i = first; i < first + count; i++) {
        ivec2 at = ivec2(2 * i % width, 2 * i / width);
        vec4 head = texelFetch(u_curves, at, 0), tail = texelFetch(u_curves, at + ivec2(1, 0), 0);
        vec2 start = (head.xy - v_glyph_point) * pixels;
        vec2 control = (head.zw - v_glyph_point) * pixels;
        vec2 end = (tail.xy - v_glyph_point) * pixels;
        vec2 along = cross_axis(start, control, end);
        vec2 up = cross_axis(start.yx, control.yx, end.yx);

        winding += vec2(along.x, up.x);
        nearness = max(nearness, vec2(along.y, up.y));
    }

    // Each ray is trusted as far as it meets an edge within the pixel.
    vec2 covered = min(abs(winding), 1.0);
    nearness += 1e-4;
    return dot(covered, nearness) / (nearness.x + nearness.y);
}

#endif
