/* The part of a look that is textures. */
#pragma once

#include "scene/look/look.h"
#include "scene/state/physical-material.h"

/* The texture units of a classic material. */
void dio_look_read_units(DioLook *self, const DioState *state);
/* For a program: the texture of @unit, which is empty so far, whatever the modes say. FALSE if it
 * has none of @target. */
gboolean dio_look_read_sampled_unit(DioLook *self, const DioState *state, guint unit,
                                    DioTextureTarget target);
/* For a program: all of @unit but its texture. It @generates every coordinate, or else those that
 * the modes say. */
void dio_look_read_bare_unit(DioLook *self, const DioState *state, guint unit, gboolean generates);
/* The maps of a physical one, after `features.lit` is known. */
void dio_look_read_maps(DioLook *self, const DioPhysicalMaterial *material);
