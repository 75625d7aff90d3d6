/* What there is to say of a state whose material is a physical one. The caller frees the results,
 * which are NULL where there is nothing. */
#pragma once

#include "scene/state/physical-material.h"

/* Why the attribute in @slot, or part of it, does nothing on @geometry, which may be NULL. */
char *dio_physical_describe_trouble(const DioState *state, DioEntry slot, DioGeometry *geometry);
/* Which of the material's fields decides @mode, where no state set does. */
char *dio_physical_describe_mode(DioMode mode);
