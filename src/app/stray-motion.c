#include "app/stray-motion.h"

#define BUTTONS (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)

/* @held is the buttons that are down by the events read so far. */
static gboolean on_event(GtkEventController *controller, GdkEvent *event, guint *held)
{
    const GdkEventType type = gdk_event_get_event_type(event);
    const guint state = gdk_event_get_modifier_state(event) & BUTTONS;

    if (type == GDK_MOTION_NOTIFY && gdk_event_get_time(event) == GDK_CURRENT_TIME)
        return state != *held;
    if (type == GDK_MOTION_NOTIFY) {
        *held = state;
    } else if ((type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE) &&
               gdk_button_event_get_button(event) <= GDK_BUTTON_SECONDARY) {
        const guint button = (GDK_BUTTON1_MASK >> 1) << gdk_button_event_get_button(event);
        *held = type == GDK_BUTTON_PRESS ? state | button : state & ~button;
    }
    return GDK_EVENT_PROPAGATE;
}

void dio_window_drop_stray_motion(GtkWindow *window)
{
    GtkEventController *controller = gtk_event_controller_legacy_new();
    guint *held = g_new0(guint, 1);

    g_object_set_data_full(G_OBJECT(controller), "held", held, g_free);
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    g_signal_connect(controller, "event", G_CALLBACK(on_event), held);
    gtk_widget_add_controller(GTK_WIDGET(window), controller);
}
