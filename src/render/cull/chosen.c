#include "render/cull/chosen.h"

#include "render/cull/throng.h"
#include "render/hash.h"
#include "scene/walk/box.h"

/* A path with something chosen below it. */
typedef struct Branch Branch;
struct Branch {
    const DioPath *path;
    Branch *parent;
    GPtrArray *branches; /* may be NULL */
    GPtrArray *leaves;   /* the links to chosen children that are not branches; may be NULL */
    gboolean chosen, whole;
    guint n_whole;
};

struct DioChosen {
    GPtrArray *paths;
    GPtrArray *branches; /* parents first */
    GHashTable *by_path;
};

static void branch_free(gpointer data)
{
    Branch *branch = data;

    g_clear_pointer(&branch->branches, g_ptr_array_unref);
    g_clear_pointer(&branch->leaves, g_ptr_array_unref);
    g_free(branch);
}

static void path_free(gpointer path)
{
    dio_path_unref(path);
}

DioChosen *dio_chosen_new(void)
{
    DioChosen *self = g_new(DioChosen, 1);

    self->paths = g_ptr_array_new_with_free_func(path_free);
    self->branches = g_ptr_array_new_with_free_func(branch_free);
    self->by_path = g_hash_table_new(dio_path_hash, dio_path_equal);
    return self;
}

void dio_chosen_free(DioChosen *self)
{
    g_hash_table_unref(self->by_path);
    g_ptr_array_unref(self->branches);
    g_ptr_array_unref(self->paths);
    g_free(self);
}

static void append(GPtrArray **array, gpointer item)
{
    if (!*array)
        *array = g_ptr_array_new();
    g_ptr_array_add(*array, item);
}

static Branch *ensure_branch(DioChosen *self, const DioPath *path)
{
    Branch *branch = g_hash_table_lookup(self->by_path, path);

    if (branch)
        return branch;
    branch = g_new0(Branch, 1);
    branch->path = path;
    if (path->parent) {
        branch->parent = ensure_branch(self, path->parent);
        append(&branch->parent->branches, branch);
    }
    g_ptr_array_add(self->branches, branch);
    g_hash_table_insert(self->by_path, (gpointer) path, branch);
    return branch;
}

void dio_chosen_set(DioChosen *self, DioPath *const *paths, guint n_paths)
{
    if (n_paths == self->paths->len &&
        (!n_paths || dio_same_bytes(paths, self->paths->pdata, n_paths * sizeof *paths)))
        return;

    g_hash_table_remove_all(self->by_path);
    g_ptr_array_set_size(self->branches, 0);
    g_ptr_array_set_size(self->paths, 0);
    for (guint i = 0; i < n_paths; i++) {
        g_ptr_array_add(self->paths, dio_path_ref(paths[i]));
        ensure_branch(self, paths[i]->parent ? paths[i]->parent : paths[i]);
    }
    for (guint i = 0; i < n_paths; i++) {
        Branch *own = g_hash_table_lookup(self->by_path, paths[i]);
        if (own)
            own->chosen = TRUE;
        else
            append(&ensure_branch(self, paths[i]->parent)->leaves, paths[i]->link);
    }
}

/* For each frame, since children come and go under an unchanged selection. */
static void find_whole(DioChosen *self)
{
    for (guint i = self->branches->len; i-- > 0;) {
        Branch *branch = self->branches->pdata[i];
        const guint n_chosen = branch->n_whole + (branch->leaves ? branch->leaves->len : 0);

        branch->whole = branch->chosen ||
                        n_chosen == dio_node_get_children(dio_path_get_node(branch->path))->length;
        branch->n_whole = 0;
        if (branch->parent)
            branch->parent->n_whole += branch->whole;
    }
}

static void widen(const DioCuller *culler, const DioNode *node, const DioCullPlace *place,
                  DioAabb *box)
{
    DioBound bound = dio_bound_transform(node->bound, place->world);

    if (place->unplaced || node->traits & DIO_TRAIT_UNBOUNDED)
        bound = (DioBound){{0, 0, 0}, HUGE_VAL};
    if (bound.radius < 0)
        return;
    const DioVec3 center = dio_mat4_transform_point(&culler->view->world_to_eye, bound.center);
    const DioVec3 arm = {bound.radius, bound.radius, bound.radius};
    dio_aabb_add_point(box, dio_vec3_sub(center, arm));
    dio_aabb_add_point(box, dio_vec3_add(center, arm));
}

static void queue_branch(const Branch *branch, DioCuller *culler, DioCullPlace place, DioAabb *box);

static void queue_whole(DioCuller *culler, DioNode *node, const DioCullPlace *place, DioAabb *box)
{
    dio_culler_visit(culler, node, place);
    widen(culler, node, place, box);
}

static void queue_copy(DioCuller *culler, const DioCullPlace *place, gpointer branch)
{
    DioAabb unused = DIO_AABB_EMPTY;
    queue_branch(branch, culler, *place, &unused);
}

static void queue_children(const Branch *branch, DioCuller *culler, DioCullPlace place,
                           DioAabb *box)
{
    DioNode *node = dio_path_get_node(branch->path);
    DioMat4 storage;
    guint index = 0;

    const guint n_branches = branch->branches ? branch->branches->len : 0;
    const guint n_leaves = branch->leaves ? branch->leaves->len : 0;
    for (guint i = 0; i < n_branches + n_leaves; i++) {
        const Branch *inner = i < n_branches ? branch->branches->pdata[i] : NULL;
        const DioLink *link = inner ? inner->path->link : branch->leaves->pdata[i - n_branches];
        DioCullPlace own = place;

        if (link->owner != &node->object ||
            !dio_culler_follow(culler, link, &index, &own, &storage))
            continue;
        if (dio_node_get_copies(node)) {
            dio_throng_cull(culler, node, index, &place, inner && !inner->whole ? queue_copy : NULL,
                            (gpointer) inner);
            widen(culler, node, &place, box);
            continue;
        }
        /* A cell for each of many small nodes would cost more than it saves. */
        own.small = !inner && n_leaves >= DIO_CELL_MIN_WEIGHT;
        if (inner)
            queue_branch(inner, culler, own, box);
        else
            queue_whole(culler, DIO_NODE(link->target), &own, box);
    }
}

static void queue_branch(const Branch *branch, DioCuller *culler, DioCullPlace place, DioAabb *box)
{
    DioNode *node = dio_path_get_node(branch->path);
    DioCuller inner;
    DioMat4 storage;

    if (branch->whole) {
        queue_whole(culler, node, &place, box);
    } else if (!dio_culler_enter(culler, node, &place)) {
        return;
    } else if (!dio_node_get_class(node)->get_pass) {
        queue_children(branch, culler, place, box);
    } else if (dio_culler_open(culler, node, &inner, &place, &storage)) {
        queue_children(branch, &inner, place, box);
        dio_culler_close(culler, &inner);
    }
}

static gboolean lies_in_chosen(const DioChosen *self, const DioPath *top)
{
    for (guint i = 0; i < self->paths->len; i++)
        if (dio_path_starts_with(top, self->paths->pdata[i]))
            return TRUE;
    return FALSE;
}

DioAabb dio_chosen_queue(DioChosen *self, DioCuller *culler, const DioPath *top,
                         const DioCullPlace *place)
{
    const Branch *branch = g_hash_table_lookup(self->by_path, top);
    DioAabb box = DIO_AABB_EMPTY;

    find_whole(self);
    if (top->parent && lies_in_chosen(self, top))
        queue_whole(culler, dio_path_get_node(top), place, &box);
    else if (branch)
        queue_branch(branch, culler, *place, &box);
    /* Another pass has another view. */
    for (guint i = 0; i < G_N_ELEMENTS(culler->pass->inner); i++)
        if (culler->pass->inner[i]->len > 0)
            box = dio_bound_to_aabb((DioBound){{0, 0, 0}, HUGE_VAL});
    return box;
}
