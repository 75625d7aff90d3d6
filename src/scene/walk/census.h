/* Counts and tight bounds over every path, whatever a Switch, LOD or mask selects. */
#pragma once

#include "scene/node.h"

typedef struct {
    guint64 triangles, instances; /* of triangles and of nodes; they saturate */
    DioAabb box;                  /* of the triangles */
    gboolean loose; /* there were too many paths: the box may be larger than they are */
    guint64 points; /* of point clouds and other geometry; it saturates */
} DioCensus;

/* The counts take time in proportion to the objects, not the paths. */
void dio_census_take(DioCensus *self, DioNode *node, const DioMat4 *world);
/* The same, with the counts of what is not loaded: a DioCensus for each such node in @unloaded. */
void dio_census_take_with(DioCensus *self, DioNode *node, const DioMat4 *world,
                          GHashTable *unloaded);
guint64 dio_node_count_triangles(DioNode *node);
