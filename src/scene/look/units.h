/* The part of a look that is textures. */
#pragma once

#include "scene/look/look.h"
#include "scene/state/physical-material.h"

/* The texture units of a classic material. */
void dio_look_read_units(DioLook *self, const DioState *state);
/* The maps of a physical one, after `features.lit` is known. */
void dio_look_read_maps(DioLook *self, const DioPhysicalMaterial *material);
