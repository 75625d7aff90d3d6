/* A few thousand still shapes, baked into buffers in the space of the node that holds them. It
 * draws with a call for each look and repeated mesh, wherever that node is placed. */
#pragma once

#include "render/cull/frustum.h"
#include "render/cull/queue.h"

/* One shape to bake. Its look is not DIO_LOOK_SORTED. */
typedef struct {
    DioDrawMesh *mesh;
    DioStateNode *state;
    DioMat4 matrix;
} DioChunkItem;

typedef struct DioChunk DioChunk;

DioChunk *dio_chunk_new(const DioChunkItem *items, guint n_items);
void dio_chunk_free(DioChunk *self);

/* Whether its grouping still suits the looks that its states now have. */
gboolean dio_chunk_suits_looks(const DioChunk *self);

/* Queues what @frustum sees of it at @world, or all if that is NULL, with the scope and tint of
 * @base. FALSE, with nothing queued, where the eye is too near a small shape for its floats. */
gboolean dio_chunk_queue(DioChunk *self, DioQueue *queue, DioFrustum *frustum, const DioMat4 *world,
                         const DioDrawKey *base);
