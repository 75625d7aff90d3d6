/* What a shader program with a user's stages has besides the renderer's own. */
#pragma once

#include "render/cache/mesh.h"
#include "render/state/look-table.h"

#include <epoxy/gl.h>

typedef struct DioUserInputs DioUserInputs;

/* Appends the macros that shaders/built-ins.glsl and user.* need. @user may have no stages. */
void dio_user_define(GString *out, const DioUserFeatures *user);

/* For the linked program @name. It holds a reference to @user's translation. */
DioUserInputs *dio_user_inputs_new(const DioUserFeatures *user, GLuint name);
void dio_user_inputs_free(DioUserInputs *self);

/* While the program is in use: sets those of its uniforms that differ in @look. */
void dio_user_inputs_set_uniforms(DioUserInputs *self, const DioSharedLook *look);
/* The same for gl_ClipPlane. */
void dio_user_inputs_set_planes(const DioUserInputs *self, const float planes[][4]);

/* Which of @surface's attributes each location from DIO_ATTRIBUTE_UV0 reads under @look: its index,
 * or -1 for none. Returns a bit for each of the locations that the program takes for that. */
guint dio_user_inputs_match(const DioUserInputs *self, const DioSharedLook *look,
                            const DioSurface *surface, int out[DIO_N_UNITS]);
