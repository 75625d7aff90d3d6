/* OpenGL's textures and samplers for looks, and the texture of glyph outlines. */
#pragma once

#include "render/paint/camera-targets.h"
#include "render/paint/texture-store.h"

#include <epoxy/gl.h>

typedef struct DioTextureCache DioTextureCache;

/* @cameras outlives it. */
DioTextureCache *dio_texture_cache_new(DioCameraTargets *cameras);
void dio_texture_cache_free(DioTextureCache *self);

/* Borrowed. It has to load a frame's pictures before they are bound. */
DioTextureStore *dio_texture_cache_get_store(const DioTextureCache *self);
/* Starts a frame, in which nothing is assumed of what is bound. */
void dio_texture_cache_advance(DioTextureCache *self);
/* Forgets what is bound, and unbinds the samplers, for others to use the units. */
void dio_texture_cache_unbind(DioTextureCache *self);
/* Binds what the programs for @look read, to draw on @canvas. */
void dio_texture_cache_bind(DioTextureCache *self, const DioSharedLook *look,
                            const DioPassTarget *canvas);
