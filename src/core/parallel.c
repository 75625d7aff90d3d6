#include "core/parallel.h"

typedef struct {
    DioJob job;
    gpointer data;
    guint count;
    int next;
} Work;

static gpointer work(gpointer data)
{
    Work *self = data;
    for (guint index; (index = (guint) g_atomic_int_add(&self->next, 1)) < self->count;)
        self->job(index, self->data);
    return NULL;
}

void dio_parallel_for(guint count, DioJob job, gpointer data)
{
    Work shared = {job, data, count};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1; i < count && i < g_get_num_processors(); i++)
        g_ptr_array_add(threads, g_thread_new("worker", work, &shared));
    work(&shared);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
}
