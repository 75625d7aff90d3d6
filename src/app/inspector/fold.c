#include "app/inspector/fold.h"

#include "app/inspector/controls.h"

static void set_open(DioFold *self, gboolean open)
{
    self->open = open;
    gtk_widget_set_visible(self->body, open);
    gtk_image_set_from_icon_name(GTK_IMAGE(self->arrow),
                                 open ? "pan-down-symbolic" : "pan-end-symbolic");
    gtk_accessible_update_state(GTK_ACCESSIBLE(self->button), GTK_ACCESSIBLE_STATE_EXPANDED, open,
                                -1);
}

static void on_clicked(DioFold *self)
{
    self->chosen = TRUE;
    set_open(self, !self->open);
    self->toggled(self->data);
}

void dio_fold_init(DioFold *self, const char *icon, void (*toggled)(gpointer data), gpointer data)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

    *self = (DioFold){gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), .toggled = toggled, .data = data};
    self->arrow = dio_box_add(line, gtk_image_new());
    self->icon = dio_box_add(line, gtk_image_new_from_icon_name(icon));
    self->title = dio_box_add(line, dio_short_label_new("", NULL));
    self->detail = dio_box_add(line, dio_short_label_new("", "dio-note"));
    gtk_label_set_max_width_chars(GTK_LABEL(self->detail), 1);
    gtk_widget_set_hexpand(self->detail, TRUE);

    self->button = dio_box_add(self->widget, g_object_new(GTK_TYPE_BUTTON, "child", line, NULL));
    gtk_widget_add_css_class(self->button, "flat");
    gtk_widget_add_css_class(self->button, "dio-fold");
    g_signal_connect_swapped(self->button, "clicked", G_CALLBACK(on_clicked), self);
    self->body = dio_box_add(self->widget, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    gtk_widget_add_css_class(self->body, "dio-body");
    set_open(self, FALSE);
}

void dio_fold_set_title(DioFold *self, const char *title, const char *detail)
{
    if (!g_str_equal(title, gtk_label_get_label(GTK_LABEL(self->title)))) {
        gtk_label_set_label(GTK_LABEL(self->title), title);
        dio_control_describe(self->button, title, NULL);
    }
    gtk_label_set_label(GTK_LABEL(self->detail), detail);
}

void dio_fold_suggest(DioFold *self, gboolean open)
{
    if (!self->chosen && self->open != open)
        set_open(self, open);
}
