#include "app/export-dialog.h"

#include "app/dialogs.h"
#include "app/inspector/controls.h"
#include "app/inspector/value-editor.h"
#include "app/widgets.h"
#include "edit/exporting.h"
#include "formats/export/holdings.h"

#include <glib/gi18n-lib.h>

/* It belongs to the dialog. */
typedef struct {
    DioDocument *document;
    DioExportOptions *options; /* owned */
    GCancellable *cancellable; /* owned; of the estimate */
    gboolean is_tiled, is_filling;
    GtkDropDown *levels; /* the finest, and then each coarser one */
    GtkWidget *spinner;
    GPtrArray *editors;
} Question;

static void question_free(gpointer data)
{
    Question *self = data;

    g_cancellable_cancel(self->cancellable);
    g_object_unref(self->cancellable);
    dio_object_unref(self->options);
    g_ptr_array_unref(self->editors);
    g_free(self);
}

static gboolean is_paged(DioEditor *editor)
{
    DioNode *root = dio_scene_get_root(dio_document_get_scene(dio_editor_get_document(editor)));

    dio_node_refresh(root);
    return (root->traits & DIO_TRAIT_PAGED) != 0;
}

gboolean dio_export_dialog_applies(DioEditor *editor, const char *path)
{
    const DioFormat *format = dio_format_for_path(path, NULL);
    return format && dio_format_streams(format) && (format->holdings->is_tiled || is_paged(editor));
}

/* To two figures, which is all that an estimate has. */
static guint64 round_off(double number)
{
    const double unit = pow(10, MAX(floor(log10(MAX(number, 1))) - 1, 0));
    return (guint64) MIN(round(number / unit) * unit, 1e18);
}

static char *describe_size(double bytes)
{
    return bytes >= 1e9   ? g_strdup_printf(_("%g GB"), bytes / 1e9)
           : bytes >= 1e6 ? g_strdup_printf(_("%g MB"), bytes / 1e6)
                          : g_strdup_printf(_("%g kB"), bytes / 1e3);
}

static char *describe_level(guint level, gboolean is_finest, double bytes, double triangles)
{
    g_autofree char *size = describe_size((double) round_off(bytes));
    g_autofree char *name = is_finest    ? g_strdup_printf(_("%u, the finest"), level)
                            : level == 0 ? g_strdup_printf(_("%u, the coarsest"), level)
                                         : g_strdup_printf("%u", level);

    /* Translators: a level of detail, and the size of its file. */
    return triangles < 1     ? g_strdup_printf(_("%s: about %s"), name, size)
           : triangles < 1e6 ? g_strdup_printf(_("%s: about %s, %'u triangles"), name, size,
                                               (guint) round_off(triangles))
                             : g_strdup_printf(_("%s: about %s, %g million triangles"), name, size,
                                               (double) round_off(triangles) / 1e6);
}

static void list_levels(Question *self, const GArray *estimates)
{
    GtkStringList *names = GTK_STRING_LIST(gtk_drop_down_get_model(self->levels));
    const guint finest = estimates->len - 1, level = (guint) self->options->level;
    double bytes = 0;

    self->is_filling = TRUE;
    gtk_string_list_splice(names, 0, g_list_model_get_n_items(G_LIST_MODEL(names)), NULL);
    for (guint i = 0; i <= finest; i++) {
        const DioEstimate *estimate = &g_array_index(estimates, DioEstimate, i);

        /* A tileset has the coarser levels too. */
        bytes = estimate->bytes + (self->is_tiled ? bytes : 0);
        g_autofree char *name = describe_level(i, i == finest, bytes, estimate->triangles);
        gtk_string_list_splice(names, 0, 0, (const char *const[]){name, NULL});
    }
    gtk_drop_down_set_selected(self->levels, finest - MIN(level, finest));
    self->is_filling = FALSE;
    gtk_widget_set_sensitive(GTK_WIDGET(self->levels), TRUE);
}

static void on_estimated(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) estimates = dio_document_estimate_finish(result, &error);
    Question *self = data;

    /* The dialog has gone then. */
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    gtk_widget_set_visible(self->spinner, FALSE);
    if (estimates)
        list_levels(self, estimates);
}

static void on_level_chosen(Question *self)
{
    const guint count = g_list_model_get_n_items(gtk_drop_down_get_model(self->levels));
    const guint chosen = gtk_drop_down_get_selected(self->levels);

    if (!self->is_filling && chosen < count)
        self->options->level = chosen == 0 ? DIO_EXPORT_FINEST : (gint32) (count - 1 - chosen);
}

static GtkWidget *make_levels(Question *self, const DioField *field)
{
    g_autofree char *present = self->options->level == DIO_EXPORT_FINEST
                                   ? g_strdup(_("The finest"))
                                   : g_strdup_printf("%d", self->options->level);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *levels = gtk_drop_down_new_from_strings((const char *const[]){present, NULL});

    self->levels = GTK_DROP_DOWN(levels);
    self->spinner = g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, NULL);
    g_object_set(levels, "hexpand", TRUE, "sensitive", FALSE, NULL);
    dio_control_describe(levels, _(field->label), NULL);
    g_signal_connect_swapped(levels, "notify::selected", G_CALLBACK(on_level_chosen), self);
    gtk_box_append(GTK_BOX(box), levels);
    gtk_box_append(GTK_BOX(box), self->spinner);
    return box;
}

static void on_edited(DioValueEditor *editor, const DioValueEdit *edit, DioEditPhase phase,
                      Question *self)
{
    const DioField *field = g_object_get_data(G_OBJECT(editor), "field");
    DioValue present;

    if (phase == DIO_PHASE_DRAG)
        return;
    if (phase != DIO_PHASE_CANCEL &&
        dio_object_accepts(self->options, field, dio_value_editor_get_value(editor), NULL))
        dio_object_set(self->options, field, dio_value_editor_get_value(editor));
    dio_object_peek(self->options, field, &present);
    dio_value_editor_set_value(editor, &present, 0);
}

static GtkWidget *make_editor(Question *self, const DioField *field)
{
    DioValue value;

    dio_object_peek(self->options, field, &value);
    GtkWidget *editor = dio_value_editor_new(_(field->label), field, value.kind, value.is_array);
    dio_value_editor_set_value(DIO_VALUE_EDITOR(editor), &value, 0);
    g_object_set_data(G_OBJECT(editor), "field", (gpointer) field);
    g_signal_connect(editor, "edited", G_CALLBACK(on_edited), self);
    g_ptr_array_add(self->editors, editor);
    return editor;
}

static GtkWidget *make_form(Question *self)
{
    GtkWidget *form = g_object_new(GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 18,
                                   "margin-top", 6, "width-request", 440, NULL);
    int row = 0;

    for (const DioField *field = self->options->object.type->fields; field->name; field++, row++) {
        GtkWidget *label =
            g_object_new(GTK_TYPE_LABEL, "label", _(field->label), "xalign", 0.0, NULL);
        const gboolean is_level = field->offset == offsetof(DioExportOptions, level);

        dio_widget_set_tooltip(label, _(field->tooltip));
        gtk_grid_attach(GTK_GRID(form), label, 0, row, 1, 1);
        gtk_grid_attach(GTK_GRID(form), (is_level ? make_levels : make_editor)(self, field), 1, row,
                        1, 1);
    }
    return form;
}

/* It runs before the handler of the response that goes ahead. */
static void on_response(GtkWindow *dialog, const char *response, Question *self)
{
    for (guint i = 0; i < self->editors->len; i++)
        dio_value_editor_finish(self->editors->pdata[i]);
    gtk_window_set_focus(dialog, NULL);
    g_cancellable_cancel(self->cancellable);
}

AdwMessageDialog *dio_export_dialog_new(DioEditor *editor, const char *path,
                                        gboolean only_selection, DioExportOptions *options)
{
    g_autofree char *name = dio_export_get_title(path);
    g_autofree char *heading = g_strdup_printf(_("Export “%s”"), name);
    AdwMessageDialog *dialog = dio_message_new(
        dio_editor_get_window(editor), heading,
        _("Each level of the tiles is one step finer than the one before. A part, such as 2/8, "
          "takes only that share of the blocks."),
        _("_Cancel"));
    Question *self = g_new(Question, 1);

    *self = (Question){dio_editor_get_document(editor), dio_object_ref(options),
                       g_cancellable_new(), dio_format_for_path(path, NULL)->holdings->is_tiled,
                       .editors = g_ptr_array_new()};
    g_object_set_data_full(G_OBJECT(dialog), "question", self, question_free);

    GtkWidget *form = make_form(self);
    dio_widget_report_input_to(form, editor);
    adw_message_dialog_set_extra_child(dialog, form);
    g_signal_connect(dialog, "response", G_CALLBACK(on_response), self);
    gtk_widget_set_visible(self->spinner, is_paged(editor));
    if (is_paged(editor))
        dio_document_estimate_async(self->document, &(DioExportOrder){path, only_selection},
                                    self->cancellable, on_estimated, self);
    return dialog;
}
