/* The outlined paths as a tree, kept while they stay the same. A node whose children are all chosen
 * is walked whole, so that a large selection is drawn from the same chunks as the scene. */
#pragma once

#include "render/cull/culler.h"

typedef struct DioChosen DioChosen;

DioChosen *dio_chosen_new(void);
void dio_chosen_free(DioChosen *self);

void dio_chosen_set(DioChosen *self, DioPath *const *paths, guint n_paths);
/* Queues what is chosen at or below @top, the node that dio_culler_begin() gave with @place.
 * Returns a box around it in eye space, which is infinite where that is not known. */
DioAabb dio_chosen_queue(DioChosen *self, DioCuller *culler, const DioPath *top,
                         const DioCullPlace *place);
