// Runs a user's fragment shader, for scene.frag's main().

vec4 run_program()
{
    vec3 secondary;

    dio_Color = get_primary(secondary);
    dio_SecondaryColor = vec4(secondary, 0.0);
    READ_UNITS
#if USER_VERTEX == 1
    dio_FogFragCoord = v_fog;
#elif READS_EYE == 1
    dio_FogFragCoord = abs(v_eye.z);
#endif
    dio_FragColor = dio_FragData[0] = vec4(0.0, 0.0, 0.0, 1.0);

    dio_main();
    return HIGH_RANGE == 1 ? dio_get_color(0) : clamp(dio_get_color(0), 0.0, 1.0);
}
