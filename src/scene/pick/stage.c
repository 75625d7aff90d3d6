#include "scene/pick/stage.h"

#include "core/limits.h"
#include "scene/geometry/geometry.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/transform.h"
#include "scene/rig/rigged-shape.h"
#include "scene/text/text.h"

/* Of the whole, what is too small to look into once there are too many paths. */
#define COARSE_GRAIN 0.06

typedef struct {
    DioVisit visit;
    DioLink *link;
    DioPath *path; /* owned; made when it is first asked for */
    const DioLinks *children;
    guint next;
} Frame;

/* Proxies within proxies nest too deeply for the call stack. */
struct DioWalk {
    Frame *frames;
    guint depth, capacity;
};

/* An isolated Transform's own matrix is left out. */
static gboolean is_pinned(const DioStage *self, const DioPath *path)
{
    return self->isolate && path && dio_path_equal(path, self->isolate) &&
           dio_object_is_a(dio_path_get_node(path), &dio_transform_type);
}

gboolean dio_stage_get_world(const DioStage *self, const DioPath *path, DioMat4 *out)
{
    if (!self->isolate) {
        dio_path_get_world(path, self->view, out);
        return TRUE;
    }
    if (!dio_path_starts_with(path, self->isolate))
        return FALSE;

    *out = dio_mat4_identity;
    if (path->depth > self->isolate->depth) {
        dio_stage_get_world(self, path->parent, out);
        if (!is_pinned(self, path->parent))
            dio_node_place(dio_path_get_node(path->parent), dio_link_get_index(path->link),
                           self->view, out);
    }
    return TRUE;
}

gboolean dio_stage_get_inner_world(const DioStage *self, const DioPath *path, DioMat4 *out)
{
    if (!dio_stage_get_world(self, path, out))
        return FALSE;
    if (dio_object_is_a(dio_path_get_node(path), &dio_transform_type) && !is_pinned(self, path))
        dio_node_place(dio_path_get_node(path), 0, self->view, out);
    return TRUE;
}

gboolean dio_path_has_flags(const DioPath *path, DioObjectFlags flags)
{
    while (path && !(path->link->target->flags & flags))
        path = path->parent;
    return path != NULL;
}

static DioPath *get_path(DioWalk *self, guint last)
{
    guint known = last;
    while (!self->frames[known].path)
        known--;
    for (; known < last; known++)
        self->frames[known + 1].path =
            dio_path_new_child(self->frames[known].path, self->frames[known + 1].link);
    return self->frames[last].path;
}

DioPath *dio_walk_get_path(DioWalk *self)
{
    guint last = self->depth - 1;
    while (self->frames[last].visit.in_proxy)
        last--;
    return get_path(self, last);
}

DioPath *dio_walk_get_whole_path(DioWalk *self)
{
    return get_path(self, self->depth - 1);
}

GPtrArray *dio_walk_list_nodes(const DioWalk *self)
{
    GPtrArray *nodes = g_ptr_array_new();
    const DioPath *start = self->frames[0].path;

    g_ptr_array_set_size(nodes, start->depth + self->depth);
    for (const DioPath *path = start->parent; path; path = path->parent)
        nodes->pdata[path->depth] = dio_path_get_node(path);
    for (guint i = 0; i < self->depth; i++)
        nodes->pdata[start->depth + i] = self->frames[i].visit.node;
    return nodes;
}

static gboolean child_shows(const DioStage *self, const Frame *parent, guint index)
{
    const DioNode *child = dio_links_target(parent->children, index);

    if (child->mask == 0 || child->object.flags & DIO_OBJECT_HIDDEN)
        return FALSE;
    if (self->force_lod && dio_object_is_a(parent->visit.node, &dio_lod_type))
        return index == dio_lod_find_stand_in((const DioLod *) parent->visit.node,
                                              MIN(self->lod_level, parent->children->length - 1));
    return dio_node_shows(parent->visit.node, index, self->view, &parent->visit.world);
}

static void leave(DioWalk *self)
{
    g_clear_pointer(&self->frames[--self->depth].path, dio_path_unref);
}

/* Visits the top frame, and drops it unless its children are wanted. */
static void arrive(DioWalk *self, gboolean unbounded, DioVisitFunc func, gpointer data)
{
    Frame *frame = &self->frames[self->depth - 1];
    DioNode *node = frame->visit.node;

    frame->visit.bound = dio_bound_transform(node->bound, &frame->visit.world);
    if (unbounded || node->traits & DIO_TRAIT_UNBOUNDED)
        frame->visit.bound.radius = HUGE_VAL;
    frame->visit.locked |= (node->object.flags & DIO_OBJECT_LOCKED) != 0;
    if (func(self, &frame->visit, data))
        frame->children = dio_node_get_children(node);
    else
        leave(self);
}

gboolean dio_stage_walk(const DioStage *self, DioPath *from, DioVisitFunc func, gpointer data)
{
    g_autoptr(DioPath) root = dio_path_new_root(self->scene);
    DioPath *start = self->isolate ? self->isolate : root;
    DioMat4 world = dio_mat4_identity;

    if (from && !dio_path_starts_with(start, from)) {
        if (!dio_stage_get_world(self, from, &world))
            return TRUE;
        start = from;
    }

    DioNode *top = dio_path_get_node(start);
    if (top->mask == 0 || top->object.flags & DIO_OBJECT_HIDDEN)
        return TRUE;
    dio_node_refresh(top);

    const gboolean pinned = is_pinned(self, start);
    guint64 budget = self->limit ? self->limit : DIO_MAX_PATHS;
    DioWalk walk = {g_new(Frame, 4), 1, 4};

    walk.frames[0] = (Frame){
        .visit = {top, world, .locked = dio_path_has_flags(start, DIO_OBJECT_LOCKED)},
        .path = dio_path_ref(start),
    };
    arrive(&walk, pinned, func, data);

    while (walk.depth > 0 && budget > 0) {
        if (walk.depth == walk.capacity)
            walk.frames = g_renew(Frame, walk.frames, walk.capacity *= 2);

        Frame *parent = &walk.frames[walk.depth - 1];
        if (parent->next == parent->children->length) {
            leave(&walk);
            continue;
        }

        const guint index = parent->next++;
        budget--;
        if (!child_shows(self, parent, index))
            continue;

        Frame *child = &walk.frames[walk.depth++];
        *child = (Frame){parent->visit, dio_links_at(parent->children, index)};
        child->visit.node = DIO_NODE(child->link->target);
        child->visit.in_proxy |=
            (dio_link_get_field(child->link)->flags & DIO_FIELD_TRANSIENT) != 0;
        if (!pinned || walk.depth > 2)
            dio_node_place(parent->visit.node, index, self->view, &child->visit.world);
        arrive(&walk, FALSE, func, data);
    }

    const gboolean whole = walk.depth == 0;
    while (walk.depth > 0)
        leave(&walk);
    g_free(walk.frames);
    return whole;
}

typedef struct {
    const DioStage *stage;
    gboolean exact;
    DioAabb box;
    double grain; /* a node with a smaller bound counts as that */
} Measure;

static void measure_surface(Measure *self, const DioSurface *surface, const DioMat4 *world)
{
    GBytes *const lists[] = {surface->triangles, surface->lines, surface->points};
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);
    DioMat4 placed;

    world = dio_surface_place(surface, world, &placed);
    if (!self->exact) {
        const DioAabb box = dio_aabb_transform(&surface->box, world);
        dio_aabb_add(&self->box, &box);
        return;
    }
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++) {
        gsize length;
        const guint32 *indices = dio_bytes_elements(lists[i], sizeof *indices, &length);
        for (gsize j = 0; j < length; j++) {
            const DioVec3 local = dio_vec3_from_floats(positions + 3 * (gsize) indices[j]);
            dio_aabb_add_point(&self->box, dio_mat4_transform_point(world, local));
        }
    }
}

static gboolean box_holds(const DioAabb *box, DioBound bound)
{
    const DioVec3 low = dio_vec3_sub(bound.center, box->min);
    const DioVec3 high = dio_vec3_sub(box->max, bound.center);

    return MIN(MIN(MIN(low.x, high.x), MIN(low.y, high.y)), MIN(low.z, high.z)) >= bound.radius;
}

static DioAabb box_around(DioBound bound)
{
    const DioVec3 half = {bound.radius, bound.radius, bound.radius};
    return (DioAabb){dio_vec3_sub(bound.center, half), dio_vec3_add(bound.center, half)};
}

static gboolean measure(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Measure *self = data;
    DioVec3 corners[4];

    if (visit->bound.radius < 0 || box_holds(&self->box, visit->bound))
        return FALSE;
    if (visit->bound.radius < self->grain) {
        const DioAabb around = box_around(visit->bound);
        dio_aabb_add(&self->box, &around);
        return FALSE;
    }
    /* What follows the eye has no place in the world. */
    if (dio_object_is_a(visit->node, &dio_transform_type))
        return !dio_transform_is_absolute((DioTransform *) visit->node);

    if (dio_object_is_a(visit->node, &dio_shape_type)) {
        const DioLinks *geometry = &((DioShape *) visit->node)->geometry;
        for (guint i = 0; i < geometry->length; i++)
            measure_surface(self, dio_shape_get_surface((DioShape *) visit->node, i),
                            &visit->world);
    } else if (dio_object_is_a(visit->node, &dio_text_type)) {
        DioText *text = (DioText *) visit->node;
        if (text->placement == DIO_TEXT_LABEL)
            dio_aabb_add_point(&self->box, dio_mat4_transform_point(&visit->world, text->position));
        else if (text->placement != DIO_TEXT_SCREEN &&
                 dio_text_get_corners(text, self->stage->view, 1, &visit->world, corners))
            for (guint i = 0; i < 4; i++)
                dio_aabb_add_point(&self->box, corners[i]);
    }
    return TRUE;
}

DioAabb dio_stage_get_box(const DioStage *self, DioPath *path, gboolean exact)
{
    /* Sizes must not come and go with the distance, so the first level of detail stands for all. */
    DioStage steady = *self;
    steady.lod_level = self->force_lod ? self->lod_level : 0;
    steady.force_lod = TRUE;

    Measure state = {&steady, exact, DIO_AABB_EMPTY};
    if (dio_stage_walk(&steady, path, measure, &state) || self->isolate)
        return state.box;

    DioMat4 world = dio_mat4_identity;
    if (path)
        dio_stage_get_world(self, path, &world);

    const DioNode *node = path ? dio_path_get_node(path) : dio_scene_get_root(self->scene);
    const DioBound bound = dio_bound_transform(node->bound, &world);
    state.grain = bound.radius * COARSE_GRAIN;
    return dio_stage_walk(&steady, path, measure, &state) ? state.box : box_around(bound);
}
