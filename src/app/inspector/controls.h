/* Small pieces that the inspector's pages are built from. Text arguments are translated already. */
#pragma once

#include "app/editor.h"

/* Unlike GTK's setter, does nothing if the text is the same: a change waits for the display. */
void dio_widget_set_tooltip(GtkWidget *widget, const char *text);
/* Gives @widget an accessible @name, and a @tooltip if that is not NULL. */
void dio_control_describe(GtkWidget *widget, const char *name, const char *tooltip);
void dio_widget_set_class(GtkWidget *widget, const char *css_class, gboolean present);
/* Returns @child. */
GtkWidget *dio_box_add(GtkWidget *box, GtkWidget *child);
/* Left-aligned and ellipsized. @css_class may be NULL. */
GtkWidget *dio_short_label_new(const char *text, const char *css_class);
/* Left-aligned and wrapped. */
GtkWidget *dio_long_label_new(const char *css_class);
/* A compact flat button; @icon may be NULL. @clicked, if given, is called with @data as its first
 * argument. */
GtkWidget *dio_small_button_new(const char *icon, const char *name, GCallback clicked,
                                gpointer data);
/* The same with text in place of the icon; dio_small_button_set_text() changes it. */
GtkWidget *dio_small_text_button_new(const char *text, GCallback clicked, gpointer data);
void dio_small_button_set_text(GtkWidget *button, const char *text);
/* A button that looks like an entry: @icon before its text and an arrow after it, if wanted. */
GtkWidget *dio_picker_new(GtkWidget *icon, gboolean arrow, GCallback clicked, gpointer data);
void dio_picker_set_text(GtkWidget *self, const char *text, gboolean dim);
/* One line of a form: @label in the first two fifths, and @content in the rest. */
GtkWidget *dio_line_new(GtkWidget *label, GtkWidget *content);
/* A label for one, which takes a second line of text if it is long. */
GtkWidget *dio_line_label_new(const char *text);
/* Lets the label have all but the last fifth, or not. */
void dio_line_widen_label(GtkWidget *line, gboolean wide);
/* The box at the end of a line that holds its key buttons. */
GtkWidget *dio_tail_new(void);
/* The theme's colour of that @name, or with NULL the colour of the widget's text. */
GdkRGBA dio_widget_get_color(GtkWidget *widget, const char *name);
/* The opacity for something drawn faintly: more, where the user has asked for high contrast. */
double dio_adjust_alpha(double alpha);
/* Draws the symbolic icon @name in @box, which is square, as part of @widget. */
void dio_widget_snapshot_icon(GtkWidget *widget, GtkSnapshot *snapshot, const char *name,
                              const GdkRectangle *box, GdkRGBA color);

const char *dio_type_get_icon(const DioType *type);
/* Unlike GTK's setter, does nothing if the icon is the same. */
void dio_image_set_icon(GtkWidget *image, const char *icon);

/* Makes text that a control within @widget cannot read show as a toast of @editor. */
void dio_widget_report_input_to(GtkWidget *widget, DioEditor *editor);

/* Shows @popover at @anchor, and destroys it when it closes. */
void dio_popover_show_once(GtkPopover *popover, GtkWidget *anchor);

/* The same for a @menu that points at @at, or at all of @anchor if that is NULL. */
void dio_menu_show_once(GMenu *menu, GtkWidget *anchor, const GdkRectangle *at);
/* Connects @pressed, swapped, to the "pressed" signal of a gesture for the secondary button, which
 * sees the press before the widget's children do. */
void dio_widget_on_secondary_press(GtkWidget *widget, GCallback pressed, gpointer data);

/* Gives the row of a list an accessible name. */
void dio_list_item_set_name(GtkListItem *item, const char *name);

/* Runs a panel's refresh before the next frame, however often it is asked for, and only while the
 * panel is mapped. A refresh that proves slow is spaced out, so that it cannot stall playback. */
typedef struct DioRefresher DioRefresher;
/* It lives as long as @panel, and runs @refresh each time that is mapped too. */
DioRefresher *dio_refresher_new(GtkWidget *panel, void (*refresh)(gpointer panel));
void dio_refresher_queue(DioRefresher *self);
/* The same without any spacing, for a change that the user waits for. */
void dio_refresher_queue_now(DioRefresher *self);
