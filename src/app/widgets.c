#include "app/widgets.h"

void dio_widget_set_accessible_name(GtkWidget *widget, const char *name)
{
    /* Newer GTK labels it by its value, which would win over the name. */
    if (GTK_IS_DROP_DOWN(widget))
        gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void dio_widget_describe(GtkWidget *widget, const char *text)
{
    gtk_widget_set_tooltip_text(widget, text);
    dio_widget_set_accessible_name(widget, text);
}

static GtkWidget *centred_label_new(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "justify",
                                    GTK_JUSTIFY_CENTER, "max-width-chars", 60, NULL);
    gtk_widget_add_css_class(label, style);
    return label;
}

GtkWidget *dio_empty_state_new(const char *icon, const char *title, const char *hint)
{
    GtkWidget *box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "halign",
                     GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "can-target", FALSE, NULL);

    gtk_widget_add_css_class(box, "empty-state");
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "pixel-size", 32, NULL));
    gtk_box_append(GTK_BOX(box), centred_label_new(title, "heading"));
    gtk_box_append(GTK_BOX(box), centred_label_new(hint, "caption"));
    return box;
}

void dio_widget_set_drawn(GtkWidget *self, gboolean drawn)
{
    if (!drawn == !gtk_widget_get_child_visible(self))
        return;
    gtk_widget_set_child_visible(self, drawn);
    /* GTK 4.8 would keep the parent's last picture, which lacks it. */
    gtk_widget_queue_draw(gtk_widget_get_parent(self));
}
