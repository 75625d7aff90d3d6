/* Spin buttons for the viewport's dialogs. */
#pragma once

#include "core/type.h"

#include <gtk/gtk.h>

/* Makes @spin read numbers as the inspector does, and makes Enter accept the dialog. */
void dio_spin_button_prepare(GtkSpinButton *spin, DioUnit unit);
/* Its value, with what is still being typed. */
double dio_spin_button_read(GtkSpinButton *spin);
