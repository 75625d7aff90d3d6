/* The pictures of coarse levels. Any thread may call these. */
#pragma once

#include "formats/tileset/write/cargo.h"

/* From its header; 0 without a picture. */
double dio_tile_texture_count_texels(const DioTexture *self);
/* Returns one reference to its pixels, halved until they are at most @texels; or NULL. */
DioImage *dio_tile_texture_decode(const DioTexture *self, double texels);

/* These return a texture in no scene, which @self keeps; or NULL if there is no picture. */
/* It is sampled as @like is, or without that is clamped. */
DioTexture *dio_cargo_add_picture(DioCargo *self, const DioImage *image, const DioSampler *like);
/* Of at most @texels. */
DioTexture *dio_cargo_add_reduced(DioCargo *self, const DioTexture *texture, double texels);
