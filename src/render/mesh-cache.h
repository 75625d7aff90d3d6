/* The mesh of each geometry and text, kept until the object changes or is long unused. */
#pragma once

#include "render/gpu-mesh.h"

typedef struct DioMeshCache DioMeshCache;
typedef const DioSurface *(*DioSurfaceFunc)(gpointer object);

DioMeshCache *dio_mesh_cache_new(void);
/* After every other reference to its meshes is gone. */
void dio_mesh_cache_free(DioMeshCache *self);

/* Starts a frame. */
void dio_mesh_cache_advance(DioMeshCache *self);
/* Borrowed for the frame; NULL if @object has nothing to draw. Equal surfaces share a mesh. */
DioGpuMesh *dio_mesh_cache_get(DioMeshCache *self, gpointer object, DioSurfaceFunc get_surface);
