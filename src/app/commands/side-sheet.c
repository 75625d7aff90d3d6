#include "app/commands/side-sheet.h"

#include "app/inspector/controls.h"
#include "app/widgets.h"

#include <glib/gi18n-lib.h>

#define WIDTH 330

typedef struct {
    void (*accepted)(gpointer data);
    gpointer data;
    GWeakRef focus; /* of before it */
} Sheet;

static void sheet_free(gpointer data)
{
    g_weak_ref_clear(&((Sheet *) data)->focus);
    g_free(data);
}

static void let_through(GtkOverlay *overlay, gboolean lets)
{
    g_object_set(gtk_overlay_get_child(overlay), "can-target", lets, "can-focus", lets, NULL);
}

void dio_side_sheet_close(GtkWidget *self)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(self));
    if (!window)
        return;

    Sheet *sheet = g_object_get_data(G_OBJECT(self), "sheet");
    GtkOverlay *overlay = GTK_OVERLAY(gtk_widget_get_parent(self));
    g_autoptr(GtkWidget) focus = g_weak_ref_get(&sheet->focus);

    gtk_window_set_focus(window, NULL);
    gtk_window_set_default_widget(window, NULL);
    let_through(overlay, TRUE);
    gtk_overlay_remove_overlay(overlay, self);
    if (!focus || !gtk_widget_get_mapped(focus) || !gtk_widget_grab_focus(focus))
        gtk_widget_child_focus(GTK_WIDGET(window), GTK_DIR_TAB_FORWARD);
}

static void on_accept(GtkWidget *self)
{
    g_autoptr(GtkWidget) held = g_object_ref(self);
    const Sheet *sheet = g_object_get_data(G_OBJECT(held), "sheet");

    if (!gtk_widget_get_root(held))
        return;
    sheet->accepted(sheet->data);
    dio_side_sheet_close(held);
}

static gboolean on_close_request(GtkWidget *self)
{
    dio_side_sheet_close(self);
    return GDK_EVENT_PROPAGATE;
}

static gboolean on_key_pressed(GtkWidget *self, guint key)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(self));

    /* In a popover, it closes only that. */
    if (key != GDK_KEY_Escape ||
        (focus && gtk_widget_get_native(focus) != gtk_widget_get_native(self)))
        return GDK_EVENT_PROPAGATE;
    dio_side_sheet_close(self);
    return GDK_EVENT_STOP;
}

static GtkWidget *add_button(GtkWidget *self, GtkWidget *row, const char *label, GCallback clicked)
{
    GtkWidget *button = dio_box_add(row, gtk_button_new_with_mnemonic(label));

    g_signal_connect_swapped(button, "clicked", clicked, self);
    return button;
}

GtkWidget *dio_side_sheet_present(GtkWindow *window, const char *title, GtkWidget *form,
                                  const char *verb, void (*accepted)(gpointer data), gpointer data)
{
    GtkOverlay *overlay =
        GTK_OVERLAY(adw_application_window_get_content(ADW_APPLICATION_WINDOW(window)));
    GtkWidget *self =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, "halign",
                     GTK_ALIGN_END, "valign", GTK_ALIGN_START, "width-request", WIDTH,
                     "accessible-role", GTK_ACCESSIBLE_ROLE_DIALOG, NULL);
    GtkEventController *keys = gtk_event_controller_key_new();
    Sheet *sheet = g_new(Sheet, 1);

    *sheet = (Sheet){accepted, data};
    g_weak_ref_init(&sheet->focus, gtk_window_get_focus(window));
    g_object_set_data_full(G_OBJECT(self), "sheet", sheet, sheet_free);
    gtk_widget_add_css_class(self, "side-sheet");
    dio_widget_set_accessible_name(self, title);
    dio_box_add(self, dio_short_label_new(title, "title-4"));
    dio_box_add(self, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", form, "hscrollbar-policy",
                                   GTK_POLICY_NEVER, "propagate-natural-height", TRUE, NULL));

    GtkWidget *row =
        dio_box_add(self, g_object_new(GTK_TYPE_BOX, "spacing", 8, "homogeneous", TRUE, NULL));
    add_button(self, row, _("_Cancel"), G_CALLBACK(dio_side_sheet_close));
    GtkWidget *accept = add_button(self, row, verb, G_CALLBACK(on_accept));
    gtk_widget_add_css_class(accept, "suggested-action");

    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    gtk_widget_add_controller(self, keys);
    g_signal_connect_object(window, "close-request", G_CALLBACK(on_close_request), self,
                            G_CONNECT_SWAPPED);
    gtk_overlay_add_overlay(overlay, self);
    gtk_window_set_default_widget(window, accept);
    gtk_window_set_focus(window, NULL);
    let_through(overlay, FALSE);
    gtk_widget_child_focus(form, GTK_DIR_TAB_FORWARD);
    return self;
}
