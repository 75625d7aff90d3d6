/* The commands that add programs, uniforms and monitors, and those on the shader being edited. */
#pragma once

#include "app/editor.h"

/* What the shader editor shows. It owns these, either of which may be NULL. */
typedef struct {
    DioObject *program, *shader;
    gboolean is_shown;
} DioShaderFocus;

/* @focus lives as long as the editor's panels. */
void dio_add_shader_commands(DioEditor *editor, DioShaderFocus *focus);
