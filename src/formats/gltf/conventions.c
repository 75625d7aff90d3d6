#include "formats/gltf/conventions.h"

const int dio_gltf_filters[6] = {9728, 9729, 9984, 9985, 9986, 9987};
const int dio_gltf_wraps[3] = {10497, 33648, 33071};

void dio_gltf_turn_floats(float *vectors, gsize count, DioGltfWay way)
{
    for (float *v = vectors; count-- > 0; v += 3) {
        const float y = v[1], z = v[2];
        v[1] = way == DIO_FROM_GLTF ? 0.0f - z : z;
        v[2] = way == DIO_FROM_GLTF ? y : 0.0f - y;
    }
}

DioQuat dio_gltf_turn_rotation(DioQuat rotation, DioGltfWay way)
{
    const DioVec3 axis = dio_gltf_turn_vector(dio_vec3(rotation.x, rotation.y, rotation.z), way);
    return (DioQuat){axis.x, axis.y, axis.z, rotation.w};
}

DioQuat dio_gltf_aim_rotation(DioQuat rotation, DioGltfWay way)
{
    const double half = G_SQRT2 / 2;
    return dio_quat_multiply((DioQuat){way == DIO_FROM_GLTF ? half : -half, 0, 0, half}, rotation);
}

void dio_gltf_turn_matrix(DioMat4 *matrix, DioGltfWay way)
{
    /* Down each column, and then along each row. */
    for (gsize step = 1; step <= 4; step += 3) {
        for (gsize i = 0; i < 4; i++) {
            double *line = matrix->m + i * (4 / step);
            const DioVec3 v = dio_gltf_turn_vector(dio_vec3(0, line[step], line[2 * step]), way);
            line[step] = v.y;
            line[2 * step] = v.z;
        }
    }
}

void dio_gltf_flip_uvs(float *uvs, gsize count)
{
    for (gsize i = 0; i < count; i++)
        uvs[2 * i + 1] = 1 - uvs[2 * i + 1];
}
