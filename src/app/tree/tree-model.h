/* The tree's visible rows as a GListModel and a GtkSelectionModel over the document's selection.
 *
 * An item stands only for a position, so an edit adds or removes just the difference in length, and
 * the rows on screen read themselves again. GTK then never searches a long range for its items.
 *
 * Signals:
 *   rows-changed ()  any row may show something else now */
#pragma once

#include "app/tree/tree-rows.h"
#include "edit/document.h"

#include <gtk/gtk.h>

#define DIO_TYPE_TREE_MODEL (dio_tree_model_get_type())
G_DECLARE_FINAL_TYPE(DioTreeModel, dio_tree_model, DIO, TREE_MODEL, GObject)

DioTreeModel *dio_tree_model_new(DioDocument *document);
/* Borrowed. */
DioDocument *dio_tree_model_get_document(DioTreeModel *self);

/* Returns one reference, or NULL. */
DioPath *dio_tree_model_get_path(DioTreeModel *self, guint row);
/* Expands its ancestors. DIO_NO_ROW if the filter leaves it out. */
guint dio_tree_model_reveal(DioTreeModel *self, DioPath *path);
/* Selects the filter's matches; or else with @every_row all below the root, or else its children.
 */
void dio_tree_model_select_all(DioTreeModel *self, gboolean every_row);
/* Whether the selection is changing because of a click or key in the list. */
gboolean dio_tree_model_is_selecting(DioTreeModel *self);

gboolean dio_tree_model_is_expanded(DioTreeModel *self, guint row);
/* With @deep, all that is below it too. Does nothing while filtered. */
void dio_tree_model_set_expanded(DioTreeModel *self, DioPath *path, gboolean expanded,
                                 gboolean deep);

/* See app/tree/filter.h. */
void dio_tree_model_set_filter(DioTreeModel *self, const char *query);
gboolean dio_tree_model_is_filtered(DioTreeModel *self);
/* FALSE for a row that the filter shows only as the way to a match. */
gboolean dio_tree_model_matches(DioTreeModel *self, guint row);
