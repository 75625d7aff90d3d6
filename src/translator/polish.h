/* Makes what SPIRV-Cross wrote a part that fits into the renderer's shaders, and finds its traits.
 *
 * Its main() is then dio_main(). Attributes and a fragment's outputs are plain globals, and
 * dio_get_color(n) gives output n. */
#pragma once

#include "translator/module.h"
#include "translator/unit.h"

/* Fills in the stage of @unit that @module is. */
void dio_glsl_polish(DioGlslUnit *unit, const DioSpirv *module, const char *text);
