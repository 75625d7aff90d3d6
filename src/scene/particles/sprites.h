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

/* Between the files of this folder: the vertices of @count particles. The second of a ribbon's two
 * holds its half width and its place along the texture. */
typedef struct {
    guint count, n_corners;
    float *positions, *uvs;
    DioVec3 eye, back; /* among the positions; the second points out of the screen */
    gboolean is_orthographic;
} DioSpriteVertices;

void dio_sprites_join(DioSprites *self, const DioParticles *particles,
                      const DioSpriteVertices *vertices);
