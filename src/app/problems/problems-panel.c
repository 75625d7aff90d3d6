#include "app/problems/problems-panel.h"

#include "app/problems/problem-list.h"
#include "app/widgets.h"
#include "edit/left-out.h"

#include <glib/gi18n-lib.h>

static void on_problems_changed(DioDocument *document, GtkStack *self)
{
    const DioProblems *problems = dio_document_get_problems(document);
    GtkWidget *page = gtk_stack_get_child_by_name(self, "list");

    dio_problem_list_set(DIO_PROBLEM_LIST(gtk_widget_get_first_child(page)), problems);
    gtk_widget_set_visible(gtk_widget_get_last_child(page), dio_document_has_left_out(document));
    gtk_stack_set_visible_child_name(self, dio_problems_count(problems) ? "list" : "empty");
}

static void dismiss(DioDocument *document)
{
    dio_edit_dismiss_left_out(document, NULL);
}

static GtkWidget *make_left_out_bar(DioDocument *document)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *button = gtk_button_new_with_label(_("Dismiss"));

    gtk_widget_add_css_class(bar, "notice");
    gtk_box_append(GTK_BOX(bar),
                   g_object_new(GTK_TYPE_LABEL, "label",
                                _("What was not imported stays listed, here and by every export."),
                                "hexpand", TRUE, "xalign", 0.0, "wrap", TRUE, NULL));
    gtk_box_append(GTK_BOX(bar), button);
    g_signal_connect_object(button, "clicked", G_CALLBACK(dismiss), document, G_CONNECT_SWAPPED);
    return bar;
}

GtkWidget *dio_problems_panel_new(DioEditor *editor)
{
    DioDocument *document = dio_editor_get_document(editor);
    GtkStack *self = GTK_STACK(gtk_stack_new());
    GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
              *list = dio_problem_list_new(editor);

    gtk_widget_set_vexpand(list, TRUE);
    gtk_box_append(GTK_BOX(page), list);
    gtk_box_append(GTK_BOX(page), make_left_out_bar(document));
    /* The list fills the panel, but must not make the panel grow. */
    gtk_widget_set_vexpand(page, FALSE);
    gtk_stack_add_named(self, page, "list");
    gtk_stack_add_named(
        self,
        dio_empty_state_new("emblem-ok-symbolic", _("No Problems"),
                            _("Missing files, and whatever could not be read, are listed here.")),
        "empty");
    g_signal_connect_object(document, "problems-changed", G_CALLBACK(on_problems_changed), self, 0);
    on_problems_changed(document, self);
    return GTK_WIDGET(self);
}
