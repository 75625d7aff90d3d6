/* One instance of a node: the links from the scene's root down to it. Immutable, shared by
 * reference counting; it keeps its links and nodes alive, also after an edit has cut it. */
#pragma once

#include "scene/scene.h"

typedef struct DioPath DioPath;
struct DioPath {
    DioPath *parent; /* NULL at the root */
    DioLink *link;
    guint32 refs, depth, hash; /* the root's depth is 0 */
};

/* Each of these returns one reference. */
DioPath *dio_path_new_root(const DioScene *scene);
DioPath *dio_path_new_child(DioPath *parent, DioLink *link);
DioPath *dio_path_ref(DioPath *self);
void dio_path_unref(DioPath *self);

static inline DioNode *dio_path_get_node(const DioPath *self)
{
    return DIO_NODE(self->link->target);
}
/* For hash tables. */
guint dio_path_hash(gconstpointer self);
gboolean dio_path_equal(gconstpointer a, gconstpointer b);
/* Whether @self is @ancestor or lies below it. */
gboolean dio_path_starts_with(const DioPath *self, const DioPath *ancestor);
/* Whether each of its links is still in its place. */
gboolean dio_path_is_valid(const DioPath *self);

/* The one child that is no companion, or NULL where there are none or several. Borrowed. */
DioNode *dio_node_get_main_child(DioNode *self);
/* The Transform that moves the node and nothing else: itself, or a parent with no other child.
 * Borrowed, or NULL. */
DioPath *dio_path_find_transform(DioPath *self);

/* The nearest node above it that takes its children out of the world, as a head-up display does.
 * Borrowed, or NULL. The scene has had dio_scene_update(). */
const DioPath *dio_path_find_display(const DioPath *self);

/* The matrix of the space that the node stands in: its own placing is left out. @view may be NULL.
 */
void dio_path_get_world(const DioPath *self, const DioView *view, DioMat4 *out);
/* The matrix of the space inside the node: for a Transform, its own is included. */
void dio_path_get_inner_world(const DioPath *self, const DioView *view, DioMat4 *out);
DioBound dio_path_get_bound(const DioPath *self, const DioView *view);

/* Up to @limit paths from @scene's root to @object, or, for geometry, state sets and attributes,
 * to the nodes that use it. The caller owns the array, which owns the paths. */
GPtrArray *dio_path_find_all(const DioScene *scene, gconstpointer object, guint limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioPath, dio_path_unref)
