/* Compiles the GLSL in shaders/ for whichever of OpenGL and OpenGL ES is current. */
#pragma once

#include <epoxy/gl.h>
#include <glib.h>

/* Links the stages @vertex and @fragment, each a NULL-terminated list of file names that follow the
 * text @defines. Returns 0 on failure. */
GLuint dio_shader_link(const char *defines, const char *const *vertex, const char *const *fragment,
                       GError **error);

/* A program for one triangle over the whole picture, with `v_clip` running from -1 to 1. */
GLuint dio_shader_link_screen(const char *fragment, GError **error);
