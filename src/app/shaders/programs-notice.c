#include "app/shaders/programs-notice.h"

#include "app/inspector/controls.h"
#include "app/widgets.h"
#include "edit/shading/guard.h"

#include <glib/gi18n-lib.h>

static void follow(DioProgramGuard *guard, GtkWidget *bar)
{
    gtk_widget_set_visible(bar, dio_program_guard_get_mode(guard) == DIO_PROGRAMS_SUSPECTED);
}

static void turn_on(DioProgramGuard *guard)
{
    dio_program_guard_set_mode(guard, DIO_PROGRAMS_ON);
}

static void keep_off(DioProgramGuard *guard)
{
    dio_program_guard_set_mode(guard, DIO_PROGRAMS_OFF);
}

GtkWidget *dio_programs_notice_new(DioEditor *editor)
{
    DioProgramGuard *guard = dio_program_guard_get(dio_editor_get_document(editor));
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

    gtk_widget_add_css_class(bar, "notice");
    dio_box_add(bar, g_object_new(GTK_TYPE_LABEL, "label",
                                  _("Programs are off: Diorama or the graphics driver stopped the "
                                    "last time that these shaders ran."),
                                  "hexpand", TRUE, "wrap", TRUE, NULL));

    GtkWidget *on = dio_box_add(bar, g_object_new(GTK_TYPE_BUTTON, "label", _("Turn Programs On"),
                                                  "focus-on-click", FALSE, NULL));
    GtkWidget *close =
        dio_box_add(bar, g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic",
                                      "has-frame", FALSE, "focus-on-click", FALSE, NULL));
    dio_widget_describe(close, _("Keep Programs Off"));
    g_signal_connect_object(on, "clicked", G_CALLBACK(turn_on), guard, G_CONNECT_SWAPPED);
    g_signal_connect_object(close, "clicked", G_CALLBACK(keep_off), guard, G_CONNECT_SWAPPED);
    g_signal_connect_object(guard, "changed", G_CALLBACK(follow), bar, 0);
    follow(guard, bar);
    return bar;
}
