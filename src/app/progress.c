#include "app/progress.h"

#include <glib/gi18n-lib.h>

/* Quicker work shows no progress, which would only flash. */
#define DELAY_MS 200

struct DioProgress {
    DioWindow *window; /* weak */
    GCancellable *cancellable;
    char *text;
    guint timeout;
    AdwToast *toast; /* until it is dismissed */
};

static void on_dismissed(DioProgress *self)
{
    g_signal_handlers_disconnect_by_data(self->toast, self);
    g_clear_object(&self->toast);
}

static void show(gpointer data)
{
    DioProgress *self = data;

    self->timeout = 0;
    if (!self->window || !dio_window_get_editor(self->window))
        return;

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, NULL));
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", self->text, "ellipsize",
                                              PANGO_ELLIPSIZE_MIDDLE, NULL));
    self->toast = g_object_new(ADW_TYPE_TOAST, "custom-title", box, "button-label", _("Cancel"),
                               "timeout", 0, "priority", ADW_TOAST_PRIORITY_HIGH, NULL);
    g_signal_connect_object(self->toast, "button-clicked", G_CALLBACK(g_cancellable_cancel),
                            self->cancellable, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->toast, "dismissed", G_CALLBACK(on_dismissed), self);
    dio_window_add_toast(self->window, g_object_ref(self->toast));
}

DioProgress *dio_progress_new(DioWindow *window, const char *text, GCancellable *cancellable)
{
    DioProgress *self = g_new0(DioProgress, 1);

    g_set_weak_pointer(&self->window, window);
    self->cancellable = g_object_ref(cancellable);
    self->text = g_strdup(text);
    self->timeout = g_timeout_add_once(DELAY_MS, show, self);
    g_signal_connect_object(window, "destroy", G_CALLBACK(g_cancellable_cancel), cancellable,
                            G_CONNECT_SWAPPED);
    return self;
}

void dio_progress_free(DioProgress *self)
{
    g_clear_handle_id(&self->timeout, g_source_remove);
    if (self->toast) {
        g_signal_handlers_disconnect_by_data(self->toast, self);
        adw_toast_dismiss(self->toast);
        g_object_unref(self->toast);
    }
    g_clear_weak_pointer(&self->window);
    g_object_unref(self->cancellable);
    g_free(self->text);
    g_free(self);
}
