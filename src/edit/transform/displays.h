/* A motion cannot mean the same on a head-up display and off it. */
#pragma once

#include "scene/path.h"

/* Whether some of @paths are not where the last one is: on its display, or else in the world. */
gboolean dio_paths_mix_displays(const GPtrArray *paths);
