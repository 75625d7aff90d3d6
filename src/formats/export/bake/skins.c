/* Each instance of a character gets a skin over its own copies of the joints. */
#include "formats/export/bake/baker.h"

#include "scene/rig/rigged-shape.h"

#include <glib/gi18n-lib.h>

guint dio_shape_get_spare_joint(DioNode *shape)
{
    const DioSkin *skin = shape->object.type == &dio_rigged_shape_type
                              ? dio_rigged_shape_get_skin((const DioRiggedShape *) shape)
                              : NULL;
    guint spare = 0;

    for (guint i = 0; skin && i < ((DioShape *) shape)->geometry.length; i++) {
        const DioRigSurface *rig =
            dio_geometry_get_rig(dio_links_target(&((DioShape *) shape)->geometry, i));
        spare = MAX(spare, rig && rig->n_influences ? rig->n_joints : 0);
    }
    if (spare == 0)
        return DIO_NO_INDEX;
    for (guint i = 0; i < skin->joints.length; i++)
        spare = MAX(spare, (guint) dio_skin_get_use(skin, i)->number + 1);
    return MIN(spare, DIO_MAX_JOINTS - 1);
}

void dio_baker_add_rig(DioBaker *self, guint index)
{
    DioNode *node = dio_bake_get_node(self->bake, index)->carried;
    const DioRiggedShape *shape = (const DioRiggedShape *) node;
    gboolean morphs = FALSE;

    if (!(self->bake->flags & DIO_BAKE_MOTION)) {
        dio_output_lose(self->output, node, _("it keeps its present pose, without its rig"));
        return;
    }
    for (guint i = 0; i < shape->weights.length; i++)
        morphs |= dio_baker_has_driven(self, dio_links_target(&shape->weights, i));
    if (morphs && dio_shape_count_targets(node) > 0)
        dio_baker_add_mover(self, node, 0, DIO_MOVE_WEIGHTS, index);
    if (dio_shape_get_spare_joint(node) != DIO_NO_INDEX) {
        const DioWaitingSkin waiting = {index, dio_links_target(&shape->watched, 0)};
        g_array_append_val(self->waiting, waiting);
        if (node->object.n_users > 1)
            dio_output_lose(self->output, node, _("all its uses stand where its joints are"));
    }
}

static gboolean has_loose_vertices(const DioBakedMesh *mesh)
{
    for (guint i = 0; i < mesh->n_pieces; i++) {
        const DioRigSurface *rig = dio_geometry_get_rig(mesh->pieces[i].geometry);
        if (!rig || !rig->n_influences || !dio_aabb_is_empty(&rig->joint_boxes[rig->n_joints]))
            return TRUE;
    }
    return FALSE;
}

static GArray *list_joints(DioBaker *self, guint index, guint first)
{
    const DioBakedNode node = *dio_bake_get_node(self->bake, index);
    const DioSkin *skin = dio_rigged_shape_get_skin((const DioRiggedShape *) node.carried);
    const guint count = dio_shape_get_spare_joint(node.carried) +
                        has_loose_vertices(self->bake->meshes->pdata[node.mesh]);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    GArray *list = g_array_sized_new(FALSE, FALSE, sizeof(DioBakedJoint), count);
    DioBakedJoint *joints = (DioBakedJoint *) g_array_set_size(list, count)->data;

    for (guint i = 0; i < count; i++)
        joints[i] = (DioBakedJoint){DIO_NO_INDEX, dio_mat4_identity};
    for (guint i = 0; i < skin->joints.length; i++) {
        const DioJointUse *use = dio_skin_get_use(skin, i);
        gpointer found;

        if ((guint) use->number >= count)
            continue;
        if (!g_hash_table_lookup_extended(self->joints, dio_links_target(&skin->joints, i), NULL,
                                          &found) ||
            GPOINTER_TO_UINT(found) < first) {
            dio_output_lose(self->output, node.carried, _("some of its joints are left out"));
            continue;
        }
        /* A skin may list a node only once. */
        const guint joint = g_hash_table_add(used, found)
                                ? GPOINTER_TO_UINT(found)
                                : dio_baker_add_node(self, GPOINTER_TO_UINT(found), NULL, NULL);
        joints[use->number] = (DioBakedJoint){joint, use->inverse_bind};
    }
    /* What follows no joint follows the shape. */
    for (guint i = 0; i < count; i++)
        if (joints[i].node == DIO_NO_INDEX)
            joints[i].node = dio_baker_add_node(self, index, NULL, NULL);
    return list;
}

static gboolean joints_equal(const GArray *a, const GArray *b)
{
    for (guint i = 0; a->len == b->len && i < a->len; i++) {
        const DioBakedJoint *x = &g_array_index(a, DioBakedJoint, i);
        const DioBakedJoint *y = &g_array_index(b, DioBakedJoint, i);
        if (x->node != y->node || !dio_mat4_near(&x->inverse_bind, &y->inverse_bind, 0))
            return FALSE;
    }
    return a->len == b->len;
}

void dio_baker_end_skins(DioBaker *self, const DioNode *top, guint first)
{
    GPtrArray *skins = self->bake->skins;
    guint from = self->waiting->len, kept;

    while (from > 0 && g_array_index(self->waiting, DioWaitingSkin, from - 1).node >= first)
        from--;
    for (kept = from; from < self->waiting->len; from++) {
        const DioWaitingSkin waiting = g_array_index(self->waiting, DioWaitingSkin, from);
        if (top && waiting.top != top) {
            g_array_index(self->waiting, DioWaitingSkin, kept++) = waiting;
            continue;
        }
        /* The parts of one character come together, and share a skin. */
        g_autoptr(GArray) joints = list_joints(self, waiting.node, first);
        if (skins->len == 0 || !joints_equal(joints, skins->pdata[skins->len - 1]))
            g_ptr_array_add(skins, g_steal_pointer(&joints));
        dio_bake_get_node(self->bake, waiting.node)->skin = skins->len - 1;
    }
    if (kept < self->waiting->len)
        g_array_set_size(self->waiting, kept);
}

guint dio_shape_count_targets(DioNode *shape)
{
    const DioLinks *list = &((const DioShape *) shape)->geometry;
    guint count = 0;

    for (guint i = 0; shape->object.type == &dio_rigged_shape_type && i < list->length; i++) {
        const DioRigSurface *rig = dio_geometry_get_rig(dio_links_target(list, i));
        count = MAX(count, rig ? rig->n_targets : 0);
    }
    return count;
}
