/* The levels of a cloud's nodes as meshes, made when they are first drawn and kept for a while. */
#pragma once

#include "render/cache/mesh.h"
#include "scene/cloud/cloud.h"

typedef struct DioPatches DioPatches;

void dio_patches_free(DioPatches *self);

/* That @level of a @node of the cloud of @whole. Borrowed for the @frame. */
DioDrawMesh *dio_draw_mesh_get_patch(DioDrawMesh *whole, const DioCloudNode *node, guint level,
                                     guint32 frame);
