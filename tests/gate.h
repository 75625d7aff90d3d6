/* A place where threads wait until the test lets them through. */
#pragma once

#include <glib.h>

/* A static one is shut. */
typedef struct {
    GMutex lock;
    GCond changed;
    guint n_arrived;
    gboolean is_open;
} Gate;

static inline void gate_pass(Gate *self)
{
    g_mutex_lock(&self->lock);
    self->n_arrived++;
    g_cond_broadcast(&self->changed);
    while (!self->is_open)
        g_cond_wait(&self->changed, &self->lock);
    g_mutex_unlock(&self->lock);
}

/* Returns once @count threads have come to it. */
static inline void gate_await(Gate *self, guint count)
{
    g_mutex_lock(&self->lock);
    while (self->n_arrived < count)
        g_cond_wait(&self->changed, &self->lock);
    g_mutex_unlock(&self->lock);
}

static inline void gate_open(Gate *self)
{
    g_mutex_lock(&self->lock);
    self->is_open = TRUE;
    g_cond_broadcast(&self->changed);
    g_mutex_unlock(&self->lock);
}
