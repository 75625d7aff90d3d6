// The grid, where each pixel's ray meets its plane. Lengths are in finest cells, on the grid's axes,
// with the plane at z = 0 and the origin moved by whole coarsest cells to lie near the eye.

uniform mat3 u_starts, u_directions; // of the ray, from (clip x, clip y, 1)
uniform vec4 u_depth;                // clip z and w, as a factor of the ray's length and a constant
uniform vec4 u_axis_colors[2];
uniform vec4 u_color;
uniform vec2 u_axes; // where the true origin is
uniform vec3 u_fade; // the centre, and the distance at which the grid is gone
uniform float u_width;

in vec2 v_clip;
layout(location = 0) out vec4 result;

vec2 line_coverage(vec2 offset, vec2 pixel, float width)
{
    return clamp(0.5 * width + 0.5 - abs(offset) / pixel, 0.0, 1.0);
}

// Lines fade in as their cells grow on the screen, so each level becomes the next without a jump.
float level(vec2 point, vec2 pixel, float spacing)
{
    vec2 cell = spacing / (pixel * u_width);
    vec2 strength = smoothstep(4.0, 30.0, cell) * 0.4 + smoothstep(40.0, 300.0, cell) * 0.6;
    vec2 lines = line_coverage((fract(point / spacing + 0.5) - 0.5) * spacing, pixel, u_width);
    return max(lines.x * strength.x, lines.y * strength.y);
}

void main()
{
    vec3 start = u_starts * vec3(v_clip, 1.0), direction = u_directions * vec3(v_clip, 1.0);
    float range = -start.z / direction.z;
    vec2 point = start.xy + direction.xy * range;
    vec2 dx = dFdx(point), dy = dFdy(point), pixel = max(sqrt(dx * dx + dy * dy), 1e-9);
    vec2 clip = u_depth.xz * range + u_depth.yw;

    float lines = max(max(level(point, pixel, 1.0), level(point, pixel, 10.0)),
                      max(level(point, pixel, 100.0), level(point, pixel, 1000.0)));
    vec4 color = vec4(u_color.rgb, u_color.a * lines);
    vec2 axes = line_coverage(point - u_axes, pixel, 1.4 * u_width);
    vec4 axis = axes.y > axes.x ? u_axis_colors[0] : u_axis_colors[1];
    float share = max(axes.x, axes.y) * axis.a, alpha = max(color.a, share);
    color = vec4(mix(color.rgb, axis.rgb, share / max(alpha, 1e-6)), alpha);

    float fade = 1.0 - min(distance(point, u_fade.xy) / u_fade.z, 1.0);
    color.a *= fade * fade;

    // A little behind the plane, so that a floor at z = 0 hides it evenly.
    float depth = clip.x / clip.y * 0.5 + 0.5;
    gl_FragDepth = clamp(depth + 0.6 * fwidth(depth) + 1e-6, 0.0, 1.0);
    if (!(clip.y > 0.0 && color.a > 0.002))
        discard;
    result = color;
}
