/* Scrolling for a source view, which changes its height while it is being allocated and drawn. A
 * scrollbar that followed at once would then be drawn without an allocation. */
#pragma once

#include <gtk/gtk.h>

/* Only up and down: @view wraps its lines. */
GtkWidget *dio_scroller_new(GtkWidget *view);
