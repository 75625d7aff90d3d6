#include "scene/image/errand.h"

#include "core/pool.h"

#include <pthread.h>

struct DioErrand {
    DioWork work;
    void (*run)(gpointer data);
    gpointer data;
    GDestroyNotify free;
    _Atomic guint n_holders; /* of the data: the owner and the run */
};

/* Dropped while the pool still had them. Not a GMutex, which ThreadSanitizer cannot see. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GSList *orphans;

static void let_go(DioErrand *self)
{
    if (--self->n_holders == 0)
        self->free(self->data);
}

static void run_errand(gpointer data)
{
    DioErrand *self = data;

    self->run(self->data);
    let_go(self);
}

DioErrand *dio_errand_start(void (*run)(gpointer data), gpointer data, GDestroyNotify free,
                            double priority)
{
    DioErrand *self = g_new(DioErrand, 1);

    *self = (DioErrand){{run_errand, self}, run, data, free, 2};
    dio_work_start(&self->work, priority);
    return self;
}

void dio_errand_set_priority(DioErrand *self, double priority)
{
    dio_work_set_priority(&self->work, priority);
}

gpointer dio_errand_peek(const DioErrand *self)
{
    return dio_work_is_idle(&self->work) ? self->data : NULL;
}

gpointer dio_errand_wait(DioErrand *self)
{
    dio_work_finish(&self->work);
    return self->data;
}

void dio_errand_drop(DioErrand *self)
{
    if (dio_work_withdraw(&self->work))
        let_go(self);
    let_go(self);

    pthread_mutex_lock(&lock);
    orphans = g_slist_prepend(orphans, self);
    for (GSList **link = &orphans; *link;) {
        DioErrand *orphan = (*link)->data;

        if (dio_work_is_idle(&orphan->work)) {
            *link = g_slist_delete_link(*link, *link);
            g_free(orphan);
        } else {
            link = &(*link)->next;
        }
    }
    pthread_mutex_unlock(&lock);
}
