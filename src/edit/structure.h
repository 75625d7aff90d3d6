/* Edits to the tree. Each is one undo step, selects its result, and changes nothing when it fails.
 * @paths, of DioPath, is what it works on; the last is the primary one. */
#pragma once

#include "edit/edit.h"

/* Where a new node goes: into @at if that is a group that does more than place one shape, else
 * beside it, and for NULL into the root. Returns one reference. */
DioPath *dio_edit_get_insertion(DioDocument *self, DioPath *at, guint *index);

/* Adds a named node of @type at the insertion point for @at. A geometry @type gives a Transform
 * over a Shape with a material of its own; a light or camera gets a Transform too, which @world
 * places if it is given. */
gboolean dio_edit_add(DioDocument *self, DioPath *at, const DioType *type, const DioMat4 *world,
                      GError **error);
/* The same for new nodes that the caller has built and keeps its references to. */
gboolean dio_edit_add_nodes(DioDocument *self, DioPath *at, DioNode *const *nodes, guint n_nodes,
                            GError **error);
/* Removes those uses of the nodes, and what only they used. */
gboolean dio_edit_delete_paths(DioDocument *self, const GPtrArray *paths, GError **error);

typedef enum { DIO_DROP_MOVE, DIO_DROP_COPY, DIO_DROP_INSTANCE } DioDrop;
/* Puts @paths under @parent, before the child now at @index (or DIO_APPEND), keeping their world
 * poses: a node that is not an unshared Transform gets one where that is needed. */
gboolean dio_edit_drop(DioDocument *self, DioPath *const *paths, guint n_paths, DioPath *parent,
                       guint index, DioDrop how, GError **error);

/* Moves the primary node, and its siblings among @paths, one place earlier, or later. */
gboolean dio_edit_reorder(DioDocument *self, const GPtrArray *paths, gboolean later,
                          GError **error);
/* Puts the nodes under a new group of @type: Group, Transform, LOD, Switch, Billboard... */
gboolean dio_edit_group(DioDocument *self, const GPtrArray *paths, const DioType *type,
                        GError **error);
/* Replaces each group by its children, which keep their poses and the state it gave. */
gboolean dio_edit_ungroup(DioDocument *self, const GPtrArray *paths, GError **error);
/* Copies, with what only the nodes use and the engines that drive them; the rest stays shared. */
gboolean dio_edit_duplicate(DioDocument *self, const GPtrArray *paths, GError **error);
/* A second use of each node. A Transform is copied, and its children are shared. */
gboolean dio_edit_instance(DioDocument *self, const GPtrArray *paths, GError **error);
/* Leaves the nodes sharing nothing with the rest of the scene. */
gboolean dio_edit_make_paths_unique(DioDocument *self, const GPtrArray *paths, GError **error);

/* The path of the Transform that moves @path: itself, or a parent with no other child, or else a
 * new one put above it. Selected paths follow. Returns one reference, or NULL. */
DioPath *dio_edit_ensure_transform(DioDocument *self, DioPath *path, GError **error);
