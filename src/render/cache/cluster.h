/* Divides things into groups that lie together, so that a group can be culled as one. */
#pragma once

#include "core/maths.h"

typedef struct {
    DioVec3 place;
    guint index, weight;
} DioClusterItem;

/* Reorders @items into two groups on either side of a plane, and returns how many the first has.
 * Each is the worth of a whole number of clusters that weigh at most @limit. Where they all weigh
 * no more than that, or are one, they stay as they are and all are the first. */
guint dio_cluster_split(DioClusterItem *items, guint count, guint limit);
/* By rising index. */
void dio_cluster_sort(DioClusterItem *items, guint count);
