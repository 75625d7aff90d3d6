/* Which mipmaps of a texture a draw can read at all, from how densely its coordinates lie on the
 * screen. It errs towards the larger ones. It needs no OpenGL. */
#pragma once

#include "render/cull/pass.h"

typedef struct {
    guint level;   /* the largest */
    double pixels; /* about how large the draw is on the screen */
} DioFootprint;

/* For the picture on @unit of @draw, which is in @pass. */
DioFootprint dio_footprint_find(const DioPass *pass, const DioDraw *draw, guint unit);
