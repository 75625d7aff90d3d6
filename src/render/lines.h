/* The editor's overlay lines, as a mesh for one frame. */
#pragma once

#include "render/frustum.h"
#include "render/painter.h"

/* Returns one reference to those that may be in view, relative to the eye, and notes their depths.
 * NULL if there is none. */
DioGpuMesh *dio_lines_to_mesh(const DioLine *lines, guint n_lines, DioFrustum *frustum);
/* Paints such a mesh. It uses @queue for a pass of its own. */
void dio_lines_paint(DioGpuMesh *mesh, DioQueue *queue, DioPainter *painter, const DioPass *pass);
