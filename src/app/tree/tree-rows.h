/* The rows of a scene's tree, given which are expanded. It stores only the expanded ones, so its
 * size and its work follow them, however many children or instances there are. */
#pragma once

#include "scene/path.h"

typedef struct DioTreeRows DioTreeRows;

#define DIO_NO_ROW G_MAXUINT

/* @scene outlives it. The root starts expanded. */
DioTreeRows *dio_tree_rows_new(const DioScene *scene);
void dio_tree_rows_free(DioTreeRows *self);

/* Takes in the edits to the scene since the last call. A row that an undo brings back is expanded
 * as it was. */
void dio_tree_rows_refresh(DioTreeRows *self);

guint dio_tree_rows_count(const DioTreeRows *self);
/* Returns one reference; NULL past the end, or if an edit not yet taken in has removed it. */
DioPath *dio_tree_rows_get(const DioTreeRows *self, guint row);
/* DIO_NO_ROW if it is collapsed away. */
guint dio_tree_rows_find(const DioTreeRows *self, const DioPath *path);

/* Appends to @paths, which owns them, the rows below the root, or only its children. */
void dio_tree_rows_list(const DioTreeRows *self, gboolean deep, GPtrArray *paths);

gboolean dio_tree_rows_is_expanded(const DioTreeRows *self, const DioPath *path);
/* Expanding also expands the ancestors. */
void dio_tree_rows_set_expanded(DioTreeRows *self, DioPath *path, gboolean expanded);
/* Expands @path, then whole levels below it while they fit in @max_rows; proxies stay shut. */
void dio_tree_rows_expand_below(DioTreeRows *self, DioPath *path, guint max_rows);
void dio_tree_rows_collapse_below(DioTreeRows *self, DioPath *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioTreeRows, dio_tree_rows_free)
