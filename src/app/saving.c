#include "app/saving.h"

#include "app/dialogs.h"
#include "app/export-dialog.h"
#include "app/problems/problem-list.h"
#include "app/progress.h"
#include "edit/exporting.h"
#include "edit/task.h"
#include "formats/export/holdings.h"
#include "formats/project/project.h"

#include <glib/gi18n-lib.h>

/* One save or export, through whatever dialogs it needs. Each dialog keeps it alive, so it ends
 * with the last of them. */
#define DIO_TYPE_SAVING (dio_saving_get_type())
G_DECLARE_FINAL_TYPE(DioSaving, dio_saving, DIO, SAVING, GObject)

struct _DioSaving {
    GObject parent_instance;
    GtkWindow *window; /* weak */
    DioEditor *editor;
    DioDocument *document; /* the editor's */
    char *path;
    gboolean exporting, only_selection, again, closing;
    gboolean of_model;         /* it is the first save of a document that was opened from a model */
    gboolean to_tiles;         /* it asks for a folder */
    DioExportOptions *options; /* those that were asked for; or NULL */
    GCancellable *cancellable;
    DioProgress *progress;
    DioOutput *output; /* an export that is made, but not yet written */
    char *losses;      /* of that, a line each */
};

/* The editor's last export of the whole scene. */
typedef struct {
    char *path, *etag, *losses;
    DioExportOptions *options; /* may be NULL */
} LastExport;

/* Follows the name of the folder that is chosen for 3D Tiles. */
#define TILES_ENDING G_DIR_SEPARATOR_S "tileset.json"

#define LAST_EXPORT "last-export"
/* The editor's newest export, while that lives. */
#define UNDER_WAY "export-under-way"

G_DEFINE_FINAL_TYPE(DioSaving, dio_saving, G_TYPE_OBJECT)

static void dio_saving_finalize(GObject *object)
{
    DioSaving *self = DIO_SAVING(object);

    g_clear_weak_pointer(&self->window);
    if (g_object_get_data(G_OBJECT(self->editor), UNDER_WAY) == self)
        g_object_set_data(G_OBJECT(self->editor), UNDER_WAY, NULL);
    g_object_unref(self->editor);
    g_free(self->path);
    g_clear_object(&self->cancellable);
    g_clear_pointer(&self->output, dio_output_free);
    g_clear_pointer(&self->options, dio_object_unref);
    g_free(self->losses);
    G_OBJECT_CLASS(dio_saving_parent_class)->finalize(object);
}

static void dio_saving_class_init(DioSavingClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_saving_finalize;
}

static void dio_saving_init(DioSaving *self)
{
}

static DioSaving *saving_new(DioWindow *window)
{
    DioSaving *self = g_object_new(DIO_TYPE_SAVING, NULL);

    dio_window_finish_typing(window);
    g_set_weak_pointer(&self->window, GTK_WINDOW(window));
    self->editor = g_object_ref(dio_window_get_editor(window));
    self->document = dio_editor_get_document(self->editor);
    self->path = g_strdup(dio_document_get_path(self->document));
    return self;
}

static void keep_with(DioSaving *self, gpointer dialog)
{
    g_object_set_data_full(dialog, "saving", g_object_ref(self), g_object_unref);
}

static void present(DioSaving *self, AdwMessageDialog *dialog)
{
    keep_with(self, dialog);
    gtk_window_present(GTK_WINDOW(dialog));
}

/* The file of the model that the document was opened from, until it is saved; or NULL. */
static const char *get_model(DioSaving *self)
{
    const char *origin = dio_document_get_scene(self->document)->file;
    return origin && !dio_path_is_project(origin) ? origin : NULL;
}

static void choose_path(DioSaving *self);

static void explain_failure(DioSaving *self, const GError *error)
{
    g_autofree char *name = dio_export_get_title(self->path);
    g_autofree char *heading = self->exporting ? g_strdup_printf(_("Could Not Export “%s”"), name)
                                               : g_strdup_printf(_("Could Not Save “%s”"), name);
    AdwMessageDialog *dialog = dio_message_new(self->window, heading, error->message, _("_Cancel"));

    dio_message_offer(dialog, "choose", self->exporting ? _("Export _As…") : _("Save _As…"),
                      ADW_RESPONSE_SUGGESTED, G_CALLBACK(choose_path), self);
    present(self, dialog);
}

static void on_saved(DioDocument *document, const GError *error, gpointer data)
{
    g_autoptr(DioSaving) self = data;

    if (!self->window)
        return;
    if (error)
        explain_failure(self, error);
    else if (self->of_model && !self->closing)
        dio_editor_toast(self->editor,
                         _("Saved as a project. The model’s own file changes only by Export."),
                         FALSE);
    dio_window_follow_save(DIO_WINDOW(self->window), error           ? DIO_SAVE_FAILED
                                                     : self->closing ? DIO_SAVE_DONE_TO_CLOSE
                                                                     : DIO_SAVE_GOING_WELL);
}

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
        explain_failure(self, error);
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

static void offer_to_overwrite(DioSaving *self, AdwMessageDialog *dialog, GCallback overwrite)
{
    dio_message_offer(dialog, "overwrite", _("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE, overwrite,
                      self);
    dio_message_offer(dialog, "choose", _("Choose Another _Name…"), ADW_RESPONSE_DEFAULT,
                      G_CALLBACK(choose_path), self);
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
        offer_to_overwrite(self, dialog, G_CALLBACK(commit_export));
    else
        dio_message_offer(dialog, "export", _("_Export"), ADW_RESPONSE_SUGGESTED,
                          G_CALLBACK(commit_export), self);
    dio_message_focus_default(dialog);
    present(self, dialog);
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
            g_object_get_data(G_OBJECT(self->editor), UNDER_WAY) == self)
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
    DioSaving *earlier = g_object_get_data(G_OBJECT(self->editor), UNDER_WAY);

    /* It would write an older scene, perhaps later. */
    if (earlier && g_str_equal(earlier->path, self->path))
        g_cancellable_cancel(earlier->cancellable);
    g_object_set_data(G_OBJECT(self->editor), UNDER_WAY, self);
    begin_work(self);

    const DioExportOrder order = {self->path, self->only_selection, self->options,
                                  dio_progress_get_gauge(self->progress)};
    dio_document_export_async(self->document, &order, self->cancellable, on_export_made,
                              g_object_ref(self));
}

static void ask_for_options(DioSaving *self)
{
    const LastExport *last = g_object_get_data(G_OBJECT(self->editor), LAST_EXPORT);

    if (!self->options)
        self->options = last && last->options ? dio_object_copy_values(last->options)
                                              : dio_export_options_new();

    AdwMessageDialog *dialog =
        dio_export_dialog_new(self->editor, self->path, self->only_selection, self->options);
    dio_message_offer(dialog, "export", _("_Export"), ADW_RESPONSE_SUGGESTED,
                      G_CALLBACK(start_export), self);
    dio_message_focus_default(dialog);
    present(self, dialog);
}

static void write_file(DioSaving *self)
{
    if (self->exporting && !self->again && dio_export_dialog_applies(self->editor, self->path)) {
        ask_for_options(self);
        return;
    }
    if (self->exporting) {
        if (!self->again)
            g_clear_pointer(&self->options, dio_object_unref);
        start_export(self);
        return;
    }
    self->of_model = get_model(self) != NULL;
    dio_document_save_async(self->document, self->path, on_saved, g_object_ref(self));
    dio_window_follow_save(DIO_WINDOW(self->window), DIO_SAVE_GOING_WELL);
}

static void ask_to_overwrite(DioSaving *self, const char *heading, const char *body)
{
    AdwMessageDialog *dialog = dio_message_new(self->window, heading, body, _("_Cancel"));

    offer_to_overwrite(self, dialog, G_CALLBACK(write_file));
    present(self, dialog);
}

static void ask_about_change(DioSaving *self)
{
    g_autofree char *name = dio_export_get_title(self->path);
    g_autofree char *body = g_strdup_printf(
        _("Another program has changed “%s”. Overwriting it loses those changes."), name);

    ask_to_overwrite(self, _("File Changed on Disk"), body);
}

static void on_chosen(GListModel *files, GtkFileFilter *filter, gpointer data)
{
    DioSaving *self = data;
    g_autoptr(GFile) file = g_list_model_get_item(files, 0);
    const char *path = g_file_peek_path(file);

    if (!self->window)
        return;
    if (!path) {
        dio_editor_toast(self->editor, _("Diorama writes only local files"), FALSE);
        return;
    }

    const char *extension = self->to_tiles ? TILES_ENDING
                            : filter       ? g_object_get_data(G_OBJECT(filter), "extension")
                                           : NULL;
    gboolean complete = self->exporting
                            ? !self->to_tiles && (dio_format_for_path(path, NULL) || !extension)
                            : dio_path_is_project(path);
    self->again = FALSE;
    g_free(self->path);
    self->path = g_strconcat(
        path, complete ? "" : (self->exporting ? extension : dio_project_format.extension), NULL);

    /* The chooser asked only about the name as it was typed. */
    if (!complete && g_file_test(self->path, G_FILE_TEST_EXISTS)) {
        g_autofree char *name = g_filename_display_basename(self->path);
        g_autofree char *body = g_strdup_printf(_("A file named “%s” already exists."), name);
        ask_to_overwrite(self, _("Overwrite the File?"), body);
    } else {
        write_file(self);
    }
}

/* Whether it came from a project that holds something which saving would lose. */
static gboolean is_partial(DioSaving *self)
{
    const DioScene *scene = dio_document_get_scene(self->document);
    return scene->incomplete && scene->file && dio_path_is_project(scene->file);
}

/* A file in the folder where a chooser should start, or NULL. An example's folder would not do. */
static const char *get_neighbour(DioSaving *self)
{
    if (self->path)
        return self->path;
    return is_partial(self) ? dio_document_get_scene(self->document)->file : get_model(self);
}

/* The document's title with @extension in place of its own, or the selected node's name. */
static char *suggest_name(DioSaving *self, const char *extension)
{
    const DioPath *primary = dio_selection_get_primary(dio_document_get_selection(self->document));
    g_autofree char *stem = g_strdup(dio_document_get_title(self->document));

    if (self->only_selection && primary)
        return g_strdelimit(g_strdup(dio_object_get_label(dio_path_get_node(primary))), "/", '-');
    if (dio_format_for_path(stem, NULL))
        *strrchr(stem, '.') = '\0';
    /* Translators: added to the name of a project that was not read whole. */
    return g_strconcat(stem, is_partial(self) ? _(" (partial)") : "", extension, NULL);
}

/* Saved as a project, a scene from OpenSceneGraph is still known by its explicit modes. */
static const DioFormat *suggest_format(DioSaving *self)
{
    const char *name = self->path ? self->path : dio_document_get_title(self->document);
    const DioContext *context = dio_scene_get_context(dio_document_get_scene(self->document));

    if (self->exporting && dio_path_is_project(name) && !context->implicit_modes)
        name = ".osgt";
    return dio_format_for_path(name, NULL);
}

static void choose_folder(DioSaving *self)
{
    GtkFileChooser *chooser =
        dio_chooser_new(self->window, _("Choose a Folder for the 3D Tiles"),
                        GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("_Select"), get_neighbour(self));

    keep_with(self, chooser);
    dio_chooser_run(chooser, on_chosen, self);
}

static GtkFileFilter *add_filter(GtkFileChooser *chooser, const DioFormat *format)
{
    GtkFileFilter *filter = dio_chooser_add_extension(chooser, _(format->label), format->extension);
    const gboolean is_tiled = format->holdings && format->holdings->is_tiled;

    if (is_tiled)
        gtk_file_filter_set_name(filter, _("3D Tiles (a new folder)"));
    g_object_set_data(G_OBJECT(filter), "extension",
                      (gpointer) (is_tiled ? TILES_ENDING : format->extension));
    return filter;
}

static void choose_file(DioSaving *self)
{
    const char *title = self->only_selection ? _("Export Selection")
                        : self->exporting    ? _("Export")
                        : get_model(self)    ? _("Save as a Project")
                                             : _("Save As");
    GtkFileChooser *chooser =
        dio_chooser_new(self->window, title, GTK_FILE_CHOOSER_ACTION_SAVE,
                        self->exporting ? _("_Export") : _("_Save"), get_neighbour(self));
    const DioFormat *original = suggest_format(self);
    g_autofree char *name = NULL;

    for (const DioFormat *const *item = dio_format_list(); *item; item++) {
        const DioFormat *format = *item;
        if (!dio_format_can_write(format) || (format == &dio_project_format) == self->exporting)
            continue;
        GtkFileFilter *filter = add_filter(chooser, format);
        if (format == original)
            gtk_file_chooser_set_filter(chooser, filter);
        /* An export's name has no extension, so that the chosen filter decides. */
        if (!name)
            name = suggest_name(self, self->exporting ? "" : format->extension);
    }
    if (name)
        gtk_file_chooser_set_current_name(chooser, name);
    keep_with(self, chooser);
    dio_chooser_run(chooser, on_chosen, self);
}

static void choose_path(DioSaving *self)
{
    (self->to_tiles ? choose_folder : choose_file)(self);
}

static void save(DioSaving *self)
{
    if (!self->path && is_partial(self)) {
        g_autofree char *body = g_strdup_printf(
            _("Parts of “%s” could not be read, and saving over it would lose them. "
              "The Problems panel lists them."),
            dio_document_get_title(self->document));
        AdwMessageDialog *dialog =
            dio_message_new(self->window, _("Save Under a New Name"), body, _("_Cancel"));
        dio_message_offer(dialog, "choose", _("Save _As…"), ADW_RESPONSE_SUGGESTED,
                          G_CALLBACK(choose_path), self);
        present(self, dialog);
    } else if (!self->path) {
        choose_path(self);
    } else if (dio_document_changed_on_disk(self->document)) {
        ask_about_change(self);
    } else {
        write_file(self);
    }
}

void dio_window_save(DioWindow *self)
{
    g_autoptr(DioSaving) saving = saving_new(self);
    save(saving);
}

void dio_window_save_as(DioWindow *self)
{
    g_autoptr(DioSaving) saving = saving_new(self);
    choose_path(saving);
}

/* It starts from the last export's file, if there was one. */
static DioSaving *export_new(DioWindow *window)
{
    DioSaving *self = saving_new(window);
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
    choose_path(saving);
}

void dio_window_export_tiles(DioWindow *self)
{
    g_autoptr(DioSaving) saving = export_new(self);
    saving->to_tiles = TRUE;
    choose_path(saving);
}

void dio_window_export_selection(DioWindow *self)
{
    g_autoptr(DioSaving) saving = export_new(self);
    saving->only_selection = TRUE;
    choose_path(saving);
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
        ask_about_change(saving);
    else
        start_export(saving);
}

void dio_window_ask_to_close(DioWindow *self)
{
    g_autoptr(DioSaving) saving = saving_new(self);
    g_autofree char *body = g_strdup_printf(dio_document_get_modified(saving->document)
                                                ? _("“%s” has changes that are not saved.")
                                                : _("The file “%s” has been deleted or moved."),
                                            dio_document_get_title(saving->document));
    AdwMessageDialog *dialog =
        dio_message_new(GTK_WINDOW(self), _("Save Changes?"), body, _("_Cancel"));

    saving->closing = TRUE;
    dio_message_offer(dialog, "discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE,
                      G_CALLBACK(dio_window_abandon), self);
    dio_message_offer(dialog, "save", _("_Save"), ADW_RESPONSE_SUGGESTED, G_CALLBACK(save), saving);
    present(saving, dialog);
}
