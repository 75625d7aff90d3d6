/* What a node draws from each distance, where that is all that it depends on. The distances are
 * from its origin, in its own units. Between them lie margins, where the direction matters too. */
#pragma once

#include "render/cull/culler.h"

typedef struct {
    DioRange span;
    gboolean is_recorded;
    GArray *items; /* of DioChunkItem; NULL where they cannot be drawn for many at once */
} DioBand;

/* The bands of @node for one pass, nearest first; there may be none. The caller owns the array. */
GArray *dio_bands_new(DioNode *node, gboolean forces_lod);
/* The one that holds all of @distances, recorded with @state outside @node. Borrowed; NULL if there
 * is none. */
const DioBand *dio_bands_find(GArray *self, DioRange distances, const DioCuller *culler,
                              DioNode *node, DioStateNode *state);
