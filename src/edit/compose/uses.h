/* Edits to all the places where a node stands in the tree. */
#pragma once

#include "edit/edit.h"

/* The links from its parents, in an array that owns them and that the caller owns. */
GPtrArray *dio_node_list_uses(const DioNode *node);
/* Puts @lod, which has @node as a level, wherever else that stands, unless it is a level there too.
 * Other levels that stand beside it there are taken away. */
gboolean dio_edit_spread_lod(DioDocument *self, DioNode *node, DioNode *lod, GError **error);
