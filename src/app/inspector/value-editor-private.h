/* What the files that implement DioValueEditor share: one DioEditorKind for each look. */
#pragma once

#include "app/inspector/controls.h"
#include "app/inspector/value-editor.h"

#include <glib/gi18n-lib.h>

#define DIO_MAX_PARTS 16

typedef struct {
    void (*build)(DioValueEditor *self);
    void (*show)(DioValueEditor *self);
    void (*finish)(DioValueEditor *self); /* optional */
} DioEditorKind;

struct _DioValueEditor {
    GtkBox parent_instance;
    const DioEditorKind *kind;
    const DioField *field; /* never NULL */
    char *name;
    DioValue value;
    DioMixed mixed;
    gboolean read_only, wide;
    gboolean opaque;  /* it is for a colour without an alpha */
    gboolean showing; /* what its controls emit now is not the user's doing */
    gboolean typed;   /* there is text that has not been emitted */
    gboolean started; /* the next edit continues the last one */
    gsize first;      /* the first element on an array's page */
    GtkWidget *control, *body, *pager, *drawer;
    GtkWidget *popover; /* weak */
    GtkWidget *parts[DIO_MAX_PARTS];
};

extern const DioEditorKind dio_number_editor, dio_bool_editor, dio_enum_editor, dio_mask_editor,
    dio_table_editor, dio_color_editor, dio_line_editor, dio_text_editor, dio_file_editor,
    dio_array_editor, dio_stops_editor;

void dio_value_editor_emit(DioValueEditor *self, const DioValueEdit *edit, DioEditPhase input);
void dio_value_editor_replace(DioValueEditor *self, const DioValue *value, DioEditPhase input);
/* Shows the value again. */
void dio_value_editor_update(DioValueEditor *self);
/* The index of @widget among the parts. */
guint dio_value_editor_find_part(DioValueEditor *self, gconstpointer widget);
/* Makes part @component a number entry for that component. */
GtkWidget *dio_value_editor_add_number(DioValueEditor *self, guint component, DioRange soft);
/* Shows the value in the parts, which are all such entries. */
void dio_value_editor_show_numbers(DioValueEditor *self);
void dio_value_editor_finish_numbers(DioValueEditor *self);
/* Shows @child in a popover at the control, until it closes or the editor is finished. */
void dio_value_editor_pop_up(DioValueEditor *self, GtkWidget *child);
