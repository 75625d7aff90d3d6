/* Gives the focus back to the widget that had it when a popover closes. GTK would move it to a
 * button, which then takes Space, or leave it in the closed menu, where no shortcut works. */
#pragma once

#include <gtk/gtk.h>

void dio_focus_keeper_attach(GtkWindow *window);
