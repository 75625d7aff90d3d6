/* Read-only rows for the `foreign-class` and `foreign-properties` of an object, as they are now.
 * What is nested gets its rows when it is unfolded. */
#pragma once

#include "app/editor.h"

/* How many top-level properties are for people to see. */
gsize dio_property_rows_count(gconstpointer object);
/* @object must outlive the widget. */
GtkWidget *dio_property_rows_new(DioEditor *editor, DioObject *object);
