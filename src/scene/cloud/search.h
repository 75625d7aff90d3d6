/* Finds the points of a surface that matter to a query. Of a cloud, it looks at few others. */
#pragma once

#include "scene/geometry/geometry.h"

/* Everything is in the surface's own space. @cover is how wide the points there are drawn to close
 * their gaps, or 0; for a box it is no less than for what is inside. */
typedef struct {
    /* Whether anything inside @box may matter. */
    gboolean (*enter)(const DioAabb *box, double cover, gpointer data);
    /* Returns FALSE to end the search. */
    gboolean (*point)(DioVec3 point, double cover, gpointer data);
    DioVec3 direction; /* roughly the order in which they come */
} DioPointQuery;

void dio_surface_search_points(const DioSurface *self, const DioPointQuery *query, gpointer data);
/* Grows @box to hold its points, as @world places them. */
void dio_surface_enclose_points(const DioSurface *self, const DioMat4 *world, DioAabb *box);
