/* Compiles the GLSL in shaders/ for whichever of OpenGL and OpenGL ES is current. */
#pragma once

#include "scene/shader/translation.h"

#include <epoxy/gl.h>

typedef struct {
    const char *const *files; /* NULL-terminated; NULL if there is no such stage */
    const DioGlslCode *user;  /* a user's shader that follows them, or NULL */
} DioShaderText;

void dio_shader_define(GString *out, const char *name, int value);

/* Links a program whose stages each follow the text @defines. Returns 0 on failure. */
GLuint dio_shader_link_stages(const char *defines, const DioShaderText texts[DIO_N_GLSL_STAGES],
                              GError **error);
/* The same for two stages of files alone. */
GLuint dio_shader_link(const char *defines, const char *const *vertex, const char *const *fragment,
                       GError **error);

/* Puts @data in *@buffer, made if it is 0, and binds that as uniform block @index. */
void dio_shader_fill_block(GLuint *buffer, GLuint index, gconstpointer data, gsize size);

/* A program for one triangle over the whole picture, with `v_clip` running from -1 to 1. */
GLuint dio_shader_link_screen(const char *fragment, GError **error);
