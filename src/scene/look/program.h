/* The part of a look that a user's program decides. */
#pragma once

#include "scene/look/look.h"

/* What a sampler that has no texture holds in place of a unit: -1 less this. */
typedef enum {
    DIO_SAMPLER_2D,
    DIO_SAMPLER_SHADOW,
    DIO_SAMPLER_3D,
    DIO_SAMPLER_CUBE,
    DIO_SAMPLER_ARRAY,
} DioSamplerKind;

typedef union {
    float real; /* for a double too */
    gint32 whole;
} DioProgramNumber;

/* Whether the scene gives @variable its value. */
static inline gboolean dio_glsl_variable_is_fed(const DioGlslVariable *variable)
{
    return variable->is_used && !variable->is_built_in;
}

/* As dio_look_init() for a surface, with @translation, which it borrows, standing for the Program
 * of @state. @numbers, of DioProgramNumber, becomes the location of each attribute, or -1; then
 * the numbers of each uniform that is fed; then zeros, up to a multiple of four. */
void dio_look_init_for_program(DioLook *self, const DioState *state, DioTranslation *translation,
                               GArray *numbers);
