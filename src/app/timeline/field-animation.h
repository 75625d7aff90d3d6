/* What a field's row in the inspector offers for keying and wiring. */
#pragma once

#include "app/editor.h"

/* The key button, and the button that shows a driven field's source. It keeps itself up to date,
 * and is empty for a field that cannot be driven. It takes its own references to @objects. */
GtkWidget *dio_field_animation_new(DioEditor *editor, DioObject *const *objects, guint n_objects,
                                   const DioField *field);
/* Appends Drive With, Go to Source, Disconnect and the like to the row's context @menu, and puts
 * their actions on @row. */
void dio_field_animation_fill_menu(GtkWidget *self, GtkWidget *row, GMenu *menu);
