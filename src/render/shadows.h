/* The shadow maps of a frame's lights. Nothing is made until a light casts shadows. */
#pragma once

#include "render/painter.h"
#include "render/walk.h"

/* In one frame. Where lights need more, the spot lights farthest from the eye cast none. */
#define DIO_MAX_SHADOW_MAPS 16

typedef struct DioShadows DioShadows;

/* Both outlive it. */
DioShadows *dio_shadows_new(DioGlState *state, DioPainter *painter);
void dio_shadows_free(DioShadows *self);

/* Draws the maps for the lights that @walk found on its way from @top at @place, tells the lights
 * of them, and binds DIO_BLOCK_SHADOWS and DIO_TEXTURE_SHADOWS. The walk's queue is finished.
 * @stamp changes whenever the scene may look different from one view; with 0, no earlier map is
 * used again. Leaves another framebuffer and viewport set. */
void dio_shadows_cast(DioShadows *self, const DioWalk *walk, DioNode *top, const DioPlace *place,
                      guint64 stamp, DioRenderStats *stats);
