#include "app/files/report.h"

#include "app/dialogs.h"
#include "app/problems/problem-list.h"

#include <glib/gi18n-lib.h>

void dio_report_outcome(DioEditor *editor, const char *done, const char *intro,
                        const DioProblems *problems)
{
    if (dio_problems_count(problems) == 0) {
        dio_editor_toast(editor, done, TRUE);
        return;
    }

    GtkWidget *list = dio_problem_list_new(editor);
    AdwMessageDialog *dialog =
        dio_message_new(dio_editor_get_window(editor), done, intro, _("_Close"));

    g_object_set(list, "width-request", 520, "height-request", 160, "css-classes",
                 (const char *[]){"card", NULL}, NULL);
    dio_problem_list_set(DIO_PROBLEM_LIST(list), problems);
    adw_message_dialog_set_extra_child(dialog, list);
    gtk_window_present(GTK_WINDOW(dialog));
}
