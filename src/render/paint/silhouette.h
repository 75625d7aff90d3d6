/* Draws a line around whatever was painted into a mask. */
#pragma once

#include "render/paint/gl-state.h"
#include "render/paint/target.h"
#include "scene/view.h"

typedef struct DioSilhouette DioSilhouette;

DioSilhouette *dio_silhouette_new(GError **error);
void dio_silhouette_free(DioSilhouette *self);

/* Draws over the bound framebuffer, around the eye-space @box that holds what was painted. A vertex
 * array without attributes is bound. */
void dio_silhouette_draw(DioSilhouette *self, DioGlState *state, const DioTarget *mask,
                         const DioView *view, const DioAabb *box, double scale);
