#include "formats/stream/branch.h"

#include "core/error.h"
#include "core/parallel.h"
#include "core/pool.h"
#include "formats/export/bake/baker.h"
#include "formats/stream/usage.h"
#include "scene/models.h"

#include <glib/gi18n-lib.h>
#include <stdatomic.h>

/* Of the ways to the forks of one file. */
#define MAX_WAYS 1000000
/* Besides itself, a tile takes its file's bytes, its surfaces, and what is made of it. */
#define WORKING_COPIES 4

static DioBranch *branch_new(DioBranch *parent, DioNode *node, guint index)
{
    DioBranch *self = g_atomic_rc_box_new(DioBranch);

    *self = (DioBranch){parent->conversion,
                        dio_branch_ref(parent),
                        node,
                        index,
                        parent->world,
                        .crops = dio_cropping_enter(parent->crops, parent->node, &parent->world),
                        .keeper = parent->keeper,
                        .weight = parent->weight};
    dio_state_init_copy(&self->state, &parent->state);
    dio_state_enter(&self->state, parent->node, NULL);
    return self;
}

static DioBranch *root_new(DioConversion *conversion, const DioScene *scene)
{
    DioBranch *self = g_atomic_rc_box_new(DioBranch);

    *self = (DioBranch){conversion, .node = dio_scene_get_root(scene), .world = dio_mat4_identity,
                        .keeper = self};
    dio_state_init(&self->state, dio_scene_get_context(scene), NULL);
    g_mutex_init(&self->lock);
    return self;
}

DioBranch *dio_branch_new_root(DioConversion *conversion)
{
    DioBranch *self = root_new(conversion, dio_conversion_get_output(conversion)->scene);

    self->share = 1;
    return self;
}

DioBranch *dio_branch_new_for_scene(DioConversion *conversion, DioScene *scene)
{
    DioBranch *self = root_new(conversion, scene);

    self->scene = dio_object_ref(scene);
    self->is_audited = TRUE;
    return self;
}

DioBranch *dio_branch_ref(DioBranch *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void branch_clear(gpointer data)
{
    DioBranch *self = data;

    dio_state_clear(&self->state);
    g_clear_pointer(&self->crops, dio_cropping_unref);
    g_clear_pointer(&self->scene, dio_object_unref);
    if (self->keeper == self)
        g_mutex_clear(&self->lock);
    g_clear_pointer(&self->parent, dio_branch_unref);
}

void dio_branch_unref(DioBranch *self)
{
    g_atomic_rc_box_release_full(self, branch_clear);
}

gboolean dio_node_is_fork(const DioNode *node)
{
    return node->traits & DIO_TRAIT_PAGED &&
           (dio_node_is_waiting(node) || dio_object_is_a(node, &dio_lod_type));
}

gboolean dio_branch_crops_away(const DioBranch *self, const DioAabb *box)
{
    return dio_cropping_classify_box(self->crops, box, &self->world) == DIO_REGION_CUT;
}

static GPtrArray *new_list(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify) dio_branch_unref);
}

static void add_child(DioBranch *self, guint index, const DioCopy *copy, GPtrArray *out)
{
    DioNode *node = dio_links_target(dio_node_get_children(self->node), index);
    DioBranch *child = branch_new(self, node, index);

    if (copy)
        dio_copy_place(copy, &child->world, &child->world);
    else
        dio_node_place(self->node, index, NULL, &child->world);
    /* A Proxy that has its place from a LOD has no bound. */
    if (node->bound.radius >= 0 &&
        dio_cropping_classify_node(child->crops, node, &child->world) == DIO_REGION_CUT)
        dio_branch_unref(child);
    else
        g_ptr_array_add(out, child);
}

/* Only those with the @wanted traits, unless that is 0. */
static GPtrArray *list_children(DioBranch *self, DioTraits wanted)
{
    const DioLinks *children = dio_node_get_children(self->node);
    const gboolean is_lod = dio_object_is_a(self->node, &dio_lod_type);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->keeper->lock);
    const DioCopies *copies = dio_node_get_copies(self->node);
    GPtrArray *out = new_list();
    DioCopyIter iter;

    for (guint i = 0; self->node->mask && i < children->length; i++) {
        const DioNode *child = dio_links_target(children, i);

        if ((wanted && !(child->traits & wanted)) || !child->mask || dio_baker_is_off_stage(child))
            continue;
        if (copies) {
            dio_copy_iter_init(&iter, copies, i);
            for (const DioCopy *copy; (copy = dio_copy_iter_next(&iter, NULL, NULL));)
                add_child(self, i, copy, out);
        } else if (is_lod ||
                   dio_stage_chooses(&dio_baker_stage, self->node, i, NULL, &dio_mat4_identity)) {
            add_child(self, i, NULL, out);
        }
    }
    return out;
}

GPtrArray *dio_branch_list_children(DioBranch *self)
{
    return list_children(self, 0);
}

GPtrArray *dio_branch_list_forks(DioBranch *self)
{
    g_autoptr(GPtrArray) stack = new_list();
    GPtrArray *forks = new_list();
    const DioTraits wanted = dio_conversion_get_fork_traits(self->conversion);
    guint n_ways = 0;

    if (self->node->traits & wanted && self->node->mask)
        g_ptr_array_add(stack, dio_branch_ref(self));
    for (; stack->len > 0 && n_ways <= MAX_WAYS; n_ways++) {
        g_autoptr(DioBranch) next = g_ptr_array_steal_index(stack, stack->len - 1);

        if (dio_conversion_is_fork(self->conversion, next->node)) {
            g_ptr_array_add(forks, g_steal_pointer(&next));
            continue;
        }

        g_autoptr(GPtrArray) children = list_children(next, wanted);
        while (children->len > 0)
            g_ptr_array_add(stack, g_ptr_array_steal_index(children, children->len - 1));
    }
    if (stack->len > 0) {
        g_autoptr(GError) error = NULL;

        dio_fail(&error, DIO_ERROR_LIMIT, _("%s: one file shows tiles in more than %u places"),
                 dio_conversion_get_output(self->conversion)->path, MAX_WAYS);
        dio_conversion_fail(self->conversion, error);
        g_ptr_array_set_size(forks, 0);
    }
    return forks;
}

static void list_line(const DioBranch *self, const char *line, GPtrArray *lines)
{
    dio_conversion_lose(self->conversion, line);
    if (lines)
        g_ptr_array_add(lines, g_strdup(line));
}

DioBranch *dio_branch_read(DioBranch *self, GPtrArray *lines)
{
    GCancellable *cancellable = dio_conversion_get_output(self->conversion)->cancellable;
    const DioTile *outer = &self->keeper->tile;
    const DioTile tile = {outer->proxy ? outer : NULL, (const DioProxy *) self->node};
    g_autoptr(GError) error = NULL;
    DioScene *scene = dio_tile_read(&tile, cancellable, &error);

    dio_conversion_count_tile(self->conversion);
    if (!scene) {
        g_autofree char *line = g_strdup_printf(
            _("A tile is left out, as its file cannot be read: %s"), error->message);

        if (!g_cancellable_is_cancelled(cancellable))
            list_line(self, line, lines);
        return NULL;
    }
    for (guint i = 0; i < dio_problems_count(scene->problems); i++) {
        const DioProblem *problem = dio_problems_get(scene->problems, i);
        g_autofree char *line = dio_problem_to_string(problem, scene->file);
        const gsize start = strlen(line) - MIN(strlen(problem->message), strlen(line));

        if (start > 0 && line[start - 1] == ' ')
            line[start - 1] = DIO_LINE_PLACE_END;
        list_line(self, line, lines);
    }
    dio_conversion_note_tile(self->conversion, scene);

    DioBranch *inner = branch_new(self, dio_scene_get_root(scene), 0);
    const gsize weight = dio_model_kind.measure(scene) + dio_resources_get_size(scene->resources);
    inner->scene = scene;
    inner->tile = tile;
    inner->keeper = inner;
    g_mutex_init(&inner->lock);
    inner->share = self->share;
    inner->weight += weight;
    dio_conversion_weigh(self->conversion, inner->weight + WORKING_COPIES * weight);
    return inner;
}

typedef struct {
    DioConversion *conversion;
    const GPtrArray *branches;
    DioBranchJob job;
    gpointer data;
    GThread *caller;
    atomic_uint next;
} Loop;

static gboolean run_next(Loop *self)
{
    const guint index = atomic_fetch_add(&self->next, 1);

    if (index >= self->branches->len || !dio_conversion_goes_on(self->conversion, NULL))
        return FALSE;

    DioBranch *branch = self->branches->pdata[index];
    self->job(branch, index, self->data);
    dio_conversion_advance(self->conversion, branch->share);
    branch->share = 0;
    return TRUE;
}

/* The calling thread is within the budget already. Another asks again before each job. */
static void take_part(guint index, gpointer data)
{
    Loop *self = data;
    const gboolean is_helper = g_thread_self() != self->caller;

    for (gboolean has_more = TRUE; has_more;) {
        if (is_helper && !dio_conversion_admit(self->conversion))
            return;
        has_more = run_next(self);
        if (is_helper)
            dio_conversion_dismiss(self->conversion);
    }
}

void dio_branch_for_each(DioBranch *self, const GPtrArray *branches, DioBranchJob job,
                         gpointer data)
{
    Loop loop = {self->conversion, branches, job, data, g_thread_self()};
    const double share = self->share;

    if (branches->len == 0)
        return;
    self->share = 0;
    for (guint i = 0; i < branches->len; i++)
        ((DioBranch *) branches->pdata[i])->share = share / branches->len;
    /* The root of a tile has its share from the Proxy. */
    for (DioBranch *above = self; share > 0 && above->scene && above->parent; above = above->parent)
        above->parent->share = 0;
    dio_parallel_for(MIN(branches->len, dio_count_cores()), take_part, &loop);
    take_part(0, &loop);
}
