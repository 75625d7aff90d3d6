// Morph targets, then joints. deformer.c lays out both textures.
#if MORPHED == 1 || SKINNED == 1

uniform sampler2D u_rig, u_poses;
// The texels at which things start, and how many there are.
uniform ivec4 u_joints;  // the palette; groups of four influences; log2 of the rig's width
uniform ivec4 u_targets; // the weights; those in use; position offsets; normal offsets, or -1

vec4 read_rig(int at)
{
    return texelFetch(u_rig, ivec2(at & ((1 << u_joints.z) - 1), at >> u_joints.z), 0);
}

vec4 read_pose(int at)
{
    return texelFetch(u_poses, ivec2(at & ((1 << POSE_BITS) - 1), at >> POSE_BITS), 0);
}

mat3x4 read_joint(float number)
{
    int at = u_joints.x + 3 * int(number);
    return mat3x4(read_pose(at), read_pose(at + 1), read_pose(at + 2));
}

void deform(int vertex, inout vec3 position, inout vec3 normal)
{
#if MORPHED == 1
    for (int i = 0; i < u_targets.y; i++) {
        vec3 target = read_pose(u_targets.x + i).xyz; // its number, the vertices in each, its weight
        int at = int(target.x) * int(target.y) + vertex;
        if (u_targets.z >= 0)
            position += target.z * read_rig(u_targets.z + at).xyz;
        if (u_targets.w >= 0)
            normal += target.z * read_rig(u_targets.w + at).xyz;
    }
#endif
#if SKINNED == 1
    mat3x4 rows = mat3x4(0.0);
    float rest = 1.0;
    for (int i = 0; i < u_joints.y; i++) {
        int at = 2 * (vertex * u_joints.y + i);
        vec4 numbers = read_rig(at), weights = read_rig(at + 1);
        rows += weights.x * read_joint(numbers.x) + weights.y * read_joint(numbers.y) +
                weights.z * read_joint(numbers.z) + weights.w * read_joint(numbers.w);
        rest -= dot(weights, vec4(1.0));
    }
    rows += mat3x4(rest);
    position = vec4(position, 1.0) * rows;
    normal = vec4(normal, 0.0) * rows;
#endif
    normal *= inversesqrt(max(dot(normal, normal), 1e-36));
}

#else
void deform(int vertex, inout vec3 position, inout vec3 normal)
{
}
#endif
