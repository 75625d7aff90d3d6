#include "app/shaders/file-bar.h"

#include "app/dialogs.h"
#include "app/inspector/controls.h"
#include "edit/shading/programs.h"

#include <glib/gi18n-lib.h>

struct _DioFileBar {
    GtkBox parent_instance;
    DioEditor *editor;
    DioShader *shader;
    char *seen; /* the file's text when that was last what the editor showed; or NULL */
    GtkWidget *label, *save, *revert;
};

G_DEFINE_FINAL_TYPE(DioFileBar, dio_file_bar, GTK_TYPE_BOX)

static DioDocument *get_document(const DioFileBar *self)
{
    return dio_editor_get_document(self->editor);
}

static void write_file(DioFileBar *self)
{
    g_autoptr(GError) error = NULL;

    if (dio_shader_hides_file(self->shader))
        dio_edit_extract_shader(get_document(self), self->shader, self->shader->file, &error);
    dio_editor_report(self->editor, error);
}

static void on_save(DioFileBar *self)
{
    g_autofree char *name = g_filename_display_basename(self->shader->file);
    g_autofree char *present = NULL;

    dio_editor_finish_typing(self->editor);
    if (!g_file_test(self->shader->file, G_FILE_TEST_IS_REGULAR) ||
        (g_file_get_contents(self->shader->file, &present, NULL, NULL) &&
         g_strcmp0(present, self->seen) == 0)) {
        write_file(self);
        return;
    }

    g_autofree char *heading = g_strdup_printf(_("Replace “%s”?"), name);
    AdwMessageDialog *dialog = dio_message_new(
        dio_editor_get_window(self->editor), heading,
        _("The file may hold changes that are not in this text. They would be lost."),
        _("_Cancel"));
    dio_message_offer(dialog, "replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE,
                      G_CALLBACK(write_file), self);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_revert(DioFileBar *self)
{
    g_autoptr(GError) error = NULL;

    dio_editor_finish_typing(self->editor);
    if (dio_edit_revert_shader(get_document(self), self->shader, &error))
        dio_editor_toast(self->editor, _("The shader is its file’s text again"), TRUE);
    dio_editor_report(self->editor, error);
}

void dio_file_bar_refresh(DioFileBar *self)
{
    const char *file = self->shader->file ? self->shader->file : "";
    const gboolean is_owned = dio_document_owns(get_document(self), self->shader);
    const gboolean differs = is_owned && dio_shader_hides_file(self->shader);
    g_autofree char *name = g_filename_display_basename(file),
                    *path = g_filename_display_name(file);
    g_autofree char *text =
        !is_owned ? g_strdup(_("This shader is in a proxy’s file, and cannot be edited here"))
        : differs ? g_strdup_printf(_("Kept in the project, in place of “%s”"), name)
                  : g_strdup_printf(_("From “%s”. Typing does not change the file."), name);

    if (*file && !differs) {
        g_free(self->seen);
        self->seen = g_strdup(dio_shader_get_text(self->shader, NULL));
    }
    gtk_widget_set_visible(GTK_WIDGET(self), *file || !is_owned);
    gtk_label_set_text(GTK_LABEL(self->label), text);
    dio_widget_set_tooltip(self->label, *file ? path : NULL);
    gtk_widget_set_visible(self->save, differs);
    gtk_widget_set_visible(self->revert, differs);
    dio_widget_set_class(GTK_WIDGET(self), "differs", differs);
}

static void dio_file_bar_finalize(GObject *object)
{
    dio_object_unref(DIO_FILE_BAR(object)->shader);
    g_free(DIO_FILE_BAR(object)->seen);
    G_OBJECT_CLASS(dio_file_bar_parent_class)->finalize(object);
}

static void dio_file_bar_class_init(DioFileBarClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_file_bar_finalize;
}

static void dio_file_bar_init(DioFileBar *self)
{
    GtkWidget *bar = GTK_WIDGET(self);

    gtk_widget_add_css_class(bar, "dio-file-bar");
    self->label = dio_box_add(bar, dio_short_label_new("", NULL));
    gtk_widget_set_hexpand(self->label, TRUE);
    self->revert =
        dio_box_add(bar, dio_small_text_button_new(_("Revert"), G_CALLBACK(on_revert), self));
    self->save =
        dio_box_add(bar, dio_small_text_button_new(_("Save to File"), G_CALLBACK(on_save), self));
    gtk_widget_set_focus_on_click(self->revert, FALSE);
    gtk_widget_set_focus_on_click(self->save, FALSE);
}

GtkWidget *dio_file_bar_new(DioEditor *editor, gpointer shader)
{
    DioFileBar *self = g_object_new(DIO_TYPE_FILE_BAR, NULL);

    self->editor = editor;
    self->shader = dio_object_ref(shader);
    return GTK_WIDGET(self);
}
