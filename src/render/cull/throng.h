/* Culls the copies of a node's children cluster by cluster. Where all in a cluster draw the same,
 * they are queued at once from buffers that last; the others are visited one by one. */
#pragma once

#include "render/cull/culler.h"

/* Queues one copy, which stands at @place. */
typedef void (*DioCopyVisit)(DioCuller *culler, const DioCullPlace *place, gpointer data);

/* Queues the copies of child @index of @node, inside which is @place. With a @visit, that does so
 * for each one that may be seen. */
void dio_throng_cull(DioCuller *culler, DioNode *node, guint index, const DioCullPlace *place,
                     DioCopyVisit visit, gpointer data);
