/* The control for a value of any kind. It holds no document: it shows what it is given, and says
 * what the user asks for. dio_value_edit_apply() and DioGesture turn that into an edit.
 *
 * Signal:
 *   edited (const DioValueEdit *, DioEditPhase)  the edit is NULL at a drag's end */
#pragma once

#include "edit/state/value-edit.h"

#include <gtk/gtk.h>

#define DIO_TYPE_VALUE_EDITOR (dio_value_editor_get_type())
G_DECLARE_FINAL_TYPE(DioValueEditor, dio_value_editor, DIO, VALUE_EDITOR, GtkBox)

/* Text that it cannot read goes to the action "input.report": see dio_widget_report_input_to().
 * @field outlives the editor, and gives its ranges, unit and choices; it may be NULL but for enums
 * and tables. @name is for screen readers. */
GtkWidget *dio_value_editor_new(const char *name, const DioField *field, DioKind kind,
                                gboolean is_array);
/* Copies @value, which is of the editor's kind. What is being typed is left alone. */
void dio_value_editor_set_value(DioValueEditor *self, const DioValue *value, DioMixed mixed);
/* Borrowed. Edits are applied to it before they are emitted. */
const DioValue *dio_value_editor_get_value(DioValueEditor *self);
void dio_value_editor_set_read_only(DioValueEditor *self, gboolean read_only);
/* Emits what is typed but not yet entered, and closes pickers. Call it before the editor comes to
 * stand for something else. */
void dio_value_editor_finish(DioValueEditor *self);
/* Whether it wants a line of its own, below its label. */
gboolean dio_value_editor_is_wide(DioValueEditor *self);
/* Where an array's elements unfold, in place of below its length. @box lives as long as @self. */
void dio_value_editor_set_drawer(DioValueEditor *self, GtkWidget *box);

/* A patch of colour over a chequerboard. */
GtkWidget *dio_swatch_new(void);
void dio_swatch_set_color(GtkWidget *self, DioColor color);
