#include "formats/osg/animation.h"
#include "formats/osg/rig/reading.h"
#include "formats/osg/rig/writing.h"
#include "formats/osg/stand-ins.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/transform.h"
#include "scene/rig/skeleton.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioOsgWriter *writer;
    DioOsgCast *cast;
    GPtrArray *members; /* the objects that have parts, in a steady order */
    GPtrArray *shapes;
    GHashTable *seen;
    GHashTable *tops; /* for each node within a skeleton, the top of that */
} Planner;

static void free_part(gpointer data)
{
    DioOsgPart *self = data;

    g_clear_pointer(&self->binds, g_array_unref);
    g_clear_pointer(&self->joints, g_ptr_array_unref);
    g_free(self);
}

void dio_osg_cast_free(DioOsgCast *self)
{
    g_hash_table_unref(self->parts);
    g_hash_table_unref(self->names);
    g_hash_table_unref(self->deformed);
    g_ptr_array_unref(self->clips);
    g_array_unref(self->drives);
    g_free(self);
}

const DioOsgPart *dio_osg_find_part(const DioOsgWriter *writer, gconstpointer object)
{
    return writer->cast ? g_hash_table_lookup(writer->cast->parts, object) : NULL;
}

static char *take_name(DioOsgCast *self, const char *wanted)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->names, wanted));
    char *name = g_strdup(wanted);

    for (; g_hash_table_contains(self->names, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s.%u", wanted, number + 1);
    }
    g_hash_table_insert(self->names, name, NULL);
    g_hash_table_insert(self->names, g_strdup(wanted), GUINT_TO_POINTER(number));
    return name;
}

static DioOsgPart *add_part(Planner *self, gpointer object, const char *name)
{
    DioOsgPart *part = g_new0(DioOsgPart, 1);

    part->name = name;
    g_hash_table_insert(self->cast->parts, object, part);
    g_ptr_array_add(self->members, object);
    return part;
}

static DioOsgPart *get_part(Planner *self, gpointer object)
{
    const DioObject *named = object;
    DioOsgPart *part = g_hash_table_lookup(self->cast->parts, object);

    return part ? part
                : add_part(self, object,
                           take_name(self->cast, named->name ? named->name : named->type->name));
}

static gboolean is_plain_transform(gconstpointer object)
{
    return DIO_OBJECT(object)->type == &dio_transform_type &&
           !*dio_osg_peek_string(object, "foreign-class");
}

/* OpenSceneGraph paints such a material magenta while no channel drives it, so only those that
 * came with the callback get it back. */
static gboolean is_animated_material(gconstpointer object)
{
    DioOsgKept kept;
    return DIO_OBJECT(object)->type == &dio_material_type && dio_osg_kept_get(object, &kept) &&
           g_str_equal(kept.variant, DIO_OSG_UPDATE_MATERIAL);
}

static gboolean has_channel(gconstpointer object, const DioField *field)
{
    const DioType *type = DIO_OBJECT(object)->type;
    const char *names = is_plain_transform(object)       ? "translation rotation scale matrix"
                        : type == &dio_morph_weight_type ? "weight"
                        : is_animated_material(object)   ? "diffuse"
                                                         : "";

    return dio_osg_words_find(names, field->name, strlen(field->name)) >= 0;
}

gboolean dio_osg_channels_take(const DioOsgWriter *writer, gconstpointer object,
                               const DioField *field)
{
    return dio_osg_find_part(writer, object) && has_channel(object, field);
}

gboolean dio_osg_manager_takes(const DioOsgWriter *writer, gconstpointer object)
{
    const DioType *type = DIO_OBJECT(object)->type;

    return type == &dio_clip_type ||
           (type == &dio_keyframes_type && writer->cast && writer->cast->clips->len > 0 &&
            dio_keyframes_get_clip(object));
}

static void add_shape(Planner *self, DioRiggedShape *shape)
{
    const char *own = DIO_OBJECT(shape)->name;
    /* OpenSceneGraph reads this name as a bare word, quotes and all. */
    g_autofree char *word =
        g_strcanon(g_strdup(own ? own : "Morph"), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    DioOsgPart *part = add_part(self, shape, take_name(self->cast, word));

    g_ptr_array_add(self->shapes, shape);
    part->is_stacked = shape->weights.length > 0;
    for (guint i = 0; i < shape->weights.length; i++) {
        gpointer weight = dio_links_target(&shape->weights, i);
        const DioOsgPart *known = g_hash_table_lookup(self->cast->parts, weight);

        /* Shapes that share weights answer to the same channels. */
        if (known && i == 0)
            part->name = known->name;
        if (!known)
            add_part(self, weight, part->name)->number = i;
    }
}

/* Finds the rigged shapes, and the nodes that were read as osgAnimation's. */
static void find_members(Planner *self, DioNode *node)
{
    DioOsgKept kept;

    if (node->object.n_users != 1 && !g_hash_table_add(self->seen, node))
        return;
    if (node->object.type == &dio_rigged_shape_type)
        add_shape(self, (DioRiggedShape *) node);
    if (node->object.type == &dio_transform_type && dio_osg_kept_get(node, &kept) &&
        g_str_has_prefix(kept.variant, "osgAnimation::")) {
        DioOsgPart *part = get_part(self, node);
        part->is_bone = g_str_equal(kept.variant, DIO_OSG_BONE);
        part->is_skeleton = g_str_equal(kept.variant, DIO_OSG_SKELETON);
        part->is_stacked = !part->is_skeleton;
    }
    if (dio_object_is_a(node, &dio_proxy_type) && !dio_osg_proxy_is_inlined(&node->object))
        return;

    const DioLinks *children = dio_node_get_children(node);
    for (guint i = 0; i < children->length; i++)
        find_members(self, dio_links_target(children, i));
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
        dio_osg_lose(self->writer, node, _("it holds joints, so it is written as a Bone"));
    part->is_bone = part->is_stacked = TRUE;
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
        dio_osg_lose(self->writer, shape,
                     _("OpenSceneGraph moves it with its parents as well as with its joints"));
    if (!dio_mat4_invert(&to_skeleton, out))
        *out = dio_mat4_identity;
}

static char *bind_joint(Planner *self, DioOsgPart *bone, const DioMat4 *inverse)
{
    const double tolerance =
        1e-6 * (dio_mat4_max_scale(inverse) + dio_vec3_length(dio_mat4_column(inverse, 3)));

    if (!bone->binds)
        bone->binds = g_array_new(FALSE, FALSE, sizeof(DioOsgBind));
    for (guint i = 0; i < bone->binds->len; i++) {
        const DioOsgBind *bind = &g_array_index(bone->binds, DioOsgBind, i);
        if (dio_mat4_near(&bind->inverse, inverse, tolerance))
            return bind->name;
    }

    const DioOsgBind bind = {
        bone->binds->len ? take_name(self->cast, bone->name) : (char *) bone->name, *inverse};
    g_array_append_val(bone->binds, bind);
    return bind.name;
}

static void bind_shape(Planner *self, DioRiggedShape *shape)
{
    const DioSkin *skin = dio_rigged_shape_get_skin(shape);
    DioObject *top = find_top(self, shape);
    GPtrArray *names = get_part(self, shape)->joints = g_ptr_array_new();
    DioMat4 space, inverse;

    make_skeleton(self, top);
    find_binding_space(self, shape, top, &space);
    g_ptr_array_set_size(names, (int) shape->pose.n_joints);
    for (guint i = 0; i < skin->joints.length; i++) {
        const DioJointUse *use = dio_skin_get_use(skin, i);
        DioObject *joint = dio_links_target(&skin->joints, i);

        if (shape->skeleton->joints[i] < 0)
            continue;
        make_bones(self, joint, top);
        dio_mat4_multiply(&use->inverse_bind, &space, &inverse);

        char *name = bind_joint(self, get_part(self, joint), &inverse);
        if ((guint) use->number < names->len)
            names->pdata[use->number] = name;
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

static void add_drive(Planner *self, DioOsgDrive drive)
{
    DioOsgPart *part = get_part(self, drive.target.object);

    part->is_stacked = TRUE;
    if (g_str_equal(drive.target.field->name, "rotation"))
        *(drive.target.component == DIO_WHOLE ? &part->turns_whole : &part->turns_by_angle) = TRUE;
    g_array_append_val(self->cast->drives, drive);
}

/* What the track drives while its clip is not active. */
static void add_dormant_drives(Planner *self, const DioClip *clip, DioKeyframes *track)
{
    const DioLinks *targets = dio_object_get_links(track, dio_object_find_field(track, "targets"));

    for (guint i = 0; i < targets->length; i++) {
        const DioLink *link = dio_links_at(targets, i);
        g_autofree char *id =
            g_strconcat(link->target->id, ".", ((DioClipTarget *) link->use)->field, NULL);
        DioPort target;

        if (!dio_port_parse_id(track->object.graph, id, &target, NULL))
            continue;
        if (has_channel(target.object, target.field))
            add_drive(self, (DioOsgDrive){clip, track, target});
        else
            dio_osg_lose(self->writer, target.object, _("the keys of “%s” in “%s” are left out"),
                         target.field->name, dio_object_get_label(clip));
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
                if (has_channel(wire->target.object, wire->target.field))
                    get_part(self, wire->target.object);
        }
    }
    for (guint i = 0; i < self->members->len; i++) {
        for (const DioWire *wire = dio_object_get_wires_in(self->members->pdata[i]); wire;
             wire = wire->next_in) {
            DioObject *source = wire->source.object;
            DioOsgDrive drive = {.target = wire->target};

            if (source->type == &dio_keyframes_type && !dio_object_get_wires_in(source) &&
                dio_port_equal(wire->source, dio_port(source, "value")))
                drive.keys = (DioKeyframes *) source;
            if (drive.keys && source->graph == dio_scene_get_graph(self->writer->scene))
                drive.clip = dio_keyframes_get_clip(drive.keys);
            if (has_channel(wire->target.object, wire->target.field))
                add_drive(self, drive);
        }
    }
}

DioOsgCast *dio_osg_cast_new(DioOsgWriter *writer)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_autoptr(GPtrArray) shapes = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tops = g_hash_table_new(NULL, NULL);
    g_autoptr(DioOsgCast) cast = g_new(DioOsgCast, 1);
    Planner planner = {writer, cast, members, shapes, seen, tops};
    DioOsgKept kept;

    *cast = (DioOsgCast){
        .parts = g_hash_table_new_full(NULL, NULL, NULL, free_part),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .deformed = g_hash_table_new_full(NULL, NULL, dio_object_unref, dio_osg_deformed_free),
        .clips = dio_clip_list(dio_scene_get_graph(writer->scene)),
        .drives = g_array_new(FALSE, FALSE, sizeof(DioOsgDrive)),
    };
    dio_node_refresh(dio_scene_get_root(writer->scene));
    find_members(&planner, dio_scene_get_root(writer->scene));

    g_autoptr(GPtrArray) materials =
        dio_graph_list(dio_scene_get_graph(writer->scene), &dio_material_type);
    for (guint i = 0; i < materials->len; i++)
        if (is_animated_material(materials->pdata[i]))
            get_part(&planner, materials->pdata[i])->is_stacked = TRUE;

    /* A lone clip of plain Transforms is better as paths, which a viewer plays unasked. */
    if (members->len == 0 &&
        (cast->clips->len == 0 ||
         (cast->clips->len == 1 && !dio_osg_kept_get(cast->clips->pdata[0], &kept))))
        return NULL;
    plan_skeletons(&planner);
    plan_drives(&planner);
    return g_steal_pointer(&cast);
}

DioObject *dio_osg_place_manager(DioOsgWriter *writer, DioObject *root)
{
    DioOsgCast *cast = writer->cast;
    DioOsgLexer callback;

    if (!cast || (cast->clips->len == 0 && cast->drives->len == 0))
        return root;
    if ((root->type == &dio_group_type || is_plain_transform(root)) &&
        !dio_osg_find_part(writer, root) && !dio_osg_has_path(root) &&
        !dio_osg_kept_find(root, "UpdateCallbacks", "UpdateCallback", &callback))
        return cast->manager = root;

    cast->manager = dio_object_new(&dio_group_type);
    dio_object_link(cast->manager, "children", root);
    dio_object_unref(root);
    return cast->manager;
}
