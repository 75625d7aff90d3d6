/* The places in which a node's children stand many times over. They are kept child by child, in
 * clusters that lie together, so that a search passes over thousands at once. Immutable. */
#pragma once

#include "scene/node.h"

typedef struct {
    DioVec3 position;
    float rotation[4]; /* a quaternion */
    float scale;       /* above 0 */
    guint32 child;
} DioCopy;

/* A run of copies of one child. The clusters within it follow it directly. */
typedef struct {
    DioAabb box; /* of their positions */
    float least_scale, most_scale;
    guint32 first, count;
    guint32 end; /* the next cluster that is not within it */
} DioCopyCluster;

/* The copies of one child. */
typedef struct {
    guint32 count;
    guint32 top;       /* the cluster of them all, unless there are none */
    guint32 principal; /* the one that stands for all, where a path needs one place */
} DioCopyRun;

typedef struct DioCopies {
    guint refs;
    guint count, n_clusters, n_runs;
    DioCopy *items;
    DioCopyCluster *clusters;
    DioCopyRun *runs;    /* one for each child */
    gboolean is_compact; /* an export may use a form that not every reader knows */
    gboolean is_retired; /* its node has let it go, and so should whoever caches by it */
} DioCopies;

/* Returns one reference. The first of each child's among @items is its principal. */
DioCopies *dio_copies_new(const DioCopy *items, guint count, guint n_children);
DioCopies *dio_copies_ref(const DioCopies *self);
void dio_copies_unref(DioCopies *self);

/* NULL for a node whose children stand once. Borrowed until it next changes. */
static inline const DioCopies *dio_node_get_copies(DioNode *self)
{
    return dio_node_get_class(self)->get_copies ? dio_node_get_class(self)->get_copies(self) : NULL;
}

static inline guint dio_copies_count(const DioCopies *self, guint child)
{
    return child < self->n_runs ? self->runs[child].count : 0;
}
/* Borrowed; NULL if the child has none. */
static inline const DioCopy *dio_copies_get_principal(const DioCopies *self, guint child)
{
    return dio_copies_count(self, child) ? &self->items[self->runs[child].principal] : NULL;
}
static inline gboolean dio_copies_is_leaf(const DioCopies *self, guint cluster)
{
    return self->clusters[cluster].end == cluster + 1;
}

static inline DioQuat dio_copy_get_rotation(const DioCopy *self)
{
    return (DioQuat){self->rotation[0], self->rotation[1], self->rotation[2], self->rotation[3]};
}
static inline void dio_copy_get_matrix(const DioCopy *self, DioMat4 *out)
{
    dio_mat4_compose(self->position, dio_copy_get_rotation(self),
                     dio_vec3(self->scale, self->scale, self->scale), out);
}
/* The matrix of the copy, in a node that stands at @world. @out may be @world. */
static inline void dio_copy_place(const DioCopy *self, const DioMat4 *world, DioMat4 *out)
{
    DioMat4 own;

    dio_copy_get_matrix(self, &own);
    dio_mat4_multiply(world, &own, out);
}

/* Around the cluster's copies of the refreshed @child. */
DioAabb dio_copy_cluster_get_box(const DioCopyCluster *self, const DioNode *child);
DioBound dio_copy_cluster_get_bound(const DioCopyCluster *self, const DioNode *child);

/* Caller-owned: a search through the copies of one child. */
typedef struct {
    const DioCopies *copies;
    guint cluster, last_cluster, next, end;
} DioCopyIter;

/* Whether anything in the cluster may matter. */
typedef gboolean (*DioClusterFunc)(const DioCopyCluster *cluster, gpointer data);

void dio_copy_iter_init(DioCopyIter *self, const DioCopies *copies, guint child);
/* Borrowed; NULL after the last. @matters may be NULL. */
const DioCopy *dio_copy_iter_next(DioCopyIter *self, DioClusterFunc matters, gpointer data);

/* Returns one reference to a new Transform, in no graph, that shows @child as @copy does. */
DioNode *dio_copy_spell_out(const DioCopy *copy, DioNode *child);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioCopies, dio_copies_unref)
