/* Keeps GTK from cancelling a quick click. After a layout it makes up a motion from the pointer's
 * present state; if the button is already up, but the release is yet to be read, every gesture
 * takes that for a lost button and gives up. */
#pragma once

#include <gtk/gtk.h>

void dio_window_drop_stray_motion(GtkWindow *window);
