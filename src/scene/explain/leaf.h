/* Groups that only wrap one thing, which users think of as that thing. */
#pragma once

#include "scene/path.h"

/* The link to the child of a group that has exactly one; otherwise NULL. */
DioLink *dio_node_get_only_child(const DioNode *self);
/* Where a chain of only children from @self ends in something other than a group: that node, which
 * is @self if it is no group. Otherwise NULL. Borrowed. */
DioNode *dio_node_get_only_leaf(DioNode *self);
/* Returns one reference to the path of that node, or to @self if there is none. */
DioPath *dio_path_extend_to_leaf(DioPath *self);
/* The paths from the root down to @self, borrowed, in an array that the caller owns. */
GPtrArray *dio_path_list_steps(DioPath *self);
