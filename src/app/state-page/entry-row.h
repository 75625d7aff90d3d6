/* One state entry: the value in effect, and a row for each holder that sets it. */
#pragma once

#include "app/state-page/scope.h"

/* @scope outlives it. */
GtkWidget *dio_entry_row_new(DioStateScope *scope, DioEntry entry);
/* A NULL @explanation hides it. */
void dio_entry_row_show(GtkWidget *self, const DioExplanation *explanation);
