/* glslang: from the sources of a stage to SPIR-V. */
#pragma once

#include "translator/unit.h"

/* The words of the module, which the caller owns; or NULL, with errors added to @unit. */
GArray *dio_glsl_compile(DioGlslUnit *unit, DioGlslStage stage);
