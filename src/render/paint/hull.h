/* Finds back faces that cannot be seen although nothing culls them. A software driver spends its
 * time on triangles, and half of a convex solid's are hidden behind the other half. */
#pragma once

#include "render/cull/queue.h"

/* Whether the back faces of @mesh are hidden in all of @instances from an @eye in their space. That
 * is so where the mesh is convex, closed or open only in one plane, and seen from outside. */
gboolean dio_hull_hides_backs(DioDrawMesh *mesh, const DioInstance *instances, guint count,
                              DioVec3 eye);
