/* When a part is drawn, as far as that can be told without the renderer. */
#pragma once

#include "scene/walk/walk.h"

/* A caller-owned value. */
typedef struct {
    /* The nested camera that it is drawn by, apart from the bins of the scene; only ever compared.
     * NULL for the scene itself. */
    gconstpointer camera;
    guint camera_hash; /* of its path, since it may have several */
    DioPassOrder order;
    int rank;
    gboolean clears_depth;
    gboolean is_vague;    /* cameras within cameras: nothing is known but within `camera` */
    gboolean has_own_eye; /* its depths do not compare with those of the scene */
    gboolean is_coated;   /* it is in bins of an effect's making */
    DioBinPath bin;
} DioTurn;

/* For what is drawn with @state by the node that @walk is at. */
DioTurn dio_turn_find(DioWalk *walk, const DioVisit *visit, const DioState *state);
/* Negative if @a is sure to be drawn first, positive if @b is, and otherwise 0. */
int dio_turn_compare(const DioTurn *a, const DioTurn *b);
static inline gboolean dio_turn_shares_camera(const DioTurn *a, const DioTurn *b)
{
    return a->camera == b->camera && a->camera_hash == b->camera_hash;
}
