/* The particles that are born in one step, and how they fly. */
#pragma once

#include "scene/course/spline.h"
#include "scene/particles/history.h"

/* As it is at the start of its batch's step `at`, or at its birth within that, with the forces of
 * that step applied. */
typedef struct {
    /* The first is from the batch's origin. Each ends in a 0, so that it loads as one vector. */
    float position[4], velocity[4];
    float angle[3], spin[3]; /* in turns */
    float born;              /* in seconds after the start of the step of its birth */
} DioParticle;

typedef struct {
    gint64 step, at;
    gboolean is_whole; /* its step was over when it was made */
    gboolean is_due;   /* it has been counted, but its particles are yet to be made */
    DioVec3 origin;
    guint n_born, count;    /* the second without those that an obstacle has removed */
    DioParticle *particles; /* owned */
} DioBatch;

/* What births and flights are read from. Borrows all. */
typedef struct {
    const DioParticles *particles;
    const DioHistory *history;
    const DioSpline *line; /* through its `points` */
    int track;             /* whose places are those of the node, or −1 */
    DioMat4 world;         /* from the node's space to that of the particles, without a track */
} DioCradle;

/* How many are born in @step, up to the present. */
guint dio_cradle_count(const DioCradle *self, gint64 step);
/* Makes the first `count` particles of the batch's `step`, before any force acts on them. */
void dio_cradle_fill(const DioCradle *self, DioBatch *batch);
/* Fills the batch's own `particles` as if all were born now, whether or not it emits. */
void dio_cradle_send_scouts(const DioCradle *self, DioBatch *batch);

/* Applies the forces of @moment for its step `at`, which is @seconds long. */
void dio_batch_push(DioBatch *self, const DioParticleMoment *moment, float seconds);
/* Moves it on to the start of the next step. */
void dio_batch_move(DioBatch *self, float seconds);

/* How much of the first @seconds of the step `at` the particle has lived through. */
static inline float dio_batch_get_flight(const DioBatch *self, const DioParticle *particle,
                                         float seconds)
{
    return self->at == self->step ? seconds - particle->born : seconds;
}
