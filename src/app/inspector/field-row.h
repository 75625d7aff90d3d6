/* One field of some objects: its label, its editor, its key buttons and its context menu. */
#pragma once

#include "app/inspector/reference-editor.h"

#define DIO_TYPE_FIELD_ROW (dio_field_row_get_type())
G_DECLARE_FINAL_TYPE(DioFieldRow, dio_field_row, DIO, FIELD_ROW, GtkBox)

GtkWidget *dio_field_row_new(DioEditor *editor, const DioField *field);
/* Only the editor, for a heading. */
GtkWidget *dio_field_row_new_bare(DioEditor *editor, const DioField *field);
/* Takes a reference to @objects, which owns them and is not empty; or NULL. What was being typed
 * goes to the objects that it was typed for. Refresh the row afterwards. */
void dio_field_row_set_objects(DioFieldRow *self, GPtrArray *objects);
const DioField *dio_field_row_get_field(DioFieldRow *self);
void dio_field_row_refresh(DioFieldRow *self);
/* For a list of references; see DioLinkDataFunc. Any other row ignores it. */
void dio_field_row_show_link_data(DioFieldRow *self, DioLinkDataFunc show);
/* In place of the field's own; not for a bare row. */
void dio_field_row_set_label(DioFieldRow *self, const char *label);
