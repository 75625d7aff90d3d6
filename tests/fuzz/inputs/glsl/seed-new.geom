#version 330 compatibility
layout(points) in;
layout(line_strip, max_vertices = 2) out;
out gl_PerVertex { vec4 gl_Position; };
#define CORNER(i) \
    gl_in[i].gl_Position
void main() { gl_Position = CORNER(gl_in.length() - 1) + gl_in[0].gl_TexCoord[1]; EmitVertex(); }
