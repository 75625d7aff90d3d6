#include "scene/rig/skeleton.h"
#include "scene/nodes/group.h"

#define NO_BONE (-1)

typedef struct {
    GPtrArray *nodes;
    GArray *bones;
    GHashTable *numbers; /* node to its place in those */
} Builder;

void dio_skeleton_free(DioSkeleton *self)
{
    g_free(self->bones);
    g_free(self->joints);
    g_free(self);
}

static gboolean has_parent(const DioObject *node, const DioObject *parent)
{
    for (const DioLink *link = node->users; link; link = link->next_user)
        if (link->owner == parent && dio_link_get_field(link) == dio_group_children_field())
            return TRUE;
    return FALSE;
}

DioObject *dio_node_choose_parent(const DioObject *node)
{
    DioObject *best = NULL;
    for (const DioLink *link = node->users; link; link = link->next_user) {
        if (dio_link_get_field(link) != dio_group_children_field())
            continue;
        const int lead = best ? dio_node_is_joint(link->owner) - dio_node_is_joint(best) : 1;
        if (lead > 0 || (lead == 0 && g_strcmp0(link->owner->id, best->id) < 0))
            best = link->owner;
    }
    return best;
}

/* The bone for @node, added after those above it. With @grafting, only to bones that are there. */
static gint32 add_bone(Builder *self, DioObject *node, gboolean grafting)
{
    gpointer known;
    if (!node)
        return NO_BONE;
    if (g_hash_table_lookup_extended(self->numbers, node, NULL, &known))
        return GPOINTER_TO_INT(known);
    const DioBone bone = {.parent = add_bone(self, dio_node_choose_parent(node), grafting)};
    if (grafting && bone.parent == NO_BONE)
        return NO_BONE;
    g_hash_table_insert(self->numbers, node, GUINT_TO_POINTER(self->nodes->len));
    g_ptr_array_add(self->nodes, node);
    g_array_append_val(self->bones, bone);
    return (gint32) self->nodes->len - 1;
}

static void watch(DioRiggedShape *shape, gpointer const *nodes, guint count)
{
    const DioField *field = dio_rigged_shape_watched_field();
    g_autoptr(GPtrArray) links = g_ptr_array_new_full(count, (GDestroyNotify) dio_link_unref);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(links, dio_link_new(shape, field, nodes[i]));
    dio_object_splice(shape, field, 0, shape->watched.length, (DioLink **) links->pdata, count);

    dio_object_splice(shape, dio_rigged_shape_above_field(), 0, shape->above.length, NULL, 0);
    for (DioObject *above = count > 0 ? nodes[0] : NULL;
         above && (above = dio_node_choose_parent(above));)
        dio_object_link(shape, "above", above);
}

/* The first bones are the shape's ancestors, from the root down. */
static DioSkeleton *build(DioRiggedShape *shape, const DioSkin *skin)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_autoptr(GArray) bones = g_array_new(FALSE, FALSE, sizeof(DioBone));
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    Builder builder = {nodes, bones, numbers};
    DioSkeleton *self = g_new0(DioSkeleton, 1);
    self->holder = add_bone(&builder, dio_node_choose_parent(DIO_OBJECT(shape)), FALSE);
    self->joints = g_new(gint32, skin->joints.length);
    self->skin_revision = skin->object.revision;

    gint32 top = MAX(self->holder, 0);
    for (guint i = 0; i < skin->joints.length; i++) {
        const gint32 bone = self->joints[i] =
            add_bone(&builder, dio_links_target(&skin->joints, i), TRUE);
        self->doubtful |= bone == NO_BONE;
        if (bone != NO_BONE) {
            g_array_index(bones, DioBone, bone).joint = TRUE;
            top = MIN(top, bone);
        }
    }
    for (guint i = (guint) (self->holder + 1); i < bones->len; i++)
        top = MIN(top, g_array_index(bones, DioBone, i).parent);
    /* A lost joint may come back anywhere. */
    if (self->doubtful)
        top = 0;

    const guint count = bones->len - (guint) top;
    self->bones = g_new(DioBone, count);
    for (guint i = 0; i < count; i++) {
        self->bones[i] = g_array_index(bones, DioBone, i + (guint) top);
        self->bones[i].parent -= top;
    }
    for (guint i = 0; i < skin->joints.length; i++)
        self->joints[i] -= top;
    self->holder -= top;
    watch(shape, count ? nodes->pdata + top : NULL, count);
    return self;
}

static gboolean has_left(const DioRiggedShape *shape)
{
    const DioObject *node = dio_links_target(&shape->watched, 0);

    for (guint i = 0; node && i < shape->above.length; node = dio_links_target(&shape->above, i++))
        if (!has_parent(node, dio_links_target(&shape->above, i)))
            return TRUE;
    return FALSE;
}

static gboolean still_holds(DioSkeleton *self, const DioRiggedShape *shape, const DioSkin *skin)
{
    if (self->skin_revision != skin->object.revision || self->holder == NO_BONE)
        return FALSE;
    if (!self->doubtful)
        return TRUE;
    if (has_left(shape))
        return FALSE;
    for (guint i = 0; i < skin->joints.length; i++)
        if (self->joints[i] == NO_BONE)
            return FALSE;
    for (guint i = 1; i < shape->watched.length; i++)
        if (!has_parent(dio_links_target(&shape->watched, i),
                        dio_links_target(&shape->watched, (guint) self->bones[i].parent)))
            return FALSE;
    self->doubtful = FALSE;
    return has_parent(DIO_OBJECT(shape), dio_links_target(&shape->watched, (guint) self->holder));
}

static void place_bones(DioSkeleton *self, const DioLinks *nodes)
{
    /* The shape's ancestors come first. Undoing them at the top carries over to every bone. */
    DioMat4 to_top = dio_mat4_identity;
    for (gint32 i = 1; i <= self->holder; i++)
        dio_node_place(dio_links_target(nodes, (guint) i), 0, NULL, &to_top);
    if (!dio_mat4_invert(&to_top, &self->bones[0].matrix))
        self->bones[0].matrix = dio_mat4_identity;
    for (guint i = 1; i < nodes->length; i++) {
        DioBone *bone = &self->bones[i];
        bone->matrix = self->bones[bone->parent].matrix;
        dio_node_place(dio_links_target(nodes, i), 0, NULL, &bone->matrix);
    }
}

static void store_rows(const DioMat4 *matrix, float rows[12])
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            rows[row * 4 + column] = (float) matrix->m[column * 4 + row];
}

void dio_skeleton_pose(DioRiggedShape *shape)
{
    const DioSkin *skin = dio_rigged_shape_get_skin(shape);
    if (!skin) {
        if (shape->watched.length)
            watch(shape, NULL, 0);
        return;
    }
    if (!shape->skeleton || !still_holds(shape->skeleton, shape, skin))
        shape->skeleton = build(shape, skin); /* watching anew has freed the old one */
    DioSkeleton *self = shape->skeleton;
    if (shape->watched.length)
        place_bones(self, &shape->watched);

    const DioRigPose *pose = &shape->pose;
    for (guint i = 0; i < pose->n_joints; i++)
        store_rows(&dio_mat4_identity, pose->palette[i]);
    for (guint i = 0; i < skin->joints.length; i++) {
        const DioJointUse *use = dio_skin_get_use(skin, i);
        DioMat4 matrix;
        if (self->joints[i] == NO_BONE || (guint) use->number >= pose->n_joints)
            continue;
        dio_mat4_multiply(&self->bones[self->joints[i]].matrix, &use->inverse_bind, &matrix);
        store_rows(&matrix, pose->palette[use->number]);
    }
}

DioPath *dio_path_find_skeleton(DioPath *self)
{
    DioRiggedShape *shape = (DioRiggedShape *) dio_path_get_node(self);

    if (DIO_OBJECT(shape)->type != &dio_rigged_shape_type ||
        dio_shape_get_pose(&shape->shape)->n_joints == 0 || !shape->skeleton)
        return NULL;
    for (gint32 i = shape->skeleton->holder; i >= 0 && self; i--)
        self = self->parent;
    return self && self->link->target == dio_links_target(&shape->watched, 0) ? self : NULL;
}

DioPath *dio_path_find_child(DioPath *parent, const DioObject *node)
{
    for (DioLink *link = node->users; parent && link; link = link->next_user)
        if (link->owner == parent->link->target &&
            dio_link_get_field(link) == dio_group_children_field())
            return dio_path_new_child(parent, link);
    return NULL;
}

guint dio_skeleton_count_lost(const DioRiggedShape *shape)
{
    const DioSkin *skin = dio_rigged_shape_get_skin(shape);
    if (!skin || !shape->skeleton || shape->skeleton->holder == NO_BONE)
        return 0;
    g_autofree gboolean *settled = g_new0(gboolean, shape->pose.n_joints);
    for (guint i = 0; i < skin->joints.length; i++) {
        const guint number = (guint) dio_skin_get_use(skin, i)->number;
        if (shape->skeleton->joints[i] != NO_BONE && number < shape->pose.n_joints)
            settled[number] = TRUE;
    }
    guint lost = 0;
    for (guint i = 0; i < shape->shape.geometry.length; i++) {
        const DioRigSurface *rig =
            dio_geometry_get_rig(dio_links_target(&shape->shape.geometry, i));
        for (guint number = 0; rig && number < rig->n_joints; number++) {
            if (!settled[number] && !dio_aabb_is_empty(&rig->joint_boxes[number])) {
                settled[number] = TRUE;
                lost++;
            }
        }
    }
    return lost;
}

void dio_skeleton_notify(DioObject *group, const DioField *field)
{
    /* Most nodes have one user, their parent. */
    if (!group->users || (group->n_users == 1 && !group->users->next_user) ||
        field->effect != DIO_EFFECT_BOUNDS)
        return;
    const DioField *watched = dio_rigged_shape_watched_field(),
                   *above = dio_rigged_shape_above_field();
    const gboolean regrouped = field == dio_group_children_field();
    for (const DioLink *link = group->users; link; link = link->next_user) {
        DioRiggedShape *shape = (DioRiggedShape *) link->owner;

        if (dio_link_get_field(link) != watched &&
            !(dio_link_get_field(link) == above && regrouped && has_left(shape)))
            continue;
        if (regrouped && shape->skeleton)
            shape->skeleton->doubtful = TRUE;
        else if (link == dio_links_at(&shape->watched, 0))
            continue; /* it carries the shape and the joints alike */
        if (!(link->owner->flags & DIO_OBJECT_STALE))
            dio_object_mark_stale(shape);
    }
}
