/* Says whether the selection is on screen, and if not, why. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_presence_new(DioEditor *editor);
void dio_presence_refresh(GtkWidget *self, DioPath *path);
