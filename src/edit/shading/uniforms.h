/* Making uniforms and defines. Each edit is one undo step, and changes nothing when it fails. */
#pragma once

#include "edit/edit.h"
#include "edit/shading/site.h"
#include "scene/shader/translation.h"

/* Returns one reference. With a @length it is an array. @numbers, column by column, may be NULL for
 * zeros and identities. */
DioObject *dio_uniform_new(const char *name, DioUniformType type, guint length,
                           const double *numbers);
/* The type that holds a value for @declared: a vec4 whose name speaks of colour is a colour. */
DioUniformType dio_uniform_type_for(const DioGlslVariable *declared);

/* Puts the new Uniform or Define @variable in the state of each of @holders, in place of one of its
 * name, which must be one that GLSL allows. The caller keeps its reference. */
gboolean dio_edit_add_variable(DioDocument *self, const GPtrArray *holders, DioObject *variable,
                               GError **error);

/* Whether @attribute is a Uniform named as @declared is, or as an element of it: "weights[2]". */
gboolean dio_uniform_sets(gconstpointer attribute, const DioGlslVariable *declared);
/* Whether a program reads @declared, and neither Diorama nor @state sets it. */
gboolean dio_state_lacks_uniform(const DioState *state, const DioGlslVariable *declared);
/* Sets what the program at @site lacks, as it is declared, beside the program: all of it, or only
 * @name. It fails if that is nothing. @site does not outlast it. */
gboolean dio_edit_add_needed_uniforms(DioDocument *self, const DioExplanation *site,
                                      const char *name, GError **error);
