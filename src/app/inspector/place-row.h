/* Where on Earth the selected node is; or in Scene Settings, the system that was recognised. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_place_row_new(DioEditor *editor);
/* Of the node at @path, or else of @subject if that is the Context. Otherwise it hides. */
void dio_place_row_refresh(GtkWidget *self, const DioPath *path, const DioObject *subject);
