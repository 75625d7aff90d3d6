#include "scene/walk/walk.h"

#include "core/limits.h"
#include "scene/crop/crop.h"
#include "scene/geometry/mesh.h"
#include "scene/nodes/shape.h"
#include "scene/prefetch.h"

#define SHALLOW 12
#define BATCH 32

typedef struct {
    DioVisit visit;
    DioLink *link;
    const DioLinks *children;
    guint next;
    DioCopyIter copies; /* of the child before `next`, where it has any */
    gboolean is_pinned; /* its children stand where it does, and are drawn in its view */
    /* Owned, and made when they are first needed. */
    DioPath *path;
    DioState *state; /* only where the node holds any */
    DioNodePass *inner;
    DioCropping *cropping; /* of its children */
} Frame;

/* Proxies within proxies nest too deeply for the call stack. */
struct DioWalk {
    const DioStage *stage;
    const DioVisitor *visitor;
    gpointer data;
    guint64 budget;
    Frame *frames;
    guint depth, capacity;
    guint n_resolved; /* the frames from the first whose state is known */
    Frame shallow[SHALLOW];
};

static Frame *get_top(const DioWalk *self)
{
    return &self->frames[self->depth - 1];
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

const DioVisit *dio_walk_get_parent(const DioWalk *self)
{
    return self->depth > 1 ? &self->frames[self->depth - 2].visit : NULL;
}

const DioState *dio_walk_get_state(DioWalk *self)
{
    const DioState *state = NULL;

    for (guint i = self->n_resolved; i-- > 0 && !state;)
        state = self->frames[i].state;
    for (; self->n_resolved < self->depth; self->n_resolved++) {
        Frame *frame = &self->frames[self->n_resolved];

        if (state && !dio_state_is_held_by(frame->visit.node))
            continue;
        frame->state = g_new(DioState, 1);
        if (state)
            dio_state_init_copy(frame->state, state);
        else
            dio_state_init(frame->state, dio_scene_get_context(self->stage->scene), NULL);
        dio_state_enter(frame->state, frame->visit.node, NULL);
        state = frame->state;
    }
    return state;
}

void dio_walk_init_parts(const DioWalk *self, DioParts *out)
{
    const DioVisit *visit = &get_top(self)->visit;

    dio_parts_init(out, visit->node, visit->view, &visit->world);
    out->posed = TRUE;
}

void dio_walk_set_tag(DioWalk *self, gpointer tag)
{
    get_top(self)->visit.tag = tag;
}

void dio_walk_skip_own_copies(DioWalk *self)
{
    if (self->depth > 1)
        get_top(self)[-1].copies.copies = NULL;
}

void dio_walk_skip_copies(DioWalk *self)
{
    for (guint i = 0; i + 1 < self->depth; i++)
        self->frames[i].copies.copies = NULL;
}

void dio_walk_stop(DioWalk *self)
{
    self->budget = 0;
}

static inline void pop(DioWalk *self)
{
    Frame *frame = &self->frames[--self->depth];

    self->n_resolved = MIN(self->n_resolved, self->depth);
    if (frame->path)
        dio_path_unref(frame->path);
    if (frame->state) {
        dio_state_clear(frame->state);
        g_free(frame->state);
    }
    if (frame->inner)
        g_free(frame->inner);
    if (frame->cropping)
        dio_cropping_unref(frame->cropping);
}

static inline Frame *push(DioWalk *self, DioLink *link)
{
    if (G_UNLIKELY(self->depth == self->capacity)) {
        Frame *more = g_new(Frame, self->capacity *= 2);
        memcpy(more, self->frames, self->depth * sizeof(Frame));
        if (self->frames != self->shallow)
            g_free(self->frames);
        self->frames = more;
    }

    Frame *frame = &self->frames[self->depth++];
    frame->link = link;
    frame->next = 0;
    frame->copies.copies = NULL;
    frame->is_pinned = FALSE;
    frame->path = NULL;
    frame->state = NULL;
    frame->inner = NULL;
    frame->cropping = NULL;
    return frame;
}

static Frame *push_top(DioWalk *self, DioNode *node, const DioMat4 *world)
{
    Frame *frame = push(self, NULL);

    frame->visit = (DioVisit){node, *world, .view = self->stage->view,
                              .absence = dio_stage_judge(self->stage, node)};
    return frame;
}

static inline DioAbsence judge_child(const DioWalk *self, const DioLink *link, guint index)
{
    const DioVisit *parent = &get_top(self)->visit;
    const gboolean is_chosen =
        dio_stage_chooses(self->stage, parent->node, index, parent->view, &parent->world);

    return dio_stage_judge(self->stage, DIO_NODE(link->target)) |
           (is_chosen ? 0 : DIO_ABSENCE_UNCHOSEN);
}

static void crop_child(Frame *parent, DioVisit *visit)
{
    if (!parent->cropping)
        parent->cropping =
            dio_cropping_enter(parent->visit.cropping, parent->visit.node, &parent->visit.world);
    visit->cropping = parent->cropping;
    dio_node_refresh(visit->node);
    if (dio_cropping_classify_node(visit->cropping, visit->node, &visit->world) == DIO_REGION_CUT)
        visit->absence |= DIO_ABSENCE_CROPPED;
}

static inline Frame *push_child(DioWalk *self, DioLink *link, guint index, const DioCopy *copy,
                                DioAbsence absence)
{
    Frame *child = push(self, link), *parent = child - 1;
    DioVisit *visit = &child->visit;
    const DioNodeClass *klass = dio_node_get_class(parent->visit.node);

    *visit = parent->visit;
    visit->node = DIO_NODE(link->target);
    visit->index = index;
    visit->copy = copy;
    visit->absence = absence;
    visit->in_proxy |= (dio_link_get_field(link)->flags & DIO_FIELD_TRANSIENT) != 0;
    if (parent->is_pinned)
        return child;
    if (G_UNLIKELY(copy))
        dio_copy_place(copy, &visit->world, &visit->world);
    else
        dio_node_place(parent->visit.node, index, visit->view, &visit->world);
    if (G_UNLIKELY(klass->get_pass) && visit->view) {
        if (!parent->inner) {
            parent->inner = g_new(DioNodePass, 1);
            klass->get_pass(parent->visit.node, visit->view, parent->inner);
        }
        visit->pass = parent->inner;
        visit->view = &parent->inner->view;
    }
    if (G_UNLIKELY(visit->cropping || dio_node_is_crop(parent->visit.node)))
        crop_child(parent, visit);
    return child;
}

/* Visits the top frame, and drops it unless its children are wanted. */
static inline gboolean arrive(DioWalk *self)
{
    Frame *frame = get_top(self);
    DioNode *node = frame->visit.node;

    frame->visit.bound = dio_bound_transform(node->bound, &frame->visit.world);
    if (frame->is_pinned || node->traits & DIO_TRAIT_UNBOUNDED)
        frame->visit.bound.radius = HUGE_VAL;
    frame->visit.locked |= (node->object.flags & DIO_OBJECT_LOCKED) != 0;
    if (!self->visitor->enter(self, &frame->visit, self->data)) {
        pop(self);
        return FALSE;
    }
    frame->children = dio_node_get_children(node);
    return TRUE;
}

/* The same for a frame that may have turned out to be left out. */
static inline void arrive_if_present(DioWalk *self)
{
    if (get_top(self)->visit.absence && !(self->visitor->flags & DIO_VISIT_ABSENT))
        pop(self);
    else
        arrive(self);
}

/* Walking down from each of many children waits for memory at every step. Going down from a batch
 * of them together, a step at a time, waits once for the batch. GCC would drop a call to it, which
 * has no effect that it can see. */
G_ALWAYS_INLINE static inline void fetch_batch(const DioLinks *children, guint first, guint depths)
{
    const guint count = MIN(BATCH, children->length - first);
    const DioLink *links[BATCH];

    for (guint i = 0; i < count; i++)
        __builtin_prefetch(links[i] = dio_links_at(children, first + i));
    for (guint depth = 0; depth < depths; depth++) {
        for (guint i = 0; i < count; i++)
            for (gsize at = 0; links[i] && at < sizeof(DioTransform); at += DIO_CACHE_LINE)
                __builtin_prefetch((const char *) links[i]->target + at);
        for (guint i = 0; depths > 1 && i < count; i++) {
            DioObject *object = links[i] ? links[i]->target : NULL;
            const DioLinks *below =
                !object                               ? NULL
                : object->type == &dio_transform_type ? &((DioGroup *) object)->children
                : object->type == &dio_shape_type     ? &((DioShape *) object)->geometry
                                                      : NULL;

            if (object && object->type == &dio_mesh_type)
                __builtin_prefetch(DIO_GEOMETRY(object)->surface);
            links[i] = below && below->length > 0 ? dio_links_at(below, 0) : NULL;
            __builtin_prefetch(links[i]);
        }
    }
}

gboolean dio_sift_by_view(const DioVisit *visit, const DioAabb *box, gpointer data)
{
    return !visit->view || dio_view_may_see(visit->view, dio_aabb_to_bound(box));
}

typedef struct {
    DioWalk *walk;
    const DioNode *child; /* of the top frame */
} Sieve;

static gboolean sift(const DioCopyCluster *cluster, gpointer data)
{
    const Sieve *self = data;
    const DioVisit *visit = &get_top(self->walk)->visit;
    const DioAabb own = dio_copy_cluster_get_box(cluster, self->child);
    const DioAabb box = dio_aabb_transform(&own, &visit->world);

    return self->walk->visitor->sift(visit, &box, self->walk->data);
}

static DioClusterFunc choose_sift(const DioWalk *self, const DioNode *child)
{
    return self->visitor->sift && !(child->traits & DIO_TRAIT_UNBOUNDED) ? sift : NULL;
}

/* Goes to the next copy of the top frame's present child, if there is one. */
static void step_to_copy(DioWalk *self)
{
    Frame *parent = get_top(self);
    const guint index = parent->next - 1;
    DioLink *link = dio_links_at(parent->children, index);
    const DioNode *child = DIO_NODE(link->target);
    const DioCopy *copy =
        dio_copy_iter_next(&parent->copies, choose_sift(self, child), &(Sieve){self, child});

    if (!copy) {
        parent->copies.copies = NULL;
        return;
    }
    self->budget--;
    push_child(self, link, index, copy, dio_stage_judge(self->stage, child));
    arrive_if_present(self);
}

/* The one copy that the top frame's child @index stands in, or NULL. */
static const DioCopy *choose_copy(DioWalk *self, guint index, DioNode *child)
{
    const DioCopies *copies = dio_node_get_copies(get_top(self)->visit.node);
    const DioCopy *principal = copies ? dio_copies_get_principal(copies, index) : NULL;
    Sieve sieve = {self, child};
    DioCopyIter iter;

    if (!principal || !choose_sift(self, child))
        return principal;
    dio_copy_iter_init(&iter, copies, index);
    for (const DioCopy *copy = principal; copy; copy = dio_copy_iter_next(&iter, sift, &sieve))
        if (sift(&(DioCopyCluster){{copy->position, copy->position}, copy->scale, copy->scale},
                 &sieve))
            return copy;
    return principal;
}

/* Visits the top frame and all below it. */
static void run(DioWalk *self)
{
    const DioVisitor *visitor = self->visitor;
    const gboolean takes_absent = visitor->flags & DIO_VISIT_ABSENT;
    const guint above = self->depth - 1;

    dio_node_refresh(get_top(self)->visit.node);
    arrive_if_present(self);
    while (self->depth > above && self->budget > 0) {
        Frame *parent = get_top(self);

        if (G_UNLIKELY(parent->copies.copies)) {
            step_to_copy(self);
            continue;
        }

        const guint index = parent->next++;
        if (index == parent->children->length) {
            if (visitor->leave)
                visitor->leave(self, &parent->visit, self->data);
            pop(self);
            continue;
        }
        /* Only a walk of everything is sure to go on down. */
        if (index % BATCH == 0 && parent->children->length - index >= BATCH / 4)
            fetch_batch(parent->children, index, takes_absent ? 3 : 1);

        DioLink *link = dio_links_at(parent->children, index);
        if (visitor->wanted && !(DIO_NODE(link->target)->traits & visitor->wanted))
            continue;

        const DioAbsence absence = judge_child(self, link, index);
        self->budget--;
        if (absence && !takes_absent)
            continue;

        const DioCopies *copies = dio_node_get_copies(parent->visit.node);
        if (G_UNLIKELY(copies) && !(absence & DIO_ABSENCE_UNCHOSEN)) {
            dio_copy_iter_init(&parent->copies, copies, index);
            continue;
        }
        push_child(self, link, index, NULL, absence);
        arrive_if_present(self);
    }
}

/* Finding a link's place takes time, and matters only where children are treated apart. */
static guint find_index(const DioPath *child)
{
    const DioNodeClass *klass = dio_node_get_class(dio_path_get_node(child->parent));
    return klass->shows || child->link->use ? dio_link_get_index(child->link) : 0;
}

/* Makes the frames from the root down to @path. FALSE if the visitor stops on the way. */
static gboolean descend_to(DioWalk *self, DioPath *path, gboolean is_above)
{
    const DioStage *stage = self->stage;
    const gboolean visits = self->visitor->flags & DIO_VISIT_ABOVE;
    DioNode *node = dio_path_get_node(path);
    Frame *frame;

    if (!path->parent) {
        frame = push_top(self, node, &dio_mat4_identity);
    } else if (descend_to(self, path->parent, TRUE)) {
        /* An edit may have cut the path. A Transform still places what was in it. */
        const gboolean is_cut = path->link->owner != path->parent->link->target;
        const guint index = is_cut ? 0 : find_index(path);

        get_top(self)->is_pinned |= is_cut && path->link->use;
        frame = push_child(self, path->link, index, is_cut ? NULL : choose_copy(self, index, node),
                           visits && !is_cut ? judge_child(self, path->link, index)
                                             : dio_stage_judge(stage, node));
    } else {
        return FALSE;
    }
    frame->path = dio_path_ref(path);
    frame->visit.is_above = is_above;
    frame->visit.locked |= (node->object.flags & DIO_OBJECT_LOCKED) != 0;
    frame->is_pinned =
        stage->isolate && (path->depth < stage->isolate->depth || dio_stage_pins(stage, path));
    return !is_above || !visits || arrive(self);
}

static void begin(DioWalk *self, const DioStage *stage, const DioVisitor *visitor, gpointer data)
{
    self->stage = stage;
    self->visitor = visitor;
    self->data = data;
    self->budget = stage->limit ? stage->limit : DIO_MAX_PATHS;
    self->frames = self->shallow;
    self->capacity = SHALLOW;
    self->depth = self->n_resolved = 0;
}

/* Returns whether the walk was whole. */
static gboolean end(DioWalk *self)
{
    while (self->depth > 0)
        pop(self);
    if (self->frames != self->shallow)
        g_free(self->frames);
    return self->budget > 0;
}

gboolean dio_stage_visit(const DioStage *self, DioPath *from, const DioVisitor *visitor,
                         gpointer data)
{
    g_autoptr(DioPath) root = from || self->isolate ? NULL : dio_path_new_root(self->scene);
    DioWalk walk;

    if (self->isolate && (!from || dio_path_starts_with(self->isolate, from)))
        from = self->isolate;
    else if (self->isolate && !dio_path_starts_with(from, self->isolate))
        return TRUE;
    begin(&walk, self, visitor, data);
    if (descend_to(&walk, root ? root : from, FALSE))
        run(&walk);
    return end(&walk);
}

gboolean dio_stage_walk(const DioStage *self, DioPath *from, DioVisitFunc func, gpointer data)
{
    return dio_stage_visit(self, from, &(DioVisitor){func}, data);
}

gboolean dio_stage_visit_node(const DioStage *self, DioNode *node, const DioMat4 *world,
                              const DioVisitor *visitor, gpointer data)
{
    DioWalk walk;

    begin(&walk, self, visitor, data);
    push_top(&walk, node, world);
    run(&walk);
    return end(&walk);
}
