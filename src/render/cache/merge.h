/* Joins small meshes into one, so that many different shapes cost one draw. */
#pragma once

#include "render/cache/mesh.h"

/* Meshes with more vertices than this are not worth copying. */
#define DIO_MERGE_MAX_VERTICES 1024

typedef struct {
    const DioDrawMesh *mesh;
    const DioMat4 *matrix;
} DioMergePart;

/* Equal for meshes that can be merged with each other; 0 for one that cannot be merged. */
guint dio_merge_get_layout(const DioDrawMesh *mesh);
/* Returns one reference to a mesh of the placed @parts in order, with @origin at its own. */
DioDrawMesh *dio_merge(const DioMergePart *parts, guint n_parts, DioVec3 origin);
