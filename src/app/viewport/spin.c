#include "app/viewport/spin.h"

#include "edit/state/number-edit.h"

static int on_input(GtkSpinButton *spin, double *value, gpointer unit)
{
    DioNumberEdit edit;
    DioRange range;

    gtk_spin_button_get_range(spin, &range.min, &range.max);
    *value = gtk_spin_button_get_value(spin);
    if (dio_number_edit_parse(gtk_editable_get_text(GTK_EDITABLE(spin)), GPOINTER_TO_INT(unit),
                              &edit, NULL))
        *value = dio_number_edit_apply(edit, *value, range);
    return TRUE;
}

void dio_spin_button_prepare(GtkSpinButton *spin, DioUnit unit)
{
    gtk_text_set_activates_default(GTK_TEXT(gtk_editable_get_delegate(GTK_EDITABLE(spin))), TRUE);
    g_signal_connect(spin, "input", G_CALLBACK(on_input), GINT_TO_POINTER(unit));
}

double dio_spin_button_read(GtkSpinButton *spin)
{
    gtk_spin_button_update(spin);
    return gtk_spin_button_get_value(spin);
}
