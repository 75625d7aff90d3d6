/* Dragging the tree's rows: out to other panels, and within it to reorder and reparent. */
#pragma once

#include "app/editor.h"
#include "app/tree/tree-model.h"

/* @editor and @model outlive @list. */
void dio_tree_drag_attach(GtkListView *list, DioEditor *editor, DioTreeModel *model);
