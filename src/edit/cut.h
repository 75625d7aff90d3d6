/* Cut and paste within a document is a move: what followed the nodes, or was wired from them, is
 * joined to their copies. The document remembers the last cut, by ids, until it is pasted. */
#pragma once

#include "edit/clone.h"

/* Deletes @paths, which have just been copied. One undo step. */
gboolean dio_edit_cut(DioDocument *self, const GPtrArray *paths, GError **error);
void dio_document_forget_cut(DioDocument *self);
/* In the transaction of a paste, whose @clone has copied the objects of @pasted. */
void dio_edit_mend_cut(DioDocument *self, const DioGraph *pasted, const DioClone *clone);
