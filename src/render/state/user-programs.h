/* Which translation draws for each of a scene's programs: the present one, or while that is broken,
 * the last that worked. */
#pragma once

#include "scene/shader/translation.h"
#include "scene/state/state.h"

typedef struct DioUserPrograms DioUserPrograms;

DioUserPrograms *dio_user_programs_new(void);
void dio_user_programs_free(DioUserPrograms *self);

/* For the Program in effect in @state; NULL for the fixed pipeline. Borrowed until the next call.
 * It blocks while a new source is translated. */
DioTranslation *dio_user_programs_choose(DioUserPrograms *self, const DioState *state);
