/* Parses each node into a Transform that is not yet in the graph, and notes what it refers to. */
#include "formats/foreign/float-matrix.h"
#include "formats/gltf/reader.h"

/* What writing a quarter turn as floats may leave of the identity. */
#define ROUNDING 1e-6

static DioVec3 read_vector(DioGltfItem item, double fallback)
{
    double xyz[3] = {fallback, fallback, fallback};

    dio_gltf_numbers(item, 3, xyz);
    return dio_vec3(xyz[0], xyz[1], xyz[2]);
}

static void read_pose(DioGltfItem item, gboolean is_aimed, DioTransform *transform)
{
    DioMat4 matrix;
    double q[4] = {0, 0, 0, 1};

    if (dio_gltf_numbers(dio_gltf_get(item, "matrix"), 16, matrix.m) &&
        !dio_mat4_near(&matrix, &dio_mat4_identity, 0)) {
        dio_gltf_turn_matrix(&matrix, DIO_FROM_GLTF);
        if (is_aimed) {
            DioMat4 quarter;
            dio_mat4_from_axes(dio_vec3(1, 0, 0), dio_vec3(0, 0, 1), dio_vec3(0, -1, 0),
                               dio_vec3(0, 0, 0), &quarter);
            dio_mat4_multiply(&matrix, &quarter, &matrix);
        }
        dio_set_float_matrix(transform, &matrix);
        return;
    }

    const DioVec3 scale = read_vector(dio_gltf_get(item, "scale"), 1);
    dio_gltf_numbers(dio_gltf_get(item, "rotation"), 4, q);
    dio_gltf_set_pose(
        transform,
        dio_gltf_turn_vector(read_vector(dio_gltf_get(item, "translation"), 0), DIO_FROM_GLTF),
        (is_aimed ? dio_gltf_aim_rotation
                  : dio_gltf_turn_rotation)((DioQuat){q[0], q[1], q[2], q[3]}, DIO_FROM_GLTF),
        is_aimed ? scale : dio_gltf_turn_scale(scale));
}

void dio_gltf_set_pose(DioTransform *transform, DioVec3 translation, DioQuat rotation,
                       DioVec3 scale)
{
    transform->translation = translation;
    transform->scale = scale;
    if (rotation.x != 0 || rotation.y != 0 || rotation.z != 0)
        transform->rotation = dio_rotation_from_quat(rotation);
}

static void read_children(DioGltfItem children, DioGltfNode *node)
{
    node->n_children = dio_gltf_length(children);
    node->children = g_new(guint32, node->n_children);
    for (guint32 i = 0; i < node->n_children; i++)
        node->children[i] = dio_gltf_index(dio_gltf_at(children, i), DIO_GLTF_NODES);
}

/* glTF needs a node wherever a mesh, a camera or a light is; Diorama does not. */
static gboolean is_only_a_holder(DioGltfItem item, const DioGltfNode *node)
{
    const int n_carried = (node->mesh != DIO_GLTF_NONE) + (node->camera != DIO_GLTF_NONE) +
                          (node->light != DIO_GLTF_NONE);
    DioMat4 matrix;

    if (node->object->object.name || n_carried != 1 || node->n_children > 0 || node->is_joint ||
        node->is_animated || item.reader->may_name_nodes || dio_gltf_get(item, "extras").json ||
        dio_gltf_has_rest(item.reader, item.list, item.index))
        return FALSE;
    dio_transform_get_matrix((const DioTransform *) node->object, &matrix);
    return dio_mat4_near(&matrix, &dio_mat4_identity, node->is_aimed ? ROUNDING : 0);
}

static void read_node(DioGltfItem item)
{
    DioGltfNode *node = &item.reader->nodes[item.index];
    const DioGltfItem light = dio_gltf_extension(item, "KHR_lights_punctual");
    const DioGltfItem visibility = dio_gltf_extension(item, DIO_GLTF_VISIBILITY);

    read_children(dio_gltf_get(item, "children"), node);
    node->mesh = dio_gltf_index(dio_gltf_get(item, "mesh"), DIO_GLTF_MESHES);
    node->camera = dio_gltf_index(dio_gltf_get(item, "camera"), DIO_GLTF_CAMERAS);
    node->light = dio_gltf_index(dio_gltf_get(light, "light"), DIO_GLTF_LIGHTS);
    node->is_aimed = (node->camera != DIO_GLTF_NONE || node->light != DIO_GLTF_NONE) &&
                     node->mesh == DIO_GLTF_NONE && node->n_children == 0 && !node->is_joint;
    node->has_more = dio_gltf_get(item, "skin").json || dio_gltf_get(item, "weights").json ||
                     dio_gltf_extension(item, DIO_GLTF_INSTANCING).json;

    node->object = dio_object_new(&dio_transform_type);
    dio_gltf_read_name(item, node->object);
    dio_gltf_read_extras(item, node->object);
    read_pose(item, node->is_aimed, (DioTransform *) node->object);
    if (!dio_gltf_bool(dio_gltf_get(visibility, "visible"), TRUE))
        node->object->mask = 0;
    node->is_left_out = is_only_a_holder(item, node);
    if (node->is_left_out)
        g_clear_pointer(&node->object, dio_object_unref);
}

void dio_gltf_read_nodes(DioGltfReader *self)
{
    dio_gltf_read_all(self, DIO_GLTF_NODES, read_node);
}
