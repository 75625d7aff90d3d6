/* Asks how many copies to make, and how far apart. */
#include "app/viewport/viewport-private.h"

#include "app/viewport/spin.h"
#include "edit/transform/arrange.h"

/* Borrowed from the dialog. */
typedef struct {
    GtkSpinButton *counts[3], *spacings[3];
    GtkCheckButton *instances;
} Controls;

static void on_repeat(GObject *dialog, const char *response, DioViewport *self)
{
    const Controls *controls = g_object_get_data(dialog, "controls");
    GtkSpinButton *const *counts = controls->counts, *const *spacings = controls->spacings;
    const DioStage stage = dio_viewport_get_stage(self);
    const DioRepeat repeat = {
        {dio_spin_button_read(counts[0]), dio_spin_button_read(counts[1]),
         dio_spin_button_read(counts[2])},
        {dio_spin_button_read(spacings[0]), dio_spin_button_read(spacings[1]),
         dio_spin_button_read(spacings[2])},
        gtk_check_button_get_active(controls->instances),
    };
    g_autoptr(GError) error = NULL;

    dio_edit_repeat(self->document, &stage, &repeat, &error);
    dio_editor_report(self->editor, error);
}

/* A quarter more than @size, to two figures. */
static double suggest_spacing(double size)
{
    if (!(size > 1e-3))
        return 1;

    const double unit = pow(10, floor(log10(size * 1.25)) - 1);
    return ceil(size * 1.25 / unit - 1e-6) * unit;
}

static GtkSpinButton *find_spin(GtkBuilder *builder, const char *name, guint axis)
{
    g_autofree char *id = g_strdup_printf("%s_%c", name, "xyz"[axis]);

    return GTK_SPIN_BUTTON(gtk_builder_get_object(builder, id));
}

void dio_viewport_ask_to_repeat(DioViewport *self)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/org/diorama/Diorama/viewport/repeat-dialog.ui");
    GObject *dialog = gtk_builder_get_object(builder, "dialog");
    Controls *controls = g_new(Controls, 1);
    const DioStage stage = dio_viewport_get_stage(self);
    const DioAabb box = dio_selection_get_box(self->selection, &stage);
    const double sizes[] = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};

    for (guint axis = 0; axis < 3; axis++) {
        controls->counts[axis] = find_spin(builder, "count", axis);
        controls->spacings[axis] = find_spin(builder, "spacing", axis);
        dio_spin_button_prepare(controls->counts[axis], DIO_UNIT_NONE);
        dio_spin_button_prepare(controls->spacings[axis], DIO_UNIT_METRES);
        gtk_spin_button_set_value(controls->spacings[axis], suggest_spacing(sizes[axis]));
    }
    controls->instances = GTK_CHECK_BUTTON(gtk_builder_get_object(builder, "instances"));

    g_object_set_data_full(dialog, "controls", controls, g_free);
    g_signal_connect_object(dialog, "response::repeat", G_CALLBACK(on_repeat), self, 0);
    gtk_window_set_transient_for(GTK_WINDOW(dialog), dio_editor_get_window(self->editor));
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(GTK_WIDGET(controls->counts[0]));
}
