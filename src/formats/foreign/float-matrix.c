#include "formats/foreign/float-matrix.h"

#define ROUNDING 4e-6

void dio_set_float_matrix(DioTransform *transform, const DioMat4 *matrix)
{
    DioVec3 translation, scale;
    DioQuat rotation;
    DioMat4 plain;

    dio_mat4_decompose(matrix, &translation, &rotation, &scale);
    dio_mat4_compose(translation, rotation, scale, &plain);
    for (gsize i = 0; i < 3; i++) {
        const DioVec3 axis = dio_mat4_column(matrix, i);

        if (!(dio_vec3_distance(axis, dio_mat4_column(&plain, i)) <=
              ROUNDING * dio_vec3_length(axis))) {
            dio_transform_set_matrix(transform, matrix);
            return;
        }
    }
    transform->translation = translation;
    transform->rotation =
        dio_rotation_from_angles(dio_rotation_to_angles(dio_rotation_from_quat(rotation)));
    transform->scale = dio_vec3((float) scale.x, (float) scale.y, (float) scale.z);
}
