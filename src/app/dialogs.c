#include "app/dialogs.h"

#include "core/text.h"
#include "formats/formats.h"

#include <glib/gi18n-lib.h>

GtkFileChooser *dio_chooser_new(GtkWindow *parent, const char *title, GtkFileChooserAction action,
                                const char *accept_label, const char *near)
{
    GtkFileChooserNative *self =
        gtk_file_chooser_native_new(title, parent, action, accept_label, NULL);

    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(self), TRUE);
    if (near) {
        g_autofree char *path = g_path_get_dirname(near);
        g_autoptr(GFile) folder = g_file_new_for_path(path);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(self), folder, NULL);
    }
    return GTK_FILE_CHOOSER(self);
}

static GtkFileFilter *add_filter(GtkFileChooser *self, const char *name)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();

    gtk_file_filter_set_name(filter, name);
    gtk_file_chooser_add_filter(self, filter);
    return filter;
}

GtkFileFilter *dio_chooser_add_extension(GtkFileChooser *self, const char *label,
                                         const char *extension)
{
    g_autofree char *name = g_strdup_printf("%s (%s)", label, extension);
    GtkFileFilter *filter = add_filter(self, name);

    gtk_file_filter_add_suffix(filter, extension + 1);
    return filter;
}

void dio_chooser_add_scene_filters(GtkFileChooser *self)
{
    GtkFileFilter *scenes = add_filter(self, _("Projects and Models"));

    for (const DioFormat *const *format = dio_format_list(); *format; format++) {
        gtk_file_filter_add_suffix(scenes, (*format)->extension + 1);
        dio_chooser_add_extension(self, _((*format)->label), (*format)->extension);
    }
    gtk_file_filter_add_pattern(add_filter(self, _("All Files")), "*");
}

typedef struct {
    DioFilesChosen chosen;
    GWeakRef owner;
} Request;

static void on_chooser_response(GtkFileChooser *self, int response, Request *request)
{
    g_autoptr(GObject) owner = g_weak_ref_get(&request->owner);

    if (owner && response == GTK_RESPONSE_ACCEPT) {
        g_autoptr(GListModel) files = gtk_file_chooser_get_files(self);
        if (g_list_model_get_n_items(files) > 0)
            request->chosen(files, gtk_file_chooser_get_filter(self), owner);
    }
    g_weak_ref_clear(&request->owner);
    g_free(request);
    g_object_unref(self);
}

void dio_chooser_run(GtkFileChooser *self, DioFilesChosen chosen, gpointer owner)
{
    Request *request = g_new0(Request, 1);

    request->chosen = chosen;
    g_weak_ref_init(&request->owner, owner);
    g_signal_connect(self, "response", G_CALLBACK(on_chooser_response), request);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(self));
}

/* A response may destroy the parent, which GTK 4.8 would go on pointing at. */
static void leave_parent(GtkWindow *self)
{
    gtk_window_set_transient_for(self, NULL);
}

AdwMessageDialog *dio_message_new(GtkWindow *parent, const char *heading, const char *body,
                                  const char *cancel_label)
{
    AdwMessageDialog *self = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(parent, dio_text_show(heading), dio_text_show(body)));

    adw_message_dialog_add_response(self, "cancel", cancel_label);
    adw_message_dialog_set_close_response(self, "cancel");
    adw_message_dialog_set_default_response(self, "cancel");
    gtk_window_set_title(GTK_WINDOW(self), dio_text_show(heading));
    g_signal_connect(self, "response", G_CALLBACK(leave_parent), NULL);
    return self;
}

void dio_message_offer(AdwMessageDialog *self, const char *id, const char *label,
                       AdwResponseAppearance appearance, GCallback callback, gpointer owner)
{
    g_autofree char *signal = g_strconcat("response::", id, NULL);

    adw_message_dialog_add_response(self, id, label);
    adw_message_dialog_set_response_appearance(self, id, appearance);
    if (appearance == ADW_RESPONSE_SUGGESTED)
        adw_message_dialog_set_default_response(self, id);
    g_signal_connect_object(self, signal, callback, owner, G_CONNECT_SWAPPED);
}

static void focus_default(GtkWindow *self)
{
    gtk_window_set_focus(self, gtk_window_get_default_widget(self));
}

void dio_message_focus_default(AdwMessageDialog *self)
{
    /* Mapping moves the focus into the extra child. */
    g_signal_connect_after(self, "map", G_CALLBACK(focus_default), NULL);
}
