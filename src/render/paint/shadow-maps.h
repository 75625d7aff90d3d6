/* The texture that holds a frame's shadow maps. Nothing is made until a light casts shadows. */
#pragma once

#include "render/cull/pass.h"

#include <epoxy/gl.h>

/* Caller-owned; starts zeroed. */
typedef struct {
    GLuint texture, framebuffer, buffer;
    guint n_layers;
} DioShadowMaps;

/* Binds DIO_BLOCK_SHADOWS and DIO_TEXTURE_SHADOWS, if @frame has maps. */
void dio_shadow_maps_prepare(DioShadowMaps *self, const DioFrame *frame);
/* Binds a framebuffer for drawing one of them. */
void dio_shadow_maps_bind(DioShadowMaps *self, guint layer);
void dio_shadow_maps_clear(DioShadowMaps *self);
