#include "app/focus-keeper.h"

#include <adwaita.h>

typedef struct {
    GtkWindow *window;
    GtkWidget *earlier; /* weak: the last focus outside a popover */
    gboolean by_keys;   /* the last key was Tab or an arrow */
} Keeper;

static Keeper *get_keeper(GtkWindow *window)
{
    return g_object_get_data(G_OBJECT(window), "focus-keeper");
}

static void on_popover_hidden(GtkWidget *popover, GtkWindow *window)
{
    GtkWidget *earlier = get_keeper(window)->earlier;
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

static void on_focus_moved(Keeper *self)
{
    GtkWindow *window = self->window;
    GtkWidget *focus = gtk_window_get_focus(window);
    GtkNative *native = focus ? gtk_widget_get_native(focus) : NULL;

    if (!native)
        return;
    if (native != GTK_NATIVE(window) && !gtk_widget_get_mapped(GTK_WIDGET(native))) {
        on_popover_hidden(GTK_WIDGET(native), window);
    } else if (native != GTK_NATIVE(window)) {
        g_signal_handlers_disconnect_by_func(native, on_popover_hidden, window);
        g_signal_connect_object(native, "hide", G_CALLBACK(on_popover_hidden), window,
                                G_CONNECT_AFTER);
    } else if (!self->by_keys && focus != self->earlier &&
               gtk_widget_get_ancestor(focus, ADW_TYPE_HEADER_BAR)) {
        gtk_window_set_focus(window, NULL);
    } else {
        g_set_weak_pointer(&self->earlier, focus);
        g_signal_handlers_disconnect_by_func(focus, on_focus_removed, window);
        g_signal_connect_object(focus, "unrealize", G_CALLBACK(on_focus_removed), window, 0);
    }
}

static gboolean on_key_pressed(Keeper *self, guint key)
{
    self->by_keys = key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab ||
                    (key >= GDK_KEY_Left && key <= GDK_KEY_Down);
    return GDK_EVENT_PROPAGATE;
}

static void keeper_free(gpointer data)
{
    Keeper *self = data;
    g_clear_weak_pointer(&self->earlier);
    g_free(self);
}

void dio_focus_keeper_attach(GtkWindow *window)
{
    Keeper *self = g_new0(Keeper, 1);
    GtkEventController *keys = gtk_event_controller_key_new();

    self->window = window;
    g_object_set_data_full(G_OBJECT(window), "focus-keeper", self, keeper_free);
    g_signal_connect_swapped(window, "notify::focus-widget", G_CALLBACK(on_focus_moved), self);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
}
