#include "app/saving-private.h"

#include "app/dialogs.h"
#include "formats/export/holdings.h"
#include "formats/project/project.h"

#include <glib/gi18n-lib.h>

/* Follows the name of the folder that is chosen for 3D Tiles. */
#define TILES_ENDING G_DIR_SEPARATOR_S "tileset.json"

G_DEFINE_FINAL_TYPE(DioSaving, dio_saving, G_TYPE_OBJECT)

static void dio_saving_finalize(GObject *object)
{
    DioSaving *self = DIO_SAVING(object);

    g_clear_weak_pointer(&self->window);
    if (g_object_get_data(G_OBJECT(self->editor), DIO_EXPORT_UNDER_WAY) == self)
        g_object_set_data(G_OBJECT(self->editor), DIO_EXPORT_UNDER_WAY, NULL);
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

DioSaving *dio_saving_new(DioWindow *window)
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

void dio_saving_present(DioSaving *self, AdwMessageDialog *dialog)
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

void dio_saving_explain_failure(DioSaving *self, const GError *error)
{
    g_autofree char *name = dio_export_get_title(self->path);
    g_autofree char *heading = self->exporting ? g_strdup_printf(_("Could Not Export “%s”"), name)
                                               : g_strdup_printf(_("Could Not Save “%s”"), name);
    AdwMessageDialog *dialog = dio_message_new(self->window, heading, error->message, _("_Cancel"));

    dio_message_offer(dialog, "choose", self->exporting ? _("Export _As…") : _("Save _As…"),
                      ADW_RESPONSE_SUGGESTED, G_CALLBACK(dio_saving_choose_path), self);
    dio_saving_present(self, dialog);
}

static void on_saved(DioDocument *document, const GError *error, gpointer data)
{
    g_autoptr(DioSaving) self = data;

    if (!self->window)
        return;
    if (error)
        dio_saving_explain_failure(self, error);
    else if (self->of_model && !self->closing)
        dio_editor_toast(self->editor,
                         _("Saved as a project. The model’s own file changes only by Export."),
                         FALSE);
    dio_window_follow_save(DIO_WINDOW(self->window), error           ? DIO_SAVE_FAILED
                                                     : self->closing ? DIO_SAVE_DONE_TO_CLOSE
                                                                     : DIO_SAVE_GOING_WELL);
}

void dio_saving_offer_to_overwrite(DioSaving *self, AdwMessageDialog *dialog, GCallback overwrite)
{
    dio_message_offer(dialog, "overwrite", _("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE, overwrite,
                      self);
    dio_message_offer(dialog, "choose", _("Choose Another _Name…"), ADW_RESPONSE_DEFAULT,
                      G_CALLBACK(dio_saving_choose_path), self);
}

static void write_file(DioSaving *self)
{
    if (self->exporting) {
        dio_saving_export(self);
        return;
    }
    self->of_model = get_model(self) != NULL;
    dio_document_save_async(self->document, self->path, on_saved, g_object_ref(self));
    dio_window_follow_save(DIO_WINDOW(self->window), DIO_SAVE_GOING_WELL);
}

static void ask_to_overwrite(DioSaving *self, const char *heading, const char *body)
{
    AdwMessageDialog *dialog = dio_message_new(self->window, heading, body, _("_Cancel"));

    dio_saving_offer_to_overwrite(self, dialog, G_CALLBACK(write_file));
    dio_saving_present(self, dialog);
}

void dio_saving_ask_about_change(DioSaving *self)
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

    /* OpenSceneGraph's formats would hold neither a survey's place nor only its crop. */
    if (self->exporting && context->crs && *context->crs)
        name = ".glb";
    else if (self->exporting && dio_path_is_project(name) && !context->implicit_modes)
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

void dio_saving_choose_path(DioSaving *self)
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
                          G_CALLBACK(dio_saving_choose_path), self);
        dio_saving_present(self, dialog);
    } else if (!self->path) {
        dio_saving_choose_path(self);
    } else if (dio_document_changed_on_disk(self->document)) {
        dio_saving_ask_about_change(self);
    } else {
        write_file(self);
    }
}

void dio_window_save(DioWindow *self)
{
    g_autoptr(DioSaving) saving = dio_saving_new(self);
    save(saving);
}

void dio_window_save_as(DioWindow *self)
{
    g_autoptr(DioSaving) saving = dio_saving_new(self);
    dio_saving_choose_path(saving);
}

void dio_window_ask_to_close(DioWindow *self)
{
    g_autoptr(DioSaving) saving = dio_saving_new(self);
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
    dio_saving_present(saving, dialog);
}
