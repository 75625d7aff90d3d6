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

/* A hook cannot stop an event, so it blocks the popover's own handler until the next one. */
static gboolean on_surface_event(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                                 gpointer data)
{
    GObject *surface = g_value_get_object(&values[0]);
    GtkNative *native = gtk_native_get_for_surface(GDK_SURFACE(surface));
    const gboolean is_stray =
        GTK_IS_POPOVER(native) && !gtk_widget_get_mapped(GTK_WIDGET(native)) &&
        gdk_event_get_event_type(g_value_peek_pointer(&values[1])) == GDK_MOTION_NOTIFY;

    if (is_stray == GPOINTER_TO_INT(g_object_get_data(surface, "dio-is-blocked")))
        return TRUE;
    g_object_set_data(surface, "dio-is-blocked", GINT_TO_POINTER(is_stray));
    (is_stray ? g_signal_handlers_block_matched : g_signal_handlers_unblock_matched)(
        surface, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA, hint->signal_id, 0, NULL, NULL, native);
    return TRUE;
}

void dio_popovers_drop_stray_motion(void)
{
    g_type_class_unref(g_type_class_ref(GDK_TYPE_SURFACE));

    g_signal_add_emission_hook(g_signal_lookup("event", GDK_TYPE_SURFACE), 0, on_surface_event,
                               NULL, NULL);
}
