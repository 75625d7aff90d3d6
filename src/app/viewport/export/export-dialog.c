#include "app/viewport/export/export-dialog.h"

#include "app/dialogs.h"
#include "app/viewport/export/video.h"
#include "app/viewport/spin.h"
#include "edit/animation/playback.h"
#include "edit/transform/viewpoint.h"
#include "scene/geo/place.h"

#include <glib/gi18n-lib.h>

#define MAX_CAMERAS 200
#define MAX_FRAMES 1000000
/* The most pixels a side that an orthophoto is first offered with. */
#define SUGGESTED_SIDE 5000

#define DIO_TYPE_EXPORT_DIALOG (dio_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(DioExportDialog, dio_export_dialog, DIO, EXPORT_DIALOG, AdwWindow)

struct _DioExportDialog {
    AdwWindow parent_instance;
    DioViewport *viewport;
    gboolean animation;
    GPtrArray *cameras; /* the choices after the current view */
    GCancellable *cancellable;
    DioExport export;
    DioAabb *extent; /* of an orthophoto, once it is known */

    GtkWidget *pages, *accept, *view_group, *animation_group, *map_group, *summary, *progress;
    AdwComboRow *camera, *format, *map_format;
    GtkSpinButton *width, *height, *start, *end, *fps, *resolution;
};

G_DEFINE_FINAL_TYPE(DioExportDialog, dio_export_dialog, ADW_TYPE_WINDOW)

static void read_controls(DioExportDialog *self)
{
    const guint camera = adw_combo_row_get_selected(self->camera);
    DioExport *export = &self->export;

    export->camera = camera > 0 ? self->cameras->pdata[camera - 1] : NULL;
    export->width = gtk_spin_button_get_value_as_int(self->width);
    export->height = gtk_spin_button_get_value_as_int(self->height);
    export->time = dio_document_get_time(self->viewport->document);
    export->n_frames = 1;
    if (!self->animation)
        return;

    export->kind = adw_combo_row_get_selected(self->format) ? DIO_EXPORT_VIDEO : DIO_EXPORT_FRAMES;
    export->n_frames = 0;
    if (dio_frames_init(&export->frames, gtk_spin_button_get_value(self->start),
                        gtk_spin_button_get_value(self->end), gtk_spin_button_get_value(self->fps),
                        NULL) &&
        export->frames.last - export->frames.first < MAX_FRAMES)
        export->n_frames = export->frames.last - export->frames.first + 1;
}

static void on_range_changed(DioExportDialog *self)
{
    if (!self->animation)
        return;
    read_controls(self);

    const guint n = self->export.n_frames;
    g_autofree char *text =
        n ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u frame", "%u frames", n), n)
          : g_strdup_printf(_("The range must hold from 1 to %d frames"), MAX_FRAMES);
    gtk_label_set_text(GTK_LABEL(self->summary), text);
    gtk_widget_set_sensitive(self->accept, n > 0);
}

static gboolean is_orthophoto(const DioExportDialog *self)
{
    return self->export.kind == DIO_EXPORT_ORTHOPHOTO;
}

/* Returns whether there can be such an orthophoto, and says how it would be. */
static gboolean plan_orthophoto(DioExportDialog *self)
{
    const DioContext *context = dio_scene_get_context(self->viewport->scene);
    const DioOrthoGrid *grid = &self->export.grid;
    g_autoptr(GError) error = NULL;

    if (!self->extent)
        return FALSE;
    const gboolean fits = dio_ortho_grid_init(&self->export.grid, context, self->extent,
                                              gtk_spin_button_get_value(self->resolution), &error);
    g_autoptr(DioPlace) place = dio_place_new_for_context(context, NULL);
    g_autofree char *text =
        fits ? g_strdup_printf(_("%'u × %'u pixels\n%s"), grid->width, grid->height,
                               place ? dio_place_get_name(place) : _("The scene’s own coordinates"))
             : g_strdup(error->message);

    gtk_label_set_text(GTK_LABEL(self->summary), text);
    gtk_widget_set_sensitive(self->accept, fits);
    return fits;
}

static void on_resolution_changed(DioExportDialog *self)
{
    plan_orthophoto(self);
}

/* The first of 1, 2, 5, 10 and so on that is enough. */
static double suggest_resolution(const DioAabb *extent)
{
    const double side = MAX(extent->max.x - extent->min.x, extent->max.y - extent->min.y);
    const double least = MAX(side / SUGGESTED_SIDE, DIO_FINEST_RESOLUTION);
    const double unit = pow(10, floor(log10(least)));

    return unit * (least <= unit ? 1 : least <= 2 * unit ? 2 : least <= 5 * unit ? 5 : 10);
}

static void on_measured(GObject *source, GAsyncResult *result, gpointer data)
{
    DioExportDialog *self = DIO_EXPORT_DIALOG(source);
    g_autoptr(GError) error = NULL;

    self->extent = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_cancellable_is_cancelled(self->cancellable))
        return;
    if (!self->extent) {
        gtk_label_set_text(GTK_LABEL(self->summary), error->message);
        return;
    }
    gtk_spin_button_set_value(self->resolution, suggest_resolution(self->extent));
    gtk_widget_set_sensitive(self->map_group, TRUE);
    if (plan_orthophoto(self))
        gtk_widget_grab_focus(GTK_WIDGET(self->resolution));
}

static void on_progress(guint n_done, guint total, gpointer source)
{
    DioExportDialog *self = source;
    g_autofree char *text = g_strdup_printf(
        is_orthophoto(self) ? _("Piece %u of %u") : _("Frame %u of %u"), n_done + 1, total);

    if (g_cancellable_is_cancelled(self->cancellable))
        return;
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), (double) n_done / total);
    gtk_progress_bar_set_text(GTK_PROGRESS_BAR(self->progress), text);
}

static void show_page(DioExportDialog *self, gboolean running)
{
    gtk_stack_set_visible_child_name(GTK_STACK(self->pages), running ? "progress" : "options");
    gtk_widget_set_sensitive(self->accept, !running);
}

static void on_exported(GObject *source, GAsyncResult *result, gpointer data)
{
    DioExportDialog *self = DIO_EXPORT_DIALOG(source);
    g_autoptr(GError) error = NULL;

    if (g_task_propagate_boolean(G_TASK(result), &error)) {
        g_autofree char *file = dio_export_get_file(&self->export, 0);
        g_autofree char *name = g_filename_display_basename(file);
        const guint n = self->export.n_frames;
        g_autofree char *text =
            self->export.kind == DIO_EXPORT_FRAMES
                ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Exported %u frame, “%s”",
                                              "Exported %u frames, from “%s” on", n),
                                  n, name)
                : g_strdup_printf(_("Exported “%s”"), name);
        dio_editor_toast(self->viewport->editor, text, FALSE);
        gtk_window_close(GTK_WINDOW(self));
    } else if (!g_cancellable_is_cancelled(self->cancellable)) {
        show_page(self, FALSE);
        gtk_window_present(GTK_WINDOW(
            dio_message_new(GTK_WINDOW(self), _("Could Not Export"), error->message, _("_Close"))));
    }
}

static void start(DioExportDialog *self)
{
    if (!is_orthophoto(self))
        self->viewport->picture_size = (DioVec2){self->export.width, self->export.height};
    dio_viewport_refresh(self->viewport);
    show_page(self, TRUE);
    dio_export_run(&self->export, self->viewport, self, self->cancellable, on_progress,
                   on_exported);
}

/* The file chooser has asked about the name that was typed, but not about those made from it.
 * Returns the first of those that exists, or NULL. */
static char *find_endangered(const DioExportDialog *self, const char *typed)
{
    const guint n_files = self->export.kind == DIO_EXPORT_FRAMES ? self->export.n_frames : 1;
    g_auto(GStrv) companions =
        is_orthophoto(self) ? dio_orthophoto_list_companions(self->export.path) : NULL;

    for (guint i = 0; i < n_files; i++) {
        g_autofree char *file = dio_export_get_file(&self->export, i);
        if (!g_str_equal(file, typed) && g_file_test(file, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&file);
    }
    /* Beside a picture that is replaced, they are its own. */
    for (char **file = companions; file && *file; file++)
        if (g_file_test(*file, G_FILE_TEST_EXISTS) &&
            !g_file_test(self->export.path, G_FILE_TEST_EXISTS))
            return g_strdup(*file);
    return NULL;
}

static void start_or_ask(DioExportDialog *self, const char *typed)
{
    g_autofree char *file = find_endangered(self, typed);
    if (!file) {
        start(self);
        return;
    }

    g_autofree char *name = g_filename_display_basename(file);
    g_autofree char *body = g_strdup_printf(
        is_orthophoto(self)
            ? _("“%s” already exists. Exporting replaces the picture, its world file and its .prj.")
            : _("“%s” already exists. Exporting replaces every file that has a frame’s name."),
        name);
    AdwMessageDialog *message =
        dio_message_new(GTK_WINDOW(self), _("Replace Files?"), body, _("_Cancel"));
    dio_message_offer(message, "replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE,
                      G_CALLBACK(start), self);
    gtk_window_present(GTK_WINDOW(message));
}

static const char *get_extension(const DioExportDialog *self)
{
    if (is_orthophoto(self) && adw_combo_row_get_selected(self->map_format))
        return ".jpg";
    return self->export.kind == DIO_EXPORT_VIDEO ? ".mp4" : ".png";
}

static void on_chosen(GListModel *files, GtkFileFilter *filter, gpointer data)
{
    DioExportDialog *self = data;
    g_autoptr(GFile) file = g_list_model_get_item(files, 0);
    const char *typed = g_file_peek_path(file);

    if (!typed) {
        dio_editor_toast(self->viewport->editor, _("Choose a folder on this computer"), FALSE);
        return;
    }

    const char *dot = strrchr(typed, '.');
    const gboolean complete = is_orthophoto(self)
                                  ? dio_orthophoto_takes_path(typed)
                                  : dot && g_ascii_strcasecmp(dot, get_extension(self)) == 0;
    g_free(self->export.path);
    self->export.path = g_strconcat(typed, complete ? "" : get_extension(self), NULL);
    start_or_ask(self, typed);
}

static void on_accept(DioExportDialog *self)
{
    GtkSpinButton *spins[] = {self->width, self->height, self->start,
                              self->end,   self->fps,    self->resolution};
    DioDocument *document = self->viewport->document;

    for (guint i = 0; i < G_N_ELEMENTS(spins); i++)
        gtk_spin_button_update(spins[i]);
    read_controls(self);
    if (self->export.n_frames == 0 || (is_orthophoto(self) && !plan_orthophoto(self)))
        return;

    const char *title = dio_document_get_title(document), *dot = strrchr(title, '.');
    g_autofree char *stem = dot ? g_strndup(title, dot - title) : g_strdup(title);
    g_autofree char *name = g_strconcat(stem, get_extension(self), NULL);
    GtkFileChooser *chooser =
        dio_chooser_new(GTK_WINDOW(self), _("Export To"), GTK_FILE_CHOOSER_ACTION_SAVE,
                        _("_Export"), self->viewport->scene->file);

    gtk_file_chooser_set_current_name(chooser, name);
    dio_chooser_run(chooser, on_chosen, self);
}

/* However the dialog goes, the export stops. */
static void dio_export_dialog_unmap(GtkWidget *widget)
{
    g_cancellable_cancel(DIO_EXPORT_DIALOG(widget)->cancellable);
    GTK_WIDGET_CLASS(dio_export_dialog_parent_class)->unmap(widget);
}

static void dio_export_dialog_finalize(GObject *object)
{
    DioExportDialog *self = DIO_EXPORT_DIALOG(object);

    g_ptr_array_unref(self->cameras);
    g_object_unref(self->cancellable);
    g_object_unref(self->viewport);
    g_free(self->export.path);
    g_free(self->extent);
    G_OBJECT_CLASS(dio_export_dialog_parent_class)->finalize(object);
}

static void dio_export_dialog_class_init(DioExportDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dio_export_dialog_finalize;
    widget_class->unmap = dio_export_dialog_unmap;
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/diorama/Diorama/viewport/export-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, pages);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, accept);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, animation_group);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, summary);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, progress);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, camera);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, format);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, width);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, height);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, start);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, end);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, fps);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, view_group);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, map_group);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, map_format);
    gtk_widget_class_bind_template_child(widget_class, DioExportDialog, resolution);
    gtk_widget_class_bind_template_callback(widget_class, on_accept);
    gtk_widget_class_bind_template_callback(widget_class, on_range_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_resolution_changed);
}

static void dio_export_dialog_init(DioExportDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    dio_spin_button_prepare(self->width, DIO_UNIT_PIXELS);
    dio_spin_button_prepare(self->height, DIO_UNIT_PIXELS);
    dio_spin_button_prepare(self->start, DIO_UNIT_SECONDS);
    dio_spin_button_prepare(self->end, DIO_UNIT_SECONDS);
    dio_spin_button_prepare(self->fps, DIO_UNIT_NONE);
    dio_spin_button_prepare(self->resolution, DIO_UNIT_METRES);
    self->cancellable = g_cancellable_new();
}

static void list_cameras(DioExportDialog *self)
{
    DioPath *current = self->viewport->camera;
    g_autoptr(GtkStringList) names =
        gtk_string_list_new((const char *[]){_("Editor’s View"), NULL});
    guint index = 0;

    self->cameras = dio_scene_list_cameras(self->viewport->scene, MAX_CAMERAS);
    if (current &&
        !g_ptr_array_find_with_equal_func(self->cameras, current, dio_path_equal, &index))
        g_ptr_array_insert(self->cameras, 0, dio_path_ref(current));
    for (guint i = 0; i < self->cameras->len; i++)
        gtk_string_list_append(names, dio_camera_path_get_label(self->cameras->pdata[i]));
    adw_combo_row_set_model(self->camera, G_LIST_MODEL(names));
    /* A film is meant for the scene's camera, where it has one. */
    const gboolean films = self->animation && self->cameras->len > 0;
    adw_combo_row_set_selected(self->camera, current || films ? index + 1 : 0);
}

void dio_export_dialog_present(DioViewport *viewport, DioExportKind kind)
{
    const gboolean animation = kind == DIO_EXPORT_FRAMES;
    DioExportDialog *self = g_object_new(DIO_TYPE_EXPORT_DIALOG, "transient-for",
                                         dio_editor_get_window(viewport->editor), "title",
                                         animation                    ? _("Export Frames")
                                         : kind == DIO_EXPORT_PICTURE ? _("Export Picture")
                                                                      : _("Export Orthophoto"),
                                         NULL);
    DioPlayback *playback = dio_playback_get(viewport->document);
    double from, to;

    self->viewport = g_object_ref(viewport);
    self->animation = animation;
    self->export.kind = kind;
    list_cameras(self);
    gtk_spin_button_set_value(self->width, viewport->picture_size.x);
    gtk_spin_button_set_value(self->height, viewport->picture_size.y);
    dio_playback_set_playing(playback, FALSE, g_get_real_time());
    dio_playback_get_range(playback, &from, &to);
    gtk_spin_button_set_value(self->start, from);
    gtk_spin_button_set_value(self->end, to);
    gtk_spin_button_set_value(self->fps, playback->fps);
    if (!dio_video_is_available()) {
        gtk_string_list_remove(GTK_STRING_LIST(adw_combo_row_get_model(self->format)), 1);
        adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->format),
                                      _("Format (install ffmpeg for video)"));
    }
    gtk_widget_set_visible(self->animation_group, animation);
    gtk_widget_set_visible(self->view_group, !is_orthophoto(self));
    gtk_widget_set_visible(self->map_group, is_orthophoto(self));
    gtk_widget_set_visible(self->summary, kind != DIO_EXPORT_PICTURE);
    on_range_changed(self);
    if (is_orthophoto(self)) {
        gtk_label_set_text(GTK_LABEL(self->summary), _("Measuring the scene…"));
        gtk_widget_set_sensitive(self->accept, FALSE);
        dio_export_measure(viewport, self, self->cancellable, on_measured);
    }
    gtk_window_present(GTK_WINDOW(self));
    gtk_widget_grab_focus(self->accept);
}
