#include "scene/far-pivot.h"

#include "core/wire.h"

#define FAR_RADII 100

gboolean dio_transform_find_near_pose(DioTransform *self, DioPose *out)
{
    const DioBound bound = dio_node_get_bound(DIO_NODE(self));
    DioMat4 matrix, back;
    DioPose pose;

    dio_transform_get_matrix(self, &matrix);
    if (bound.radius < 0 || !(dio_vec3_distance(bound.center, dio_mat4_column(&matrix, 3)) >
                              MAX(DIO_LEAST_FAR, FAR_RADII * bound.radius)))
        return FALSE;

    dio_transform_get_pose(self, &pose);
    if (dio_vec3_length(pose.pivot) > 0 || dio_object_get_wires_in(self) ||
        dio_object_get_wires_out(self) || dio_transform_is_absolute(self) ||
        !dio_mat4_invert(&matrix, &back))
        return FALSE;

    *out = pose;
    out->pivot = dio_round_to_millimetres(dio_mat4_transform_point(&back, bound.center));
    dio_mat4_compose(pose.translation, dio_rotation_to_quat(pose.rotation), pose.scale, &matrix);
    out->translation = dio_mat4_transform_point(&matrix, out->pivot);
    return TRUE;
}
