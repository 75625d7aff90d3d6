/* What an object has kept from the file that it came from: its class and its tree of properties,
 * read-only. It starts folded unless the class is one that Diorama does not implement. */
#pragma once

#include "app/editor.h"

/* Whether there is anything to show. FALSE for NULL. */
gboolean dio_foreign_view_is_needed(gconstpointer object);
GtkWidget *dio_foreign_view_new(DioEditor *editor);
/* Takes its own reference. It hides itself where it is not needed. */
void dio_foreign_view_show(GtkWidget *widget, gpointer object);
