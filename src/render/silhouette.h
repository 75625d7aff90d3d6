/* Draws a line around whatever was painted into its mask. */
#pragma once

#include "render/gl-state.h"
#include "render/target.h"
#include "scene/view.h"

typedef struct DioSilhouette DioSilhouette;

DioSilhouette *dio_silhouette_new(GError **error);
void dio_silhouette_free(DioSilhouette *self);

/* Binds the cleared mask. */
gboolean dio_silhouette_begin(DioSilhouette *self, DioGlState *state, const DioView *view);
/* Draws over the bound framebuffer, around the eye-space @box that holds what was painted. A vertex
 * array without attributes is bound. */
void dio_silhouette_draw(DioSilhouette *self, DioGlState *state, const DioView *view,
                         const DioAabb *box, double scale);
