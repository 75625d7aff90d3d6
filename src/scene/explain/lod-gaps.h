/* Where a LOD shows nothing. */
#pragma once

#include "scene/nodes/lod.h"

/* The stretches, as DioVec2 in order, from 0 up to the end of the last range that no child covers.
 * The caller owns the array. */
GArray *dio_lod_find_gaps(const DioLod *self);
/* A figure of its ranges with its unit, for people. Distances are in local units, which are metres
 * only where @world, its place, does not scale; NULL is an unknown place. The caller frees it. */
char *dio_lod_describe(const DioLod *self, double measure, const DioMat4 *world);
