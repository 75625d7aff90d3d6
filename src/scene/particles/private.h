/* What the files of this folder share. */
#pragma once

#include "scene/particles/particles.h"

extern const DioField dio_particles_fields[];
