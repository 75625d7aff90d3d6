/* An export, from its options to its files. */
#include "app/dialogs.h"
#include "app/export-dialog.h"
#include "app/problems/problem-list.h"
#include "app/saving-private.h"
#include "edit/task.h"

#include <glib/gi18n-lib.h>

/* The editor's last export of the whole scene. */
typedef struct {
    char *path, *etag, *losses;
    DioExportOptions *options; /* may be NULL */
} LastExport;

#define LAST_EXPORT "last-export"

static void last_export_free(gpointer data)
{
    LastExport *last = data;
    g_free(last->path);
    g_free(last->etag);
    g_free(last->losses);
    g_clear_pointer(&last->options, dio_object_unref);
    g_free(last);
}

static void begin_work(DioSaving *self)
{
    g_autofree char *name = dio_export_get_title(self->path);
    g_autofree char *text = g_strdup_printf(_("Exporting “%s”…"), name);

    g_clear_object(&self->cancellable);
    self->cancellable = g_cancellable_new();
    self->progress = dio_progress_new(DIO_WINDOW(self->window), text, self->cancellable);
}

/* Whether the export goes on. */
static gboolean end_work(DioSaving *self, const GError *error)
{
    g_clear_pointer(&self->progress, dio_progress_free);
    if (self->window && error && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        dio_saving_explain_failure(self, error);
    return self->window && !error;
}

static gboolean commit_in_thread(gpointer output, GCancellable *cancellable, GError **error)
{
    return dio_output_commit(output, cancellable, error);
}

static void on_committed(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(DioSaving) self = data;
    g_autofree char *name = dio_export_get_title(self->path);
    g_autofree char *done = g_strdup_printf(_("Exported “%s”"), name);
    g_autoptr(GError) error = NULL;

    g_task_propagate_boolean(G_TASK(result), &error);
    g_application_release(g_application_get_default());
    if (!end_work(self, error))
        return;
    dio_editor_toast(self->editor, done, FALSE);
    if (self->only_selection)
        return;

    LastExport *last = g_new(LastExport, 1);
    *last =
        (LastExport){g_strdup(self->path), dio_file_read_etag(self->path), g_strdup(self->losses),
                     self->options ? dio_object_ref(self->options) : NULL};
    g_object_set_data_full(G_OBJECT(self->editor), LAST_EXPORT, last, last_export_free);
    dio_editor_refresh_commands(self->editor);
}

static void commit_export(DioSaving *self)
{
    begin_work(self);
    g_autoptr(GTask) task = g_task_new(NULL, self->cancellable, on_committed, g_object_ref(self));

    /* Once the files are written, it is too late to cancel; and quitting must not cut that short.
     */
    g_task_set_check_cancellable(task, FALSE);
    g_application_hold(g_application_get_default());
    g_task_set_task_data(task, g_steal_pointer(&self->output), (GDestroyNotify) dio_output_free);
    dio_task_act(task, commit_in_thread);
}

static void ask_about_losses(DioSaving *self, const DioProblems *losses)
{
    g_autofree char *name = dio_export_get_title(self->path);
    g_autofree char *heading = g_strdup_printf(_("Export “%s”?"), name);
    const gboolean is_source = dio_document_has_source(self->document, self->path);
    AdwMessageDialog *dialog = dio_message_new(
        self->window, heading,
        is_source ? _("This is the file that you opened. Overwriting it loses the following.")
                  : _("The export loses the following. It does not change the project."),
        _("_Cancel"));
    GtkWidget *list = dio_problem_list_new(self->editor);

    dio_problem_list_set(DIO_PROBLEM_LIST(list), losses);
    gtk_widget_add_css_class(list, "card");
    gtk_widget_set_margin_top(list, 9);
    gtk_widget_set_size_request(list, 520, 44 * (int) MIN(dio_problems_count(losses), 6) + 4);
    adw_message_dialog_set_extra_child(dialog, list);
    if (is_source)
        dio_saving_offer_to_overwrite(self, dialog, G_CALLBACK(commit_export));
    else
        dio_message_offer(dialog, "export", _("_Export"), ADW_RESPONSE_SUGGESTED,
                          G_CALLBACK(commit_export), self);
    dio_message_focus_default(dialog);
    dio_saving_present(self, dialog);
}

static gboolean discard_in_thread(gpointer path, GCancellable *cancellable, GError **error)
{
    dio_spool_discard(path);
    return TRUE;
}

static void discard_work(GObject *toast)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, NULL, NULL);

    g_task_set_task_data(task, g_strdup(g_object_get_data(toast, "path")), g_free);
    dio_task_act(task, discard_in_thread);
}

static void offer_to_discard(DioSaving *self)
{
    g_autofree char *folder = dio_spool_get_folder(self->path);

    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return;

    AdwToast *toast =
        g_object_new(ADW_TYPE_TOAST, "title", _("Cancelled. The same export goes on from here."),
                     "button-label", _("Discard Work"), "timeout", 10, NULL);
    g_object_set_data_full(G_OBJECT(toast), "path", g_strdup(self->path), g_free);
    g_signal_connect(toast, "button-clicked", G_CALLBACK(discard_work), NULL);
    dio_window_add_toast(DIO_WINDOW(self->window), toast);
}

/* The losses are listed before anything is written, as the file may be the model's only copy. */
static void on_export_made(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(DioSaving) self = data;
    const LastExport *last = g_object_get_data(G_OBJECT(self->editor), LAST_EXPORT);
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(GError) error = NULL;

    self->output = dio_document_export_finish(self->document, result, losses, &error);
    if (!end_work(self, error)) {
        if (self->window && g_cancellable_is_cancelled(self->cancellable) &&
            g_object_get_data(G_OBJECT(self->editor), DIO_EXPORT_UNDER_WAY) == self)
            offer_to_discard(self);
        return;
    }

    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < dio_problems_count(losses); i++)
        g_string_append_printf(lines, "%s\n", dio_problems_get(losses, i)->message);
    g_free(self->losses);
    self->losses = g_string_free(lines, FALSE);
    if (!*self->losses || (self->again && g_str_equal(self->losses, last->losses)))
        commit_export(self);
    else
        ask_about_losses(self, losses);
}

static void start_export(DioSaving *self)
{
    DioSaving *earlier = g_object_get_data(G_OBJECT(self->editor), DIO_EXPORT_UNDER_WAY);

    /* It would write an older scene, perhaps later. */
    if (earlier && g_str_equal(earlier->path, self->path))
        g_cancellable_cancel(earlier->cancellable);
    g_object_set_data(G_OBJECT(self->editor), DIO_EXPORT_UNDER_WAY, self);
    begin_work(self);

    const DioExportOrder order = {self->path, self->only_selection, self->options,
                                  dio_progress_get_gauge(self->progress)};
    dio_document_export_async(self->document, &order, self->cancellable, on_export_made,
                              g_object_ref(self));
}

static void ask_for_options(DioSaving *self)
{
    /* The last export's level or part would quietly spoil this one. */
    if (!self->options)
        self->options = dio_export_options_new();

    AdwMessageDialog *dialog =
        dio_export_dialog_new(self->editor, self->path, self->only_selection, self->options);
    dio_message_offer(dialog, "export", _("_Export"), ADW_RESPONSE_SUGGESTED,
                      G_CALLBACK(start_export), self);
    dio_message_focus_default(dialog);
    dio_saving_present(self, dialog);
}

void dio_saving_export(DioSaving *self)
{
    if (!self->again && dio_export_dialog_applies(self->editor, self->path)) {
        ask_for_options(self);
        return;
    }
    if (!self->again)
        g_clear_pointer(&self->options, dio_object_unref);
    start_export(self);
}

/* It starts from the last export's file, if there was one. */
static DioSaving *export_new(DioWindow *window)
{
    DioSaving *self = dio_saving_new(window);
    const LastExport *last = g_object_get_data(G_OBJECT(self->editor), LAST_EXPORT);

    self->exporting = TRUE;
    if (last) {
        g_free(self->path);
        self->path = g_strdup(last->path);
    }
    return self;
}

void dio_window_export(DioWindow *self)
{
    g_autoptr(DioSaving) saving = export_new(self);
    dio_saving_choose_path(saving);
}

void dio_window_export_tiles(DioWindow *self)
{
    g_autoptr(DioSaving) saving = export_new(self);
    saving->to_tiles = TRUE;
    dio_saving_choose_path(saving);
}

void dio_window_export_selection(DioWindow *self)
{
    g_autoptr(DioSaving) saving = export_new(self);
    saving->only_selection = TRUE;
    dio_saving_choose_path(saving);
}

gboolean dio_editor_has_exported(DioEditor *self)
{
    return g_object_get_data(G_OBJECT(self), LAST_EXPORT) != NULL;
}

void dio_window_export_again(DioWindow *self)
{
    g_autoptr(DioSaving) saving = export_new(self);
    const LastExport *last = g_object_get_data(G_OBJECT(saving->editor), LAST_EXPORT);
    g_autofree char *etag = dio_file_read_etag(last->path);

    saving->again = TRUE;
    saving->options = last->options ? dio_object_ref(last->options) : NULL;
    if (etag && g_strcmp0(etag, last->etag) != 0)
        dio_saving_ask_about_change(saving);
    else
        start_export(saving);
}
