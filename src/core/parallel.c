#include "core/parallel.h"
#include "core/pool.h"

#include <stdatomic.h>

/* Somebody is waiting for a loop, so it goes before whatever else waits for a core. */
#define LOOP_PRIORITY G_MAXDOUBLE

typedef struct {
    DioJob job;
    gpointer data;
    guint count;
    atomic_uint next;
} Loop;

static void take_part(gpointer data)
{
    Loop *self = data;

    /* Relaxed, so that ThreadSanitizer does not take the counter for a lock between jobs. */
    for (guint index;
         (index = atomic_fetch_add_explicit(&self->next, 1, memory_order_relaxed)) < self->count;)
        self->job(index, self->data);
}

void dio_parallel_for(guint count, DioJob job, gpointer data)
{
    const guint n_helpers = count > 1 ? MIN(count, dio_count_cores()) - 1 : 0;
    g_autofree DioWork *helpers = g_new(DioWork, n_helpers);
    Loop loop = {job, data, count};

    for (guint i = 0; i < n_helpers; i++) {
        helpers[i] = (DioWork){take_part, &loop};
        dio_work_start(&helpers[i], LOOP_PRIORITY);
    }
    take_part(&loop);
    for (guint i = 0; i < n_helpers; i++)
        dio_work_withdraw(&helpers[i]);
    for (guint i = 0; i < n_helpers; i++)
        dio_work_finish(&helpers[i]);
}
