// For users' shaders: the functions of 1D and rectangle samplers, which are 2D ones here.

vec2 along_line(float s) { return vec2(s, 0.5); }
vec4 dio_line_texture(sampler2D map, float s) { return texture(map, along_line(s)); }
vec4 dio_line_textureProj(sampler2D map, vec2 s) { return texture(map, along_line(s.x / s.y)); }
vec4 dio_line_textureProj(sampler2D map, vec4 s) { return texture(map, along_line(s.x / s.w)); }
vec4 dio_line_textureLod(sampler2D map, float s, float lod) { return textureLod(map, along_line(s), lod); }
vec4 dio_line_textureProjLod(sampler2D map, vec2 s, float lod) { return textureLod(map, along_line(s.x / s.y), lod); }
vec4 dio_line_textureProjLod(sampler2D map, vec4 s, float lod) { return textureLod(map, along_line(s.x / s.w), lod); }
vec4 dio_line_textureGrad(sampler2D map, float s, float dx, float dy) { return textureGrad(map, along_line(s), vec2(dx, 0.0), vec2(dy, 0.0)); }
vec4 dio_line_texelFetch(sampler2D map, int s, int lod) { return texelFetch(map, ivec2(s, 0), lod); }
int dio_line_textureSize(sampler2D map, int lod) { return textureSize(map, lod).x; }
float dio_line_texture(sampler2DShadow map, vec3 s) { return texture(map, vec3(s.x, 0.5, s.z)); }
float dio_line_textureProj(sampler2DShadow map, vec4 s) { return texture(map, vec3(s.x / s.w, 0.5, s.z / s.w)); }
#if STAGE == STAGE_FRAGMENT
vec4 dio_line_texture(sampler2D map, float s, float bias) { return texture(map, along_line(s), bias); }
#endif

vec4 dio_rectangle_texture(sampler2D map, vec2 st) { return textureLod(map, st / vec2(textureSize(map, 0)), 0.0); }
vec4 dio_rectangle_textureLod(sampler2D map, vec2 st, float lod) { return dio_rectangle_texture(map, st); }
vec4 dio_rectangle_textureGrad(sampler2D map, vec2 st, vec2 dx, vec2 dy) { return dio_rectangle_texture(map, st); }
vec4 dio_rectangle_textureOffset(sampler2D map, vec2 st, ivec2 offset) { return dio_rectangle_texture(map, st + vec2(offset)); }
vec4 dio_rectangle_textureProj(sampler2D map, vec3 st) { return dio_rectangle_texture(map, st.xy / st.z); }
vec4 dio_rectangle_textureProj(sampler2D map, vec4 st) { return dio_rectangle_texture(map, st.xy / st.w); }
vec4 dio_rectangle_textureProjLod(sampler2D map, vec3 st, float lod) { return dio_rectangle_textureProj(map, st); }
vec4 dio_rectangle_textureProjLod(sampler2D map, vec4 st, float lod) { return dio_rectangle_textureProj(map, st); }
vec4 dio_rectangle_texelFetch(sampler2D map, ivec2 st, int lod) { return texelFetch(map, st, 0); }
ivec2 dio_rectangle_textureSize(sampler2D map) { return textureSize(map, 0); }
float dio_rectangle_texture(sampler2DShadow map, vec3 st) { return texture(map, vec3(st.xy / vec2(textureSize(map, 0)), st.z)); }
float dio_rectangle_textureProj(sampler2DShadow map, vec4 st) { return dio_rectangle_texture(map, st.xyz / st.w); }
