// Runs a user's vertex shader in place of scene.vert's main().

vec4 run_program(int vertex, vec3 position)
{
    dio_Normal = HAS_NORMALS == 1 ? a_normal : vec3(0.0, 0.0, 1.0);
    deform(vertex, position, dio_Normal);
    dio_VertexID = vertex;
    dio_Vertex = vec4(position + u_origin, 1.0);
    dio_Color = HAS_COLORS == 1 ? a_color : front_side.diffuse;
    dio_eye_normal = turn_normal(dio_Normal);
    dio_eye_vertex = vec4(to_eye(position), 1.0);
    dio_clip_vertex = projection * dio_eye_vertex;
    READ_ATTRIBUTES

    // For what the shader does not write.
    dio_Position = dio_clip_vertex;
    dio_ClipVertex = dio_eye_vertex;
    dio_PointSize = get_point_size(dio_eye_vertex.xyz);
    dio_FrontColor = dio_BackColor = dio_Color;
    dio_FrontSecondaryColor = dio_BackSecondaryColor = vec4(0.0);
    dio_FogFragCoord = 0.0;
    for (int i = 0; i < 8; i++) {
        dio_TexCoord[i] = vec4(0.0, 0.0, 0.0, 1.0);
        dio_ClipDistance[i] = 0.0;
    }

    dio_main();
    return dio_Position;
}

void main()
{
    read_palette();
#if STROKE == 1
    // Shaping runs the shader for the neighbours, so it runs again for what this vertex gives.
    gl_Position = shape_stroke(project_corner(a_position));
    project_corner(a_position);
#else
    gl_Position = run_program(gl_VertexID, a_position.xyz);
#endif

#if USER_GEOMETRY == 1
    corner.colors = vec4[4](dio_FrontColor, dio_BackColor, dio_FrontSecondaryColor, dio_BackSecondaryColor);
    for (int i = 0; i < N_CORNER_COORDINATES; i++)
        corner.coordinates[i] = dio_TexCoord[i];
    corner.clip_vertex = dio_ClipVertex;
    corner.size_and_fog = vec2(dio_PointSize, dio_FogFragCoord);
    for (int i = 0; i < 8; i++)
        corner.distances[i / 4][i % 4] = dio_ClipDistance[i];
    corner.model_view = dio_ModelViewMatrix;
#else
    pass_on();
#if PIXEL_NORMALS
    v_normal = dio_eye_normal;
#endif
#endif
}
