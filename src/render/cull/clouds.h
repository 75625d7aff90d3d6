/* Draws of a point cloud what is in view, with about as many points as it has pixels there. The
 * choice depends on the view alone, and not on earlier frames. */
#pragma once

#include "render/cull/culler.h"

/* Queues the mesh of @key, which has a cloud, in the place of dio_queue_add_instance(). */
void dio_cloud_cull(DioCuller *culler, const DioDrawKey *key, const DioMat4 *world);
