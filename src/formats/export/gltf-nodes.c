/* Nodes and scenes. */
#include "formats/export/gltf-writer.h"

/* The children of each baked node, as linked lists in order. */
typedef struct {
    guint first_child, next;
} Kin;

static guint find_branch(const DioBake *bake, guint index)
{
    while (dio_bake_get_node(bake, dio_bake_get_node(bake, index)->parent)->parent != DIO_NO_INDEX)
        index = dio_bake_get_node(bake, index)->parent;
    return index;
}

/* The top of a scene needs no node, unless it is all that a skin's joints have in common. */
static void number_nodes(DioGltfWriter *self)
{
    const DioBake *bake = self->bake;
    guint count = 0;

    self->numbers = g_new(guint, bake->nodes->len);
    for (guint i = 0; i < bake->nodes->len; i++)
        self->numbers[i] = dio_bake_get_node(bake, i)->parent == DIO_NO_INDEX ? DIO_NO_INDEX : 0;
    for (guint i = 0; i < bake->skins->len; i++) {
        const GArray *joints = bake->skins->pdata[i];
        const guint branch = find_branch(bake, g_array_index(joints, DioBakedJoint, 0).node);
        for (guint j = 1; j < joints->len; j++)
            if (find_branch(bake, g_array_index(joints, DioBakedJoint, j).node) != branch)
                self->numbers[dio_bake_get_node(bake, branch)->parent] = 0;
    }
    for (guint i = 0; i < bake->nodes->len; i++)
        if (self->numbers[i] != DIO_NO_INDEX)
            self->numbers[i] = count++;
}

static void put_children(const DioGltfWriter *self, GString *out, const char *key, const Kin *kin,
                         guint index)
{
    if (kin[index].first_child == 0)
        return;
    dio_gltf_put(out, key, "[");
    for (guint child = kin[index].first_child; child; child = kin[child].next)
        dio_gltf_put_index(out, NULL, self->numbers[child]);
    g_string_append_c(out, ']');
}

void dio_gltf_turn_part(const DioBakedNode *node, DioGltfPart part, double *numbers)
{
    const gboolean aimed = node->carried && dio_node_is_aimed(node->carried);
    DioVec3 vector = {numbers[0], numbers[1], numbers[2]};

    if (part == DIO_PART_ROTATION) {
        const DioQuat given = {vector.x, vector.y, vector.z, numbers[3]};
        const DioQuat turned = aimed ? dio_gltf_aim_rotation(given, DIO_TO_GLTF)
                                     : dio_gltf_turn_rotation(given, DIO_TO_GLTF);
        memcpy(numbers, &turned, sizeof turned);
        return;
    }
    if (part == DIO_PART_TRANSLATION)
        vector = dio_gltf_turn_vector(vector, DIO_TO_GLTF);
    else if (!aimed)
        vector = dio_gltf_turn_scale(vector);
    memcpy(numbers, &vector, sizeof vector);
}

const char *const dio_gltf_part_names[] = {"translation", "rotation", "scale", "weights"};

static void put_placing(GString *out, const DioBakedNode *node)
{
    static const double defaults[][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    gconstpointer parts[] = {&node->placing.translation, &node->placing.rotation,
                             &node->placing.scale};

    for (DioGltfPart part = 0; part < DIO_PART_WEIGHTS; part++) {
        const guint count = part == DIO_PART_ROTATION ? 4 : 3;
        gboolean differs = FALSE;
        double numbers[4] = {0};

        memcpy(numbers, parts[part], count * sizeof(double));
        dio_gltf_turn_part(node, part, numbers);
        for (guint c = 0; c < count; c++) {
            /* A rotation's noise would only make the file longer, and may not exceed 1. */
            if (part == DIO_PART_ROTATION)
                numbers[c] = round(numbers[c] * 1e15) / 1e15;
            differs |= fabs(numbers[c] - defaults[part][c]) > 1e-15;
        }
        if (differs)
            dio_gltf_put_numbers(out, dio_gltf_part_names[part], numbers, count);
    }
}

static void write_node(DioGltfWriter *self, guint index, const Kin *kin)
{
    const DioBakedNode *node = dio_bake_get_node(self->bake, index);
    GString *out = dio_gltf_begin(self, DIO_LIST_NODES);

    dio_gltf_put_text(out, "name", node->source ? node->source->object.name : NULL);
    put_placing(out, node);
    put_children(self, out, "children", kin, index);
    if (node->mesh != DIO_NO_INDEX)
        dio_gltf_put_index(out, "mesh", node->mesh);
    else if (node->carried && dio_node_is_aimed(node->carried))
        dio_gltf_put_optics(self, out, index);
    if (node->skin != DIO_NO_INDEX)
        dio_gltf_put_index(out, "skin", node->skin);
    dio_gltf_put_extras(out, node->source, NULL);
    g_string_append_c(out, '}');
}

static void write_scene(DioGltfWriter *self, guint index, const Kin *kin)
{
    const DioNode *top = dio_bake_get_node(self->bake, index)->source;
    GString *out = dio_gltf_begin(self, DIO_LIST_SCENES);

    dio_gltf_put_text(out, "name", top ? top->object.name : NULL);
    if (self->numbers[index] == DIO_NO_INDEX) {
        put_children(self, out, "nodes", kin, index);
        dio_gltf_put_extras(out, top, NULL);
    } else {
        dio_gltf_put_numbers(out, "nodes", (double[]){self->numbers[index]}, 1);
    }
    g_string_append_c(out, '}');
}

gboolean dio_gltf_write_nodes(DioGltfWriter *self, GError **error)
{
    const guint count = self->bake->nodes->len;
    g_autofree Kin *kin = g_new0(Kin, count);

    number_nodes(self);
    for (guint i = count; i-- > 0;) {
        const guint parent = dio_bake_get_node(self->bake, i)->parent;
        if (parent != DIO_NO_INDEX) {
            kin[i].next = kin[parent].first_child;
            kin[parent].first_child = i;
        }
    }
    for (guint i = 0; i < count; i++) {
        if (!dio_output_goes_on(self->output, error))
            return FALSE;
        if (dio_bake_get_node(self->bake, i)->parent == DIO_NO_INDEX)
            write_scene(self, i, kin);
        if (self->numbers[i] != DIO_NO_INDEX)
            write_node(self, i, kin);
    }
    return TRUE;
}
