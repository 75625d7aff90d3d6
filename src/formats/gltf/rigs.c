/* Skins and morph targets. */
#include "formats/gltf/reader.h"

#include <glib/gi18n-lib.h>

#define VECTOR_SIZE (3 * sizeof(float))

void dio_gltf_mark_joints(DioGltfReader *self)
{
    for (guint32 i = 0; i < dio_gltf_count(self, DIO_GLTF_SKINS) && !dio_gltf_failed(self); i++) {
        g_auto(DioGltfItem) skin = dio_gltf_open(self, DIO_GLTF_SKINS, i);
        const DioGltfItem joints = dio_gltf_need(skin, "joints");

        self->first_joints[i] = dio_gltf_index(dio_gltf_at(joints, 0), DIO_GLTF_NODES);
        if (dio_gltf_length(joints) > DIO_MAX_JOINTS)
            dio_gltf_fail(skin, _("it has more than %d joints"), DIO_MAX_JOINTS);
        for (guint32 k = 0; k < dio_gltf_length(joints); k++) {
            const guint32 node = dio_gltf_index(dio_gltf_at(joints, k), DIO_GLTF_NODES);
            if (node != DIO_GLTF_NONE)
                self->nodes[node].is_joint = TRUE;
            dio_gltf_tie(self, self->first_joints[i], node);
        }
    }
}

static DioSkin *read_skin(DioGltfReader *self, guint32 index)
{
    g_auto(DioGltfItem) item = dio_gltf_open(self, DIO_GLTF_SKINS, index);
    DioSkin *skin = dio_gltf_create(item, &dio_skin_type);
    const DioGltfItem joints = dio_gltf_get(item, "joints");
    gsize n_matrices;
    GBytes *array = dio_gltf_get_array(dio_gltf_get(item, "inverseBindMatrices"), DIO_GLTF_MATRICES,
                                       &n_matrices);
    const float *matrices = dio_bytes_elements(array, 1, NULL);

    if (array && n_matrices < dio_gltf_length(joints))
        dio_gltf_fail(item, _("it has fewer inverse bind matrices than joints"));
    for (guint32 i = 0; i < dio_gltf_length(joints) && !dio_gltf_failed(self); i++) {
        const guint32 node = dio_gltf_index(dio_gltf_at(joints, i), DIO_GLTF_NODES);
        DioMat4 inverse_bind = dio_mat4_identity;

        for (gsize k = 0; matrices && k < 16; k++)
            inverse_bind.m[k] = matrices[16 * (gsize) i + k];
        dio_gltf_turn_matrix(&inverse_bind, DIO_FROM_GLTF);
        dio_skin_add_joint(skin, self->nodes[node].object, &inverse_bind);
    }
    return skin;
}

DioSkin *dio_gltf_get_skin(DioGltfItem reference)
{
    DioGltfReader *self = reference.reader;
    const guint32 index = dio_gltf_index(reference, DIO_GLTF_SKINS);

    if (index == DIO_GLTF_NONE)
        return NULL;
    if (!self->made[DIO_GLTF_SKINS][index])
        self->made[DIO_GLTF_SKINS][index] = read_skin(self, index);
    return self->made[DIO_GLTF_SKINS][index];
}

static void read_influences(DioGltfItem attributes, gsize n_vertices, DioRiggedMesh *mesh)
{
    const float *joints[DIO_MAX_INFLUENCES / 4], *weights[DIO_MAX_INFLUENCES / 4];
    gsize n_sets = 0;

    for (; n_sets < G_N_ELEMENTS(joints); n_sets++) {
        g_autofree char *joints_key = g_strdup_printf("JOINTS_%zu", n_sets);
        g_autofree char *weights_key = g_strdup_printf("WEIGHTS_%zu", n_sets);
        GBytes *array = dio_gltf_get_attribute(dio_gltf_get(attributes, joints_key),
                                               DIO_GLTF_QUADRUPLES, n_vertices);
        if (!array)
            break;
        joints[n_sets] = g_bytes_get_data(array, NULL);
        array = dio_gltf_get_attribute(dio_gltf_need(attributes, weights_key), DIO_GLTF_QUADRUPLES,
                                       n_vertices);
        weights[n_sets] = dio_bytes_elements(array, 1, NULL);
    }
    const gsize count = n_vertices * n_sets * 4;
    if (n_sets == 0 || !dio_gltf_afford(attributes, count, sizeof(guint32) + sizeof(float)))
        return;

    guint32 *numbers = g_new(guint32, count);
    float *shares = g_new(float, count);
    for (gsize i = 0; i < count; i++) {
        const gsize set = i / 4 % n_sets, from = i / 4 / n_sets * 4 + i % 4;

        /* The joint of a weight of 0 may be any number. */
        shares[i] = weights[set][from];
        numbers[i] = shares[i] > 0 ? (guint32) CLAMP(joints[set][from], 0, DIO_MAX_JOINTS - 1) : 0;
    }
    mesh->influences = (gint32) n_sets * 4;
    mesh->joint_numbers = g_bytes_new_take(numbers, count * sizeof *numbers);
    mesh->joint_weights = g_bytes_new_take(shares, count * sizeof *shares);
}

/* One target after another; NULL if none has the attribute. */
static GBytes *read_offsets(DioGltfItem targets, const char *key, gsize n_vertices)
{
    const gsize n_targets = dio_gltf_length(targets), size = n_vertices * VECTOR_SIZE;
    guint8 *offsets = NULL;

    for (guint32 i = 0; i < n_targets && !dio_gltf_failed(targets.reader); i++) {
        GBytes *array = dio_gltf_get_attribute(dio_gltf_get(dio_gltf_at(targets, i), key),
                                               DIO_GLTF_VECTORS, n_vertices);

        if (array && !offsets && dio_gltf_afford(targets, n_targets, size))
            offsets = g_malloc0_n(n_targets, size);
        if (array && offsets)
            memcpy(offsets + i * size, g_bytes_get_data(array, NULL), size);
    }
    return offsets ? g_bytes_new_take(offsets, n_targets * size) : NULL;
}

void dio_gltf_read_deformation(DioGltfItem primitive, gsize n_vertices, DioRiggedMesh *mesh)
{
    const DioGltfItem targets = dio_gltf_get(primitive, "targets");

    read_influences(dio_gltf_get(primitive, "attributes"), n_vertices, mesh);
    mesh->morph_positions = read_offsets(targets, "POSITION", n_vertices);
    if (mesh->mesh.normals)
        mesh->morph_normals = read_offsets(targets, "NORMAL", n_vertices);
}

/* Where Blender and three.js put it. Extras may hold anything, so nothing here is a fault. */
static char *get_target_name(DioGltfItem mesh, guint32 index)
{
    json_object *names = json_object_object_get(dio_gltf_get(mesh, "extras").json, "targetNames");
    json_object *name = json_object_is_type(names, json_type_array)
                            ? json_object_array_get_idx(names, index)
                            : NULL;

    return json_object_get_string_len(name) > 0
               ? g_utf8_make_valid(json_object_get_string(name), -1)
               : NULL;
}

void dio_gltf_read_weights(DioGltfItem node, DioGltfItem mesh, DioRiggedShape *shape)
{
    const DioGltfItem primitives = dio_gltf_get(mesh, "primitives");
    const DioGltfItem own = dio_gltf_get(node, "weights");
    const DioGltfItem given = own.json ? own : dio_gltf_get(mesh, "weights");
    guint32 count = 0;

    for (guint32 i = 0; i < dio_gltf_length(primitives); i++) {
        const guint32 n_targets =
            dio_gltf_length(dio_gltf_get(dio_gltf_at(primitives, i), "targets"));
        count = MAX(count, n_targets);
    }
    if (!dio_gltf_afford(mesh, count, DIO_GLTF_OBJECT_SIZE))
        return;
    for (guint32 i = 0; i < count; i++) {
        DioMorphWeight *weight =
            dio_graph_create(dio_scene_get_graph(mesh.reader->scene), &dio_morph_weight_type);

        weight->object.name = get_target_name(mesh, i);
        weight->weight = dio_gltf_number(dio_gltf_at(given, i), 0);
        dio_object_link(shape, "weights", weight);
    }
}
