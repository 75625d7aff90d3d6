#include "app/files/report.h"

#include "app/dialogs.h"
#include "app/problems/problem-list.h"
#include "app/progress.h"

#include <glib/gi18n-lib.h>

void dio_report_outcome(DioEditor *editor, const char *done, const char *intro,
                        const DioProblems *problems)
{
    if (!problems || dio_problems_count(problems) == 0) {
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
    dio_message_focus_default(dialog);
    gtk_window_present(GTK_WINDOW(dialog));
}

typedef struct {
    DioEditor *editor; /* weak */
    DioProgress *progress;
} Waiting;

static void on_chore_done(const DioChore *chore, const GError *error, gpointer data)
{
    g_autofree Waiting *self = data;

    dio_progress_free(self->progress);
    if (self->editor && chore->outcome)
        dio_editor_toast(self->editor, chore->outcome, TRUE);
    else if (self->editor && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        dio_editor_report(self->editor, error);
    g_clear_weak_pointer(&self->editor);
}

gboolean dio_start_chore(DioEditor *editor, DioChore *chore, const char *doing)
{
    if (!chore)
        return FALSE;

    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Waiting *self = g_new0(Waiting, 1);

    g_set_weak_pointer(&self->editor, editor);
    self->progress =
        dio_progress_new(DIO_WINDOW(dio_editor_get_window(editor)), doing, cancellable);
    dio_chore_start(chore, dio_editor_get_document(editor), cancellable, on_chore_done, self);
    return TRUE;
}
