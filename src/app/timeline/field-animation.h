/* What a field's row in the inspector offers for keying and wiring. */
#pragma once

#include "app/editor.h"

/* The key button, and the button that shows a driven field's source. It keeps itself up to date,
 * and is empty for a field that cannot be driven. */
GtkWidget *dio_field_animation_new(DioEditor *editor, const DioField *field);
/* Takes a reference to @objects, which owns them, has the primary one first, and may be NULL. */
void dio_field_animation_set_objects(GtkWidget *self, GPtrArray *objects);
/* Appends Drive With, Go to Source, Disconnect and the like to the row's context @menu, and puts
 * their actions on @row. */
void dio_field_animation_fill_menu(GtkWidget *self, GtkWidget *row, GMenu *menu);
/* What its buttons call the field, in place of the field's own label. */
void dio_field_animation_set_label(GtkWidget *widget, const char *label);
