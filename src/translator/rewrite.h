/* Makes a user's source one that glslang can turn into SPIR-V: the fixed pipeline's built-ins
 * become ordinary variables, and old extensions become the language that took them in. */
#pragma once

#include "translator/unit.h"

/* Follows a name of the user's that the newer language has taken. */
#define DIO_RENAMED_SUFFIX "_dio"

/* Reads into @layout what the geometry shader @text says of its primitives. */
void dio_glsl_read_layout(const char *text, DioGlslLayout *layout);

/* The caller frees it. The user's first line follows *@n_added others. */
char *dio_glsl_rewrite(const DioGlslSource *source, const DioGlslLayout *layout, guint *n_added);
