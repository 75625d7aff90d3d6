/* The part of a look that is textures. Both load the images that are drawn. */
#pragma once

#include "render/look.h"
#include "scene/state/physical-material.h"

/* The texture units of a classic material. */
void dio_look_read_units(DioLook *self, const DioState *state);
/* The maps of a physical one, after `features.lit` is known. */
void dio_look_read_maps(DioLook *self, const DioPhysicalMaterial *material);
