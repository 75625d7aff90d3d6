#include "render/cull/culler.h"

#include "core/limits.h"
#include "render/cull/clouds.h"
#include "render/cull/throng.h"
#include "scene/crop/crop.h"
#include "scene/nodes/environment.h"
#include "scene/prefetch.h"
#include "scene/walk/offscreen.h"

#define LOOKAHEAD 6
/* What an empty fleeting part costs, counted in paths. */
#define FLEETING_PATHS 32

static const DioColor level_tints[] = {
    {0.35, 0.85, 0.4, 1}, {1, 0.85, 0.25, 1}, {1, 0.5, 0.2, 1},
    {0.95, 0.3, 0.35, 1}, {0.75, 0.45, 1, 1}, {0.3, 0.6, 1, 1},
};

static inline gboolean depends_on_view(const DioNode *node)
{
    return dio_node_has_own(node, DIO_TRAIT_VIEW_DEPENDENT);
}

static inline gboolean is_casting(const DioCuller *self)
{
    return self->pass->canvas.kind == DIO_ONTO_SHADOW_MAP;
}

void dio_culler_init(DioCuller *self, const DioCullKit *kit, DioPass *pass)
{
    *self = (DioCuller){kit, pass, &pass->view, .budget = DIO_MAX_PATHS, .mask = G_MAXUINT32};
    dio_frustum_init(&self->frustum, &pass->view);
}

void dio_culler_finish(DioCuller *self)
{
    DioPass *pass = self->pass;

    pass->over_budget = self->budget == 0;
    pass->list = dio_queue_finish(pass->queue, self->kit->policy);
    dio_frustum_get_projection(&self->frustum, &pass->view, &pass->projection);
}

static void record_part(DioCuller *self, const DioDrawKey *key, const DioMat4 *world)
{
    const DioChunkItem item = {key->mesh, key->state, *world};

    if (dio_state_node_get_pipeline(key->state)->limits & DIO_LOOK_SORTED ||
        key->mesh->surface.cloud)
        self->budget = 0;
    else
        g_array_append_val(self->recording, item);
}

static inline DioStateNode *get_part_state(const DioCuller *self, const DioPart *part,
                                           DioStateNode *state)
{
    if (part->geometry && part->geometry->state.length)
        state = dio_state_tree_enter(self->kit->states, state, part->geometry);
    if (G_UNLIKELY(part->coat))
        state = dio_state_tree_enter(self->kit->states, state, part->coat);
    return part->role == DIO_ROLE_SURFACE
               ? state
               : dio_state_tree_enter_role(self->kit->states, state, part->role);
}

/* Notes the depths of a part whose node's bound says nothing of it. FALSE if it is out of view. */
static gboolean note_unbounded(DioCuller *self, const DioPart *part, const DioAabb *box,
                               const DioMat4 *world)
{
    const double nearest = self->frustum.nearest;

    if (dio_frustum_classify(&self->frustum, dio_bound_transform(dio_aabb_to_bound(box), world)) ==
        DIO_SIGHT_NONE)
        return FALSE;
    dio_frustum_note_box(&self->frustum, box, world);
    if (part->is_fleeting && !is_casting(self))
        dio_frustum_slight(&self->frustum, nearest);
    return TRUE;
}

static inline void visit_part(DioCuller *self, const DioNode *node, const DioPart *part,
                              const DioCullPlace *place)
{
    DioDrawKey key = {dio_mesh_cache_get(self->kit->meshes, part), .scope = place->scope,
                      .tint = part->color ? part->color : place->tint, .cropping = place->cropping};
    DioMat4 placed;

    if (!key.mesh)
        return;
    key.state = get_part_state(self, part, place->state);

    const DioMat4 *world = dio_surface_place(&key.mesh->surface, part->matrix, &placed);
    if (self->recording) {
        record_part(self, &key, world);
        return;
    }

    const DioPipeline *pipeline = dio_state_node_get_pipeline(key.state);
    if ((is_casting(self) && !pipeline->casts) ||
        (part->role == DIO_ROLE_SCREEN_TEXT && self->pass->is_monitor))
        return;
    key.mirrored = dio_pipeline_is_mirrored(pipeline, part->matrix);
    if (part->pose)
        key.deformation = dio_poses_add(self->kit->poses, part->pose, part->geometry);

    const DioAabb *box = key.deformation ? &part->pose->box : &key.mesh->surface.box;
    if (G_UNLIKELY(node->traits & DIO_TRAIT_UNBOUNDED)) {
        if (part->role != DIO_ROLE_SCREEN_TEXT && !note_unbounded(self, part, box, world))
            return;
    } else if (!place->settled) {
        dio_frustum_note_box(&self->frustum, box, world);
    }
    if (G_UNLIKELY(place->crowded) && pipeline->features.lit)
        key.scope = dio_lights_choose(self->pass->lights, place->scope,
                                      dio_bound_transform(dio_aabb_to_bound(box), world), TRUE);
    if (G_UNLIKELY(key.mesh->surface.cloud))
        dio_cloud_cull(self, &key, world);
    else
        dio_queue_add_instance(self->pass->queue, &key, world);
}

static void visit_leaf(DioCuller *self, DioNode *node, const DioCullPlace *place)
{
    DioParts i;

    if (G_UNLIKELY(self->recording) && node->traits & (DIO_TRAIT_LIVE | DIO_TRAIT_VIEW_DEPENDENT)) {
        self->budget = 0;
        return;
    }
    for (dio_parts_init(&i, node, self->view, place->world); dio_parts_next(&i);) {
        /* It is made for each path, so the limit on those bounds its time and memory too. */
        if (G_UNLIKELY(i.part.is_fleeting))
            self->budget -= MIN(self->budget, FLEETING_PATHS + i.part.surface->n_vertices / 2);
        /* A line around each puff of smoke would hide it. */
        if (i.part.shows && !(i.part.is_fleeting && self->pass->canvas.kind == DIO_ONTO_MASK))
            visit_part(self, node, &i.part, place);
    }
}

/* Lights are thinned on the way down, so that a room's few serve all that is in it. */
static void thin_lights(DioCuller *self, const DioNode *node, DioCullPlace *place)
{
    if (!self->pass->lights)
        place->crowded = FALSE;
    else if (!place->unplaced && !(node->traits & DIO_TRAIT_UNBOUNDED))
        dio_cull_place_set_scope(
            place, dio_lights_choose(self->pass->lights, place->scope,
                                     dio_bound_transform(node->bound, place->world), FALSE));
}

static inline void take_state(DioCuller *self, DioNode *node, DioCullPlace *place)
{
    /* The exact type is compared because this is the innermost loop. */
    const gboolean is_environment = node->object.type == &dio_environment_type;

    if (node->state.length || is_environment || node->traits & DIO_TRAIT_PLANES)
        place->state = dio_state_tree_enter(self->kit->states, place->state, node);
    if (!(node->traits & DIO_TRAIT_LIGHT) || !self->pass->lights)
        return;
    if (is_environment)
        dio_cull_place_set_scope(
            place, dio_lights_enter(self->pass->lights, place->scope, node, place->world));
    else if (node->object.type == &dio_shadowed_scene_type)
        dio_cull_place_set_scope(place,
                                 dio_lights_enter_shadowed(self->pass->lights, place->scope,
                                                           (DioShadowedScene *) node, place->world,
                                                           place->state, place->cropping));
}

/* FALSE if nothing of @node is left. Below what is kept whole, nothing is tested. */
static gboolean crop(DioCuller *self, DioNode *node, DioCullPlace *place)
{
    const DioRegionSide side = dio_cropping_classify_node(place->cropping, node, place->world);

    if (side == DIO_REGION_KEPT)
        place->cropping = NULL;
    if (dio_node_is_crop(node) && self->recording)
        self->budget = 0;
    else if (dio_node_is_crop(node))
        place->cropping = dio_pass_enter_crop(self->pass, place->cropping, node, place->world);
    return side != DIO_REGION_CUT;
}

/* What a camera draws for a texture may well end up in the world. */
static gboolean is_unwanted_overlay(const DioCuller *self, const DioNode *node)
{
    return self->kit->only_world && self->pass->canvas.kind == DIO_ONTO_PICTURE &&
           dio_node_follows_eye(node) && !dio_node_is_offscreen(node);
}

static inline gboolean enter(DioCuller *self, DioNode *node, DioCullPlace *place)
{
    if (!self->budget)
        return FALSE;
    self->budget--;
    if (dio_stage_judge(&self->kit->stage, node) || !(node->mask & self->mask))
        return FALSE;

    if (node->traits & DIO_TRAIT_UNBOUNDED && node->bound.radius < 0 &&
        (is_casting(self) || is_unwanted_overlay(self, node)))
        return FALSE;
    if (!place->settled && !place->unplaced && !(node->traits & DIO_TRAIT_UNBOUNDED)) {
        if (node->bound.radius < 0)
            return FALSE;
        const DioSight sight =
            dio_frustum_classify(&self->frustum, dio_bound_transform(node->bound, place->world));
        if (sight == DIO_SIGHT_NONE)
            return FALSE;
        place->settled = sight == DIO_SIGHT_SETTLED;
    }
    if (G_UNLIKELY(place->cropping || dio_node_is_crop(node)) && !crop(self, node, place))
        return FALSE;
    take_state(self, node, place);
    if (G_UNLIKELY(place->crowded))
        thin_lights(self, node, place);
    return TRUE;
}

gboolean dio_culler_enter(DioCuller *self, DioNode *node, DioCullPlace *place)
{
    return enter(self, node, place);
}

static gboolean choose_child(const DioCuller *self, DioNode *node, guint index, DioCullPlace *place)
{
    if (self->pass->shading == DIO_SHADING_LOD_LEVELS && dio_type_has_levels(node->object.type))
        place->tint = &level_tints[index % G_N_ELEMENTS(level_tints)];
    return dio_stage_chooses(&self->kit->stage, node, index, self->view, place->world);
}

gboolean dio_culler_follow(const DioCuller *self, const DioLink *link, guint *index,
                           DioCullPlace *place, DioMat4 *storage)
{
    DioNode *node = DIO_NODE(link->owner);
    const DioLinks *children = dio_node_get_children(node);

    if (dio_node_get_class(node)->shows || depends_on_view(node))
        for (guint n = 0; n < children->length && dio_links_at(children, *index) != link; n++)
            *index = (*index + 1) % children->length;
    if (!choose_child(self, node, *index, place))
        return FALSE;
    if (!dio_node_get_class(node)->get_pass)
        dio_culler_place_child(self, node, *index, place, storage);
    return TRUE;
}

guint dio_culler_record(const DioCuller *self, DioNode *node, DioStateNode *state, guint limit,
                        GArray *items)
{
    DioCuller culler = *self;
    const DioCullPlace place = {&dio_mat4_identity, state, .settled = TRUE, .small = TRUE};

    culler.recording = items;
    culler.budget = limit;
    dio_culler_visit(&culler, node, &place);
    return culler.budget ? limit - culler.budget : 0;
}

static guint record(gpointer data, DioNode *node, DioStateNode *state, GArray *items)
{
    return dio_culler_record(data, node, state, G_MAXUINT, items);
}

/* Visits @node, using up @place. */
static void descend(DioCuller *self, DioNode *node, DioCullPlace *place);

static inline void visit_member(DioCuller *self, const DioMember *member, const DioCullPlace *place)
{
    if (member->reach && !self->kit->stage.force_lod) {
        const DioBound reach = dio_bound_transform(*member->reach, place->world);
        if (dio_vec3_distance(reach.center, dio_view_get_eye(self->view)) > reach.radius)
            return;
    }
    DioCullPlace own = *place;
    own.small = member->weight < DIO_CELL_MIN_WEIGHT;
    descend(self, member->node, &own);
}

static void visit_piece(DioCuller *self, const DioCell *cell, const DioPiece *piece,
                        DioCullPlace *place)
{
    const DioDrawKey base = {.scope = place->scope, .tint = place->tint};

    if (dio_chunk_queue(piece->chunk, self->pass->queue, place->settled ? NULL : &self->frustum,
                        place->world, &base)) {
        self->budget -= MIN(self->budget, piece->visits);
        return;
    }
    for (guint i = piece->first; i <= piece->last; i++)
        if (cell->members[i].piece == piece)
            visit_member(self, &cell->members[i], place);
}

static inline const DioMember *get_step(const DioCell *cell, guint step)
{
    return &cell->members[g_array_index(cell->steps, guint, MIN(step, cell->steps->len - 1))];
}

/* FALSE if the node has no cell yet. */
static gboolean visit_cell(DioCuller *self, DioNode *node, DioCullPlace *place)
{
    const DioCell *cell = dio_cells_get(self->kit->cells, node, place->state, record, self);

    if (!cell)
        return FALSE;
    for (guint i = 0; i < cell->steps->len && self->budget; i++) {
        const DioMember *member = get_step(cell, i);

        dio_node_prefetch(get_step(cell, i + 2 * LOOKAHEAD)->node);
        dio_group_prefetch_link(get_step(cell, i + LOOKAHEAD)->node);

        if (member->piece)
            visit_piece(self, cell, member->piece, place);
        else
            visit_member(self, member, place);
    }
    return TRUE;
}

static void visit_chosen(DioCuller *self, DioNode *node, const DioLinks *children,
                         const DioCullPlace *place)
{
    DioMat4 storage;

    for (guint i = 0; i < children->length; i++) {
        DioCullPlace own = *place;
        if (G_UNLIKELY(dio_node_get_class(node)->get_copies)) {
            dio_throng_cull(self, node, i, place, NULL, NULL);
            continue;
        }
        if (!choose_child(self, node, i, &own))
            continue;
        dio_culler_place_child(self, node, i, &own, &storage);
        descend(self, dio_links_target(children, i), &own);
    }
}

/* FALSE where the children are drawn just once, as they are. */
static gboolean visit_coats(DioCuller *self, DioNode *node, const DioLinks *children,
                            const DioCullPlace *place)
{
    DioStateSet *const *coats;
    const guint count = self->pass->canvas.kind == DIO_ONTO_PICTURE || self->recording
                            ? dio_node_get_class(node)->get_coats(node, &coats)
                            : 0;

    for (guint i = 0; i < count; i++) {
        DioCullPlace own = *place;
        own.state = dio_state_tree_enter(self->kit->states, place->state, coats[i]);
        visit_chosen(self, node, children, &own);
    }
    return count > 0;
}

/* Kept out of descend(), which recurses, for the room that it takes on the stack. */
G_NO_INLINE static void visit_pass(DioCuller *self, DioNode *node, const DioLinks *children,
                                   const DioCullPlace *place)
{
    DioCullPlace own = *place;
    DioCuller inner;
    DioMat4 storage;

    if (!dio_culler_open(self, node, &inner, &own, &storage))
        return;
    for (guint i = 0; i < children->length; i++)
        dio_culler_visit(&inner, dio_links_target(children, i), &own);
    dio_culler_close(self, &inner);
}

static void descend(DioCuller *self, DioNode *node, DioCullPlace *place)
{
    DioMat4 storage;

    /* The last child takes over the place, which spares a chain of single children all copying. */
    while (enter(self, node, place)) {
        const DioNodeClass *klass = dio_node_get_class(node);
        if (!klass->children) {
            visit_leaf(self, node, place);
            return;
        }

        const DioLinks *children = klass->children(node);
        if (klass->shows || depends_on_view(node)) {
            if (G_UNLIKELY(self->recording) && depends_on_view(node) && !klass->shows_level)
                self->budget = 0;
            else
                (klass->get_pass ? visit_pass : visit_chosen)(self, node, children, place);
            return;
        }
        if (G_UNLIKELY(klass->get_coats) && visit_coats(self, node, children, place))
            return;
        dio_culler_place_child(self, node, 0, place, &storage);
        if (!children->length ||
            (self->kit->cells && !self->recording && !place->crowded && !place->cropping &&
             (!place->small || children->length >= DIO_CELL_MIN_WEIGHT) &&
             visit_cell(self, node, place)))
            return;
        for (guint i = 0; i + 1 < children->length; i++) {
            if (i + 2 * LOOKAHEAD < children->length) {
                __builtin_prefetch(dio_links_at(children, i + 2 * LOOKAHEAD));
                dio_node_prefetch(dio_links_target(children, i + LOOKAHEAD));
            }
            dio_culler_visit(self, dio_links_target(children, i), place);
        }
        node = dio_links_target(children, children->length - 1);
    }
}

void dio_culler_visit(DioCuller *self, DioNode *node, const DioCullPlace *place)
{
    DioCullPlace own = *place;

    descend(self, node, &own);
}

/* On the way down to an isolated node. */
typedef struct {
    DioCuller *culler;
    DioCullPlace *place;
    const DioMat4 *root; /* where the root stands, when that node's space is the world */
} Descent;

static gboolean inherit(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    const Descent *self = data;
    DioMat4 world;

    if (!visit->is_above)
        return FALSE;
    dio_mat4_multiply(self->root, &visit->world, &world);
    self->place->world = &world;
    take_state(self->culler, visit->node, self->place);
    self->place->world = &dio_mat4_identity;
    return TRUE;
}

DioNode *dio_culler_begin(DioCuller *self, DioCullPlace *out)
{
    const DioStage *stage = &self->kit->stage;
    DioMat4 root = dio_mat4_identity;

    *out = (DioCullPlace){&dio_mat4_identity, dio_state_tree_get_root(self->kit->states),
                          .unplaced = dio_stage_pins(stage, stage->isolate)};
    if (stage->isolate) {
        DioMat4 own;
        dio_path_get_inner_world(stage->isolate, NULL, &own);
        dio_mat4_invert(&own, &root);
    }
    dio_cull_place_set_scope(out, dio_lights_begin(self->pass->lights, stage, &root));
    dio_planes_search(&self->pass->planes, stage, dio_scene_get_root(stage->scene), &root);
    self->pass->section = dio_plane_transform(stage->section, &stage->view->world_to_eye);
    if (!stage->isolate)
        return dio_scene_get_root(stage->scene);

    dio_stage_visit(&(DioStage){stage->scene}, stage->isolate,
                    &(DioVisitor){inherit, .flags = DIO_VISIT_ABOVE}, &(Descent){self, out, &root});
    return dio_path_get_node(stage->isolate);
}
