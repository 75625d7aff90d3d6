/* OpenGL's textures and samplers for looks, and the texture of glyph outlines. */
#pragma once

#include "render/state/look-table.h"

#include <epoxy/gl.h>

typedef struct DioTextureCache DioTextureCache;

DioTextureCache *dio_texture_cache_new(void);
void dio_texture_cache_free(DioTextureCache *self);

/* Starts a frame, in which nothing is assumed of what is bound. */
void dio_texture_cache_advance(DioTextureCache *self);
/* Forgets what is bound, and unbinds the samplers, for others to use the units. */
void dio_texture_cache_unbind(DioTextureCache *self);
/* Binds what the programs for @look read. */
void dio_texture_cache_bind(DioTextureCache *self, const DioSharedLook *look);
