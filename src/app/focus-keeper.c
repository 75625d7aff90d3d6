#include "app/focus-keeper.h"

static void on_popover_hidden(GtkWidget *popover, GtkWindow *window)
{
    g_autoptr(GtkWidget) earlier = g_weak_ref_get(g_object_get_data(G_OBJECT(window), "focus"));
    GtkWidget *parent = gtk_widget_get_parent(popover);

    /* A popover within another leaves the focus to that one. */
    if (!parent || gtk_widget_get_native(parent) != GTK_NATIVE(window))
        return;
    if (!earlier || !gtk_widget_get_mapped(earlier) || !gtk_widget_grab_focus(earlier))
        gtk_window_set_focus(window, NULL);
}

static void on_focus_removed(GtkWidget *widget, GtkWindow *window)
{
    if (gtk_window_get_focus(window) == widget)
        gtk_window_set_focus(window, NULL);
}

static void on_focus_moved(GtkWindow *window, GParamSpec *property, GWeakRef *earlier)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    GtkNative *native = focus ? gtk_widget_get_native(focus) : NULL;

    if (native == GTK_NATIVE(window)) {
        g_weak_ref_set(earlier, focus);
        g_signal_handlers_disconnect_by_func(focus, on_focus_removed, window);
        g_signal_connect_object(focus, "unrealize", G_CALLBACK(on_focus_removed), window, 0);
    } else if (native && !gtk_widget_get_mapped(GTK_WIDGET(native))) {
        on_popover_hidden(GTK_WIDGET(native), window);
    } else if (native) {
        g_signal_handlers_disconnect_by_func(native, on_popover_hidden, window);
        g_signal_connect_object(native, "hide", G_CALLBACK(on_popover_hidden), window,
                                G_CONNECT_AFTER);
    }
}

static void weak_ref_free(gpointer reference)
{
    g_weak_ref_clear(reference);
    g_free(reference);
}

void dio_focus_keeper_attach(GtkWindow *window)
{
    GWeakRef *earlier = g_new0(GWeakRef, 1);

    g_object_set_data_full(G_OBJECT(window), "focus", earlier, weak_ref_free);
    g_signal_connect(window, "notify::focus-widget", G_CALLBACK(on_focus_moved), earlier);
}
