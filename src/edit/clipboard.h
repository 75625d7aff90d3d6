/* Copy and paste, as the JSON text of a project whose root holds the copied nodes. */
#pragma once

#include "edit/edit.h"

/* The selection with all it uses and the engines that drive it in any clip; NULL if it is empty.
 * The caller frees it. */
char *dio_edit_copy(DioDocument *self);
/* Adds the nodes at the insertion point, and selects them. */
gboolean dio_edit_paste(DioDocument *self, const char *text, GError **error);

/* Copies the objects of @scene, but for its context, into the document, with new ids. Returns the
 * copy of its root, which is borrowed and not yet linked anywhere. Call it in a transaction. */
DioNode *dio_edit_absorb(DioDocument *self, DioScene *scene);
/* Returns one reference to a new scene with copies of @nodes under its root. */
DioScene *dio_edit_extract(DioDocument *self, DioNode *const *nodes, guint n_nodes);
