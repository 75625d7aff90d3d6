/* The shader editor: the sources of the selection's program, its errors and its uniforms. The
 * widget hides itself while there is no program to show. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_shader_panel_new(DioEditor *editor);
