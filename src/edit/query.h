/* Finding objects by what a script says of them. */
#pragma once

#include "scene/path.h"

/* The scene's own objects that @query means: an id, or else a name that only one has, or else
 * "type:TYPE", which takes in subtypes, or a name with "*" or "?". They are borrowed and in the
 * tree's order, followed by what the tree does not use. The caller owns the array. NULL if none
 * matches. */
GPtrArray *dio_query_find(DioScene *scene, const char *query, GError **error);

/* Sorts @objects into the arrays: a path to each use of a node goes to @paths, which owns them, in
 * the tree's order; and whatever has no place in the tree goes to @others. Below a node that is
 * used several times, only the first of its paths is followed. */
void dio_query_locate(DioScene *scene, const GPtrArray *objects, GPtrArray *paths,
                      GPtrArray *others);
