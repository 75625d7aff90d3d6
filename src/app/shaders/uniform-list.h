/* The uniforms that a program declares: a field for each that is set, and a button for each that it
 * lacks. */
#pragma once

#include "app/editor.h"
#include "edit/shading/uniforms.h"

#define DIO_TYPE_UNIFORM_LIST (dio_uniform_list_get_type())
G_DECLARE_FINAL_TYPE(DioUniformList, dio_uniform_list, DIO, UNIFORM_LIST, GtkBox)

/* Its buttons run the action "shaders.add-uniform" with a name, or with "" for all. */
GtkWidget *dio_uniform_list_new(DioEditor *editor);
/* Lists what @declaring declares, as it is set in @state. Without @declaring it lists every uniform
 * there, and without @state nothing. It keeps neither. */
void dio_uniform_list_show(DioUniformList *self, const DioState *state,
                           const DioTranslation *declaring);
/* Only the values. */
void dio_uniform_list_refresh(DioUniformList *self);
