#include "edit/transform/clip-frame.h"

#include "edit/animation/keying.h"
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

gboolean dio_clip_node_get_section(const DioStage *stage, const DioPath *path,
                                   DioSectionPlane *section)
{
    const DioClipNode *node = path ? (const DioClipNode *) dio_path_get_node(path) : NULL;
    DioMat4 frame;

    if (!dio_object_is_a(node, &dio_clip_node_type) || node->planes.length == 0 || node->absolute ||
        !dio_clip_node_get_frame(stage, path, 0, &frame))
        return FALSE;

    const double radius = dio_vec3_length(dio_mat4_column(&frame, 2));
    dio_mat4_from_axes(dio_vec3_scale(dio_mat4_column(&frame, 0), 1 / radius),
                       dio_vec3_scale(dio_mat4_column(&frame, 1), 1 / radius),
                       dio_vec3_scale(dio_mat4_column(&frame, 2), 1 / radius),
                       dio_mat4_column(&frame, 3), &section->frame);
    section->size = dio_vec3(2 * radius, 2 * radius, 2 * radius);
    /* A section's Z points to what is cut away. */
    dio_section_flip(section);
    return TRUE;
}

gboolean dio_edit_place_clip_plane(DioDocument *self, const DioStage *stage, const DioPath *path,
                                   const DioSectionPlane *section, GError **error)
{
    const DioClipNode *node = (const DioClipNode *) dio_path_get_node(path);
    gpointer own = dio_links_target(&node->planes, 0);
    DioMat4 world, back;

    /* Such a node has no plane to take hold of. */
    if (!dio_stage_get_inner_world(stage, path, &world) || !dio_mat4_invert(&world, &back))
        return TRUE;

    const DioVec4 plane = dio_plane_transform(dio_section_get_plane(section), &back);
    const double length = dio_vec3_length(dio_vec3(plane.x, plane.y, plane.z));
    const DioVec4 unit = {plane.x / length, plane.y / length, plane.z / length, plane.w / length};

    return dio_edit_set_shown(self, own, dio_object_find_field(own, "plane"),
                              &DIO_VALUE(VEC4, .vec4 = unit), error);
}
