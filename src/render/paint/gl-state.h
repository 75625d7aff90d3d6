/* Sets OpenGL's own state, leaving out the calls that would change nothing. */
#pragma once

#include "scene/look/look.h"

typedef struct {
    DioRaster raster; /* with a nonzero offset_mask while filled polygons are offset */
    DioRasterValues values;
    gboolean known;
} DioGlState;

/* Sets what others may have changed and the renderer leaves alone, and forgets the rest. */
void dio_gl_state_reset(DioGlState *self);
/* `fills` are left to the caller. TRUE if anything changed. */
gboolean dio_gl_state_apply(DioGlState *self, const DioRaster *raster,
                            const DioRasterValues *values);
/* For the editor's overlays: blended, and without writing depth. */
void dio_gl_state_apply_overlay(DioGlState *self, gboolean depth_test);
/* Clears the colour unless that is NULL, and the @depth with the stencil: within @area, or with
 * NULL everywhere. */
void dio_gl_state_clear(DioGlState *self, const DioColor *color, gboolean depth,
                        const DioView *area);
