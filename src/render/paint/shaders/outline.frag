// A line around what the mask covers, and a faint wash within it.

uniform sampler2D u_mask;
uniform vec2 u_step; // half the line's width, in texture coordinates

in vec2 v_clip;
layout(location = 0) out vec4 result;

void main()
{
    vec2 at = v_clip * 0.5 + 0.5, other = vec2(u_step.x, -u_step.y);
    float own = texture(u_mask, at).r;
    float around = texture(u_mask, at + u_step).r + texture(u_mask, at - u_step).r +
                   texture(u_mask, at + other).r + texture(u_mask, at - other).r;

    // A point or a thin line falls between the taps.
    float edge = own > 0.5 ? (around < 1.0 ? 0.75 : 0.06) : min(around, 1.0);
    result = vec4(1.0, 0.6, 0.12, edge);
}
