/* Binds each RigGeometry to the Bones, by name, of the nearest Skeleton above it. */
#include "formats/osg/motion/reading.h"

typedef struct {
    DioNode *node;
    DioMat4 matrix; /* a joint's inverse bind matrix; a shape's own, in the skeleton's space */
} Member;

typedef struct {
    DioOsgImport *import;
    GHashTable *seen;
    GArray *joints, *shapes;
    GHashTable *numbers; /* of the joints by name, plus 1 */
} Skeleton;

static gboolean is_of_class(gconstpointer node, const char *name)
{
    return g_str_equal(dio_osg_get_variant(node), name);
}

static DioNode *get_innermost(const Skeleton *self, DioNode *node)
{
    DioNode *inner = g_hash_table_lookup(self->import->rigs->joints, node);
    return inner ? inner : node;
}

static void add_joint(Skeleton *self, DioNode *bone)
{
    g_autoptr(DioOsgRecord) kept = dio_osg_peek_kept(bone, DIO_OSG_BONE);
    Member joint = {get_innermost(self, bone)};

    dio_osg_value_numbers(dio_osg_record_get(kept, "InvBindMatrixInSkeletonSpace"), joint.matrix.m,
                          16);
    if (self->joints->len == DIO_MAX_JOINTS)
        return;
    g_array_append_val(self->joints, joint);
    if (joint.node->object.name)
        g_hash_table_insert(self->numbers, joint.node->object.name,
                            GUINT_TO_POINTER(self->joints->len));
}

static void find_members(Skeleton *self, DioNode *parent, const DioMat4 *inside)
{
    if (!dio_object_is_a(parent, &dio_group_type))
        return;

    const DioLinks *children = dio_node_get_children(parent);
    for (guint i = 0; i < children->length; i++) {
        Member child = {dio_links_target(children, i), *inside};

        if (!g_hash_table_add(self->seen, child.node) || is_of_class(child.node, DIO_OSG_SKELETON))
            continue;
        if (child.node->object.type == &dio_rigged_shape_type)
            g_array_append_val(self->shapes, child);
        if (is_of_class(child.node, DIO_OSG_BONE))
            add_joint(self, child.node);
        if (dio_object_is_a(child.node, &dio_transform_type))
            dio_node_place(child.node, 0, NULL, &child.matrix);
        find_members(self, child.node, &child.matrix);
    }
}

/* Returns whether any of the shape's meshes follows bones. */
static gboolean bind_meshes(const Skeleton *self, const DioShape *shape)
{
    gboolean any = FALSE;

    for (guint i = 0; i < shape->geometry.length; i++) {
        DioRiggedMesh *mesh = dio_links_target(&shape->geometry, i);
        DioOsgDeformation *deformation = g_hash_table_lookup(self->import->rigs->meshes, mesh);

        if (!deformation || deformation->influences.form == DIO_OSG_NOTHING)
            continue;
        if (!deformation->numbers) {
            dio_osg_spread_influences(mesh, &deformation->influences, self->numbers);
            deformation->numbers = g_hash_table_ref(self->numbers);
        }
        any = TRUE;
    }
    return any;
}

/* OpenSceneGraph takes the vertices into the skeleton's space before it binds them. */
static DioSkin *make_skin(const Skeleton *self, const DioObject *top, const DioMat4 *to_skeleton)
{
    DioSkin *skin = dio_osg_create(self->import, &dio_skin_type);

    dio_object_set_named(skin, "name", &DIO_VALUE_STRING(top->name));
    for (guint i = 0; i < self->joints->len; i++) {
        const Member *joint = &g_array_index(self->joints, Member, i);
        DioValue inverse_bind = {.kind = DIO_KIND_MATRIX};

        dio_mat4_multiply(&joint->matrix, to_skeleton, &inverse_bind.matrix);
        dio_skin_add_joint(skin, joint->node,
                           dio_value_is_finite(&inverse_bind) ? &inverse_bind.matrix : NULL);
    }
    return skin;
}

static void bind_skeleton(DioOsgImport *import, DioNode *top)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) joints = g_array_new(FALSE, FALSE, sizeof(Member));
    g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(Member));
    Skeleton self = {import, seen, joints, shapes, numbers};
    const Member *last = NULL;
    DioSkin *skin = NULL;

    find_members(&self, get_innermost(&self, top), &dio_mat4_identity);
    for (guint i = 0; i < shapes->len && joints->len > 0; i++) {
        const Member *shape = &g_array_index(shapes, Member, i);

        if (((DioRiggedShape *) shape->node)->skin.length > 0 ||
            !bind_meshes(&self, (DioShape *) shape->node))
            continue;
        if (!last || !dio_mat4_near(&last->matrix, &shape->matrix, 0))
            skin = make_skin(&self, &top->object, &shape->matrix);
        dio_object_link(shape->node, "skin", skin);
        last = shape;
    }
}

static void add_weights(DioOsgImport *import, DioRiggedShape *shape)
{
    for (guint i = 0; i < shape->shape.geometry.length; i++) {
        const DioObject *mesh = dio_links_target(&shape->shape.geometry, i);
        const DioOsgDeformation *morph = g_hash_table_lookup(import->rigs->meshes, mesh);

        for (guint at = shape->weights.length; morph && at < dio_osg_value_count(&morph->targets);
             at++) {
            const DioOsgValue *target = dio_osg_value_item(&morph->targets, at);
            const char *name = dio_osg_record_at(target, 1)->object->name;
            DioObject *weight = dio_osg_create(import, &dio_morph_weight_type);
            DioValue amount = DIO_VALUE(DOUBLE, .number = dio_osg_value_number(target->items, 0));

            weight->name = name && g_strcmp0(name, mesh->name) != 0
                               ? g_strdup(name)
                               : g_strdup_printf("Target %u", at + 1);
            dio_osg_set(weight, "weight", &amount);
            dio_osg_set_note(import, weight, "target", dio_osg_describe_weight(weight));
            dio_object_link(shape, "weights", weight);
        }
    }
}

void dio_osg_make_skins(DioOsgImport *import, const GPtrArray *objects)
{
    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];

        if (object->type == &dio_rigged_shape_type)
            add_weights(import, (DioRiggedShape *) object);
        else if (object->type == &dio_transform_type && is_of_class(object, DIO_OSG_SKELETON))
            bind_skeleton(import, DIO_NODE(object));
    }
    for (guint i = 0; i < objects->len; i++)
        if (g_hash_table_contains(import->rigs->meshes, objects->pdata[i]))
            dio_osg_finish_deformed(import, objects->pdata[i]);
}
