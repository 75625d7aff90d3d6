/* Pieces of the timeline's and the canvas's toolbars and menus. Text is translated already. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_tool_bar_new(void);
/* Appends a compact button for @action, which is a toggle if @toggles. It shows @label if that is
 * given, and otherwise @icon. Returns the button. */
GtkWidget *dio_tool_bar_add(GtkWidget *bar, gboolean toggles, const char *action, const char *icon,
                            const char *label, const char *tooltip);
/* The same for a menu, or with a NULL @menu for the caller's popover. */
GtkWidget *dio_tool_bar_add_menu(GtkWidget *bar, GMenu *menu, const char *icon, const char *label,
                                 const char *tooltip);
/* A gap that pushes what follows to the end. */
void dio_tool_bar_add_spring(GtkWidget *bar);

/* Gives @widget actions called "PREFIX.NAME", whose data is @data. Borrowed. */
GActionMap *dio_widget_add_actions(GtkWidget *widget, const char *prefix,
                                   const GActionEntry *entries, int n_entries, gpointer data);
void dio_action_map_enable(GActionMap *actions, const char *name, gboolean enabled);
/* Makes @keys, as for gtk_shortcut_trigger_parse_string(), run @action while @widget has focus. */
void dio_widget_add_key(GtkWidget *widget, const char *keys, const char *action);

/* A drawn widget's handlers for the signals of those names. Each gets the widget first, and then
 * the signal's arguments and its controller. */
typedef struct {
    GCallback drag_begin, drag_update, drag_end, drag_cancel; /* of any button */
    GCallback released, motion, scroll, query_tooltip;
} DioPointerHandlers;

void dio_widget_add_pointer(GtkWidget *widget, const DioPointerHandlers *handlers);
/* Calls @released as above, for the secondary button. */
void dio_widget_add_secondary_click(GtkWidget *widget, GCallback released);
/* Shows @menu at a point in @anchor. */
void dio_menu_popup_at(GMenu *menu, GtkWidget *anchor, double x, double y);
/* Returns a new section of @menu, borrowed. */
GMenu *dio_menu_add_section(GMenu *menu);
