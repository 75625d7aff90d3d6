/* A Path as a node elsewhere in the tree travels it. */
#pragma once

#include "scene/course/course.h"

/* Caller-owned, and starts zeroed. */
typedef struct {
    DioCourse *course; /* owned */
    guint32 revision;
    DioMat4 stretch;   /* what the Transforms above do to the Path, less moving and turning it */
    DioSpline *spline; /* owned: so stretched, and thus in the world's metres, with its own Z up */
    DioMat4 matrix;    /* from there to the space that the follower stands in */
} DioRoute;

/* Returns whether anything has changed. Without a @follower, the matrix leads to the world. */
gboolean dio_route_update(DioRoute *self, DioCourse *course, const DioNode *follower);
void dio_route_clear(DioRoute *self);

/* Adds to @ports the DioPort of the driven fields that such an update reads. */
void dio_route_list_ports(const DioCourse *course, const DioNode *follower, GArray *ports);
/* Whether the Path is below @follower. It then counts as standing beside it. */
gboolean dio_route_is_carried(const DioCourse *course, const DioNode *follower);
