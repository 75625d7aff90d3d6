/* The walk over the scene's tree. */
#include "formats/export/bake/baker.h"

#include "core/limits.h"
#include "engines/clip.h"
#include "formats/export/hash.h"
#include "scene/nodes/environment.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/transform.h"
#include "scene/placing.h"
#include "scene/rig/rigged-shape.h"
#include "scene/sim/dof.h"

#include <glib/gi18n-lib.h>

typedef struct {
    gconstpointer key[2]; /* the state outside, and the state set or else its holder */
    DioState state;
} Entered;

static guint hash_entered(gconstpointer key)
{
    return dio_hash_memory(key, sizeof((Entered *) NULL)->key);
}

static gboolean entered_equal(gconstpointer a, gconstpointer b)
{
    const Entered *x = a, *y = b;
    return x->key[0] == y->key[0] && x->key[1] == y->key[1];
}

static void entered_free(gpointer data)
{
    dio_state_clear(&((Entered *) data)->state);
    g_free(data);
}

void dio_baker_init_states(DioBaker *self)
{
    self->states = g_hash_table_new_full(hash_entered, entered_equal, entered_free, NULL);
}

void dio_baker_check_state_set(DioBaker *self, const DioStateSet *set)
{
    dio_baker_check(self, set, NULL);
    for (guint i = 0; i < set->attributes.length; i++)
        dio_baker_check(self, dio_links_target(&set->attributes, i), NULL);
}

const DioState *dio_baker_enter(DioBaker *self, const DioState *state, gconstpointer holder)
{
    if (!(self->bake->flags & DIO_BAKE_LOOKS) || !dio_state_is_held_by(holder))
        return state;
    const DioStateSet *set = dio_object_get_state_set(holder);
    gconstpointer key[] = {state, dio_object_is_a(holder, &dio_environment_type) ? holder : set};
    Entered *entered = g_hash_table_lookup(self->states, key);

    if (!entered) {
        entered = g_new(Entered, 1);
        *entered = (Entered){{key[0], key[1]}};
        dio_state_init_copy(&entered->state, state);
        dio_state_enter(&entered->state, holder, NULL);
        g_hash_table_add(self->states, entered);
        if (set)
            dio_baker_check_state_set(self, set);
    }
    return &entered->state;
}

guint dio_baker_add_node(DioBaker *self, guint parent, DioNode *source, const DioPlacing *placing)
{
    const DioBakedNode node = {source,       NULL,
                               parent,       DIO_NO_INDEX,
                               DIO_NO_INDEX, placing ? *placing : DIO_PLACING_IDENTITY};

    g_array_append_val(self->bake->nodes, node);
    return self->bake->nodes->len - 1;
}

void dio_baker_add_mover(DioBaker *self, DioNode *source, guint child, DioMove move, guint node)
{
    const DioMover mover = {source, child, move, node};
    g_array_append_val(self->bake->movers, mover);
}

guint dio_baker_add_matrix(DioBaker *self, guint parent, DioNode *source, const DioMat4 *matrix)
{
    DioPlacing parts[2];

    if (dio_placing_split(matrix, parts) == 2)
        return dio_baker_add_node(self, dio_baker_add_node(self, parent, NULL, &parts[0]), source,
                                  &parts[1]);
    return dio_baker_add_node(self, parent, source, &parts[0]);
}

void dio_object_rest(gconstpointer object, const DioField *field, gpointer member)
{
    DioValue value;

    for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in) {
        if (wire->target.field == field && wire->source.object->type == &dio_keyframes_type &&
            dio_keyframes_get_clip((const DioKeyframes *) wire->source.object)) {
            dio_object_peek_authored(object, field, &value);
            memcpy(member, value.numbers, dio_kind_size(value.kind));
        }
    }
}

/* Each driven field gets a part of a node to itself: residual, then placing, then pivot. The
 * node with the Transform's name thus has its origin at the pivot. */
static guint add_transform_in_parts(DioBaker *self, DioNode *node, guint parent, DioPose *pose)
{
    static const char *const names[] = {"translation", "rotation", "scale", "matrix", "pivot"};
    gpointer members[] = {&pose->translation, &pose->rotation, &pose->scale, &pose->residual,
                          &pose->pivot};
    gboolean driven[G_N_ELEMENTS(names)];

    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        const DioField *field = dio_object_find_field(node, names[i]);
        driven[i] = dio_baker_is_driven(self, node, field);
        dio_object_rest(node, field, members[i]);
    }
    if (driven[3]) {
        const DioPlacing outer = dio_placing_from_matrix(&pose->residual);
        parent = dio_baker_add_node(self, parent, NULL, &outer);
        for (guint i = 0; i < 3; i++)
            dio_baker_add_mover(self, node, 0, DIO_MOVE_RESIDUAL_TRANSLATION + i, parent);
    } else if (!dio_mat4_near(&pose->residual, &dio_mat4_identity, 0)) {
        parent = dio_baker_add_matrix(self, parent, NULL, &pose->residual);
    }

    const DioPlacing own = {pose->translation, dio_rotation_to_quat(pose->rotation), pose->scale};
    guint index = dio_baker_add_node(self, parent, node, &own);
    for (guint i = 0; i < 3; i++)
        if (driven[i])
            dio_baker_add_mover(self, node, 0, DIO_MOVE_TRANSLATION + i, index);

    if (driven[4] || dio_vec3_length(pose->pivot) > 0) {
        DioPlacing inner = DIO_PLACING_IDENTITY;
        inner.translation = dio_vec3_scale(pose->pivot, -1);
        index = dio_baker_add_node(self, index, NULL, &inner);
        if (driven[4])
            dio_baker_add_mover(self, node, 0, DIO_MOVE_PIVOT, index);
    }
    return index;
}

/* Returns the node that its children go in. */
static guint add_transform(DioBaker *self, DioNode *node, guint parent)
{
    DioPose pose;
    DioMat4 matrix;

    dio_transform_get_pose((const DioTransform *) node, &pose);
    const gboolean has_pivot = dio_vec3_length(pose.pivot) > 0;

    if (self->bake->flags & DIO_BAKE_MOTION && (has_pivot || dio_baker_has_driven(self, node)))
        return add_transform_in_parts(self, node, parent, &pose);
    if (!has_pivot && dio_mat4_near(&pose.residual, &dio_mat4_identity, 0)) {
        const DioPlacing own = {pose.translation, dio_rotation_to_quat(pose.rotation), pose.scale};
        return dio_baker_add_node(self, parent, node, &own);
    }
    dio_pose_to_matrix(&pose, &matrix);
    return dio_baker_add_matrix(self, parent, node, &matrix);
}

static void note_left_out(DioBaker *self, DioNode *node, DioNode *child)
{
    if (dio_baker_is_off_screen(child))
        dio_output_lose(self->output, child, _("it draws off the screen, so it is left out"));
    else if (dio_node_follows_eye(child) && dio_node_get_class(child)->children)
        dio_output_lose(self->output, child, _("it is fixed to the screen, so it is left out"));
    else if (dio_type_has_levels(node->object.type))
        dio_output_lose(self->output, node, _("only the finest level of detail is kept"));
    else if (!dio_object_get_foreign_class(node))
        dio_output_lose(self->output, child, _("it does not show, so it is left out"));
}

static void check_proxied(DioBaker *self, const DioProxy *proxy)
{
    g_autoptr(GPtrArray) clips = dio_clip_list(dio_scene_get_graph(proxy->scene));

    if (proxy->scene->incomplete)
        dio_output_lose(self->output, proxy, _("what could not be read from its file is left out"));
    for (guint i = 0; self->bake->flags & DIO_BAKE_MOTION && i < clips->len; i++)
        if (!((DioClip *) clips->pdata[i])->active)
            dio_output_lose(self->output, proxy, _("the clips that it does not play are left out"));
}

static void check_group(DioBaker *self, DioNode *node)
{
    static const char *const kept[] = {"translation", "rotation", "scale", "pivot",
                                       "matrix",      "mask",     NULL};
    const DioNodeClass *klass = dio_node_get_class(node);

    if (!klass->shows || klass->get_copies || dio_object_get_foreign_class(node) ||
        !(self->bake->flags & DIO_BAKE_MOTION))
        dio_baker_check(self, node, kept);
    if (klass->place && !klass->get_pass && dio_node_has_own(node, DIO_TRAIT_VIEW_DEPENDENT))
        dio_output_lose(self->output, node, _("it no longer turns towards the eye"));
    if (node->object.type == &dio_proxy_type && !dio_proxy_get_scene((DioProxy *) node))
        dio_output_lose(self->output, node, _("its file cannot be read, so it is left out"));
    else if (node->object.type == &dio_proxy_type)
        check_proxied(self, (DioProxy *) node);
    if (node->object.type == &dio_environment_type && node->traits & DIO_TRAIT_LIGHT &&
        self->bake->flags & DIO_BAKE_STAGE && node != dio_scene_get_root(self->output->scene))
        dio_output_lose(self->output, node, _("its lights shine on the whole scene"));
}

static gboolean is_shape(const DioNode *node)
{
    return dio_node_get_class(node)->geometry != NULL;
}

/* Whether @node is the root of a named Proxy's file, and would add nothing to the Proxy's node. */
static gboolean is_bare_content(const DioBaker *self, const DioNode *node, guint parent)
{
    const DioNode *above =
        parent != DIO_NO_INDEX ? dio_bake_get_node(self->bake, parent)->source : NULL;

    return dio_object_is_a(above, &dio_proxy_type) && above->object.name &&
           node->object.type == &dio_group_type &&
           dio_object_is_default(node, dio_object_find_field(node, "user-data"));
}

/* Adds to @spot the nodes by which @parent gates and places the visited child. FALSE if that is
 * left out. */
static gboolean admit(DioBaker *self, DioNode *parent, const DioVisit *visit, DioSpot *spot)
{
    const DioShown shown = dio_baker_choose(self, parent, visit->index);

    if (shown == DIO_SHOWN_NEVER) {
        note_left_out(self, parent, visit->node);
        return FALSE;
    }
    if (shown == DIO_SHOWN_AT_TIMES) {
        DioPlacing gate = DIO_PLACING_IDENTITY;
        if (visit->absence)
            gate.scale = dio_vec3(0, 0, 0);
        spot->parent = dio_baker_add_node(self, spot->parent, NULL, &gate);
        dio_baker_add_mover(self, parent, visit->index, DIO_MOVE_SHOWING, spot->parent);
    }
    if (!visit->copy && !dio_node_is_placing(parent) && dio_node_get_class(parent)->place) {
        DioMat4 matrix = dio_mat4_identity;
        dio_node_place(parent, visit->index, NULL, &matrix);
        spot->parent = dio_baker_add_matrix(self, spot->parent, NULL, &matrix);
    }
    return TRUE;
}

static void open_group(DioBaker *self, DioNode *node, DioSpot spot)
{
    const DioLinks *children = dio_node_get_children(node);
    DioBakerLevel level = {.first = self->bake->nodes->len};

    check_group(self, node);
    if (dio_object_is_a(node, &dio_transform_type)) {
        spot.parent = add_transform(self, node, spot.parent);
        /* A joint has a skin among its users, besides its parent. */
        if (node->object.users && node->object.users->next_user &&
            self->bake->flags & DIO_BAKE_MOTION)
            g_hash_table_insert(self->joints, node, GUINT_TO_POINTER(spot.parent));
        for (guint i = 0; i < children->length; i++)
            level.n_shapes += is_shape(dio_links_target(children, i));
    } else if (node->object.type == &dio_dof_type) {
        spot.parent = dio_baker_add_joint(self, node, spot.parent);
    } else if (!is_bare_content(self, node, spot.parent)) {
        spot.parent = dio_baker_add_node(self, spot.parent, node, NULL);
    }
    if (node->object.type == &dio_light_source_type)
        dio_baker_add_light_source(self, node, &spot);
    spot.crops = dio_cropping_enter(spot.crops, node, &spot.world);
    if (spot.crops && self->bake->flags & DIO_BAKE_MOTION && dio_baker_has_driven(self, node))
        dio_output_lose(self->output, node, _("what it holds is cropped as it stands now"));
    if (spot.crops)
        g_ptr_array_add(self->crops, spot.crops);
    level.inside = spot;
    g_array_append_val(self->levels, level);
}

/* Copies may turn out to need more nodes than were counted. */
gboolean dio_baker_is_overgrown(const DioBaker *self)
{
    return self->bake->nodes->len > DIO_MAX_PATHS &&
           dio_scene_get_root(self->output->scene)->traits & DIO_TRAIT_COPIES;
}

static const DioBakerLevel *get_level(const DioBaker *self)
{
    return &g_array_index(self->levels, DioBakerLevel, self->levels->len - 1);
}

/* Whether it is left to the tiles, or cropped away. */
static gboolean is_elsewhere(const DioBaker *self, DioNode *node, const DioSpot *spot)
{
    return dio_baker_is_hollow(self, node) ||
           (spot->crops && node->bound.radius >= 0 && !dio_baker_has_driven(self, node) &&
            dio_cropping_classify_node(spot->crops, node, &spot->world) == DIO_REGION_CUT &&
            !(self->bake->flags & DIO_BAKE_MOTION && node->traits & DIO_TRAIT_RIGGED));
}

static gboolean enter(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    DioBaker *self = data;
    const DioVisit *parent = dio_walk_get_parent(walk);
    DioNode *node = visit->node;
    DioSpot spot = get_level(self)->inside;

    if (g_cancellable_is_cancelled(self->output->cancellable) || dio_baker_is_overgrown(self))
        dio_walk_stop(walk);
    spot.world = visit->world;
    if (parent && is_elsewhere(self, node, &spot) &&
        dio_baker_choose(self, parent->node, visit->index) != DIO_SHOWN_NEVER)
        return FALSE;
    if (parent && (!admit(self, parent->node, visit, &spot) ||
                   (visit->copy && !dio_baker_place_copy(self, parent->node, visit, &spot)))) {
        if (visit->copy)
            dio_walk_skip_own_copies(walk);
        return FALSE;
    }
    spot.state = dio_baker_enter(self, spot.state, node);
    if (dio_node_get_class(node)->children) {
        open_group(self, node, spot);
        return TRUE;
    }
    /* It may go in the node of its Transform, where a reader would give it back so. */
    dio_baker_add_leaf(self, node, &spot,
                       parent && dio_object_is_a(parent->node, &dio_transform_type) &&
                           (dio_node_get_children(parent->node)->length == 1 ||
                            (get_level(self)->n_shapes == 1 && is_shape(node))));
    return FALSE;
}

static void leave(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    DioBaker *self = data;

    dio_baker_end_skins(self, visit->node, get_level(self)->first);
    g_array_set_size(self->levels, self->levels->len - 1);
}

void dio_baker_add_tree(DioBaker *self, DioNode *top, const DioSpot *spot)
{
    const guint depth = self->levels->len;

    g_array_append_vals(self->levels, &(DioBakerLevel){*spot}, 1);
    dio_stage_visit_node(&dio_baker_stage, top, &spot->world,
                         &(DioVisitor){enter, leave, DIO_VISIT_ABSENT}, self);
    g_array_set_size(self->levels, depth);
}
