#include "core/pool.h"

#include <pthread.h>

typedef struct {
    pthread_cond_t wake;
    DioWork *work;
} Worker;

/* Not a GMutex, which ThreadSanitizer cannot see. It guards the rest, and each work's own part. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t some_work_ended = PTHREAD_COND_INITIALIZER;
static GSequence *queue;
static GSList *idle_workers;
static guint64 next_serial;
static guint n_busy;    /* workers on work that had to wait for a core */
static guint n_waiting; /* threads in dio_work_finish(), whose cores are free meanwhile */

guint dio_count_cores(void)
{
    static _Atomic guint count;

    if (count == 0)
        count = g_get_num_processors();
    return count;
}

static int compare_works(gconstpointer left, gconstpointer right, gpointer unused)
{
    const DioWork *a = left, *b = right;

    if (a->priority != b->priority)
        return a->priority > b->priority ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static gboolean needs_core(const DioWork *work)
{
    return work->priority < DIO_AT_ONCE;
}

static void dequeue(DioWork *work, DioWorkState state)
{
    g_sequence_remove(g_steal_pointer(&work->place));
    work->state = state;
}

static void run_unlocked(DioWork *work)
{
    pthread_mutex_unlock(&lock);
    work->run(work->data);
    pthread_mutex_lock(&lock);
    work->state = DIO_WORK_IDLE;
    pthread_cond_broadcast(&some_work_ended);
}

static void dispatch(void);

static void *serve(void *first_work)
{
    Worker self = {PTHREAD_COND_INITIALIZER, first_work};

    pthread_mutex_lock(&lock);
    while (self.work) {
        const gboolean had_core = needs_core(self.work);

        run_unlocked(g_steal_pointer(&self.work));
        n_busy -= had_core;
        idle_workers = g_slist_prepend(idle_workers, &self);
        dispatch();

        const gboolean stays = g_slist_length(idle_workers) <= dio_count_cores() + 1;
        while (stays && !self.work)
            pthread_cond_wait(&self.wake, &lock);
    }
    idle_workers = g_slist_remove(idle_workers, &self);
    pthread_mutex_unlock(&lock);
    pthread_cond_destroy(&self.wake);
    return NULL;
}

static void hand_over(DioWork *work)
{
    if (idle_workers) {
        Worker *worker = idle_workers->data;

        idle_workers = g_slist_delete_link(idle_workers, idle_workers);
        worker->work = work;
        pthread_cond_signal(&worker->wake);
        return;
    }

    pthread_t thread;
    const int failure = pthread_create(&thread, NULL, serve, work);
    if (failure)
        g_error("A thread cannot be started: %s", g_strerror(failure));
    pthread_detach(thread);
}

/* One core is left to the thread that hands out work: it takes part, or it runs the window. */
static void dispatch(void)
{
    const guint room = MAX(dio_count_cores() - 1, 1) + n_waiting;

    while (!g_sequence_is_empty(queue)) {
        DioWork *work = g_sequence_get(g_sequence_get_begin_iter(queue));

        if (needs_core(work) && n_busy >= room)
            return;
        n_busy += needs_core(work);
        dequeue(work, DIO_WORK_RUNNING);
        hand_over(work);
    }
}

void dio_work_start(DioWork *self, double priority)
{
    pthread_mutex_lock(&lock);
    g_assert(self->state == DIO_WORK_IDLE);
    if (!queue)
        queue = g_sequence_new(NULL);
    self->state = DIO_WORK_QUEUED;
    self->priority = priority;
    self->serial = next_serial++;
    self->place = g_sequence_insert_sorted(queue, self, compare_works, NULL);
    dispatch();
    pthread_mutex_unlock(&lock);
}

void dio_work_set_priority(DioWork *self, double priority)
{
    pthread_mutex_lock(&lock);
    if (self->state == DIO_WORK_QUEUED) {
        self->priority = priority;
        g_sequence_sort_changed(self->place, compare_works, NULL);
        dispatch();
    }
    pthread_mutex_unlock(&lock);
}

gboolean dio_work_withdraw(DioWork *self)
{
    pthread_mutex_lock(&lock);
    const gboolean was_queued = self->state == DIO_WORK_QUEUED;
    if (was_queued)
        dequeue(self, DIO_WORK_IDLE);
    pthread_mutex_unlock(&lock);
    return was_queued;
}

void dio_work_help(DioWork *self)
{
    pthread_mutex_lock(&lock);
    if (self->state == DIO_WORK_QUEUED) {
        dequeue(self, DIO_WORK_RUNNING);
        run_unlocked(self);
    }
    pthread_mutex_unlock(&lock);
}

void dio_work_finish(DioWork *self)
{
    dio_work_help(self);
    pthread_mutex_lock(&lock);
    if (self->state != DIO_WORK_IDLE) {
        n_waiting++;
        dispatch();
        while (self->state != DIO_WORK_IDLE)
            pthread_cond_wait(&some_work_ended, &lock);
        n_waiting--;
    }
    pthread_mutex_unlock(&lock);
}

gboolean dio_work_is_idle(const DioWork *self)
{
    pthread_mutex_lock(&lock);
    const gboolean is_idle = self->state == DIO_WORK_IDLE;
    pthread_mutex_unlock(&lock);
    return is_idle;
}
