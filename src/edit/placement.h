/* What the operations of edit/structure.h share. */
#pragma once

#include "edit/structure.h"

/* What to work on among @paths: none below another, no link twice, and not the root. Fails where
 * that leaves nothing, or something in a proxy. The caller owns the array, which owns the paths. */
GPtrArray *dio_edit_get_operands(DioDocument *self, const GPtrArray *paths, GError **error);
/* As dio_edit_group(). Returns one reference to the new group's path, or NULL. */
DioPath *dio_edit_wrap(DioDocument *self, const GPtrArray *paths, const DioType *type,
                       GError **error);
/* As dio_edit_duplicate() if @deep, and otherwise dio_edit_instance(). Returns the new paths, in an
 * array that owns them and that the caller holds a reference to; or NULL. */
GPtrArray *dio_edit_copy_beside(DioDocument *self, const GPtrArray *paths, gboolean deep,
                                GError **error);
/* Selects the children of @parent that @links are. */
void dio_edit_select_links(DioDocument *self, DioPath *parent, const GPtrArray *links);
/* Gives a named object a name that no other has. */
void dio_edit_rename_apart(DioDocument *self, gpointer object);

/* A node that shows @node as if it were under @matrix: itself, changed, where it is an undriven
 * Transform and @exclusive, and otherwise a new Transform above it. Borrowed; NULL on error. */
DioNode *dio_edit_premultiply(DioDocument *self, DioNode *node, gboolean exclusive,
                              const DioMat4 *matrix, GError **error);
/* Inserts uses of @nodes, which are in the document, at the insertion point for @at, and selects
 * them. */
gboolean dio_edit_insert(DioDocument *self, DioPath *at, DioNode *const *nodes, guint n_nodes,
                         GError **error);
