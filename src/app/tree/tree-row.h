/* One row of the tree: expander, icon, name, badges, and the lock and eye. */
#pragma once

#include "app/editor.h"
#include "app/tree/tree-model.h"

#define DIO_TYPE_TREE_ROW (dio_tree_row_get_type())
G_DECLARE_FINAL_TYPE(DioTreeRow, dio_tree_row, DIO, TREE_ROW, GtkWidget)

/* Returns a factory of rows that keep themselves up to date. @editor and @model outlive it. */
GtkListItemFactory *dio_tree_row_factory_new(DioEditor *editor, DioTreeModel *model);

/* The row of @list at a point or a position; borrowed, or NULL. */
DioTreeRow *dio_tree_row_pick(GtkWidget *list, double y);
DioTreeRow *dio_tree_row_find(GtkWidget *list, guint position);

/* Borrowed; may be NULL. */
DioPath *dio_tree_row_get_path(DioTreeRow *self);
guint dio_tree_row_get_position(DioTreeRow *self);
/* Shows an entry in place of the name, which then renames the selection. */
void dio_tree_row_start_renaming(DioTreeRow *self);
