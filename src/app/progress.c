#include "app/progress.h"

#include <glib/gi18n-lib.h>

/* Quicker work shows no progress, which would only flash. */
#define DELAY_MS 200
#define POLL_MS 200

struct DioProgress {
    DioWindow *window; /* weak */
    GCancellable *cancellable;
    char *text;
    guint timeout;
    AdwToast *toast;       /* until it is dismissed */
    DioExportGauge *gauge; /* may be NULL */
    guint poll;
    GtkWidget *spinner, *bar, *percentage; /* in the toast */
};

static void show(gpointer data);

static void on_dismissed(DioProgress *self)
{
    g_clear_handle_id(&self->poll, g_source_remove);
    g_signal_handlers_disconnect_by_data(self->toast, self);
    g_clear_object(&self->toast);
    /* Escape dismisses a toast, and long work must not go on unseen. */
    if (self->gauge && !g_cancellable_is_cancelled(self->cancellable))
        self->timeout = g_timeout_add_once(DELAY_MS, show, self);
}

static gboolean read_gauge(gpointer data)
{
    const DioProgress *self = data;
    const int millionths = g_atomic_int_get(&self->gauge->millionths);
    /* Translators: how much of some work is done. */
    g_autofree char *text = g_strdup_printf(_("%d%%"), millionths / 10000);

    gtk_widget_set_visible(self->spinner, millionths == 0);
    gtk_widget_set_visible(self->bar, millionths > 0);
    gtk_widget_set_visible(self->percentage, millionths > 0);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->bar), millionths / 1e6);
    gtk_label_set_text(GTK_LABEL(self->percentage), text);
    return G_SOURCE_CONTINUE;
}

static void add_bar(DioProgress *self, GtkBox *box)
{
    self->bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
    self->percentage = g_object_new(GTK_TYPE_LABEL, "width-chars", 4, "xalign", 1.0, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->bar), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Progress"), -1);
    gtk_widget_add_css_class(self->percentage, "numeric");
    gtk_box_append(box, self->bar);
    gtk_box_append(box, self->percentage);
    read_gauge(self);
    self->poll = g_timeout_add(POLL_MS, read_gauge, self);
}

static void show(gpointer data)
{
    DioProgress *self = data;

    self->timeout = 0;
    if (!self->window || !dio_window_get_editor(self->window))
        return;

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9);
    self->spinner = g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, NULL);
    gtk_box_append(GTK_BOX(box), self->spinner);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", self->text, "ellipsize",
                                              PANGO_ELLIPSIZE_MIDDLE, NULL));
    if (self->gauge)
        add_bar(self, GTK_BOX(box));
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

DioExportGauge *dio_progress_get_gauge(DioProgress *self)
{
    if (!self->gauge)
        self->gauge = g_atomic_rc_box_new0(DioExportGauge);
    return self->gauge;
}

void dio_progress_free(DioProgress *self)
{
    g_clear_handle_id(&self->timeout, g_source_remove);
    g_clear_handle_id(&self->poll, g_source_remove);
    g_clear_pointer(&self->gauge, g_atomic_rc_box_release);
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
