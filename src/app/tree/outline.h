/* The rows of a scene's tree, given which are expanded. It stores only the expanded ones, so its
 * size and its work follow them, however many children or instances there are. */
#pragma once

#include "scene/path.h"

typedef struct DioOutline DioOutline;

#define DIO_NO_ROW G_MAXUINT

/* @scene outlives it. The root starts expanded. */
DioOutline *dio_outline_new(const DioScene *scene);
void dio_outline_free(DioOutline *self);

/* Takes in the edits to the scene since the last call. A row that an undo brings back is expanded
 * as it was. */
void dio_outline_refresh(DioOutline *self);

guint dio_outline_count(const DioOutline *self);
/* Returns one reference; NULL past the end, or if an edit not yet taken in has removed it. */
DioPath *dio_outline_get(const DioOutline *self, guint row);
/* DIO_NO_ROW if it is collapsed away. */
guint dio_outline_find(const DioOutline *self, const DioPath *path);

/* Appends to @paths, which owns them, the rows below the root, or only its children. */
void dio_outline_list(const DioOutline *self, gboolean deep, GPtrArray *paths);

gboolean dio_outline_is_expanded(const DioOutline *self, const DioPath *path);
/* Expanding also expands the ancestors. */
void dio_outline_set_expanded(DioOutline *self, DioPath *path, gboolean expanded);
/* Expands @path, then whole levels below it while they fit in @max_rows; proxies stay shut. */
void dio_outline_expand_below(DioOutline *self, DioPath *path, guint max_rows);
void dio_outline_collapse_below(DioOutline *self, DioPath *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioOutline, dio_outline_free)
