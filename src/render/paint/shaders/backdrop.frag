// The surroundings, behind everything.

in vec2 v_clip;

uniform vec4 u_window; // its centre and half its size, at distance 1
uniform sampler2D u_panorama;

layout(location = 0) out vec4 result;

void main()
{
    vec3 way = normalize(mat3(eye_to_surroundings) * vec3(u_window.xy + v_clip * u_window.zw, -1.0));
#if PANORAMA == 1
    vec2 at = vec2(-atan(way.y, way.x) / 6.2831853, asin(clamp(way.z, -1.0, 1.0)) / 3.1415927);
    vec3 light = textureLod(u_panorama, at + 0.5, 0.0).rgb;
#else
    vec3 light = textureLod(u_surroundings, way, 1.0).rgb;
#endif
    result = vec4(develop(light * surroundings_strength), 1.0);
}
