#include "app/disk-notice.h"

#include "app/widgets.h"

#include <glib/gi18n-lib.h>

#define DIO_TYPE_DISK_NOTICE (dio_disk_notice_get_type())
G_DECLARE_FINAL_TYPE(DioDiskNotice, dio_disk_notice, DIO, DISK_NOTICE, GtkBox)

struct _DioDiskNotice {
    GtkBox parent_instance;
    DioDocument *document;
    GFileMonitor *monitor; /* NULL while untitled */
    gboolean dismissed;    /* until the file changes again */
};

G_DEFINE_FINAL_TYPE(DioDiskNotice, dio_disk_notice, GTK_TYPE_BOX)

static void check(DioDiskNotice *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self),
                           !self->dismissed && dio_document_changed_on_disk(self->document));
}

static void on_file_changed(DioDiskNotice *self)
{
    self->dismissed = FALSE;
    check(self);
}

/* A save ends the matter. */
static void on_history_changed(DioDiskNotice *self)
{
    if (gtk_widget_get_visible(GTK_WIDGET(self)))
        check(self);
}

static void dismiss(DioDiskNotice *self)
{
    self->dismissed = TRUE;
    check(self);
}

static void watch(DioDiskNotice *self)
{
    const char *path = dio_document_get_path(self->document);
    g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;

    g_clear_object(&self->monitor);
    self->monitor = file ? g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_file_changed), self,
                                G_CONNECT_SWAPPED);
    on_file_changed(self);
}

static void dio_disk_notice_finalize(GObject *object)
{
    g_clear_object(&DIO_DISK_NOTICE(object)->monitor);
    g_object_unref(DIO_DISK_NOTICE(object)->document);
    G_OBJECT_CLASS(dio_disk_notice_parent_class)->finalize(object);
}

static void dio_disk_notice_class_init(DioDiskNoticeClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_disk_notice_finalize;
}

static void dio_disk_notice_init(DioDiskNotice *self)
{
    GtkWidget *close = g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic",
                                    "has-frame", FALSE, "focus-on-click", FALSE, NULL);

    gtk_widget_add_css_class(GTK_WIDGET(self), "notice");
    gtk_box_append(GTK_BOX(self),
                   g_object_new(GTK_TYPE_LABEL, "label",
                                _("Another program has changed this project’s file."), "hexpand",
                                TRUE, "wrap", TRUE, NULL));
    gtk_box_append(GTK_BOX(self), g_object_new(GTK_TYPE_BUTTON, "label", _("Reload"), "action-name",
                                               "editor.reload", "focus-on-click", FALSE, NULL));
    gtk_box_append(GTK_BOX(self), close);
    dio_widget_describe(close, _("Dismiss"));
    g_signal_connect_swapped(close, "clicked", G_CALLBACK(dismiss), self);
}

GtkWidget *dio_disk_notice_new(DioEditor *editor)
{
    DioDiskNotice *self = g_object_new(DIO_TYPE_DISK_NOTICE, "spacing", 6, NULL);

    self->document = g_object_ref(dio_editor_get_document(editor));
    g_signal_connect_object(self->document, "notify::path", G_CALLBACK(watch), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->document, "history-changed", G_CALLBACK(on_history_changed), self,
                            G_CONNECT_SWAPPED);
    /* A monitor misses changes behind a symbolic link, or on another machine. */
    g_signal_connect_object(dio_editor_get_window(editor), "notify::is-active", G_CALLBACK(check),
                            self, G_CONNECT_SWAPPED);
    watch(self);
    return GTK_WIDGET(self);
}
