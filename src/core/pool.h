/* The one pool of threads, which runs loops, loads and background jobs.
 *
 * Whoever waits for work that has not started runs it, so work may start more and wait for that.
 * Any thread may call these. */
#pragma once

#include <glib.h>
#include <math.h>

/* Work of this priority gets a thread at once, however many are busy, and so may block. */
#define DIO_AT_ONCE HUGE_VAL

typedef enum { DIO_WORK_IDLE, DIO_WORK_QUEUED, DIO_WORK_RUNNING } DioWorkState;

/* The caller owns it, and keeps it in place until it is idle again. */
typedef struct {
    void (*run)(gpointer data);
    gpointer data;

    /* The pool's; they start at zero. */
    DioWorkState state;
    double priority;
    guint64 serial;
    GSequenceIter *place;
} DioWork;

/* Queues idle work. It runs when a core is free: the highest @priority first, then the oldest. */
void dio_work_start(DioWork *self, double priority);
/* Does nothing unless it is still queued. */
void dio_work_set_priority(DioWork *self, double priority);
/* Takes it out of the queue. FALSE if it is not there. */
gboolean dio_work_withdraw(DioWork *self);
/* Runs it on this thread if it is still queued. */
void dio_work_help(DioWork *self);
/* The same, and returns once it is idle. */
void dio_work_finish(DioWork *self);
/* Once it is, all that it wrote may be read. */
gboolean dio_work_is_idle(const DioWork *self);

guint dio_count_cores(void);
