/* Memory for arrays that are made anew in each frame. It is used again once its last reader has let
 * go, since fresh memory costs more than filling it. For one thread. */
#pragma once

#include <glib.h>

/* One may be in a renderer's buffer while the next is made. */
#define DIO_N_SPARES 2

/* Caller-owned, and starts zeroed. */
typedef struct {
    struct DioSpare *blocks[DIO_N_SPARES];
} DioSpares;

/* Returns room for @size bytes, which the caller fills before anyone reads the new *@out. */
gpointer dio_spares_take(DioSpares *self, gsize size, GBytes **out);
/* What it has given out stays valid. */
void dio_spares_clear(DioSpares *self);
