/* What the stages declare: their names in the translated text, and whether they fit together. */
#pragma once

#include "translator/module.h"
#include "translator/unit.h"

/* Goes before each name of the user's, so that none is also one of the renderer's. */
#define DIO_USER_PREFIX "my"
/* The same for samplers of kinds that OpenGL ES lacks, whose calls are then easy to find. */
#define DIO_LINE_PREFIX "dioLine_"
#define DIO_RECTANGLE_PREFIX "dioRectangle_"

/* The caller frees both of these. */
char *dio_glsl_get_user_name(const char *name);
char *dio_glsl_make_symbol(const char *prefix, const char *name);

/* Gives the ids of @module their symbols, and adds its uniforms and attributes to @unit. @before is
 * the module of the stage before, or NULL. FALSE if it added errors. */
gboolean dio_glsl_read_variables(DioGlslUnit *unit, DioSpirv *module, const DioSpirv *before);
