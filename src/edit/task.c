#include "edit/task.h"
#include "core/pool.h"

typedef struct {
    DioTaskMake make;
    DioTaskAct act;
    GDestroyNotify free_result;

    DioWork work;
    GTask *task;
    GSource *watch; /* on the cancellable, of a task that returns when that is cancelled */
    gboolean has_returned;

    gpointer result;
    gboolean succeeded;
    GError *error;
} Run;

static void drop_result(Run *self)
{
    if (self->result)
        self->free_result(g_steal_pointer(&self->result));
}

static gboolean on_cancelled(GCancellable *cancellable, gpointer data)
{
    Run *self = data;

    /* The callback runs in here, and may run the loop. */
    self->has_returned = TRUE;
    g_autoptr(GTask) task = g_object_ref(self->task);
    g_task_return_error_if_cancelled(task);
    return G_SOURCE_REMOVE;
}

static gboolean on_ended(gpointer data)
{
    g_autofree Run *self = data;

    dio_work_finish(&self->work);
    if (self->watch) {
        g_source_destroy(self->watch);
        g_source_unref(self->watch);
    }
    if (self->has_returned) {
        drop_result(self);
        g_clear_error(&self->error);
    } else if (self->error) {
        g_task_return_error(self->task, self->error);
    } else if (self->make) {
        g_task_return_pointer(self->task, self->result, self->result ? self->free_result : NULL);
    } else {
        g_task_return_boolean(self->task, self->succeeded);
    }
    g_object_unref(self->task);
    return G_SOURCE_REMOVE;
}

static void attach(Run *self, GSource *source, GSourceFunc callback)
{
    g_source_set_priority(source, g_task_get_priority(self->task));
    g_source_set_callback(source, callback, self, NULL);
    g_source_attach(source, g_task_get_context(self->task));
}

static void run(gpointer data)
{
    Run *self = data;
    GCancellable *cancellable = g_task_get_cancellable(self->task);
    g_autoptr(GSource) end = g_idle_source_new();

    if (self->make)
        self->result = self->make(g_task_get_task_data(self->task), cancellable, &self->error);
    else
        self->succeeded = self->act(g_task_get_task_data(self->task), cancellable, &self->error);
    /* Freeing a whole scene would hold up the window. */
    if (self->watch && g_cancellable_is_cancelled(cancellable))
        drop_result(self);
    attach(self, end, on_ended);
}

static void start(GTask *task, Run what)
{
    Run *self = g_memdup2(&what, sizeof what);

    self->work = (DioWork){run, self};
    self->task = g_object_ref(task);
    if (g_task_get_return_on_cancel(task) && g_task_get_cancellable(task)) {
        self->watch = g_cancellable_source_new(g_task_get_cancellable(task));
        attach(self, self->watch, G_SOURCE_FUNC(on_cancelled));
    }
    dio_work_start(&self->work, DIO_AT_ONCE);
}

void dio_task_make(GTask *task, DioTaskMake make, GDestroyNotify free_result)
{
    start(task, (Run){.make = make, .free_result = free_result});
}

void dio_task_act(GTask *task, DioTaskAct act)
{
    start(task, (Run){.act = act});
}
