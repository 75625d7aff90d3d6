/* A number that is typed (see edit/state/number-edit.h), dragged, or stepped with the arrow keys.
 * It ignores the scroll wheel, so that scrolling a panel never changes it.
 *
 * Signal:
 *   edited (const DioValueEdit *, DioEditPhase)  an edit of component 0, or NULL at a drag's end */
#pragma once

#include "edit/state/value-edit.h"

#include <gtk/gtk.h>

#define DIO_TYPE_NUMBER_ENTRY (dio_number_entry_get_type())
G_DECLARE_FINAL_TYPE(DioNumberEntry, dio_number_entry, DIO, NUMBER_ENTRY, GtkWidget)

typedef struct {
    const char *axis;   /* "x", "r"...: shown before the number, in that axis's colour; or NULL */
    const char *prefix; /* shown there instead, for a component that is no axis; or NULL */
    DioUnit unit;
    DioRange hard, soft;
    gboolean integer;
} DioNumberStyle;

/* @name is for screen readers. */
GtkWidget *dio_number_entry_new(const char *name, DioNumberStyle style);
/* Leaves what is being typed alone. A @mixed entry shows no number. */
void dio_number_entry_set_value(DioNumberEntry *self, double value, gboolean mixed);
/* Edits are applied to it before they are emitted. */
double dio_number_entry_get_value(DioNumberEntry *self);
void dio_number_entry_set_read_only(DioNumberEntry *self, gboolean read_only);
/* Ends any typing or drag as leaving the entry would. */
void dio_number_entry_finish(DioNumberEntry *self);
