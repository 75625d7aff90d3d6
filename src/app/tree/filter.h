/* Finding nodes by name, type or state. Every word of a query must hold, in any letter case:
 *
 *   arm         the name contains it, or it is the name of the type
 *   type:light  the node, or its geometry, is of a type whose name contains it
 *   state:fog   its state set, or its geometry's, has such an attribute, mode or name
 *   is:shared   or driven, hidden, locked, problem */
#pragma once

#include "edit/document.h"

typedef struct {
    DioPath *path;    /* owned */
    gboolean matches; /* otherwise it leads to one that does */
} DioFound;

/* The matching nodes and their ancestors as DioFound, in the tree's order. A shared node is listed
 * at each use, until 200,000 nodes have been met again, and then at its first only. The caller owns
 * the array. NULL if @query has no words. */
GArray *dio_filter_nodes(DioDocument *document, const char *query);
