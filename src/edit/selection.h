/* The selected instances, in the order they were selected. Paths that an edit cuts drop out.
 * Each call emits the signal "changed" at most once. */
#pragma once

#include "scene/path.h"

#include <glib-object.h>

#define DIO_TYPE_SELECTION (dio_selection_get_type())
G_DECLARE_FINAL_TYPE(DioSelection, dio_selection, DIO, SELECTION, GObject)

/* An empty array that owns the paths in it. */
GPtrArray *dio_paths_new(void);

DioSelection *dio_selection_new(void);

/* These take their own references. The last path becomes the primary one. */
void dio_selection_set(DioSelection *self, DioPath *const *paths, guint n_paths);
void dio_selection_add(DioSelection *self, DioPath *const *paths, guint n_paths);
void dio_selection_remove(DioSelection *self, DioPath *const *paths, guint n_paths);
/* Faster for many: takes @paths, which is from dio_paths_new() and has no two that are equal. */
void dio_selection_take(DioSelection *self, GPtrArray *paths);
/* NULL clears it. */
void dio_selection_set_one(DioSelection *self, DioPath *path);
/* Drops the paths that are no longer valid, and an inspected object that has been removed. */
void dio_selection_prune(DioSelection *self);

gboolean dio_selection_contains(DioSelection *self, const DioPath *path);
/* Of DioPath; borrowed until the selection changes. The array itself never does, so a reference to
 * it keeps the selection as it was. */
const GPtrArray *dio_selection_get_paths(DioSelection *self);
/* Borrowed, or NULL. */
DioPath *dio_selection_get_primary(DioSelection *self);
/* The paths with no selected ancestor. The caller owns the array, which owns the paths. */
GPtrArray *dio_selection_get_tops(DioSelection *self);
/* The same among any paths. */
GPtrArray *dio_paths_get_tops(const GPtrArray *paths);
/* Those of @paths that are on @display, or for NULL in the world; a display itself is in neither.
 * The caller owns the array. */
GPtrArray *dio_paths_filter_by_display(const GPtrArray *paths, const DioPath *display);
/* Each selected node once, the primary first, borrowed, in an array that the caller owns. */
GPtrArray *dio_selection_get_nodes(DioSelection *self);
/* The same for any paths, of which the last is the primary one. */
GPtrArray *dio_paths_get_nodes(const GPtrArray *paths);
/* The last of @paths. Borrowed, or NULL. */
DioPath *dio_paths_get_primary(const GPtrArray *paths);

/* An object outside the tree, such as an engine, for the inspector to show in place of the nodes.
 * Any change to the paths resets it to NULL. */
void dio_selection_inspect(DioSelection *self, gpointer object);
gpointer dio_selection_get_inspected(DioSelection *self);
