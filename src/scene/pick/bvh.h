/* Finds the triangles of a surface that matter to a query, without looking at the others. */
#pragma once

#include "scene/geometry/geometry.h"

/* Everything is in the surface's own space. */
typedef struct {
    /* Whether anything inside @box may matter. */
    gboolean (*enter)(const DioAabb *box, gpointer data);
    /* Returns FALSE to end the search. */
    gboolean (*triangle)(const DioVec3 corners[3], gpointer data);
} DioTriangleQuery;

/* A large surface keeps a hierarchy of boxes in its `accelerator` from the first search on. */
void dio_surface_search(DioSurface *surface, const DioTriangleQuery *query, gpointer data);
