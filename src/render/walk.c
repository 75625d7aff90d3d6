#include "render/walk.h"

#include "core/limits.h"
#include "scene/nodes/environment.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/shape.h"
#include "scene/nodes/transform.h"
#include "scene/text/text.h"

#define LOOKAHEAD 6
#define CACHE_LINE 64

static const DioColor level_tints[] = {
    {0.35, 0.85, 0.4, 1}, {1, 0.85, 0.25, 1}, {1, 0.5, 0.2, 1},
    {0.95, 0.3, 0.35, 1}, {0.75, 0.45, 1, 1}, {0.3, 0.6, 1, 1},
};

static gboolean depends_on_view(const DioNode *node)
{
    const DioNodeClass *klass = dio_node_get_class(node);

    return node->traits & DIO_TRAIT_VIEW_DEPENDENT && klass->traits &&
           klass->traits(node) & DIO_TRAIT_VIEW_DEPENDENT;
}

static const DioSurface *get_geometry_surface(gpointer geometry)
{
    return dio_geometry_get_surface(geometry);
}

static const DioSurface *get_text_surface(gpointer text)
{
    return dio_text_get_surface(text);
}

static void record_shape(DioWalk *self, const DioDrawKey *key, const DioMat4 *world)
{
    const DioChunkItem item = {key->mesh, key->state, *world};

    if (dio_state_node_get_look(key->state)->limits & DIO_LOOK_SORTED)
        self->budget = 0;
    else
        g_array_append_val(self->recording, item);
}

static void visit_shape(DioWalk *self, DioShape *shape, const DioPlace *place)
{
    const DioRigPose *pose =
        DIO_NODE(shape)->traits & DIO_TRAIT_RIGGED ? dio_shape_get_pose(shape) : NULL;
    DioDrawKey key = {.scope = place->scope, .tint = place->tint};

    for (guint i = 0; i < shape->geometry.length; i++) {
        DioGeometry *geometry = dio_links_target(&shape->geometry, i);
        key.mesh = geometry->mask ? dio_mesh_cache_get(self->meshes, geometry, get_geometry_surface)
                                  : NULL;
        if (!key.mesh)
            continue;
        key.state = geometry->state.length
                        ? dio_state_tree_enter(self->states, place->state, geometry)
                        : place->state;
        DioMat4 placed;
        const DioMat4 *world = dio_surface_place(&key.mesh->surface, place->world, &placed);
        if (self->recording) {
            record_shape(self, &key, world);
            continue;
        }
        const DioLook *look = dio_state_node_get_look(key.state);
        if (self->casting && !look->casts)
            continue;
        key.mirrored = dio_look_is_mirrored(look, place->world);
        key.deformation = pose ? dio_deformer_add(self->deformer, pose, geometry) : NULL;
        const DioAabb *box = key.deformation ? &pose->box : &key.mesh->surface.box;
        if (!place->settled)
            dio_frustum_note_box(&self->frustum, box, world);
        if (G_UNLIKELY(place->crowded))
            key.scope = dio_lights_choose(self->lights, place->scope,
                                          dio_bound_transform(dio_aabb_to_bound(box), world), TRUE);
        dio_queue_add_instance(self->queue, &key, world);
    }
}

static void visit_text(DioWalk *self, DioText *text, const DioPlace *place)
{
    const gboolean on_screen = text->placement == DIO_TEXT_SCREEN;
    const DioDrawKey key = {
        .mesh = dio_mesh_cache_get(self->meshes, text, get_text_surface),
        .state = dio_state_tree_enter_role(self->states, place->state,
                                           on_screen ? DIO_ROLE_SCREEN_TEXT : DIO_ROLE_TEXT),
        .scope = place->scope,
        .tint = &text->color,
    };
    DioMat4 matrix;

    if (!key.mesh ||
        !dio_text_get_matrix(text, self->view, self->options->scale, place->world, &matrix))
        return;
    if (!on_screen) {
        const DioBound bound = dio_aabb_to_bound(&key.mesh->surface.box);
        if (dio_frustum_classify(&self->frustum, dio_bound_transform(bound, &matrix)) ==
            DIO_SIGHT_NONE)
            return;
        dio_frustum_note_box(&self->frustum, &key.mesh->surface.box, &matrix);
    }
    dio_queue_add_instance(self->queue, &key, &matrix);
}

static void set_scope(DioPlace *place, DioLightScope *scope)
{
    place->scope = scope;
    place->crowded = dio_light_scope_is_crowded(scope);
}

/* Lights are thinned on the way down, so that a room's few serve all that is in it. */
static void thin_lights(DioWalk *self, const DioNode *node, DioPlace *place)
{
    if (self->casting)
        place->crowded = FALSE;
    else if (!place->unplaced && !(node->traits & DIO_TRAIT_UNBOUNDED))
        set_scope(place, dio_lights_choose(self->lights, place->scope,
                                           dio_bound_transform(node->bound, place->world), FALSE));
}

static inline void take_state(DioWalk *self, DioNode *node, DioPlace *place)
{
    /* The exact type is compared because this is the innermost loop. */
    const gboolean is_environment = node->object.type == &dio_environment_type;

    if (node->state.length || is_environment)
        place->state = dio_state_tree_enter(self->states, place->state, node);
    if (is_environment && node->traits & DIO_TRAIT_LIGHT && !self->casting)
        set_scope(place, dio_lights_enter(self->lights, place->scope, node, place->world));
}

static inline gboolean enter(DioWalk *self, DioNode *node, DioPlace *place)
{
    if (!self->budget)
        return FALSE;
    self->budget--;
    if (!node->mask || node->object.flags & self->skipped)
        return FALSE;

    if (self->casting && node->traits & DIO_TRAIT_UNBOUNDED && node->bound.radius < 0)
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
    take_state(self, node, place);
    if (G_UNLIKELY(place->crowded))
        thin_lights(self, node, place);
    return TRUE;
}

gboolean dio_walk_enter(DioWalk *self, DioNode *node, DioPlace *place)
{
    return enter(self, node, place);
}

static inline void place_child(const DioWalk *self, const DioNode *node, guint index,
                               DioPlace *place, DioMat4 *storage)
{
    if (dio_node_get_class(node)->place && !place->unplaced) {
        *storage = *place->world;
        dio_node_place(node, index, self->view, storage);
        place->world = storage;
    }
    place->unplaced = FALSE;
}

static gboolean choose_child(const DioWalk *self, DioNode *node, guint index, DioPlace *place)
{
    const DioRenderOptions *options = self->options;

    if ((options->force_lod || options->shading == DIO_SHADING_LOD_LEVELS) &&
        dio_object_is_a(node, &dio_lod_type)) {
        if (options->shading == DIO_SHADING_LOD_LEVELS)
            place->tint = &level_tints[index % G_N_ELEMENTS(level_tints)];
        if (options->force_lod)
            return index == dio_lod_find_stand_in(
                                (const DioLod *) node,
                                MIN(options->lod_level, dio_node_get_children(node)->length - 1));
    }
    return dio_node_shows(node, index, self->view, place->world);
}

gboolean dio_walk_follow(const DioWalk *self, const DioLink *link, guint *index, DioPlace *place,
                         DioMat4 *storage)
{
    DioNode *node = DIO_NODE(link->owner);
    const DioLinks *children = dio_node_get_children(node);

    if (dio_node_get_class(node)->shows || depends_on_view(node))
        for (guint n = 0; n < children->length && dio_links_at(children, *index) != link; n++)
            *index = (*index + 1) % children->length;
    if (!choose_child(self, node, *index, place))
        return FALSE;
    place_child(self, node, *index, place, storage);
    return TRUE;
}

static guint record(gpointer data, DioNode *node, DioStateNode *state, GArray *items)
{
    DioWalk walk = *(const DioWalk *) data;
    const DioPlace place = {&dio_mat4_identity, state, .settled = TRUE, .small = TRUE};

    walk.cells = NULL;
    walk.recording = items;
    walk.budget = G_MAXUINT;
    dio_walk_visit(&walk, node, &place);
    return walk.budget ? G_MAXUINT - walk.budget : 0;
}

/* Visits @node, using up @place. */
static void descend(DioWalk *self, DioNode *node, DioPlace *place);

static inline void visit_member(DioWalk *self, const DioMember *member, const DioPlace *place)
{
    if (member->reach && !self->options->force_lod) {
        const DioBound reach = dio_bound_transform(*member->reach, place->world);
        if (dio_vec3_distance(reach.center, dio_view_get_eye(self->view)) > reach.radius)
            return;
    }
    DioPlace own = *place;
    own.small = member->weight < DIO_CELL_MIN_WEIGHT;
    descend(self, member->node, &own);
}

static void visit_piece(DioWalk *self, const DioCell *cell, const DioPiece *piece, DioPlace *place)
{
    const DioDrawKey base = {.scope = place->scope, .tint = place->tint};

    if (dio_chunk_queue(piece->chunk, self->queue, place->settled ? NULL : &self->frustum,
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

/* A walk of many small nodes waits for memory more than for anything else. */
static inline void prefetch_node(gconstpointer node)
{
    for (gsize offset = 0; offset < sizeof(DioTransform) + CACHE_LINE; offset += CACHE_LINE)
        __builtin_prefetch((const char *) node + offset);
}

/* FALSE if the node has no cell yet. */
static gboolean visit_cell(DioWalk *self, DioNode *node, DioPlace *place)
{
    const DioCell *cell = dio_cells_get(self->cells, node, place->state, record, self);

    if (!cell)
        return FALSE;
    for (guint i = 0; i < cell->steps->len && self->budget; i++) {
        const DioMember *member = get_step(cell, i);

        prefetch_node(get_step(cell, i + 2 * LOOKAHEAD)->node);
        const DioNode *soon = get_step(cell, i + LOOKAHEAD)->node;
        if (dio_node_get_class(soon)->children == dio_group_get_children)
            __builtin_prefetch(((const DioGroup *) soon)->children.one);

        if (member->piece)
            visit_piece(self, cell, member->piece, place);
        else
            visit_member(self, member, place);
    }
    return TRUE;
}

static void visit_chosen(DioWalk *self, DioNode *node, const DioLinks *children,
                         const DioPlace *place)
{
    DioMat4 storage;

    for (guint i = 0; i < children->length; i++) {
        DioPlace own = *place;
        if (!choose_child(self, node, i, &own))
            continue;
        place_child(self, node, i, &own, &storage);
        descend(self, dio_links_target(children, i), &own);
    }
}

static void descend(DioWalk *self, DioNode *node, DioPlace *place)
{
    DioMat4 storage;

    /* The last child takes over the place, which spares a chain of single children all copying. */
    while (enter(self, node, place)) {
        const DioNodeClass *klass = dio_node_get_class(node);
        if (!klass->children) {
            if (dio_object_is_a(node, &dio_shape_type))
                visit_shape(self, (DioShape *) node, place);
            else if (!self->casting && dio_object_is_a(node, &dio_text_type))
                visit_text(self, (DioText *) node, place);
            return;
        }

        const DioLinks *children = klass->children(node);
        if (klass->shows || depends_on_view(node)) {
            visit_chosen(self, node, children, place);
            return;
        }
        place_child(self, node, 0, place, &storage);
        if (!children->length || (self->cells && !place->crowded &&
                                  (!place->small || children->length >= DIO_CELL_MIN_WEIGHT) &&
                                  visit_cell(self, node, place)))
            return;
        for (guint i = 0; i + 1 < children->length; i++) {
            if (i + 2 * LOOKAHEAD < children->length) {
                __builtin_prefetch(dio_links_at(children, i + 2 * LOOKAHEAD));
                prefetch_node(dio_links_target(children, i + LOOKAHEAD));
            }
            dio_walk_visit(self, dio_links_target(children, i), place);
        }
        node = dio_links_target(children, children->length - 1);
    }
}

void dio_walk_visit(DioWalk *self, DioNode *node, const DioPlace *place)
{
    DioPlace own = *place;

    descend(self, node, &own);
}

/* Takes the state and lights of what is above @path, whose root stands at *@world. */
static void inherit(DioWalk *self, const DioPath *path, DioPlace *place, DioMat4 *world)
{
    if (!path->parent)
        return;
    DioNode *parent = dio_path_get_node(path->parent);

    inherit(self, path->parent, place, world);
    place->world = world;
    take_state(self, parent, place);
    dio_node_place(parent, depends_on_view(parent) ? dio_link_get_index(path->link) : 0, NULL,
                   world);
}

DioNode *dio_walk_begin(DioWalk *self, DioScene *scene, DioPlace *out)
{
    const DioPath *isolate = self->options->isolate;
    DioMat4 world = dio_mat4_identity;

    *out = (DioPlace){.state = dio_state_tree_get_root(self->states)};
    if (isolate) {
        DioMat4 own;
        out->unplaced = dio_object_is_a(dio_path_get_node(isolate), &dio_transform_type);
        (out->unplaced ? dio_path_get_inner_world : dio_path_get_world)(isolate, NULL, &own);
        dio_mat4_invert(&own, &world);
    }
    set_scope(out, dio_lights_begin(self->lights, scene, &world, self->view, self->skipped));
    if (isolate)
        inherit(self, isolate, out, &world);
    out->world = &dio_mat4_identity;

    dio_frustum_init(&self->frustum, self->view);
    self->budget = DIO_MAX_PATHS;
    return isolate ? dio_path_get_node(isolate) : dio_scene_get_root(scene);
}
