/* What is repeated in the animation of each clip that is not active. A format that plays one
 * animation at a time needs all that plays beside the clip in it, which would grow with the square
 * of the scene; so that is written only while it stays in proportion. */
#pragma once

#include "engines/clip.h"

typedef struct {
    const GPtrArray *active; /* borrowed */
    gboolean has_outside;    /* the tracks that are in no clip */
    gboolean has_others;     /* the active clips of other groups */
} DioRepeats;

/* For the @resting and the @active clips, and @n_outside tracks that are in none. */
DioRepeats dio_repeats_plan(const GPtrArray *resting, const GPtrArray *active, gsize n_outside);
/* The resting @clip and then those that go with it, borrowed, in an array that the caller owns. */
GPtrArray *dio_repeats_list_playing(const DioRepeats *self, DioClip *clip);
