/* Makes the smaller levels of a texture. */
#pragma once

#include "scene/image.h"

#include <epoxy/gl.h>

/* For the texture bound to @target, whose first level is @image, stored in @format. */
void dio_mipmaps_make(GLenum target, GLint format, const DioImage *image);
