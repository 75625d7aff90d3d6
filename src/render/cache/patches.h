/* The levels of a cloud's nodes as meshes, made when they are first drawn and kept for a while. */
#pragma once

#include "render/cache/mesh.h"
#include "scene/cloud/cloud.h"

typedef struct DioPatches DioPatches;

/* How many frames the patches of a cloud outlast its going out of view. */
#define DIO_PATCHES_KEPT_FRAMES 16

void dio_patches_free(DioPatches *self);
/* At the start of a @frame: lets them all go, if that time is over. */
void dio_draw_mesh_shed_patches(DioDrawMesh *whole, guint32 frame);

/* That @level of a @node of the cloud of @whole. Borrowed for the @frame. */
DioDrawMesh *dio_draw_mesh_get_patch(DioDrawMesh *whole, const DioCloudNode *node, guint level,
                                     guint32 frame);
