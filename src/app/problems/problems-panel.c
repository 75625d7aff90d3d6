#include "app/problems/problems-panel.h"

#include "app/problems/problem-list.h"
#include "app/widgets.h"

#include <glib/gi18n-lib.h>

static void on_problems_changed(DioDocument *document, GtkStack *self)
{
    const DioProblems *problems = dio_document_get_problems(document);

    dio_problem_list_set(DIO_PROBLEM_LIST(gtk_stack_get_child_by_name(self, "list")), problems);
    gtk_stack_set_visible_child_name(self, dio_problems_count(problems) ? "list" : "empty");
}

GtkWidget *dio_problems_panel_new(DioEditor *editor)
{
    DioDocument *document = dio_editor_get_document(editor);
    GtkStack *self = GTK_STACK(gtk_stack_new());

    gtk_stack_add_named(self, dio_problem_list_new(editor), "list");
    gtk_stack_add_named(
        self,
        dio_empty_state_new("emblem-ok-symbolic", _("No Problems"),
                            _("Missing files, and whatever could not be read, are listed here.")),
        "empty");
    g_signal_connect_object(document, "problems-changed", G_CALLBACK(on_problems_changed), self, 0);
    on_problems_changed(document, self);
    return GTK_WIDGET(self);
}
