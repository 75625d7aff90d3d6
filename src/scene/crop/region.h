/* What a Crop keeps: an upright prism over a polygon, or all that is outside one. A region never
 * changes, so any thread may use it. */
#pragma once

#include "core/maths.h"

/* Each pixel that may be cut is tested against every side. */
#define DIO_MAX_REGION_CORNERS 256

/* Where something lies, for what is kept. ACROSS is the safe answer, and may be given in doubt. */
typedef enum { DIO_REGION_CUT, DIO_REGION_ACROSS, DIO_REGION_KEPT } DioRegionSide;

/* Read-only, and reference-counted. */
typedef struct {
    DioAabb box;            /* around the prism; z is infinite where it is open */
    gboolean keeps_outside; /* the prism, with its faces, is then what is cut away */
    double tolerance;       /* what is as near as this to a face lies on it */
    guint n_corners;
    DioVec2 corners[]; /* either way round; where sides cross, the even-odd rule holds */
} DioRegion;

/* Returns one reference, or NULL unless there are from three to DIO_MAX_REGION_CORNERS finite
 * corners. @bottom and @top may be infinite. */
DioRegion *dio_region_new(const DioVec2 *corners, guint n_corners, double bottom, double top,
                          gboolean keeps_outside);
DioRegion *dio_region_ref(DioRegion *self);
void dio_region_unref(DioRegion *self);

gboolean dio_region_keeps(const DioRegion *self, DioVec3 point);
DioRegionSide dio_region_classify_bound(const DioRegion *self, DioBound bound);
/* @matrix leads from the space of @box to the region's. */
DioRegionSide dio_region_classify_box(const DioRegion *self, const DioAabb *box,
                                      const DioMat4 *matrix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioRegion, dio_region_unref)
