/* Turns living particles into a surface, for one view. */
#pragma once

#include "scene/geometry/geometry.h"
#include "scene/geometry/spares.h"
#include "scene/particles/batch.h"
#include "scene/view.h"

/* Caller-owned, and starts zeroed. */
typedef struct {
    DioSurface surface;
    GBytes *uvs;
    DioSpares spare_positions, spare_colors, spare_uvs;
    /* Those of very many plain squares, which every frame takes the start of. */
    GBytes *square_uvs, *square_triangles;
} DioSprites;

void dio_sprites_clear(DioSprites *self);
/* How many of @batches' particles are not past their life. */
guint dio_sprites_count(const DioCradle *cradle, const GPtrArray *batches);
/* Remakes the surface from @batches, whose space stands at @world. The node stands at @own. */
void dio_sprites_make(DioSprites *self, const DioCradle *cradle, const GPtrArray *batches,
                      const DioView *view, const DioMat4 *world, const DioMat4 *own);
