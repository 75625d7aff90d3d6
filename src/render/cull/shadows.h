/* Which shadow maps a frame has, and the passes for those that have changed. */
#pragma once

#include "render/cull/culler.h"

/* Caller-owned, and starts zeroed: what the painter's maps hold. */
typedef struct {
    guint n_layers;
    guint64 stamps[DIO_MAX_SHADOW_MAPS]; /* 0 for nothing */
    DioMat4 projections[DIO_MAX_SHADOW_MAPS];
} DioShadows;

/* Gives maps to the lights that @culler found on its way from @top at @place, and describes them in
 * @frame. @stamp changes whenever the scene may look different from one view; with 0, no earlier
 * map is used again. */
void dio_shadows_cull(DioShadows *self, const DioCuller *culler, DioNode *top,
                      const DioCullPlace *place, guint64 stamp, DioFrame *frame);
