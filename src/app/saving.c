#include "app/saving.h"

#include "app/dialogs.h"
#include "app/problems/problem-list.h"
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
    gboolean exporting, closing;
};

G_DEFINE_FINAL_TYPE(DioSaving, dio_saving, G_TYPE_OBJECT)

static void dio_saving_finalize(GObject *object)
{
    DioSaving *self = DIO_SAVING(object);

    g_clear_weak_pointer(&self->window);
    g_object_unref(self->editor);
    g_free(self->path);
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

static void choose_path(DioSaving *self);

static void explain_failure(DioSaving *self, const GError *error)
{
    g_autofree char *name = g_filename_display_basename(self->path);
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
    dio_window_follow_save(DIO_WINDOW(self->window), error           ? DIO_SAVE_FAILED
                                                     : self->closing ? DIO_SAVE_DONE_TO_CLOSE
                                                                     : DIO_SAVE_GOING_WELL);
}

static void finish_export(DioSaving *self)
{
    g_autofree char *name = g_filename_display_basename(self->path);
    g_autofree char *done = g_strdup_printf(_("Exported “%s”"), name);
    g_autoptr(GError) error = NULL;

    if (dio_scene_save(dio_document_get_scene(self->document), self->path, NULL, &error))
        dio_editor_toast(self->editor, done, FALSE);
    else
        explain_failure(self, error);
}

/* The losses are listed before anything is written, as the file may be the model's only copy. */
static void start_export(DioSaving *self)
{
    const DioFormat *format = dio_format_for_path(self->path, NULL);
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(GString) trial = g_string_new(NULL);

    if (!format || !format->write ||
        !format->write(dio_document_get_scene(self->document), self->path, trial, losses, NULL) ||
        dio_problems_count(losses) == 0) {
        finish_export(self);
        return;
    }

    g_autofree char *heading = g_strdup_printf(_("Export as %s?"), format->extension);
    AdwMessageDialog *dialog = dio_message_new(
        self->window, heading, _("The format cannot hold the following. The project keeps it all."),
        _("_Cancel"));
    GtkWidget *list = dio_problem_list_new(self->editor);

    dio_problem_list_set(DIO_PROBLEM_LIST(list), losses);
    gtk_widget_add_css_class(list, "card");
    gtk_widget_set_size_request(list, 520, 200);
    adw_message_dialog_set_extra_child(dialog, list);
    dio_message_offer(dialog, "export", _("_Export"), ADW_RESPONSE_SUGGESTED,
                      G_CALLBACK(finish_export), self);
    present(self, dialog);
}

static void write_file(DioSaving *self)
{
    if (self->exporting) {
        start_export(self);
        return;
    }
    dio_document_save_async(self->document, self->path, on_saved, g_object_ref(self));
    dio_window_follow_save(DIO_WINDOW(self->window), DIO_SAVE_GOING_WELL);
}

static void ask_to_overwrite(DioSaving *self, const char *heading, const char *body)
{
    AdwMessageDialog *dialog = dio_message_new(self->window, heading, body, _("_Cancel"));

    dio_message_offer(dialog, "overwrite", _("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE,
                      G_CALLBACK(write_file), self);
    dio_message_offer(dialog, "choose", _("Choose Another _Name…"), ADW_RESPONSE_DEFAULT,
                      G_CALLBACK(choose_path), self);
    present(self, dialog);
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

    const char *extension = filter ? g_object_get_data(G_OBJECT(filter), "extension") : NULL;
    gboolean complete =
        self->exporting ? dio_format_for_path(path, NULL) || !extension : dio_path_is_project(path);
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
    const char *origin = dio_document_get_scene(self->document)->file;

    if (self->path)
        return self->path;
    return origin && (is_partial(self) || !dio_path_is_project(origin)) ? origin : NULL;
}

/* The document's title with @extension in place of its own. */
static char *suggest_name(DioSaving *self, const char *extension)
{
    g_autofree char *stem = g_strdup(dio_document_get_title(self->document));

    if (dio_format_for_path(stem, NULL))
        *strrchr(stem, '.') = '\0';
    /* Translators: added to the name of a project that was not read whole. */
    return g_strconcat(stem, is_partial(self) ? _(" (partial)") : "", extension, NULL);
}

static void choose_path(DioSaving *self)
{
    GtkFileChooser *chooser = dio_chooser_new(
        self->window, self->exporting ? _("Export") : _("Save As"), GTK_FILE_CHOOSER_ACTION_SAVE,
        self->exporting ? _("_Export") : _("_Save"), get_neighbour(self));
    const DioFormat *original = dio_format_for_path(dio_document_get_title(self->document), NULL);
    g_autofree char *name = NULL;

    for (const DioFormat *const *item = dio_format_list(); *item; item++) {
        const DioFormat *format = *item;
        if (!format->write || (format == &dio_project_format) == self->exporting)
            continue;
        GtkFileFilter *filter =
            dio_chooser_add_extension(chooser, _(format->label), format->extension);
        g_object_set_data(G_OBJECT(filter), "extension", (gpointer) format->extension);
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
        g_autofree char *body = g_strdup_printf(
            _("Another program has changed “%s”. Overwriting it loses those changes."),
            dio_document_get_title(self->document));
        ask_to_overwrite(self, _("File Changed on Disk"), body);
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

void dio_window_export(DioWindow *self)
{
    g_autoptr(DioSaving) saving = saving_new(self);
    saving->exporting = TRUE;
    choose_path(saving);
}

void dio_window_ask_to_close(DioWindow *self)
{
    g_autoptr(DioSaving) saving = saving_new(self);
    g_autofree char *body = g_strdup_printf(_("“%s” has changes that are not saved."),
                                            dio_document_get_title(saving->document));
    AdwMessageDialog *dialog =
        dio_message_new(GTK_WINDOW(self), _("Save Changes?"), body, _("_Cancel"));

    saving->closing = TRUE;
    dio_message_offer(dialog, "discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE,
                      G_CALLBACK(dio_window_abandon), self);
    dio_message_offer(dialog, "save", _("_Save"), ADW_RESPONSE_SUGGESTED, G_CALLBACK(save), saving);
    present(saving, dialog);
}
