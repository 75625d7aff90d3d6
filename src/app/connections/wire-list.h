/* The same wires as the canvas shows, as a list for the keyboard and screen readers: each source,
 * and below it the fields that it drives. */
#pragma once

#include "app/editor.h"
#include "edit/animation/scope.h"

GtkWidget *dio_wire_list_new(DioEditor *editor);
void dio_wire_list_show(GtkWidget *self, const DioScope *scope);
/* Brings the values in the rows up to date. */
void dio_wire_list_update_values(GtkWidget *self);
