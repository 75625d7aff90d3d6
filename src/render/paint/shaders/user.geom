// Runs a user's geometry shader.

void dio_emit()
{
    gl_Position = dio_Position;
    pass_on();
    EmitVertex();
}

void main()
{
    for (int k = 0; k < N_CORNERS; k++) {
        dio_PositionIn[k] = gl_in[k].gl_Position;
        dio_FrontColorIn[k] = corners[k].colors[0];
        dio_BackColorIn[k] = corners[k].colors[1];
        dio_FrontSecondaryColorIn[k] = corners[k].colors[2];
        dio_BackSecondaryColorIn[k] = corners[k].colors[3];
        dio_ClipVertexIn[k] = corners[k].clip_vertex;
        dio_PointSizeIn[k] = corners[k].size_and_fog.x;
        dio_FogFragCoordIn[k] = corners[k].size_and_fog.y;
        for (int i = 0; i < 8; i++) {
            dio_TexCoordIn[k].at[i] = vec4(0.0, 0.0, 0.0, 1.0);
            dio_ClipDistanceIn[k].at[i] = corners[k].distances[i / 4][i % 4];
        }
        for (int i = 0; i < N_CORNER_COORDINATES; i++)
            dio_TexCoordIn[k].at[i] = corners[k].coordinates[i];
    }

    // For what the shader does not write.
    dio_Position = dio_PositionIn[0];
    dio_FrontColor = dio_FrontColorIn[0];
    dio_FrontSecondaryColor = dio_FrontSecondaryColorIn[0];
    dio_PointSize = dio_PointSizeIn[0];
    dio_FogFragCoord = dio_FogFragCoordIn[0];
    dio_TexCoord = dio_TexCoordIn[0].at;
    dio_ClipDistance = dio_ClipDistanceIn[0].at;

    dio_main();
}
