/* What the operations of edit/structure.h share. */
#pragma once

#include "edit/structure.h"

/* What to work on among @paths: none below another, no link twice, and not the root. Fails where
 * that leaves nothing, or something in a proxy. The caller owns the array, which owns the paths. */
GPtrArray *dio_edit_get_operands(DioDocument *self, const GPtrArray *paths, GError **error);
/* The same among the selection. */
GPtrArray *dio_edit_get_selected(DioDocument *self, GError **error);
/* Selects the children of @parent that @links are. */
void dio_edit_select_links(DioDocument *self, DioPath *parent, const GPtrArray *links);
/* Gives a named object a name that no other has. */
void dio_edit_rename_apart(DioDocument *self, gpointer object);

/* A node that shows @node as if it were under @matrix: itself, changed, where it is an undriven
 * Transform and @exclusive, and otherwise a new Transform above it. Borrowed; NULL on error. */
DioNode *dio_edit_premultiply(DioDocument *self, DioNode *node, gboolean exclusive,
                              const DioMat4 *matrix, GError **error);
/* Inserts uses of @nodes, which are in the document, at the insertion point, and selects them. */
gboolean dio_edit_insert(DioDocument *self, DioNode *const *nodes, guint n_nodes, GError **error);
