#include "app/timeline/tool-bar.h"

#include "app/inspector/controls.h"

GtkWidget *dio_tool_bar_new(void)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    gtk_widget_add_css_class(bar, "dio-tool-bar");
    return bar;
}

static GtkWidget *add_button(GtkWidget *bar, GType type, const char *icon, const char *label,
                             const char *tooltip)
{
    GtkWidget *button =
        g_object_new(type, label ? "label" : "icon-name", label ? label : icon, "has-frame", FALSE,
                     "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    dio_control_describe(button, label ? label : tooltip, tooltip);
    return dio_box_add(bar, button);
}

GtkWidget *dio_tool_bar_add(GtkWidget *bar, gboolean toggles, const char *action, const char *icon,
                            const char *label, const char *tooltip)
{
    GtkWidget *button =
        add_button(bar, toggles ? GTK_TYPE_TOGGLE_BUTTON : GTK_TYPE_BUTTON, icon, label, tooltip);
    if (action)
        gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    return button;
}

GtkWidget *dio_tool_bar_add_menu(GtkWidget *bar, GMenu *menu, const char *icon, const char *label,
                                 const char *tooltip)
{
    GtkWidget *button = add_button(bar, GTK_TYPE_MENU_BUTTON, icon, label, tooltip);
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(button), G_MENU_MODEL(menu));
    gtk_menu_button_set_direction(GTK_MENU_BUTTON(button), label ? GTK_ARROW_DOWN : GTK_ARROW_UP);
    return button;
}

void dio_tool_bar_add_spring(GtkWidget *bar)
{
    gtk_box_append(GTK_BOX(bar), g_object_new(GTK_TYPE_BOX, "hexpand", TRUE, NULL));
}

GActionMap *dio_widget_add_actions(GtkWidget *widget, const char *prefix,
                                   const GActionEntry *entries, int n_entries, gpointer data)
{
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(group), entries, n_entries, data);
    gtk_widget_insert_action_group(widget, prefix, G_ACTION_GROUP(group));
    return G_ACTION_MAP(group);
}

void dio_action_map_enable(GActionMap *actions, const char *name, gboolean enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, name)),
                                enabled);
}

/* Handled even while the action is disabled: Delete on the canvas never deletes from the scene. */
static gboolean run_action(GtkWidget *widget, GVariant *arguments, gpointer action)
{
    gtk_widget_activate_action(widget, action, NULL);
    return TRUE;
}

void dio_widget_add_key(GtkWidget *widget, const char *keys, const char *action)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys),
                         gtk_callback_action_new(run_action, g_strdup(action), g_free)));
    gtk_widget_add_controller(widget, controller);
}

static gpointer attach(GtkWidget *widget, gpointer controller, const char *signal,
                       GCallback callback)
{
    g_signal_connect_swapped(controller, signal, callback, widget);
    gtk_widget_add_controller(widget, controller);
    return controller;
}

void dio_widget_add_pointer(GtkWidget *widget, const DioPointerHandlers *handlers)
{
    GtkGestureSingle *drag =
        attach(widget, gtk_gesture_drag_new(), "drag-begin", handlers->drag_begin);

    gtk_gesture_single_set_button(drag, 0);
    g_signal_connect_swapped(drag, "drag-update", handlers->drag_update, widget);
    g_signal_connect_swapped(drag, "drag-end", handlers->drag_end, widget);
    g_signal_connect_swapped(drag, "cancel", handlers->drag_cancel, widget);
    attach(widget, gtk_gesture_click_new(), "released", handlers->released);
    attach(widget, gtk_event_controller_motion_new(), "motion", handlers->motion);
    attach(widget, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
           handlers->scroll);
    gtk_widget_set_has_tooltip(widget, TRUE);
    g_signal_connect(widget, "query-tooltip", handlers->query_tooltip, NULL);
}

void dio_widget_add_secondary_click(GtkWidget *widget, GCallback released)
{
    gtk_gesture_single_set_button(attach(widget, gtk_gesture_click_new(), "released", released),
                                  GDK_BUTTON_SECONDARY);
}

void dio_menu_popup_at(GMenu *menu, GtkWidget *anchor, double x, double y)
{
    dio_menu_show_once(menu, anchor, &(GdkRectangle){(int) x, (int) y, 1, 1});
}

GMenu *dio_menu_add_section(GMenu *menu)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    return section;
}
