/* The editor's grid: endless, with cells that follow the zoom by powers of ten, and two axes. */
#pragma once

#include "render/paint/gl-state.h"
#include "scene/view.h"

typedef struct DioGrid DioGrid;

DioGrid *dio_grid_new(GError **error);
void dio_grid_free(DioGrid *self);

/* Draws it on z = 0, or on the plane that an orthographic view along X or Y faces. A vertex array
 * without attributes is bound. */
void dio_grid_draw(DioGrid *self, DioGlState *state, const DioView *view, const DioMat4 *projection,
                   DioColor background, double scale);
