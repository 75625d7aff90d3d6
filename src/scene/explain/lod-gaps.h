/* Where a LOD shows nothing. */
#pragma once

#include "scene/nodes/lod.h"

static inline DioVec2 dio_lod_get_range(const DioLod *self, guint index)
{
    return ((const DioLodUse *) dio_links_at(&self->group.children, index)->use)->range;
}

/* The stretches, as DioVec2 in order, from 0 up to the end of the last range that no child covers.
 * The caller owns the array. */
GArray *dio_lod_find_gaps(const DioLod *self);
/* The unit of its ranges. */
DioUnit dio_lod_get_unit(const DioLod *self);
