/* What there is to say of a state with a Program, and of the uniforms and defines beside it. */
#pragma once

#include "scene/explain/subject.h"

/* What the program in effect may do otherwise than the fixed pipeline. */
typedef enum {
    DIO_PROGRAM_PAINTS = 1 << 0, /* colour and alpha */
    DIO_PROGRAM_MOVES = 1 << 1,
    DIO_PROGRAM_CUTS_OUT = 1 << 2, /* or writes depths of its own */
} DioProgramPowers;

DioProgramPowers dio_state_get_program_powers(const DioState *self);
/* A remark if the program has failed, or else on a uniform that it lacks or cannot take. */
DioFinding dio_examine_program(const DioSubject *subject);
/* A remark on a sampler that has no texture to read. */
DioFinding dio_examine_samplers(const DioSubject *subject);
/* Remarks that the program may undo a verdict, since that is about the mesh as it is. */
DioFinding dio_examine_moving(const DioSubject *subject);
DioFinding dio_examine_discarding(const DioSubject *subject);

/* Whether programs decide what the attribute in @slot does. *@note, which the caller frees, is then
 * why it does nothing or what is wrong with it, or NULL. Unless @is_final, more state may yet be
 * set below, and less can be said. */
gboolean dio_program_describe_trouble(const DioState *state, DioEntry slot, gboolean is_final,
                                      char **note);
