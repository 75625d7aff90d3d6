#include "render/state/state-tree.h"

#include "render/hash.h"
#include "render/state/user-programs.h"
#include "scene/image/findings.h"
#include "scene/nodes/clip-node.h"
#include "scene/nodes/environment.h"

#define MEMO_SIZE 256
#define REMAINS_TOLERATED 4096

struct DioStateTree {
    DioScene *scene;
    GPtrArray *nodes;        /* parents before their children */
    GPtrArray *environments; /* those whose holder is not a state set */
    GHashTable *children;    /* the nodes, by parent, holder and role */
    DioLookTable *looks;
    DioUserPrograms *programs; /* NULL if none runs */
    GArray *numbers;           /* of the look that is being resolved */
    guint n_refusals, n_surprises;
    DioStateNode overlay;
    DioStateNode *memo[MEMO_SIZE];
    guint64 look_revision, epoch, sorting_epoch;
};

static guint hash_node(gconstpointer key)
{
    const DioStateNode *node = key;
    return (guint) dio_hash_pointers(node->parent, node->holder) + node->role;
}

static gboolean nodes_equal(gconstpointer a, gconstpointer b)
{
    const DioStateNode *x = a, *y = b;
    return x->parent == y->parent && x->holder == y->holder && x->role == y->role;
}

static guint64 stamp_object(guint64 stamp, const DioObject *object)
{
    return object ? dio_hash_mix(dio_hash_mix(stamp, (guintptr) object), object->revision) : stamp;
}

static guint64 stamp_set(guint64 stamp, const DioStateSet *set)
{
    if (!set)
        return stamp;
    stamp = stamp_object(stamp, &set->object);
    for (guint i = 0; i < set->attributes.length; i++) {
        const DioLink *link = dio_links_at(&set->attributes, i);
        stamp = stamp_object(stamp_object(stamp, link->target), DIO_OBJECT(link->use));
        if (dio_attribute_type_get_class(link->target->type)->flags & DIO_ATTRIBUTE_HAS_PARTS)
            for (DioLinkIter map = {link->target}; dio_link_iter_next(&map);)
                stamp = stamp_object(stamp, map.link->target);
    }
    return stamp;
}

/* Changes whenever what the node's holder offers does. */
static guint64 take_stamp(const DioStateNode *node)
{
    const DioObject *holder = node->holder;

    if (!holder)
        return 0;
    if (holder->type == &dio_state_set_type)
        return stamp_set(0, (const DioStateSet *) holder);
    if (holder->type == &dio_clip_node_type)
        return stamp_set(dio_clip_node_get_numbers(holder), dio_object_get_state_set(holder));
    const DioObject *extra =
        node->parent ? dio_links_target(&((const DioEnvironment *) holder)->fog, 0) : holder;
    return stamp_set(stamp_object(0, extra), dio_object_get_state_set(holder));
}

static void compute_state(const DioStateNode *node, DioState *out)
{
    if (!node->parent) {
        dio_state_init(out, (const DioContext *) node->holder, NULL);
        out->guesses = TRUE;
        return;
    }
    dio_state_init_copy(out, node->parent->state);
    if (node->holder)
        dio_state_enter(out, node->holder, NULL);
}

/* Text keeps its own shader. */
static DioSharedLook *share_look(DioStateTree *self, const DioState *state, DioRole role)
{
    DioTranslation *translation = self->programs && role == DIO_ROLE_SURFACE
                                      ? dio_user_programs_choose(self->programs, state)
                                      : NULL;
    DioLook look;

    if (translation)
        dio_look_init_for_program(&look, state, translation, self->numbers);
    else
        dio_look_init(&look, state, role);
    return dio_look_table_share(self->looks, &look, translation ? self->numbers : NULL);
}

static void resolve(DioStateTree *self, DioStateNode *node)
{
    DioSharedLook *before = node->shared;
    DioState state;

    compute_state(node, &state);
    node->shared = share_look(self, &state, node->role);
    dio_state_clear(node->state ? node->state : &state);
    if (node->state)
        *node->state = state;
    node->stamp = take_stamp(node);
    node->resolved = self->epoch;
    if (before) {
        if ((before->pipeline->limits ^ node->shared->pipeline->limits) & DIO_LOOK_SORTED)
            self->sorting_epoch++;
        dio_look_table_release(self->looks, before);
    }
}

static DioStateNode *add_node(DioStateTree *self, const DioStateNode *key)
{
    DioStateNode *node = g_memdup2(key, sizeof *key), *parent = node->parent;

    if (node->holder)
        dio_object_ref(node->holder);
    node->was_in_scene = node->holder && node->holder->graph;
    if (parent && !parent->state) {
        parent->state = g_new(DioState, 1);
        compute_state(parent, parent->state);
    }
    resolve(self, node);
    g_ptr_array_add(self->nodes, node);
    node->index = self->nodes->len;
    g_hash_table_add(self->children, node);
    if (node->holder && node->holder->type != &dio_state_set_type)
        g_ptr_array_add(self->environments, node);
    return node;
}

static DioSharedLook *share_overlay(DioLookTable *looks)
{
    DioLook look;

    dio_look_init_plain(&look);
    look.pipeline.bin = DIO_OVERLAY_BIN;
    look.pipeline.features.tracking = DIO_TRACK_DIFFUSE;
    look.pipeline.features.blended = look.pipeline.raster.blend = TRUE;
    look.pipeline.raster.depth_function = DIO_COMPARE_LEQUAL;
    look.pipeline.raster.depth_write = FALSE;
    return dio_look_table_share(looks, &look, NULL);
}

DioStateTree *dio_state_tree_new(DioScene *scene, gboolean runs_programs)
{
    DioStateTree *self = g_new0(DioStateTree, 1);

    self->scene = scene;
    self->nodes = g_ptr_array_new();
    self->environments = g_ptr_array_new();
    self->children = g_hash_table_new(hash_node, nodes_equal);
    self->looks = dio_look_table_new();
    self->programs = runs_programs ? dio_user_programs_new() : NULL;
    self->numbers = g_array_new(FALSE, FALSE, sizeof(DioProgramNumber));
    self->n_refusals = dio_count_refusals();
    self->n_surprises = dio_images_count_surprises();
    self->overlay.shared = share_overlay(self->looks);
    self->look_revision = dio_scene_get_look_revision(scene);
    add_node(self, &(DioStateNode){.holder = DIO_OBJECT(dio_scene_get_context(scene))});
    return self;
}

static void free_node(DioStateTree *self, DioStateNode *node)
{
    dio_look_table_release(self->looks, node->shared);
    g_clear_pointer(&node->holder, dio_object_unref);
    if (node->state)
        dio_state_clear(node->state);
    g_free(node->state);
    g_free(node);
}

void dio_state_tree_retire(DioStateTree *self)
{
    for (guint i = 1; i < self->nodes->len; i++) {
        DioStateNode *node = self->nodes->pdata[i];

        node->is_retired =
            node->parent->is_retired || (node->was_in_scene && !node->holder->graph &&
                                         !(node->holder->flags & DIO_OBJECT_PARKED));
    }
}

void dio_state_tree_sweep(DioStateTree *self)
{
    guint count = 0;

    memset(self->memo, 0, sizeof self->memo);
    for (guint i = self->environments->len; i-- > 0;)
        if (((DioStateNode *) self->environments->pdata[i])->is_retired)
            g_ptr_array_remove_index_fast(self->environments, i);
    for (guint i = 0; i < self->nodes->len; i++) {
        DioStateNode *node = self->nodes->pdata[i];

        if (node->is_retired) {
            g_hash_table_remove(self->children, node);
            free_node(self, node);
        } else {
            self->nodes->pdata[count++] = node;
            node->index = count;
        }
    }
    g_ptr_array_set_size(self->nodes, (int) count);
}

void dio_state_tree_free(DioStateTree *self)
{
    for (guint i = 0; i < self->nodes->len; i++)
        free_node(self, self->nodes->pdata[i]);
    g_ptr_array_unref(self->nodes);
    g_ptr_array_unref(self->environments);
    g_hash_table_unref(self->children);
    dio_look_table_release(self->looks, self->overlay.shared);
    dio_look_table_free(self->looks);
    g_clear_pointer(&self->programs, dio_user_programs_free);
    g_array_unref(self->numbers);
    g_free(self);
}

/* Giving a node another state set or fog moves things, and so is no change of look. */
static gboolean some_holder_was_relinked(const DioStateTree *self)
{
    for (guint i = 0; i < self->environments->len; i++) {
        const DioStateNode *node = self->environments->pdata[i];
        if (node->stamp != take_stamp(node))
            return TRUE;
    }
    return FALSE;
}

static gboolean was_refused(const DioStateNode *node)
{
    const DioTranslation *translation = node->shared->pipeline->features.user.translation;
    return translation && dio_translation_has_failed(translation);
}

gboolean dio_state_tree_update(DioStateTree *self)
{
    const guint64 look_revision = dio_scene_get_look_revision(self->scene);
    const guint64 next_epoch = self->epoch + 1;
    const guint n_refusals = dio_count_refusals(), n_surprises = dio_images_count_surprises();
    const gboolean is_surprised = n_surprises != self->n_surprises;
    guint remains = 0;

    if (dio_state_tree_get_root(self)->holder != DIO_OBJECT(dio_scene_get_context(self->scene)))
        return FALSE;
    if (look_revision == self->look_revision && n_refusals == self->n_refusals && !is_surprised &&
        !some_holder_was_relinked(self))
        return TRUE;
    self->look_revision = look_revision;
    self->n_refusals = n_refusals;
    self->n_surprises = n_surprises;

    for (guint i = 0; i < self->nodes->len; i++) {
        DioStateNode *node = self->nodes->pdata[i];
        remains += node->holder && node->holder->n_users == 0;
        if ((node->parent && node->parent->resolved == next_epoch) ||
            node->stamp != take_stamp(node) || was_refused(node) ||
            (is_surprised && dio_shared_look_may_be_misled(node->shared))) {
            self->epoch = next_epoch;
            resolve(self, node);
        }
    }
    return remains < MAX(REMAINS_TOLERATED, self->nodes->len / 2);
}

guint64 dio_state_tree_get_epoch(const DioStateTree *self)
{
    return self->epoch;
}

guint64 dio_state_tree_get_sorting_epoch(const DioStateTree *self)
{
    return self->sorting_epoch;
}

DioStateNode *dio_state_tree_get_root(const DioStateTree *self)
{
    return self->nodes->pdata[0];
}

DioStateNode *dio_state_tree_get_overlay(DioStateTree *self)
{
    return &self->overlay;
}

static DioStateNode *find_child(DioStateTree *self, DioStateNode *parent, DioObject *holder,
                                DioRole role)
{
    DioStateNode **memo = &self->memo[dio_hash_pointers(parent, holder) % MEMO_SIZE];

    if (!*memo || (*memo)->parent != parent || (*memo)->holder != holder || (*memo)->role != role) {
        const DioStateNode key = {.parent = parent, .holder = holder, .role = role};
        DioStateNode *node = g_hash_table_lookup(self->children, &key);
        *memo = node ? node : add_node(self, &key);
    }
    return *memo;
}

DioStateNode *dio_state_tree_enter(DioStateTree *self, DioStateNode *parent, gpointer holder)
{
    /* By the set where that is all there is, so that its many users share one node. */
    if (!dio_object_is_a(holder, &dio_environment_type) &&
        !dio_object_is_a(holder, &dio_clip_node_type))
        holder = dio_object_get_state_set(holder);
    return holder ? find_child(self, parent, holder, DIO_ROLE_SURFACE) : parent;
}

DioStateNode *dio_state_tree_enter_role(DioStateTree *self, DioStateNode *parent, DioRole role)
{
    return find_child(self, parent, NULL, role);
}
