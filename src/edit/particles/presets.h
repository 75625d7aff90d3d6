/* Particle systems to start from. Each is ordinary objects, and nothing remembers its preset. */
#pragma once

#include "edit/structure.h"

typedef enum {
    DIO_PRESET_SMOKE,
    DIO_PRESET_FIRE,
    DIO_PRESET_SPARKS,
    DIO_PRESET_SPRAY,
    DIO_PRESET_RAIN,
    DIO_PRESET_TRAIL,
    DIO_PRESET_PLAIN,
    DIO_N_PRESETS
} DioParticlePreset;

extern const DioChoice dio_particle_preset_choices[];

/* Adds a Transform over Particles with their forces and state, as one step, and selects it. It goes
 * into the Transform that moves @at, so that it travels along; without one, and for other
 * particles, to the insertion point for @at. Rain goes into the root. @at and @view may be NULL. */
gboolean dio_edit_add_particles(DioDocument *self, DioPath *at, DioParticlePreset which,
                                const DioView *view, GError **error);
