/* Keeps all the pool's cores busy, so that what is started meanwhile has to wait. */
#pragma once

#include "core/pool.h"
#include "tests/gate.h"

typedef struct {
    DioWork work;
    Gate gate;
} JamPart;

typedef struct {
    JamPart *parts;
    guint count;
} Jam;

static inline void jam_block(gpointer gate)
{
    gate_pass(gate);
}

static inline Jam jam_start(void)
{
    const guint count = MAX(dio_count_cores() - 1, 1);
    JamPart *parts = g_new0(JamPart, count);

    for (guint i = 0; i < count; i++) {
        parts[i].work = (DioWork){jam_block, &parts[i].gate};
        dio_work_start(&parts[i].work, 0);
        gate_await(&parts[i].gate, 1);
    }
    return (Jam){parts, count};
}

/* What waits then runs one after another, as long as nobody else waits for the pool. */
static inline void jam_free_one_core(const Jam *self)
{
    gate_open(&self->parts[0].gate);
}

static inline void jam_end(Jam *self)
{
    for (guint i = 0; i < self->count; i++)
        gate_open(&self->parts[i].gate);
    for (guint i = 0; i < self->count; i++)
        dio_work_finish(&self->parts[i].work);
    g_free(self->parts);
}
