/* Keeps a program that has hung or crashed the graphics driver from doing so again.
 *
 * While programs are on trial, a file in the state folder stands for their sources. If the process
 * never gets to remove it, any document with those sources opens with programs off: the project, a
 * copy of it, or its recovered draft.
 *
 * Signals:
 *   changed ()  programs have been switched */
#pragma once

#include "edit/document.h"

#define DIO_TYPE_PROGRAM_GUARD (dio_program_guard_get_type())
G_DECLARE_FINAL_TYPE(DioProgramGuard, dio_program_guard, DIO, PROGRAM_GUARD, GObject)

typedef enum {
    DIO_PROGRAMS_ON,
    DIO_PROGRAMS_OFF,       /* by the user's choice */
    DIO_PROGRAMS_SUSPECTED, /* off, because their last trial never ended */
} DioProgramsMode;

/* The one that @document has. Borrowed. */
DioProgramGuard *dio_program_guard_get(DioDocument *document);

DioProgramsMode dio_program_guard_get_mode(DioProgramGuard *self);
void dio_program_guard_set_mode(DioProgramGuard *self, DioProgramsMode mode);

/* Call it before a frame that may run programs as they have not run before. FALSE if there are
 * none, or they are off. */
gboolean dio_program_guard_begin_trial(DioProgramGuard *self);
/* Call it once the driver has finished those frames, and not if it has lost the context. */
void dio_program_guard_end_trial(DioProgramGuard *self);
