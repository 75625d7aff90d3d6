/* GLSL cannot loop over samplers and inputs, so the lines for each texture unit are macros. */
#pragma once

#include "render/paint/programs.h"

void dio_define_units(GString *out, const DioProgramKey *key);
