#version 120
#extension GL_EXT_geometry_shader4 : enable
#pragma import_defines(SIZE)
precision highp float;
varying in vec3 normal[]; /* of each
corner */
varying vec4 gl_TexCoord[2];
uniform sampler2DArray texture;
void main()
{
    for (unsigned int i = 0u; i < gl_VerticesIn; i++) {
        gl_Position = gl_PositionIn[i] + texture2DArray(texture, normal[i]);
        gl_TexCoord[0] = gl_TexCoordIn[i][0] * gl_LightSource[0].diffuse; // tinted
        EmitVertex();
    }
}
