#include "scene/particles/flock.h"

#include "core/limits.h"

/* Less takes no longer than waking a thread. */
#define MIN_SHARED_WORK 16000

struct DioFlock {
    DioCradle cradle;
    guint epoch;
    gint64 first, last; /* the steps that `ring` may hold */
    DioBatch **ring;    /* by step, modulo its size */
    GPtrArray *living;
};

DioFlock *dio_flock_new(void)
{
    DioFlock *self = g_new0(DioFlock, 1);

    self->last = -1;
    self->ring = g_new0(DioBatch *, DIO_STEP_RING);
    self->living = g_ptr_array_new();
    return self;
}

static DioBatch **get_slot(const DioFlock *self, gint64 step)
{
    return &self->ring[(guint64) step % DIO_STEP_RING];
}

static void batch_free(DioBatch *batch)
{
    g_free(batch->particles);
    g_free(batch);
}

/* Drops the batches that are not from @first to @last. */
static void keep_only(DioFlock *self, gint64 first, gint64 last)
{
    for (gint64 step = self->first; step <= self->last; step++)
        if (step < first || step > last)
            g_clear_pointer(get_slot(self, step), batch_free);
    self->first = first;
    self->last = last;
}

void dio_flock_free(DioFlock *self)
{
    keep_only(self, 0, -1);
    g_free(self->ring);
    g_ptr_array_unref(self->living);
    g_free(self);
}

gboolean dio_flock_is_for(const DioFlock *self, const DioCradle *cradle)
{
    return self->cradle.track == cradle->track &&
           (cradle->track >= 0 || dio_mat4_near(&self->cradle.world, &cradle->world, 0));
}

void dio_batches_for_each(guint count, guint64 work, DioJob job, gpointer data)
{
    if (work >= MIN_SHARED_WORK)
        dio_parallel_for(count, job, data);
    for (guint i = 0; work < MIN_SHARED_WORK && i < count; i++)
        job(i, data);
}

static void fly(guint index, gpointer data)
{
    const DioFlock *self = data;
    const DioHistory *history = self->cradle.history;
    const float seconds = (float) dio_history_get_span(history)->step;
    DioBatch *batch = self->living->pdata[index];

    if (batch->is_due) {
        dio_cradle_fill(&self->cradle, batch);
        dio_batch_push(batch, dio_history_get(history, batch->at), seconds);
        batch->is_due = FALSE;
    }
    while (batch->at < self->last) {
        dio_batch_move(batch, seconds);
        dio_batch_push(batch, dio_history_get(history, batch->at), seconds);
    }
}

/* The batch of @step, which is due if it cannot be flown on to the present. */
static DioBatch *prepare(DioFlock *self, gint64 step)
{
    DioBatch **slot = get_slot(self, step);
    DioBatch *batch = *slot = *slot ? *slot : g_new0(DioBatch, 1);

    if (batch->is_whole && batch->at <= self->last && step < self->last)
        return batch;
    batch->step = batch->at = step;
    batch->is_whole = step < self->last;
    batch->count = batch->n_born = MIN(dio_cradle_count(&self->cradle, step), DIO_MAX_PARTICLES);
    batch->is_due = TRUE;
    return batch;
}

const GPtrArray *dio_flock_update(DioFlock *self, const DioCradle *cradle)
{
    const DioSpan *span = dio_history_get_span(cradle->history);
    guint64 work = 0, n_born = 0;

    if (self->epoch != span->epoch || !dio_flock_is_for(self, cradle))
        keep_only(self, 0, -1);
    keep_only(self, span->first, span->last);
    self->epoch = span->epoch;
    self->cradle = *cradle;

    gint64 oldest = span->last + 1;
    while (oldest > span->first &&
           (n_born += prepare(self, oldest - 1)->n_born) <= DIO_MAX_PARTICLES)
        oldest--;
    keep_only(self, oldest, span->last);

    g_ptr_array_set_size(self->living, 0);
    for (gint64 step = oldest; step <= span->last; step++) {
        DioBatch *batch = *get_slot(self, step);

        if (batch->count > 0)
            g_ptr_array_add(self->living, batch);
        work += batch->count * (guint64) (span->last - batch->at + batch->is_due);
    }
    dio_batches_for_each(self->living->len, work, fly, self);
    return self->living;
}
