#include "edit/transform/poser.h"

#include "core/error.h"
#include "edit/animation/keying.h"
#include "edit/structure.h"
#include "edit/transform/joint.h"
#include "scene/course/course.h"
#include "scene/far-pivot.h"
#include "scene/rig/skeleton.h"
#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioPath *path; /* owned */
    DioMat4 parent;
    DioPose pose;
    DioJoint *joint; /* owned; only in a poser, for a DOFTransform */
} Item;

struct DioPoser {
    DioDocument *document;
    GArray *items;
    GHashTable
        *bodies; /* the path of the shape, owned, for each joint that is moved in its place */
};

static DioTransform *transform_of(const DioPath *path)
{
    return (DioTransform *) dio_path_get_node(path);
}

/* NULL for any other node. */
static DioDof *get_dof(const DioPath *path)
{
    DioNode *node = dio_path_get_node(path);
    return node->object.type == &dio_dof_type ? (DioDof *) node : NULL;
}

/* The node whose fields move @path, if it has one yet. Borrowed. */
static DioPath *find_mover(DioPath *path)
{
    return get_dof(path) ? path : dio_path_find_transform(path);
}

static gboolean can_move(const DioStage *stage, const DioPath *path)
{
    if (dio_path_has_flags(path, DIO_OBJECT_LOCKED | DIO_OBJECT_HIDDEN))
        return FALSE;

    /* Nothing can be put above the root, and the isolated node's own place is not shown. */
    const DioPath *transform = find_mover((DioPath *) path);
    if (!stage->isolate)
        return transform || path->parent;
    return dio_path_starts_with(path, stage->isolate) &&
           (transform ? transform : path)->depth > stage->isolate->depth;
}

/* A skinned shape goes where its joints are. What moves it is a Transform above both, or else the
 * first nodes on the way to the joints. Returns whether @path is such a shape, or only holds one.
 */
static gboolean add_character(DioPath *path, GPtrArray *moved, GHashTable *bodies)
{
    DioNode *node = dio_path_get_node(path);
    const DioLinks *children = dio_node_get_children(node);
    g_autoptr(DioPath) leaf = children->length == 1
                                  ? dio_path_new_child(path, dio_links_at(children, 0))
                                  : dio_path_ref(path);
    DioPath *top = dio_node_is_joint(node) ? NULL : dio_path_find_skeleton(leaf);

    if (top && dio_path_find_transform(top)) {
        g_ptr_array_add(moved, dio_path_ref(top));
    } else if (top) {
        const DioRiggedShape *shape = (DioRiggedShape *) dio_path_get_node(leaf);

        for (guint i = 1; i < shape->watched.length; i++) {
            const DioBone *bone = &shape->skeleton->bones[i];
            DioPath *first = bone->parent == 0 && (bone->joint || (int) i > shape->skeleton->holder)
                                 ? dio_path_find_child(top, dio_links_target(&shape->watched, i))
                                 : NULL;
            if (first)
                g_ptr_array_add(moved, first);
            if (first && bodies)
                g_hash_table_insert(bodies, first->link->target, dio_path_ref(path));
        }
    }
    return top != NULL;
}

/* One motion cannot mean the same on a display and off it, so the primary path decides. */
static GPtrArray *list_tops(const DioStage *stage, const GPtrArray *paths)
{
    if (paths->len == 0 || !(dio_scene_get_root(stage->scene)->traits & DIO_TRAIT_UNBOUNDED))
        return dio_paths_get_tops(paths);

    g_autoptr(GPtrArray) together =
        dio_paths_filter_by_display(paths, dio_path_find_display(dio_paths_get_primary(paths)));
    return dio_paths_get_tops(together);
}

static GPtrArray *list_moved(const DioStage *stage, const GPtrArray *paths, GHashTable *bodies)
{
    g_autoptr(GPtrArray) tops = list_tops(stage, paths);
    if (!(dio_scene_get_root(stage->scene)->traits & DIO_TRAIT_RIGGED))
        return g_steal_pointer(&tops);

    GPtrArray *moved = g_ptr_array_new_full(tops->len, (GDestroyNotify) dio_path_unref);
    for (guint i = 0; i < tops->len; i++)
        if (!add_character(tops->pdata[i], moved, bodies))
            g_ptr_array_add(moved, dio_path_ref(tops->pdata[i]));
    return moved;
}

/* The space that the last node stood in, which its siblings under a plain parent share. */
typedef struct {
    const DioPath *parent;
    DioMat4 world;
} Space;

static void read_item(Item *item, const DioStage *stage, Space *space)
{
    const DioPath *parent = item->path->parent;
    const DioDof *dof = get_dof(item->path);

    if (dof)
        dio_dof_get_pose(dof, &item->pose);
    else
        dio_transform_get_pose(transform_of(item->path), &item->pose);
    if (!parent || parent != space->parent) {
        const DioNode *node = parent ? dio_path_get_node(parent) : NULL;
        const gboolean is_plain =
            node && (!dio_node_get_class(node)->place || node->object.type == &dio_transform_type);

        dio_stage_get_world(stage, item->path, &space->world);
        space->parent = is_plain ? parent : NULL;
    }
    item->parent = space->world;
    if (dof ? dof->absolute : dio_transform_is_absolute(transform_of(item->path))) {
        DioView view;

        dio_stage_get_view(stage, item->path, &view);
        item->parent = view.eye_to_world;
    }
}

/* What a new Transform over @node turns about. */
static DioVec3 find_middle(DioNode *node)
{
    const DioBound bound = dio_node_get_bound(node);

    /* A Path has no bound. */
    if (dio_object_is_a(node, &dio_course_type)) {
        const DioSpline *spline = dio_course_get_spline((DioCourse *) node);
        return dio_spline_locate(spline, dio_spline_get_length(spline) / 2, &(DioVec3){0});
    }
    /* A text's middle moves as it is typed. */
    if (dio_object_is_a(node, &dio_text_type) && ((DioText *) node)->placement != DIO_TEXT_SCREEN)
        return ((DioText *) node)->position;
    return bound.radius >= 0 ? bound.center : dio_vec3(0, 0, 0);
}

/* The Transform that moves @path, or the one that it would get. Its path is borrowed. */
static Item describe(const DioStage *stage, DioPath *path, Space *space)
{
    Item item = {find_mover(path)};

    if (item.path) {
        read_item(&item, stage, space);
        if (!get_dof(item.path))
            dio_transform_find_near_pose(transform_of(item.path), &item.pose);
    } else {
        dio_stage_get_world(stage, path, &item.parent);
        item.pose.translation = find_middle(dio_path_get_node(path));
        item.pose.rotation = dio_rotation_from_quat(DIO_QUAT_IDENTITY);
        item.pose.residual = dio_mat4_identity;
    }
    return item;
}

gboolean dio_poser_find_frame(const GPtrArray *paths, const DioStage *stage, gboolean local,
                              DioMat4 *out)
{
    g_autoptr(GPtrArray) tops = list_moved(stage, paths, NULL);
    DioMat4 axes;
    DioVec3 sum = {0};
    DioPath *last = NULL;
    Space space = {0};
    guint count = 0;

    for (guint i = 0; i < tops->len; i++) {
        if (can_move(stage, tops->pdata[i])) {
            const Item item = describe(stage, last = tops->pdata[i], &space);
            const DioVec3 pivot =
                dio_mat4_transform_point(&item.pose.residual, item.pose.translation);
            sum = dio_vec3_add(sum, dio_mat4_transform_point(&item.parent, pivot));
            count++;
        }
    }
    if (count == 0)
        return FALSE;

    const Item primary = describe(stage, last, &space);
    dio_pose_get_frame(&primary.pose, &primary.parent, &axes);
    if (!local || fabs(dio_mat4_determinant(&axes)) < 1e-6)
        axes = dio_mat4_identity;
    dio_mat4_from_axes(dio_mat4_column(&axes, 0), dio_mat4_column(&axes, 1),
                       dio_mat4_column(&axes, 2), dio_vec3_scale(sum, 1.0 / count), out);
    return TRUE;
}

void dio_poser_confine_gizmo(const GPtrArray *paths, const DioStage *stage, DioGizmo *gizmo)
{
    if (paths->len != 1 || !get_dof(paths->pdata[0]))
        return;

    const Item item = describe(stage, paths->pdata[0], &(Space){0});
    DioJoint joint;

    dio_joint_init(&joint, get_dof(item.path), &item.parent);
    dio_joint_confine_gizmo(&joint, gizmo);
}

static DioPath *ensure_transform(DioDocument *document, DioPath *path, GError **error)
{
    DioPath *found = dio_path_find_transform(path);
    DioPose pose;

    if (get_dof(path))
        return dio_path_ref(path);
    if (!found)
        pose.translation = pose.pivot = find_middle(dio_path_get_node(path));
    else if (!dio_document_owns(document, transform_of(found)) ||
             !dio_transform_find_near_pose(transform_of(found), &pose))
        return dio_path_ref(found);

    g_autoptr(DioPath) made =
        found ? dio_path_ref(found) : dio_edit_ensure_transform(document, path, error);
    if (!made ||
        !dio_edit_set_named(document, transform_of(made), "pivot",
                            &DIO_VALUE(VEC3, .vec3 = pose.pivot), error) ||
        !dio_edit_set_named(document, transform_of(made), "translation",
                            &DIO_VALUE(VEC3, .vec3 = pose.translation), error))
        return NULL;
    return g_steal_pointer(&made);
}

static gboolean is_carried(const DioPath *path, GHashTable *moving)
{
    for (path = path->parent; path; path = path->parent) {
        if (g_hash_table_contains(moving, dio_path_get_node(path)))
            return TRUE;
    }
    return FALSE;
}

static void clear_item(gpointer data)
{
    dio_path_unref(((Item *) data)->path);
    g_free(((Item *) data)->joint);
}

DioPoser *dio_poser_new(DioDocument *document, const GPtrArray *paths, const DioStage *stage,
                        GError **error)
{
    g_autoptr(GHashTable) bodies =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) dio_path_unref);
    g_autoptr(GPtrArray) tops = list_moved(stage, paths, bodies);
    g_autoptr(GPtrArray) transforms =
        g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref);
    g_autoptr(GHashTable) moving = g_hash_table_new(NULL, NULL);

    /* The primary path comes first, so that it is the instance that follows the pointer. A path
     * stops being valid when another instance of its node has been given a Transform. */
    for (guint i = tops->len; i-- > 0;) {
        if (!dio_path_is_valid(tops->pdata[i]) || !can_move(stage, tops->pdata[i]))
            continue;

        g_autoptr(DioPath) path = ensure_transform(document, tops->pdata[i], error);
        if (!path)
            return NULL;
        if (g_hash_table_add(moving, transform_of(path)))
            g_ptr_array_add(transforms, g_steal_pointer(&path));
    }
    if (transforms->len == 0) {
        dio_fail(error, DIO_ERROR_REFUSED,
                 _("Select something below the root that is not locked or hidden"));
        return NULL;
    }

    Space space = {0};
    DioPoser *self = g_new(DioPoser, 1);
    *self = (DioPoser){document, g_array_sized_new(FALSE, FALSE, sizeof(Item), transforms->len),
                       g_steal_pointer(&bodies)};
    g_array_set_clear_func(self->items, clear_item);
    for (guint i = 0; i < transforms->len; i++) {
        /* The space is that of the last one that was not carried, so its siblings are not either.
         */
        if (((DioPath *) transforms->pdata[i])->parent == space.parent ||
            !is_carried(transforms->pdata[i], moving)) {
            Item item = {dio_path_ref(transforms->pdata[i])};
            read_item(&item, stage, &space);
            if (get_dof(item.path)) {
                item.joint = g_new(DioJoint, 1);
                dio_joint_init(item.joint, get_dof(item.path), &item.parent);
            }
            g_array_append_val(self->items, item);
        }
    }
    return self;
}

void dio_poser_free(DioPoser *self)
{
    g_array_unref(self->items);
    g_hash_table_unref(self->bodies);
    g_free(self);
}

guint dio_poser_get_length(const DioPoser *self)
{
    return self->items->len;
}

DioPath *dio_poser_get_path(const DioPoser *self, guint index)
{
    return g_array_index(self->items, Item, index).path;
}

DioPath *dio_poser_get_body(const DioPoser *self, guint index)
{
    DioPath *path = dio_poser_get_path(self, index);
    DioPath *body = g_hash_table_lookup(self->bodies, path->link->target);

    return body ? body : path;
}

DioVec3 dio_poser_get_pivot(const DioPoser *self, guint index)
{
    const Item *item = &g_array_index(self->items, Item, index);
    DioMat4 frame;

    dio_pose_get_frame(&item->pose, &item->parent, &frame);
    return dio_mat4_column(&frame, 3);
}

static gboolean refuse_driven(DioTransform *transform, const DioField *field, GError **error)
{
    return dio_fail(error, DIO_ERROR_REFUSED, _("%s of “%s” is driven: disconnect it first"),
                    _(field->label), dio_object_get_label(transform));
}

/* A pivot's move changes no pose, so it is never keyed. */
static gboolean set_pose(DioDocument *document, DioTransform *transform, const DioPose *pose,
                         gboolean keyed, GError **error)
{
    /* In the order of the type's own fields. */
    const DioValue parts[] = {
        DIO_VALUE(VEC3, .vec3 = pose->translation),
        DIO_VALUE(ROTATION, .rotation = pose->rotation),
        DIO_VALUE(VEC3, .vec3 = pose->scale),
        DIO_VALUE(VEC3, .vec3 = pose->pivot),
        DIO_VALUE(MATRIX, .matrix = pose->residual),
    };

    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        const DioField *field = &dio_transform_type.fields[i];
        DioValue before, after;

        dio_object_peek(transform, field, &before);
        if (dio_value_equal(&before, &parts[i]))
            continue;
        if (!keyed && dio_object_is_driven(transform, field))
            return refuse_driven(transform, field, error);
        if (!(keyed ? dio_edit_set_shown : dio_edit_set)(document, transform, field, &parts[i],
                                                         error))
            return FALSE;

        dio_object_peek(transform, field, &after);
        if (dio_value_equal(&before, &after) &&
            dio_wire_find((DioPort){DIO_OBJECT(transform), field, DIO_WHOLE}))
            return refuse_driven(transform, field, error);
    }
    return TRUE;
}

gboolean dio_edit_set_pose(DioDocument *document, DioTransform *transform, const DioPose *pose,
                           GError **error)
{
    return set_pose(document, transform, pose, TRUE, error);
}

gboolean dio_poser_apply_one(DioPoser *self, guint index, const DioMotion *motion, GError **error)
{
    const Item *item = &g_array_index(self->items, Item, index);
    DioTransform *transform = transform_of(item->path);
    DioPose pose = item->pose;

    if (item->joint)
        return dio_joint_apply(item->joint, self->document, motion, error);
    if (!dio_motion_apply(motion, &item->parent, &pose))
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is in a space with a scale of zero"),
                        dio_object_get_label(transform));
    return set_pose(self->document, transform, &pose, motion->tool != DIO_TOOL_PIVOT, error);
}

gboolean dio_poser_apply(DioPoser *self, const DioMotion *motion, GError **error)
{
    for (guint i = 0; i < self->items->len; i++) {
        if (!dio_poser_apply_one(self, i, motion, error))
            return FALSE;
    }
    return TRUE;
}
