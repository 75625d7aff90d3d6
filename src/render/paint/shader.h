/* Compiles the GLSL in shaders/ for whichever of OpenGL and OpenGL ES is current. */
#pragma once

#include <epoxy/gl.h>
#include <glib.h>

/* Links the stages @vertex and @fragment, each a NULL-terminated list of file names that follow the
 * text @defines. Returns 0 on failure. */
GLuint dio_shader_link(const char *defines, const char *const *vertex, const char *const *fragment,
                       GError **error);

/* Puts @data in *@buffer, made if it is 0, and binds that as uniform block @index. */
void dio_shader_fill_block(GLuint *buffer, GLuint index, gconstpointer data, gsize size);

/* A program for one triangle over the whole picture, with `v_clip` running from -1 to 1. */
GLuint dio_shader_link_screen(const char *fragment, GError **error);
