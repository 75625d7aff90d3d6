/* Keeps the motion that GTK makes up after a layout from costing the user a click. */
#pragma once

#include <gtk/gtk.h>

/* That motion has the pointer's present state. If the button is already up, but the release is
 * yet to be read, every gesture takes it for a lost button and gives up. */
void dio_window_drop_stray_motion(GtkWindow *window);
/* GTK 4.8 also sends it to a popover that has just closed, which then has the next click.
 * Call this once, for every popover of the program. */
void dio_popovers_drop_stray_motion(void);
