/* Shows the active clip's name, and offers to switch, add, rename and delete clips. */
#pragma once

#include "app/editor.h"

/* Appends it to a tool bar. */
void dio_clip_button_add(GtkWidget *bar, DioEditor *editor);
