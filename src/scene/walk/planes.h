/* The planes that ClipNodes and TexGenNodes place. Each holds for the whole of its pass, and of
 * several with one number the last counts. */
#pragma once

#include "scene/state/textures.h"
#include "scene/walk/walk.h"

/* Caller-owned. In the eye space of the pass. */
typedef struct {
    DioVec4 clip[DIO_N_CLIP_PLANES];                /* zero where none is placed */
    const DioObject *clip_nodes[DIO_N_CLIP_PLANES]; /* that placed them; borrowed */
    const DioTexGen *generators[DIO_N_UNITS];       /* borrowed; NULL where none is placed */
    DioVec4 generated[DIO_N_UNITS][4];
} DioPlanes;

/* Adds those at and below @node, which stands at @world on @stage. The stage has a view. */
void dio_planes_search(DioPlanes *self, const DioStage *stage, DioNode *node, const DioMat4 *world);
/* Moves them all into the space that @matrix leads to. */
void dio_planes_move(DioPlanes *self, const DioMat4 *matrix);

/* @plane in the space that @matrix leads to; zero if that has no inverse. */
DioVec4 dio_plane_transform(DioVec4 plane, const DioMat4 *matrix);
/* FALSE for the zero that stands for no section. */
static inline gboolean dio_plane_has_normal(DioVec4 plane)
{
    return plane.x != 0 || plane.y != 0 || plane.z != 0;
}
/* Below zero, a clip plane cuts @point away. */
static inline double dio_plane_measure(DioVec4 plane, DioVec3 point)
{
    return plane.x * point.x + plane.y * point.y + plane.z * point.z + plane.w;
}
