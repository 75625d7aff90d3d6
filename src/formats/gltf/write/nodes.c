/* Nodes and scenes. */
#include "formats/gltf/write/writer.h"

#include "core/wire.h"
#include "scene/nodes/transform.h"

static guint find_branch(const DioBake *bake, guint index)
{
    while (dio_bake_get_node(bake, dio_bake_get_node(bake, index)->parent)->parent != DIO_NO_INDEX)
        index = dio_bake_get_node(bake, index)->parent;
    return index;
}

/* The top of a scene needs no node, unless it is all that a skin's joints have in common. */
static void choose_nodes(DioGltfWriter *self)
{
    const DioBake *bake = self->bake;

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
}

/* The number that it had in a file with extensions that may name it by that, or DIO_NO_INDEX. */
static guint get_old_number(const DioNode *source)
{
    return dio_gltf_was(source, "nodes") && dio_gltf_keeps(dio_gltf_get_model(source), "nodes")
               ? dio_gltf_get_kept_size(source, "number")
               : DIO_NO_INDEX;
}

static guint count_nodes(const DioGltfWriter *self)
{
    guint count = 0;

    for (guint i = 0; i < self->bake->nodes->len; i++)
        count += self->numbers[i] != DIO_NO_INDEX;
    return count;
}

/* Returns the baked node for each number, plus 1, and a 0 after them. The caller frees it. */
static guint *number_nodes(DioGltfWriter *self)
{
    const guint n_baked = self->bake->nodes->len;
    guint *order = g_new0(guint, n_baked + 1), next = 0;
    const guint count = count_nodes(self);

    for (guint i = 0; i < n_baked; i++) {
        const guint old = get_old_number(dio_bake_get_node(self->bake, i)->source);

        if (self->numbers[i] != DIO_NO_INDEX && old < count && !order[old]) {
            order[old] = i + 1;
            self->numbers[i] = old;
        }
    }
    for (guint i = 0; i < n_baked; i++) {
        if (self->numbers[i] == DIO_NO_INDEX || order[self->numbers[i]] == i + 1)
            continue;
        while (order[next])
            next++;
        order[next] = i + 1;
        self->numbers[i] = next;
    }
    return order;
}

static void put_children(const DioGltfWriter *self, GString *out, const char *key,
                         const DioGltfKin *kin, guint index)
{
    const gsize start = out->len, first = dio_gltf_put(out, key, "[")->len;

    for (guint child = kin[index].first_child; child; child = kin[child].next)
        if (self->numbers[child] != DIO_NO_INDEX)
            dio_gltf_put_reference(self, out, NULL, DIO_GLTF_NODES, self->numbers[child]);
    if (index == 0 && dio_gltf_has_tiles(self))
        dio_gltf_put_index(out, NULL, count_nodes(self));
    if (out->len > first)
        g_string_append_c(out, ']');
    else
        g_string_truncate(out, start);
}

/* A reader leaves unnamed what has the name of its node. */
char *dio_gltf_name_carried(const DioBake *bake, const DioBakedNode *node)
{
    if (!node->carried)
        return NULL;

    char *name = node->carried->object.name ? g_strdup(node->carried->object.name)
                                            : dio_gltf_get_kept_text(node->carried, "name");
    const DioNode *above = dio_bake_get_node(bake, node->parent)->source;
    const gboolean is_inner =
        (dio_node_is_aimed(node->carried) && dio_object_is_a(above, &dio_transform_type)) ||
        dio_gltf_keeps(above, "json/extensions/" DIO_GLTF_INSTANCING);
    const DioNode *holder =
        node->source && (node->source->object.name || !is_inner) ? node->source : above;

    return name || !holder ? name : g_strdup(holder->object.name);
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

gboolean dio_gltf_get_part(const DioBakedNode *node, DioGltfPart part, double numbers[4])
{
    static const double defaults[][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    gconstpointer parts[] = {&node->placing.translation, &node->placing.rotation,
                             &node->placing.scale};
    const guint count = part == DIO_PART_ROTATION ? 4 : 3;
    gboolean differs = FALSE;

    memcpy(numbers, parts[part], count * sizeof(double));
    dio_gltf_turn_part(node, part, numbers);
    for (guint c = 0; c < count; c++) {
        /* A rotation's noise would only make the file longer, and may not exceed 1. */
        if (part == DIO_PART_ROTATION)
            numbers[c] = round(numbers[c] * 1e15) / 1e15;
        differs |= fabs(numbers[c] - defaults[part][c]) > 1e-15;
    }
    return differs;
}

/* @extensions is for its own use. */
static void write_node(DioGltfWriter *self, guint index, const DioGltfKin *kin, GString *extensions)
{
    const DioBakedNode *node = dio_bake_get_node(self->bake, index);
    const guint instance = kin[index].first_instance;
    const guint mesh = instance ? dio_bake_get_node(self->bake, instance)->mesh : node->mesh;
    GString *out = dio_gltf_begin(self, DIO_GLTF_NODES);
    double numbers[4] = {0};

    g_string_truncate(extensions, 0);
    dio_gltf_put_text(out, "name",
                      node->source        ? node->source->object.name
                      : node->parent == 0 ? self->bake->name
                                          : NULL);
    for (DioGltfPart part = 0; part < DIO_PART_WEIGHTS; part++)
        if (dio_gltf_get_part(node, part, numbers))
            dio_gltf_put_numbers(out, dio_gltf_part_names[part], numbers,
                                 part == DIO_PART_ROTATION ? 4 : 3);
    put_children(self, out, "children", kin, index);
    if (mesh != DIO_NO_INDEX)
        dio_gltf_put_reference(self, out, "mesh", DIO_GLTF_MESHES, mesh);
    else if (node->carried && dio_node_is_aimed(node->carried))
        dio_gltf_put_optics(self, out, extensions, index);
    if (node->skin != DIO_NO_INDEX)
        dio_gltf_put_index(out, "skin", node->skin);
    if (dio_node_can_hide(node->source)) {
        /* One whose mask is driven is scaled away instead. */
        const gboolean is_hidden =
            !node->source->mask &&
            !dio_object_is_driven(node->source, dio_object_find_field(node->source, "mask"));

        dio_gltf_use(self, DIO_GLTF_VISIBILITY);
        dio_gltf_put(extensions, DIO_GLTF_VISIBILITY,
                     is_hidden ? "{\"visible\":false}" : "{\"visible\":true}");
    }
    dio_gltf_note_near(self, DIO_GLTF_NODES, node->source, index,
                       instance ? dio_gltf_put_instances(self, extensions, kin, index) : 0);
    if (extensions->len > 0)
        g_string_append_printf(dio_gltf_put(out, "extensions", ""), "{%s}", extensions->str);
    dio_gltf_put_extras(out, node->source, NULL);
    g_string_append_c(out, '}');
}

static void write_scene(DioGltfWriter *self, guint index, const DioGltfKin *kin)
{
    const DioNode *top = dio_bake_get_node(self->bake, index)->source;
    GString *out = dio_gltf_begin(self, DIO_GLTF_SCENES);

    dio_gltf_note_near(self, DIO_GLTF_SCENES, top, index, 0);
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
    g_autofree DioGltfKin *kin = g_new0(DioGltfKin, count);
    g_autoptr(GString) extensions = g_string_new(NULL);

    for (guint i = count; i-- > 0;) {
        const guint parent = dio_bake_get_node(self->bake, i)->parent;
        if (parent != DIO_NO_INDEX) {
            kin[i].next = kin[parent].first_child;
            kin[parent].first_child = i;
        }
    }
    choose_nodes(self);
    dio_gltf_fold_instances(self, kin);

    g_autofree guint *order = number_nodes(self);
    for (guint i = 0; i < count; i++) {
        const DioBakedNode *node = dio_bake_get_node(self->bake, i);

        if (!dio_output_goes_on(self->output, error))
            return FALSE;
        if (node->parent == DIO_NO_INDEX && (i == 0 || !dio_gltf_was(node->source, DIO_GLTF_LOOSE)))
            write_scene(self, i, kin);
        if (order[i])
            write_node(self, order[i] - 1, kin, extensions);
    }
    dio_gltf_add_tiles(self);
    return TRUE;
}
