/* The matrices of a node's copies, in buffers that stay on the GPU while the copies last. */
#pragma once

#include "render/cull/instances.h"
#include "scene/walk/copies.h"

typedef struct DioCrowds DioCrowds;

DioCrowds *dio_crowds_new(void);
void dio_crowds_free(DioCrowds *self);

/* Starts a frame. */
void dio_crowds_advance(DioCrowds *self);
/* An instance for each copy in that cluster, of a shape at @matrix in the copy's space. They count
 * from the centre of the cluster's box. Borrowed for the frame. */
DioInstanceStore *dio_crowds_get(DioCrowds *self, const DioCopies *copies, guint cluster,
                                 const DioMat4 *matrix);
