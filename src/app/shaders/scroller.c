#include "app/shaders/scroller.h"

#include "app/inspector/controls.h"
#include "app/widgets.h"

#define DIO_TYPE_SCROLLER (dio_scroller_get_type())
G_DECLARE_FINAL_TYPE(DioScroller, dio_scroller, DIO, SCROLLER, GtkBox)

struct _DioScroller {
    GtkBox parent_instance;
    GtkWidget *bar;
    GtkAdjustment *of_view, *of_bar; /* their widgets own them */
    DioRefresher *refresher;
    gboolean is_following;
};

G_DEFINE_FINAL_TYPE(DioScroller, dio_scroller, GTK_TYPE_BOX)

static void follow_view(gpointer data)
{
    DioScroller *self = data;
    const double upper = gtk_adjustment_get_upper(self->of_view),
                 page = gtk_adjustment_get_page_size(self->of_view);

    self->is_following = TRUE;
    gtk_adjustment_configure(self->of_bar, gtk_adjustment_get_value(self->of_view), 0, upper,
                             gtk_adjustment_get_step_increment(self->of_view),
                             gtk_adjustment_get_page_increment(self->of_view), page);
    self->is_following = FALSE;
    dio_widget_set_drawn(self->bar, upper > page);
}

static void on_view_moved(DioScroller *self)
{
    dio_refresher_queue(self->refresher);
}

static void on_bar_moved(DioScroller *self)
{
    if (!self->is_following)
        gtk_adjustment_set_value(self->of_view, gtk_adjustment_get_value(self->of_bar));
}

static void dio_scroller_class_init(DioScrollerClass *klass)
{
}

static void dio_scroller_init(DioScroller *self)
{
    self->refresher = dio_refresher_new(GTK_WIDGET(self), follow_view);
    gtk_widget_add_css_class(GTK_WIDGET(self), "dio-source-scroller");
}

GtkWidget *dio_scroller_new(GtkWidget *view)
{
    DioScroller *self = g_object_new(DIO_TYPE_SCROLLER, NULL);
    GtkWidget *window = dio_box_add(
        GTK_WIDGET(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "hexpand", TRUE,
                                       "vexpand", TRUE, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                                       "vscrollbar-policy", GTK_POLICY_EXTERNAL, NULL));

    self->bar = dio_box_add(GTK_WIDGET(self), gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, NULL));
    self->of_bar = gtk_scrollbar_get_adjustment(GTK_SCROLLBAR(self->bar));
    self->of_view = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(window));
    g_signal_connect_object(self->of_view, "changed", G_CALLBACK(on_view_moved), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->of_view, "value-changed", G_CALLBACK(on_view_moved), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->of_bar, "value-changed", G_CALLBACK(on_bar_moved), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
