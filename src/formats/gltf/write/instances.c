/* A node that had EXT_mesh_gpu_instancing gets it again, for those of its children that are still
 * nothing but a place for one mesh. So does a crowd. */
#include "formats/gltf/write/writer.h"

#include "scene/nodes/transform.h"

static gboolean is_plain_use(const DioBakedNode *node)
{
    const DioObject *source = DIO_OBJECT(node->source);

    return node->mesh != DIO_NO_INDEX && node->skin == DIO_NO_INDEX &&
           dio_object_is_a(source, &dio_transform_type) && !source->name &&
           !dio_gltf_has_kept(source) &&
           dio_object_is_default(source, dio_object_find_field(source, "user-data")) &&
           dio_object_is_default(source, dio_object_find_field(source, "descriptions"));
}

/* The set of the baked nodes that an animation or a skin names. */
static GHashTable *list_busy(const DioBake *bake)
{
    GHashTable *busy = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < bake->movers->len; i++)
        g_hash_table_add(busy, GUINT_TO_POINTER(g_array_index(bake->movers, DioMover, i).node));
    for (guint i = 0; i < bake->skins->len; i++) {
        const GArray *joints = bake->skins->pdata[i];
        for (guint k = 0; k < joints->len; k++)
            g_hash_table_add(busy, GUINT_TO_POINTER(g_array_index(joints, DioBakedJoint, k).node));
    }
    return busy;
}

void dio_gltf_fold_instances(DioGltfWriter *self, DioGltfKin *kin)
{
    const DioBake *bake = self->bake;
    g_autoptr(GHashTable) busy = NULL;

    for (guint i = 0; i < bake->nodes->len; i++) {
        const DioBakedNode *node = dio_bake_get_node(bake, i);

        if (node->is_crowd) {
            kin[i].first_instance = kin[i].first_child;
            for (guint child = kin[i].first_child; child; child = kin[child].next)
                self->numbers[child] = DIO_NO_INDEX;
            /* A reader that passed over it would show one copy of thousands. */
            dio_gltf_require(self, DIO_GLTF_INSTANCING);
            continue;
        }
        if (node->carried || !dio_gltf_keeps(node->source, "json/extensions/" DIO_GLTF_INSTANCING))
            continue;
        if (!busy)
            busy = list_busy(bake);
        for (guint child = kin[i].first_child; child; child = kin[child].next) {
            const DioBakedNode *use = dio_bake_get_node(bake, child);

            if (kin[child].first_child || !is_plain_use(use) ||
                g_hash_table_contains(busy, GUINT_TO_POINTER(child)) ||
                (kin[i].first_instance &&
                 use->mesh != dio_bake_get_node(bake, kin[i].first_instance)->mesh))
                continue;
            self->numbers[child] = DIO_NO_INDEX;
            if (!kin[i].first_instance)
                kin[i].first_instance = child;
        }
    }
}

gsize dio_gltf_put_instances(DioGltfWriter *self, GString *extensions, const DioGltfKin *kin,
                             guint index)
{
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    gsize count = 0;

    dio_gltf_use(self, DIO_GLTF_INSTANCING);
    dio_gltf_put(extensions, DIO_GLTF_INSTANCING, "{\"attributes\":{");
    for (DioGltfPart part = 0; part < DIO_PART_WEIGHTS; part++) {
        const guint width = part == DIO_PART_ROTATION ? 4 : 3;
        GArray *floats = g_array_new(FALSE, FALSE, sizeof(float));
        gboolean differs = part == DIO_PART_TRANSLATION;

        for (guint child = kin[index].first_instance; child; child = kin[child].next) {
            double numbers[4];

            if (self->numbers[child] != DIO_NO_INDEX)
                continue;
            differs |= dio_gltf_get_part(dio_bake_get_node(self->bake, child), part, numbers);
            for (guint c = 0; c < width; c++)
                g_array_append_vals(floats, &(float){CLAMP(numbers[c], -G_MAXFLOAT, G_MAXFLOAT)},
                                    1);
        }
        count = floats->len / width;

        g_autoptr(GBytes) bytes = dio_bytes_take_array(floats);
        if (differs)
            dio_gltf_put_reference(
                self, extensions, keys[part], DIO_GLTF_ACCESSORS,
                dio_gltf_add_accessor(self, width == 4 ? DIO_DATA_QUATERNIONS : DIO_DATA_VECTORS,
                                      bytes, count));
    }
    g_string_append(extensions, "}}");
    return count;
}
