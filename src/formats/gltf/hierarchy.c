/* Gives the nodes what they carry and their children, and makes a Group of each scene. */
#include "core/limits.h"
#include "formats/gltf/reader.h"

#include <glib/gi18n-lib.h>

/* Above the nodes are a scene and a character, and below them an instance, a shape and what that
 * uses. */
#define MAX_NODE_DEPTH (DIO_MAX_DEPTH - 8)

static void adopt(gpointer parent, gpointer child)
{
    g_autoptr(DioLink) link = dio_link_new(parent, dio_group_children_field(), child);

    dio_object_splice(parent, dio_group_children_field(), ((DioGroup *) parent)->children.length, 0,
                      &link, 1);
}

static void carry(DioGltfNode *node, DioNode *thing)
{
    if (node->object)
        adopt(node->object, thing);
    else
        node->object = dio_object_ref(thing);
}

static void carry_instances(DioGltfItem instancing, DioGltfNode *node)
{
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const DioGltfUse uses[] = {DIO_GLTF_VECTORS, DIO_GLTF_QUADRUPLES, DIO_GLTF_SCALES};
    const DioGltfItem attributes = dio_gltf_need(instancing, "attributes");
    const float *arrays[3];
    gsize count = 0;

    for (int i = 0; i < 3; i++) {
        gsize length;
        GBytes *array = dio_gltf_get_array(dio_gltf_get(attributes, keys[i]), uses[i], &length);

        if (array && count > 0 && length != count)
            dio_gltf_fail(instancing, _("the attributes of its instances differ in length"));
        arrays[i] = dio_bytes_elements(array, 1, NULL);
        count = MAX(count, length);
    }
    if (!dio_gltf_afford(instancing, count, DIO_GLTF_OBJECT_SIZE))
        return;
    if (count == 0)
        carry(node, node->shape);

    for (gsize i = 0; i < count && !dio_gltf_failed(instancing.reader); i++) {
        DioTransform *place =
            dio_graph_create(dio_scene_get_graph(instancing.reader->scene), &dio_transform_type);
        const float *q = arrays[1] ? arrays[1] + 4 * i : (const float[]){0, 0, 0, 1};

        dio_gltf_set_pose(place,
                          arrays[0] ? dio_vec3_from_floats(arrays[0] + 3 * i) : dio_vec3(0, 0, 0),
                          dio_gltf_turn_rotation((DioQuat){q[0], q[1], q[2], q[3]}, DIO_FROM_GLTF),
                          arrays[2] ? dio_gltf_turn_scale(dio_vec3_from_floats(arrays[2] + 3 * i))
                                    : dio_vec3(1, 1, 1));
        adopt(place, node->shape);
        adopt(node->object, place);
    }
}

/* Blender names a mesh as its object. The name stays with the Transform alone, where it is unique.
 */
static void drop_repeated_name(const DioGltfNode *node, DioNode *thing)
{
    if (node->object && thing->object.n_users == 0 &&
        g_strcmp0(thing->object.name, node->object->object.name) == 0)
        g_clear_pointer(&thing->object.name, g_free);
}

static void carry_mesh(DioGltfReader *self, guint32 index)
{
    DioGltfNode *node = &self->nodes[index];
    g_auto(DioGltfItem) item =
        dio_gltf_open(self, DIO_GLTF_NODES, node->has_more ? index : DIO_GLTF_NONE);
    const DioGltfItem instancing = dio_gltf_extension(item, DIO_GLTF_INSTANCING);
    const guint32 skin = dio_gltf_index(dio_gltf_get(item, "skin"), DIO_GLTF_SKINS);

    if (skin != DIO_GLTF_NONE)
        dio_gltf_tie(self, self->first_joints[skin], index);
    node->shape = dio_gltf_get_shape(item, node->mesh);
    drop_repeated_name(node, node->shape);
    if (instancing.json)
        carry_instances(instancing, node);
    else
        carry(node, node->shape);
}

static void carry_optic(DioGltfReader *self, DioGltfNode *node, DioNode *optic)
{
    drop_repeated_name(node, optic);
    if (!node->is_aimed) {
        DioTransform *aim = dio_graph_create(dio_scene_get_graph(self->scene), &dio_transform_type);

        aim->rotation = dio_rotation_from_angles(dio_vec3(90, 0, 0));
        adopt(aim, optic);
        optic = DIO_NODE(aim);
    }
    carry(node, optic);
}

static void build(DioGltfReader *self, guint32 index, guint depth)
{
    const DioGltfItem place = dio_gltf_place(self, DIO_GLTF_NODES, index);
    DioGltfNode *node = &self->nodes[index];

    if (node->is_open)
        dio_gltf_fail(place, _("it is among its own descendants"));
    if (depth + node->height > MAX_NODE_DEPTH)
        dio_gltf_fail(place, _("nodes are nested more than %d deep"), MAX_NODE_DEPTH);
    if (node->height > 0 || dio_gltf_failed(self))
        return;

    node->is_open = TRUE;
    node->height = 1;
    if (node->mesh != DIO_GLTF_NONE)
        carry_mesh(self, index);
    if (node->camera != DIO_GLTF_NONE)
        carry_optic(self, node, dio_gltf_get_camera(self, node->camera));
    if (node->light != DIO_GLTF_NONE)
        carry_optic(self, node, self->made[DIO_GLTF_LIGHTS][node->light]);
    for (guint32 i = 0; i < node->n_children; i++) {
        DioGltfNode *child = &self->nodes[node->children[i]];

        build(self, node->children[i], depth + 1);
        if (self->error)
            return;
        child->is_child = TRUE;
        dio_gltf_tie(self, index, node->children[i]);
        node->height = MAX(node->height, child->height + 1);
        adopt(node->object, child->object);
    }
    node->is_open = FALSE;
}

static DioNode *read_scene(DioGltfReader *self, guint32 index)
{
    g_auto(DioGltfItem) item = dio_gltf_open(self, DIO_GLTF_SCENES, index);
    const DioGltfItem roots = dio_gltf_get(item, "nodes");
    DioNode *group = dio_gltf_create(item, &dio_group_type);
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(guint32));

    dio_gltf_read_extras(item, group);
    for (guint32 i = 0; i < dio_gltf_length(roots); i++) {
        const guint32 node = dio_gltf_index(dio_gltf_at(roots, i), DIO_GLTF_NODES);
        if (node == DIO_GLTF_NONE)
            continue;
        self->nodes[node].is_in_scene = TRUE;
        g_array_append_val(nodes, node);
    }

    g_autoptr(GPtrArray) tops = dio_gltf_gather_characters(self, nodes);
    for (guint i = 0; i < tops->len; i++)
        adopt(group, tops->pdata[i]);
    return group;
}

/* A file without scenes is a library: its nodes show, or else its meshes. */
static DioNode *gather_library(DioGltfReader *self)
{
    DioNode *group = dio_graph_create(dio_scene_get_graph(self->scene), &dio_group_type);
    const guint32 n_nodes = dio_gltf_count(self, DIO_GLTF_NODES);
    const guint32 n_meshes = n_nodes == 0 ? dio_gltf_count(self, DIO_GLTF_MESHES) : 0;

    for (guint32 i = 0; i < n_nodes; i++)
        if (!self->nodes[i].is_child)
            adopt(group, self->nodes[i].object);
    for (guint32 i = 0; i < n_meshes && !dio_gltf_failed(self); i++)
        adopt(group, dio_gltf_get_shape(dio_gltf_place(self, DIO_GLTF_MESHES, i), i));
    return group;
}

/* Extensions keep such nodes for levels of detail and for colliders. */
static void gather_loose(DioGltfReader *self)
{
    for (guint32 i = 0; i < dio_gltf_count(self, DIO_GLTF_NODES); i++) {
        if (self->nodes[i].is_child || self->nodes[i].is_in_scene)
            continue;
        if (!self->loose)
            self->loose = dio_graph_create(dio_scene_get_graph(self->scene), &dio_group_type);
        adopt(self->loose, self->nodes[i].object);
    }
}

/* All were made, since their units are judged together. */
static void drop_unused_lights(DioGltfReader *self)
{
    for (guint32 i = 0; i < dio_gltf_count(self, DIO_GLTF_LIGHTS); i++) {
        DioObject *light = self->made[DIO_GLTF_LIGHTS][i];

        if (light->n_users == 0) {
            dio_graph_remove(dio_scene_get_graph(self->scene), light);
            self->made[DIO_GLTF_LIGHTS][i] = NULL;
        }
    }
}

void dio_gltf_build_scenes(DioGltfReader *self)
{
    const guint32 n_nodes = dio_gltf_count(self, DIO_GLTF_NODES);
    const guint32 n_scenes = dio_gltf_count(self, DIO_GLTF_SCENES);
    const guint32 chosen =
        dio_gltf_index(dio_gltf_get(dio_gltf_top(self), "scene"), DIO_GLTF_SCENES);

    /* All come first, since a skin may name any. */
    for (guint32 i = 0; i < n_nodes && !self->error; i++)
        if (self->nodes[i].object)
            dio_graph_add(dio_scene_get_graph(self->scene), self->nodes[i].object, DIO_ID_SERIAL);
    for (guint32 i = 0; i < n_nodes && !self->error; i++)
        build(self, i, 0);

    for (guint32 i = 0; i < n_scenes && !dio_gltf_failed(self); i++) {
        DioNode *group = self->made[DIO_GLTF_SCENES][i] = read_scene(self, i);
        if (i == (chosen == DIO_GLTF_NONE ? 0 : chosen))
            self->root = group;
    }
    if (n_scenes == 0 && !self->error)
        self->root = gather_library(self);
    else if (!self->error)
        gather_loose(self);
    if (!self->error)
        drop_unused_lights(self);
}
