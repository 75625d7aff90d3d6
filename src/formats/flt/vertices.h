/* The vertices of faces, meshes and light points, from wherever a revision keeps them. */
#pragma once

#include "formats/flt/states.h"

/* Those of a face and its layers come first, so that a batch can leave off the rest. */
typedef struct {
    DioVec3 position; /* in metres */
    float normal[3];
    float color[4];
    float uv[DIO_FLT_N_LAYERS][2];
    guint8 has_normal, has_color;
    guint8 layers; /* a bit for each that it has coordinates for */
} DioFltVertex;

/* These fill @out, an array of DioFltVertex. If one is not in the file, they list that and leave
 * none. */

/* Those of a face or a light point. */
void dio_flt_list_vertices(const DioFltScope *self, const DioFltBead *owner, GArray *out);
/* Those that a @primitive takes from the @pool of its mesh, which may be NULL. */
void dio_flt_pick_vertices(const DioFltScope *self, const DioFltBead *pool,
                           const DioFltBead *primitive, GArray *out);
