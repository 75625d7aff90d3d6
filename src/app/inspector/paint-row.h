/* The Colour row, which recolours whole nodes. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_paint_row_new(DioEditor *editor);
/* Takes a reference to @nodes, which owns them. It hides itself for NULL, and for nodes that draw
 * no geometry. */
void dio_paint_row_refresh(GtkWidget *self, GPtrArray *nodes);
