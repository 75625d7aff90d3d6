/* GTasks that run in Diorama's pool, in place of g_task_run_in_thread().
 *
 * Each gets a thread at once, so none waits for another. Only the function runs there: the task
 * returns, and is let go, in its own context. It honours g_task_set_return_on_cancel(). */
#pragma once

#include <gio/gio.h>

/* These get the task's data and cancellable. */
typedef gpointer (*DioTaskMake)(gpointer data, GCancellable *cancellable, GError **error);
typedef gboolean (*DioTaskAct)(gpointer data, GCancellable *cancellable, GError **error);

/* For g_task_propagate_pointer(). @free_result is for a result that nobody takes. */
void dio_task_make(GTask *task, DioTaskMake make, GDestroyNotify free_result);
/* For g_task_propagate_boolean(). */
void dio_task_act(GTask *task, DioTaskAct act);
