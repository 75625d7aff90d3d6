#include "edit/animation/motion-path.h"

#include "core/probe.h"
#include "scene/nodes/transform.h"

#define N_STEPS 240

/* Lists the Transforms from the node outwards, and their driven fields. FALSE where the node is
 * not in world space. */
static gboolean find_joints(const DioPath *path, GPtrArray *joints, GArray *ports)
{
    const DioPath *root = path;
    while (root->parent)
        root = root->parent;

    for (; path; path = path->parent) {
        DioObject *node = path->link->target;
        if (!dio_object_is_a(node, &dio_transform_type))
            continue;
        if (dio_transform_is_absolute((DioTransform *) node))
            return FALSE;

        g_ptr_array_add(joints, node);
        /* A probe serves one graph, so what a proxy shows stands as it is now. */
        for (DioWire *wire = dio_object_get_wires_in(node); wire; wire = wire->next_in)
            if (node->graph == root->link->target->graph)
                g_array_append_val(ports, wire->target);
    }
    return TRUE;
}

GArray *dio_motion_path_new(const DioPath *path, double from, double to)
{
    g_autoptr(GPtrArray) joints = g_ptr_array_new();
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(DioPort));
    if (!find_joints(path, joints, ports) || ports->len == 0)
        return NULL;

    DioNode *node = dio_path_get_node(path);
    const gboolean has_pivot = dio_object_is_a(node, &dio_transform_type);
    const DioVec3 middle = has_pivot ? dio_vec3(0, 0, 0) : dio_node_get_bound(node).center;
    g_autoptr(DioProbe) probe = dio_probe_new(&g_array_index(ports, DioPort, 0), ports->len);
    g_autoptr(GArray) points = g_array_sized_new(FALSE, FALSE, sizeof(DioVec3), N_STEPS + 1);
    gboolean moves = FALSE;

    for (int step = 0; step <= N_STEPS; step++) {
        DioVec3 point = middle;

        /* Stopping just short keeps the jump back at the end of a loop out of the line. */
        dio_probe_seek(probe, from + (to - from) * MIN(step, N_STEPS - 1e-6) / N_STEPS);
        for (guint i = 0; i < joints->len; i++) {
            DioPose pose;
            DioMat4 matrix;
            dio_transform_get_pose(joints->pdata[i], &pose);
            dio_pose_to_matrix(&pose, &matrix);
            point = dio_mat4_transform_point(&matrix, i == 0 && has_pivot ? pose.pivot : point);
        }
        g_array_append_val(points, point);
        moves |= dio_vec3_distance(point, g_array_index(points, DioVec3, 0)) > 1e-9;
    }
    return moves ? g_steal_pointer(&points) : NULL;
}
