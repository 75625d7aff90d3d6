/* The Context's lighting image, or the studio, as OpenGL has it: for physical materials to reflect,
 * and as a backdrop. Nothing is made until a frame needs it. */
#pragma once

#include "render/paint/gl-state.h"
#include "scene/view.h"

typedef struct DioSurroundings DioSurroundings;

DioSurroundings *dio_surroundings_new(void);
void dio_surroundings_free(DioSurroundings *self);

/* Prepares the lighting image, in the background unless it @waits; the studio stands in meanwhile.
 * FALSE while that goes on. @error is set once, if the image proves to be damaged. */
gboolean dio_surroundings_load(DioSurroundings *self, const DioContext *context, gboolean waits,
                               GError **error);
/* Binds DIO_BLOCK_SURROUNDINGS and DIO_TEXTURE_SURROUNDINGS for one frame. */
void dio_surroundings_bind(DioSurroundings *self, const DioContext *context, const DioView *view,
                           gboolean has_own_lights);
/* Covers the picture with them, after that. A vertex array without attributes is bound. */
void dio_surroundings_draw(DioSurroundings *self, DioGlState *state, const DioContext *context,
                           const DioView *view);
