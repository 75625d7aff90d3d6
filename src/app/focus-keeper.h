/* Gives the focus back to the widget that had it when a popover closes, and takes it from a widget
 * that is removed. GTK would move it to a button, which then takes Space, or leave it where no
 * shortcut works. */
#pragma once

#include <gtk/gtk.h>

void dio_focus_keeper_attach(GtkWindow *window);
