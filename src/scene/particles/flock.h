/* The living particles of a system in one place. They are flown on from where they were last, or
 * else from their births, by the same steps: so a time costs at most one life, and always gives the
 * same. */
#pragma once

#include "core/parallel.h"
#include "scene/particles/batch.h"

typedef struct DioFlock DioFlock;

DioFlock *dio_flock_new(void);
void dio_flock_free(DioFlock *self);

/* Whether it was last brought up to date for that place. */
gboolean dio_flock_is_for(const DioFlock *self, const DioCradle *cradle);
/* Brings it to the time of the history. Returns its batches that have particles, oldest first,
 * borrowed until the next call. Some in the first two may be past their life. */
const GPtrArray *dio_flock_update(DioFlock *self, const DioCradle *cradle);

/* Runs @job for each of @count batches that have @work between them: the steps of particles. */
void dio_batches_for_each(guint count, guint64 work, DioJob job, gpointer data);
