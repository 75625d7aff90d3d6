/* Reduces a Mesh's primitive modes and bindings to a DioSurface, and says where its arrays
 * disagree. */
#pragma once

#include "scene/geometry/mesh.h"

/* A primitive with an index past the vertices is left out; a short array repeats its last element.
 */
void dio_mesh_tessellate(const DioGeometry *geometry, DioSurface *surface);
void dio_mesh_check(DioObject *object, DioProblems *problems);
/* The mesh's vertex for each of its surface's, to be freed; NULL where they are the same. */
guint32 *dio_mesh_list_sources(const DioMesh *mesh);
