/* The mesh of each part, kept until its source changes or is long unused. */
#pragma once

#include "render/cache/mesh.h"
#include "scene/part.h"

typedef struct DioMeshCache DioMeshCache;

DioMeshCache *dio_mesh_cache_new(void);
/* After every other reference to its meshes is gone. */
void dio_mesh_cache_free(DioMeshCache *self);

/* Starts a frame. */
void dio_mesh_cache_advance(DioMeshCache *self);
/* Borrowed for the frame; NULL if @part has nothing to draw. Equal surfaces share a mesh. */
DioDrawMesh *dio_mesh_cache_get(DioMeshCache *self, const DioPart *part);
/* Drops the meshes of what is in no scene any more, such as an evicted model. */
void dio_mesh_cache_sweep(DioMeshCache *self);
/* It grows by one with each advance. */
guint32 dio_mesh_cache_get_frame(const DioMeshCache *self);
