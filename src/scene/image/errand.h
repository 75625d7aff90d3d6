/* Work on the pool that its owner can give up without waiting for it. */
#pragma once

#include <glib.h>

typedef struct DioErrand DioErrand;

/* Takes @data, which @free frees on any thread. */
DioErrand *dio_errand_start(void (*run)(gpointer data), gpointer data, GDestroyNotify free,
                            double priority);
void dio_errand_set_priority(DioErrand *self, double priority);
/* Its data, borrowed, if it has run; or else NULL. */
gpointer dio_errand_peek(const DioErrand *self);
/* The same, once it has. */
gpointer dio_errand_wait(DioErrand *self);
/* Frees it, now or when it has run. */
void dio_errand_drop(DioErrand *self);
