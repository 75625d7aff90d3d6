/* A row for each of some objects that have one field, such as morph weights, under its name. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_list_form_new(DioEditor *editor);
/* @objects are of one type; NULL lets go of them. */
void dio_list_form_show(GtkWidget *self, const GPtrArray *objects);
