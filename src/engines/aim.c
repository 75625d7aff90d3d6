#include "engines/aim.h"

#include <glib/gi18n-lib.h>

const DioChoice dio_front_choices[] = {
    {"x", N_("X")},
    {"y", N_("Y")},
    {"z", N_("Z")},
    {"-x", N_("−X")},
    {"-y", N_("−Y")},
    {"-z", N_("−Z")},
    {0},
};

DioRotation dio_aim(DioFront front, DioVec3 direction, DioVec3 up)
{
    const int axis = (int) front % 3;
    const DioVec3 ahead =
        dio_vec3_normalize(dio_vec3_scale(direction, front < DIO_FRONT_MINUS_X ? 1 : -1));
    if (!(dio_vec3_length(ahead) > 0))
        return dio_rotation_from_quat(DIO_QUAT_IDENTITY);

    DioVec3 side = dio_vec3_cross(dio_vec3_normalize(up), ahead);
    side = dio_vec3_length(side) > 1e-9 ? dio_vec3_normalize(side) : dio_vec3_perpendicular(ahead);

    const int top = axis == 2 ? 1 : 2, rest = 3 - axis - top;
    DioVec3 axes[3], translation, scale;
    axes[axis] = ahead;
    axes[top] = dio_vec3_cross(ahead, side);
    axes[rest] = dio_vec3_cross(axes[(rest + 1) % 3], axes[(rest + 2) % 3]);

    DioMat4 matrix;
    DioQuat rotation;
    dio_mat4_from_axes(axes[0], axes[1], axes[2], dio_vec3(0, 0, 0), &matrix);
    dio_mat4_decompose(&matrix, &translation, &rotation, &scale);
    return dio_rotation_from_quat(rotation);
}
