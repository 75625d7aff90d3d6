/* Which nodes become Bones and Skeletons, and what drives them. */
#include "formats/osg/map/stand-ins.h"
#include "formats/osg/motion/writing.h"
#include "formats/osg/sim/sim.h"
#include "scene/nodes/proxy.h"
#include "scene/rig/skeleton.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioOsgExport *export;
    DioOsgCast *cast;
    GPtrArray *shapes;
    GHashTable *seen;
    GHashTable *tops; /* for each node within a skeleton, the top of that */
} Planner;

static void free_part(gpointer data)
{
    DioOsgPart *self = data;

    g_clear_pointer(&self->noted, dio_osg_record_unref);
    dio_osg_stack_clear(&self->stack);
    g_ptr_array_unref(self->drives);
    g_clear_pointer(&self->binds, g_ptr_array_unref);
    g_clear_pointer(&self->joints, g_ptr_array_unref);
    g_free(self);
}

static void free_drive(gpointer drive)
{
    dio_osg_value_clear(&((DioOsgDrive *) drive)->noted);
    g_free(drive);
}

void dio_osg_cast_free(DioOsgCast *self)
{
    g_hash_table_unref(self->parts);
    g_ptr_array_unref(self->members);
    g_ptr_array_unref(self->drives);
    g_ptr_array_unref(self->clips);
    g_ptr_array_unref(self->managers);
    g_hash_table_unref(self->managed);
    g_hash_table_unref(self->notes);
    g_hash_table_unref(self->deformed);
    g_hash_table_unref(self->as_read);
    g_string_chunk_free(self->names);
    g_free(self);
}

DioOsgPart *dio_osg_find_part(const DioOsgCast *cast, gconstpointer object)
{
    return cast ? g_hash_table_lookup(cast->parts, object) : NULL;
}

DioOsgPart *dio_osg_cast_get_part(DioOsgCast *self, gpointer object)
{
    DioOsgPart *part = dio_osg_find_part(self, object);

    if (!part) {
        part = g_new(DioOsgPart, 1);
        *part = (DioOsgPart){object, .head = part, .drives = g_ptr_array_new()};
        g_hash_table_insert(self->parts, object, part);
        g_ptr_array_add(self->members, part);
    }
    return part;
}

static DioOsgPart *get_part(Planner *self, gpointer object)
{
    return dio_osg_cast_get_part(self->cast, object);
}

static gboolean is_plain_transform(gconstpointer object)
{
    return DIO_OBJECT(object)->type == &dio_transform_type && !dio_object_get_foreign_class(object);
}

static gboolean has_channel(const DioOsgCast *cast, gconstpointer object, const DioField *field)
{
    const DioType *type = DIO_OBJECT(object)->type;
    const DioOsgPart *part = dio_osg_find_part(cast, object);

    if (is_plain_transform(object))
        return !(part && part->keeps_path) &&
               (dio_osg_path_takes(object, field) || g_str_equal(field->name, "matrix"));
    return part && g_str_equal(field->name, type == &dio_morph_weight_type ? "weight"
                                            : type == &dio_material_type   ? "diffuse"
                                                                           : "");
}

gboolean dio_osg_motion_takes(const DioOsgExport *export, gconstpointer object,
                              const DioField *field)
{
    return dio_osg_path_takes(object, field) || dio_osg_flip_book_takes(object, field) ||
           dio_osg_dof_takes(object, field) ||
           (dio_osg_find_part(export->cast, object) && has_channel(export->cast, object, field));
}

gboolean dio_osg_manager_takes(const DioOsgExport *export, gconstpointer object)
{
    const DioType *type = DIO_OBJECT(object)->type;

    return type == &dio_clip_type ||
           (type == &dio_keyframes_type && export->cast && export->cast->clips->len > 0 &&
            dio_keyframes_get_clip(object));
}

static void add_shape(Planner *self, DioRiggedShape *shape)
{
    DioOsgPart *part = get_part(self, shape);

    g_ptr_array_add(self->shapes, shape);
    part->noted = dio_osg_get_noted_callback(NULL, shape, DIO_CALLBACK_MORPH, NULL);
    for (guint i = 0; i < shape->weights.length; i++) {
        const DioOsgPart *known =
            dio_osg_find_part(self->cast, dio_links_target(&shape->weights, i));

        /* Shapes that share weights answer to the same channels. */
        if (known && i == 0)
            part->head = known->head;
        if (!known) {
            DioOsgPart *weight = get_part(self, dio_links_target(&shape->weights, i));
            weight->head = part->head;
            weight->number = i;
        }
    }
}

static void add_if_read_so(Planner *self, DioObject *transform)
{
    const char *variant = dio_osg_get_variant(transform);
    DioOsgRecord *stack = dio_osg_get_noted_callback(NULL, transform, DIO_CALLBACK_STACK, NULL);
    if (!stack && !g_str_has_prefix(variant, "osgAnimation::"))
        return;

    DioOsgPart *part = get_part(self, transform);
    const DioPose pose = dio_osg_get_authored_pose(transform);
    part->noted = stack;
    part->is_aimed = stack != NULL;
    part->is_bone = g_str_equal(variant, DIO_OSG_BONE);
    part->is_skeleton = g_str_equal(variant, DIO_OSG_SKELETON);
    part->keeps_path = !stack && dio_osg_has_kept(transform, "rest") &&
                       dio_mat4_near(&pose.residual, &dio_mat4_identity, 0);
}

/* Finds the rigged shapes, and the nodes that were read as osgAnimation's. */
static void find_members(Planner *self, DioNode *node)
{
    if (node->object.n_users != 1 && !g_hash_table_add(self->seen, node))
        return;
    if (node->object.type == &dio_rigged_shape_type)
        add_shape(self, (DioRiggedShape *) node);
    if (is_plain_transform(node))
        add_if_read_so(self, &node->object);
    if (dio_osg_has_kept(node, "manager") &&
        node->object.graph == dio_scene_get_graph(self->export->scene))
        g_ptr_array_add(self->cast->managers, dio_osg_manager_new(&node->object));
    if (dio_object_is_a(node, &dio_proxy_type) && !dio_osg_proxy_is_inlined(&node->object))
        return;

    const DioLinks *children = dio_node_get_children(node);
    for (guint i = 0; i < children->length; i++)
        find_members(self, dio_links_target(children, i));
}

/* OpenSceneGraph paints a material magenta while its callback has no channel, so only those that
 * came with one get it back. */
static void find_materials(Planner *self)
{
    g_autoptr(GPtrArray) materials =
        dio_graph_list(dio_scene_get_graph(self->export->scene), &dio_material_type);

    for (guint i = 0; i < materials->len; i++) {
        DioOsgRecord *noted =
            dio_osg_get_noted_callback(NULL, materials->pdata[i], DIO_CALLBACK_MATERIAL, NULL);
        if (noted)
            get_part(self, materials->pdata[i])->noted = noted;
    }
}

/* A Skeleton cannot be within the bones of another, so such skeletons become one. */
static DioObject *find_top(Planner *self, const DioRiggedShape *shape)
{
    DioObject *top = dio_links_target(&shape->watched, 0);

    for (DioObject *above = top; above;) {
        const DioOsgPart *part = g_hash_table_lookup(self->cast->parts, above);

        top = above;
        above = g_hash_table_lookup(self->tops, top);
        if (!above && part && part->is_bone && !part->is_wrapped)
            above = dio_node_choose_parent(top);
    }
    return top;
}

static void make_bone(Planner *self, DioObject *node)
{
    DioOsgPart *part = get_part(self, node);

    if (!part->is_bone && !is_plain_transform(node) && node->type != &dio_group_type)
        dio_osg_export_lose(self->export, node, _("it holds joints, so it is written as a Bone"));
    part->is_bone = TRUE;
    part->is_aimed = !part->keeps_path;
    part->is_skeleton = FALSE;
}

/* OpenSceneGraph looks for bones only within bones. */
static void make_bones(Planner *self, DioObject *node, const DioObject *top)
{
    for (; node && node != top; node = dio_node_choose_parent(node))
        make_bone(self, node);
}

static void make_skeleton(Planner *self, DioObject *top)
{
    const DioNodeClass *klass = dio_node_get_class(DIO_NODE(top));
    const gboolean is_plain = is_plain_transform(top) || (!klass->shows && !klass->place &&
                                                          !dio_object_get_foreign_class(top));
    DioOsgPart *part = get_part(self, top);

    part->is_wrapped = !is_plain || dio_node_is_joint(top) || part->is_bone;
    part->is_skeleton = !part->is_wrapped;
    if (part->is_wrapped)
        make_bone(self, top);
}

/* From the skeleton's space to the shape's. Every instance of the top becomes a Skeleton. */
static void find_binding_space(Planner *self, DioRiggedShape *shape, DioObject *top, DioMat4 *out)
{
    const gboolean is_wrapped = get_part(self, top)->is_wrapped;
    DioMat4 to_skeleton = dio_mat4_identity;
    DioObject *node = DIO_OBJECT(shape);
    gboolean moves = FALSE;

    for (DioObject *parent; node != top && (parent = dio_node_choose_parent(node)); node = parent) {
        DioMat4 local = dio_mat4_identity;

        for (const DioLink *link = node->users; link && parent == top; link = link->next_user)
            if (dio_link_get_field(link) == dio_group_children_field() && node != DIO_OBJECT(shape))
                make_skeleton(self, link->owner);
        if (parent == top && !is_wrapped)
            break;
        dio_node_place(DIO_NODE(parent), 0, NULL, &local);
        dio_mat4_multiply(&local, &to_skeleton, &to_skeleton);
        moves |= dio_osg_has_path(parent);
    }
    if (moves)
        dio_osg_export_lose(
            self->export, shape,
            _("OpenSceneGraph moves it with its parents as well as with its joints"));
    if (!dio_mat4_invert(&to_skeleton, out))
        *out = dio_mat4_identity;
}

static gboolean are_near(const DioMat4 *a, const DioMat4 *b)
{
    return dio_mat4_near(a, b,
                         1e-6 * (dio_mat4_max_scale(a) + dio_vec3_length(dio_mat4_column(a, 3))));
}

static DioOsgBind *bind_joint(DioOsgPart *bone, const DioMat4 *inverse, const DioObject *owner)
{
    if (!bone->binds)
        bone->binds = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < bone->binds->len; i++)
        if (are_near(inverse, &((DioOsgBind *) bone->binds->pdata[i])->inverse))
            return bone->binds->pdata[i];

    DioOsgBind *bind = g_new0(DioOsgBind, 1);
    g_auto(DioOsgValue) kept = dio_osg_get_kept(NULL, owner, "InvBindMatrixInSkeletonSpace");

    bind->inverse = dio_mat4_identity;
    if (kept.form == DIO_OSG_NUMBERS)
        dio_osg_value_numbers(&kept, bind->inverse.m, 16);
    if (!are_near(inverse, &bind->inverse))
        bind->inverse = *inverse;
    g_ptr_array_add(bone->binds, bind);
    return bind;
}

/* The Transform that has the notes of the Bone which @joint was read from. */
static const DioObject *find_bone(DioObject *joint)
{
    DioObject *node = joint;

    while (node && is_plain_transform(node) && !dio_object_get_foreign_properties(node) &&
           !(node != joint && dio_node_is_joint(node)))
        node = dio_node_choose_parent(node);
    return node ? node : joint;
}

static void bind_shape(Planner *self, DioRiggedShape *shape)
{
    const DioSkin *skin = dio_rigged_shape_get_skin(shape);
    DioObject *top = find_top(self, shape);
    GPtrArray *binds = get_part(self, shape)->joints = g_ptr_array_new();
    DioMat4 space, inverse;

    make_skeleton(self, top);
    find_binding_space(self, shape, top, &space);
    g_ptr_array_set_size(binds, (int) shape->pose.n_joints);
    for (guint i = 0; i < skin->joints.length; i++) {
        const DioJointUse *use = dio_skin_get_use(skin, i);
        DioObject *joint = dio_links_target(&skin->joints, i);

        if (shape->skeleton->joints[i] < 0)
            continue;
        make_bones(self, joint, top);
        dio_mat4_multiply(&use->inverse_bind, &space, &inverse);

        DioOsgBind *bind = bind_joint(get_part(self, joint), &inverse, find_bone(joint));
        if ((guint) use->number < binds->len)
            binds->pdata[use->number] = bind;
    }
}

static void plan_skeletons(Planner *self)
{
    for (guint i = 0; i < self->shapes->len; i++) {
        const DioLinks *nodes = &((DioRiggedShape *) self->shapes->pdata[i])->watched;
        for (guint at = 1; at < nodes->length; at++)
            g_hash_table_insert(self->tops, dio_links_target(nodes, at),
                                dio_links_target(nodes, 0));
    }
    for (guint i = 0; i < self->shapes->len; i++) {
        DioRiggedShape *shape = self->shapes->pdata[i];
        if (shape->skeleton && shape->watched.length > 0 && shape->pose.n_joints > 0)
            bind_shape(self, shape);
    }
}

static void add_drive(Planner *self, DioOsgDrive model)
{
    DioOsgDrive *drive = g_memdup2(&model, sizeof model);

    g_ptr_array_add(self->cast->drives, drive);
    if (drive->keys)
        drive->noted = dio_osg_get_kept(NULL, drive->keys, "channel");
    if (!drive->target.object)
        return;

    DioOsgPart *part = get_part(self, drive->target.object);
    part->head->is_aimed = TRUE;
    g_ptr_array_add(part->drives, drive);
    if (g_str_equal(drive->target.field->name, "rotation"))
        *(drive->target.component == DIO_WHOLE ? &part->turns_whole : &part->turns_by_angle) = TRUE;
}

/* What the track drives while its clip is not active. */
static void add_dormant_drives(Planner *self, const DioClip *clip, DioKeyframes *track)
{
    const DioLinks *targets = dio_object_get_links(track, dio_object_find_field(track, "targets"));

    if (targets->length == 0 && !dio_object_get_wires_out(track) &&
        dio_osg_has_kept(track, "channel"))
        add_drive(self, (DioOsgDrive){clip, &track->object, track, {.component = DIO_WHOLE}});
    for (guint i = 0; i < targets->length; i++) {
        const DioLink *link = dio_links_at(targets, i);
        g_autofree char *id =
            g_strconcat(link->target->id, ".", ((DioClipTarget *) link->use)->field, NULL);
        DioPort target;

        if (!dio_port_parse_id(track->object.graph, id, &target, NULL))
            continue;
        if (has_channel(self->cast, target.object, target.field))
            add_drive(self, (DioOsgDrive){clip, &track->object, track, target});
        else
            dio_osg_export_lose(self->export, target.object,
                                _("the keys of “%s” in “%s” are left out"), target.field->name,
                                dio_object_get_label(clip));
    }
}

static void plan_drives(Planner *self)
{
    const GPtrArray *clips = self->cast->clips;

    for (guint i = 0; i < clips->len; i++) {
        g_autoptr(GPtrArray) tracks = dio_clip_get_tracks(clips->pdata[i]);

        for (guint at = 0; at < tracks->len; at++) {
            add_dormant_drives(self, clips->pdata[i], tracks->pdata[at]);
            for (const DioWire *wire = dio_object_get_wires_out(tracks->pdata[at]); wire;
                 wire = wire->next_out)
                if (has_channel(self->cast, wire->target.object, wire->target.field))
                    get_part(self, wire->target.object);
        }
    }
    for (guint i = 0; i < self->cast->members->len; i++) {
        const DioOsgPart *part = self->cast->members->pdata[i];

        for (const DioWire *wire = dio_object_get_wires_in(part->object); wire;
             wire = wire->next_in) {
            DioObject *source = wire->source.object;
            DioOsgDrive drive = {.source = source, .target = wire->target};

            if (source->type == &dio_keyframes_type && !dio_object_get_wires_in(source) &&
                dio_port_equal(wire->source, dio_port(source, "value")))
                drive.keys = (DioKeyframes *) source;
            if (drive.keys && source->graph == dio_scene_get_graph(self->export->scene))
                drive.clip = dio_keyframes_get_clip(drive.keys);
            if (has_channel(self->cast, wire->target.object, wire->target.field))
                add_drive(self, drive);
        }
    }
}

static void free_value(gpointer value)
{
    dio_osg_value_clear(value);
    g_free(value);
}

DioOsgCast *dio_osg_cast_new(DioOsgExport *export)
{
    g_autoptr(GPtrArray) shapes = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tops = g_hash_table_new(NULL, NULL);
    DioOsgCast *cast = g_new(DioOsgCast, 1);
    Planner planner = {export, cast, shapes, seen, tops};

    *cast = (DioOsgCast){
        .parts = g_hash_table_new(NULL, NULL),
        .members = g_ptr_array_new_with_free_func(free_part),
        .drives = g_ptr_array_new_with_free_func(free_drive),
        .clips = dio_clip_list(dio_scene_get_graph(export->scene)),
        .managers = g_ptr_array_new_with_free_func(dio_osg_manager_free),
        .managed = g_hash_table_new(NULL, NULL),
        .notes = g_hash_table_new_full(NULL, NULL, NULL, free_value),
        .deformed = g_hash_table_new_full(NULL, NULL, dio_object_unref, dio_osg_deformed_free),
        .as_read = g_hash_table_new(NULL, NULL),
        .names = g_string_chunk_new(1024),
    };
    dio_node_refresh(dio_scene_get_root(export->scene));
    find_members(&planner, dio_scene_get_root(export->scene));
    find_materials(&planner);

    /* A lone clip of plain Transforms is better as paths, which a viewer plays unasked. */
    if (cast->members->len == 0 && cast->managers->len == 0 && cast->clips->len <= 1) {
        dio_osg_cast_free(cast);
        return NULL;
    }
    plan_skeletons(&planner);
    plan_drives(&planner);
    dio_osg_cast_name(cast, !dio_osg_export_is_complete(export));
    return cast;
}

DioObject *dio_osg_place_manager(DioOsgExport *export, DioObject *root)
{
    DioOsgManager *manager =
        export->cast && !export->cast->is_as_read && export->cast->managers->len > 0
            ? export->cast->managers->pdata[0]
            : NULL;
    const DioOsgPart *part = dio_osg_find_part(export->cast, root);

    if (!manager)
        return root;
    manager->node = root;
    if ((root->type != &dio_group_type && !is_plain_transform(root)) || part ||
        dio_osg_has_path(root) || dio_osg_has_kept(root, "UpdateCallback")) {
        manager->node = dio_object_new(&dio_group_type);
        dio_object_link(manager->node, "children", root);
        dio_object_unref(root);
    }
    g_hash_table_insert(export->cast->managed, manager->node, manager);
    return manager->node;
}
