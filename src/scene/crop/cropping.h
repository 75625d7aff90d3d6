/* The Crops above a place in the graph, as they stand in the world. A walk has it as
 * `visit->cropping`. It never changes and owns no scene object, so any thread may use it and keep
 * it. NULL stands for no Crop, and every function takes that. */
#pragma once

#include "scene/crop/region.h"
#include "scene/node.h"

/* Read-only, and reference-counted. */
typedef struct DioCropping DioCropping;
struct DioCropping {
    DioCropping *outer; /* the Crops further up */
    DioRegion *region;
    DioMat4 from_world; /* to the region's space */
};

/* @outer with @region, which stands at @world, added. A NULL region or a flat space adds nothing.
 * Returns one reference, or NULL. */
DioCropping *dio_cropping_new(DioCropping *outer, DioRegion *region, const DioMat4 *world);
/* That of the children of the refreshed @node, which stands at @world under @outer. A Crop adds
 * itself, and a node with a pass of its own ends all. Returns one reference, or NULL. */
DioCropping *dio_cropping_enter(DioCropping *outer, DioNode *node, const DioMat4 *world);
DioCropping *dio_cropping_ref(DioCropping *self);
void dio_cropping_unref(DioCropping *self);

/* @point and @bound are in the world; @world leads there from the space of @box. */
gboolean dio_cropping_keeps(const DioCropping *self, DioVec3 point);
DioRegionSide dio_cropping_classify_bound(const DioCropping *self, DioBound bound);
DioRegionSide dio_cropping_classify_box(const DioCropping *self, const DioAabb *box,
                                        const DioMat4 *world);
/* The rule for the refreshed @node at @world. One that holds a light, a camera or anything else
 * that acts beyond its bound is never DIO_REGION_CUT. */
DioRegionSide dio_cropping_classify_node(const DioCropping *self, const DioNode *node,
                                         const DioMat4 *world);
/* What is left of @box, in the world, or a box around that. It may be empty. */
DioAabb dio_cropping_trim_box(const DioCropping *self, DioAabb box);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioCropping, dio_cropping_unref)
