/* Work on every core. */
#pragma once

#include <glib.h>

typedef void (*DioJob)(guint index, gpointer data);

/* Runs @job for each index below @count, starting them in order on this thread and on those of the
 * pool that are free, and returns when all are done. So a job may wait only for one that has
 * started. Waking a thread costs tens of microseconds: make jobs large. */
void dio_parallel_for(guint count, DioJob job, gpointer data);
