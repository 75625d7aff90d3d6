/* SPIRV-Cross: from SPIR-V to GLSL that leaves no conversion implicit. */
#pragma once

#include "translator/module.h"
#include "translator/unit.h"

/* After dio_glsl_read_variables(). The caller frees the text; NULL, with an error added to @unit.
 * It spoils the types of @module's samplers. */
char *dio_glsl_decompile(DioGlslUnit *unit, DioSpirv *module);
