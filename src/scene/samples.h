/* A decoded sound: immutable, and shared by atomic reference counting. */
#pragma once

#include <glib.h>

/* One block from g_atomic_rc_box_alloc(). */
typedef struct {
    guint rate;     /* frames a second */
    guint channels; /* 1 or 2 */
    gsize n_frames;
    gint16 values[]; /* the channels take turns */
} DioSamples;

extern const struct DioResourceKind dio_samples_kind;

static inline DioSamples *dio_samples_ref(DioSamples *self)
{
    return g_atomic_rc_box_acquire(self);
}

static inline void dio_samples_unref(DioSamples *self)
{
    g_atomic_rc_box_release(self);
}

static inline double dio_samples_get_duration(const DioSamples *self)
{
    return (double) self->n_frames / self->rate;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioSamples, dio_samples_unref)
