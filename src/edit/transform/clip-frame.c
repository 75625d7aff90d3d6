#include "edit/transform/clip-frame.h"

#include "scene/nodes/clip-node.h"
#include "scene/state/attributes.h"
#include "scene/walk/planes.h"

gboolean dio_clip_node_get_frame(const DioStage *stage, const DioPath *path, guint index,
                                 DioMat4 *frame)
{
    const DioClipNode *node = (const DioClipNode *) dio_path_get_node(path);
    const DioClipPlane *own = dio_links_target(&node->planes, index);
    DioMat4 world;

    if (own->object.type != &dio_clip_plane_type || (node->absolute && !stage->view) ||
        !dio_stage_get_inner_world(stage, path, &world))
        return FALSE;

    const DioVec4 plane =
        dio_plane_transform(own->plane, node->absolute ? &stage->view->eye_to_world : &world);
    const DioVec3 normal = {plane.x, plane.y, plane.z};
    const double length = dio_vec3_length(normal);
    if (!(length > 0) || !isfinite(length))
        return FALSE;

    DioBound bound = dio_bound_transform(dio_path_get_node(path)->bound, &world);
    if (!(bound.radius > 0))
        bound = (DioBound){.center = dio_mat4_column(&world, 3), .radius = 1};

    const double height = (dio_vec3_dot(normal, bound.center) + plane.w) / length;
    const DioVec3 z = dio_vec3_scale(normal, 1 / length);
    const DioVec3 level = dio_vec3_cross(dio_vec3(0, 0, 1), z);
    const DioVec3 x = dio_vec3_length(level) > 1e-6 ? dio_vec3_normalize(level) : dio_vec3(1, 0, 0);

    dio_mat4_from_axes(dio_vec3_scale(x, bound.radius),
                       dio_vec3_scale(dio_vec3_cross(z, x), bound.radius),
                       dio_vec3_scale(z, bound.radius),
                       dio_vec3_sub(bound.center, dio_vec3_scale(z, height)), frame);
    return TRUE;
}
