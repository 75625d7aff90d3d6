/* Draws a line around whatever was painted into its mask. */
#pragma once

#include "render/gl-state.h"
#include "render/target.h"
#include "scene/view.h"

typedef struct DioOutline DioOutline;

DioOutline *dio_outline_new(GError **error);
void dio_outline_free(DioOutline *self);

/* Binds the cleared mask. */
gboolean dio_outline_begin(DioOutline *self, DioGlState *state, const DioView *view);
/* Draws over the bound framebuffer, around the eye-space @box that holds what was painted. A vertex
 * array without attributes is bound. */
void dio_outline_draw(DioOutline *self, DioGlState *state, const DioView *view, const DioAabb *box,
                      double scale);
