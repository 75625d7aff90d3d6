/* The bar that says what to click, and the plate with a measurement's figures. */
#include "app/viewport/tape.h"

#include <glib/gi18n-lib.h>

static GtkWidget *get_widget(GtkBuilder *builder, const char *name)
{
    return GTK_WIDGET(gtk_builder_get_object(builder, name));
}

static void on_close(DioViewport *self)
{
    dio_viewport_use_tape(self, DIO_TAPE_OFF);
}

void dio_viewport_build_tape_panel(DioViewport *self)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/org/diorama/Diorama/viewport/tape.ui");
    GtkOverlay *overlay = GTK_OVERLAY(gtk_widget_get_parent(self->area));
    GtkGrid *grid = GTK_GRID(get_widget(builder, "panel"));
    DioTape *tape = self->tape;

    tape->bar = get_widget(builder, "bar");
    tape->advice = get_widget(builder, "advice");
    tape->finish = get_widget(builder, "finish");
    tape->copy = get_widget(builder, "copy");
    tape->panel = get_widget(builder, "panel");
    tape->divider = gtk_separator_new(GTK_ORIENTATION_HORIZONTAL);
    gtk_grid_attach(grid, tape->divider, 0, DIO_FIGURE_AREA, 2, 1);
    for (DioFigure figure = 0; figure < DIO_N_FIGURES; figure++) {
        const int row = (int) figure + (figure >= DIO_FIGURE_AREA);

        tape->labels[figure] = g_object_new(GTK_TYPE_LABEL, "label", dio_figure_get_label(figure),
                                            "xalign", 0.0, NULL);
        tape->values[figure] = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "hexpand", TRUE, NULL);
        gtk_widget_add_css_class(tape->values[figure], "numeric");
        gtk_grid_attach(grid, tape->labels[figure], 0, row, 1, 1);
        gtk_grid_attach(grid, tape->values[figure], 1, row, 1, 1);
    }
    g_signal_connect_swapped(get_widget(builder, "close"), "clicked", G_CALLBACK(on_close), self);
    gtk_overlay_add_overlay(overlay, tape->panel);
    gtk_overlay_add_overlay(overlay, tape->bar);
}

static void set_text(GtkWidget *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), text))
        gtk_label_set_text(GTK_LABEL(label), text);
}

/* The caller frees it. */
static char *name_targets(DioViewport *self)
{
    g_autoptr(GPtrArray) paths = dio_viewport_list_crop_targets(self);

    if (paths->len == 0 || !((const DioPath *) paths->pdata[0])->parent)
        return g_strdup(_("Crop the scene"));
    if (paths->len == 1)
        return g_strdup_printf(_("Crop “%s”"),
                               dio_object_get_label(dio_path_get_node(paths->pdata[0])));
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Crop %'u node", "Crop %'u nodes", paths->len), paths->len);
}

static char *make_advice(DioViewport *self)
{
    const DioTape *tape = self->tape;

    if (tape->use == DIO_TAPE_MEASURE)
        return g_strdup(tape->is_finished ? _("Drag a point, or click to measure anew")
                                          : _("Click points on the model"));

    g_autofree char *targets = name_targets(self);
    /* Translators: after “Crop the scene”. */
    return tape->use == DIO_TAPE_BOX
               ? g_strdup_printf(_("%s: click two opposite corners"), targets)
               : g_strdup_printf(_("%s: click its corners, then the first"), targets);
}

static void show_figures(const DioTape *tape)
{
    const DioMeasurement measurement = dio_measure(dio_tape_get_points(tape), tape->points->len);

    for (DioFigure figure = 0; figure < DIO_N_FIGURES; figure++) {
        g_autofree char *value = dio_measurement_describe(&measurement, figure);

        gtk_widget_set_visible(tape->labels[figure], value != NULL);
        gtk_widget_set_visible(tape->values[figure], value != NULL);
        set_text(tape->values[figure], value ? value : "");
    }
    gtk_widget_set_visible(tape->divider, gtk_widget_get_visible(tape->values[DIO_FIGURE_AREA]));
}

void dio_viewport_show_tape(DioViewport *self)
{
    const DioTape *tape = self->tape;
    const gboolean has_figures = tape->use == DIO_TAPE_MEASURE && tape->points->len > 1;

    gtk_widget_set_visible(tape->bar, dio_viewport_is_taping(self));
    gtk_widget_set_visible(tape->panel, has_figures);
    gtk_widget_set_visible(tape->finish, tape->use != DIO_TAPE_BOX);
    gtk_widget_set_visible(tape->copy, tape->use == DIO_TAPE_MEASURE);
    if (has_figures)
        show_figures(tape);
    if (dio_viewport_is_taping(self)) {
        g_autofree char *advice = make_advice(self);
        set_text(tape->advice, advice);
    }
}
