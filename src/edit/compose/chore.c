#include "edit/compose/chore.h"

#include "edit/edit.h"
#include "edit/task.h"

/* How often to look whether a drag has ended. */
#define RETRY_MS 50

typedef struct {
    DioChore *chore;
    DioDocument *document;
    GCancellable *cancellable;
    DioChoreDone done;
    gpointer data;
    GError *error;
} Run;

void dio_chore_free(DioChore *self)
{
    self->clear(self);
    g_free(self->outcome);
    g_free(self);
}

gboolean dio_chore_run(DioChore *self, DioDocument *document, GError **error)
{
    return self->work(self, NULL, error) && self->apply(self, document, error);
}

static gboolean finish(gpointer data)
{
    Run *self = data;

    if (!self->error && !g_cancellable_set_error_if_cancelled(self->cancellable, &self->error)) {
        if (dio_document_in_transaction(self->document)) {
            g_timeout_add(RETRY_MS, finish, self);
            return G_SOURCE_REMOVE;
        }
        self->chore->apply(self->chore, self->document, &self->error);
    }
    self->done(self->chore, self->error, self->data);
    dio_chore_free(self->chore);
    g_clear_error(&self->error);
    g_object_unref(self->cancellable);
    g_object_unref(self->document);
    g_free(self);
    return G_SOURCE_REMOVE;
}

static gboolean work(gpointer data, GCancellable *cancellable, GError **error)
{
    Run *self = data;
    return self->chore->work(self->chore, cancellable, &self->error);
}

static void on_worked(GObject *source, GAsyncResult *result, gpointer data)
{
    finish(data);
}

void dio_chore_start(DioChore *self, DioDocument *document, GCancellable *cancellable,
                     DioChoreDone done, gpointer data)
{
    Run *run = g_new(Run, 1);
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, on_worked, run);

    *run = (Run){self, g_object_ref(document), g_object_ref(cancellable), done, data};
    g_task_set_task_data(task, run, NULL);
    dio_task_act(task, work);
}
