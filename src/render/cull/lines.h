/* The editor's overlay lines, as a pass among the bins of the picture. */
#pragma once

#include "render/cull/culler.h"

/* Adds those that may be in view to @culler's pass, and notes their depths. Returns one reference
 * to their mesh, to be kept until it is painted; NULL if there is none. */
DioDrawMesh *dio_lines_cull(const DioLine *lines, guint n_lines, DioCuller *culler);
