/* Small pieces that every panel needs, so that they look alike. */
#pragma once

#include <adwaita.h>

/* What assistive technology calls @widget. */
void dio_widget_set_accessible_name(GtkWidget *widget, const char *name);
/* The same, and the tooltip: for a control with only an icon. */
void dio_widget_describe(GtkWidget *widget, const char *text);
/* What a panel shows while it has nothing: @title, and in @hint what to do next. Plain text. */
GtkWidget *dio_empty_state_new(const char *icon, const char *title, const char *hint);
/* Shows or hides @self, which keeps its room either way. */
void dio_widget_set_drawn(GtkWidget *self, gboolean drawn);
