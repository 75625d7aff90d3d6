/* What a system's fields and places were in each step that its living particles have been through.
 * Steps lie on a grid of the time, so the same past is read however a time is reached. */
#pragma once

#include "scene/particles/forces.h"
#include "scene/particles/particles.h"

/* In one life. The steps of a longer one are doubled until they are so few. */
#define DIO_MAX_LIFE_STEPS 512
/* Holds a life's steps, each at its number modulo this. */
#define DIO_STEP_RING 1024
/* The moving places of one system that each leave a trail. In the rest, particles go along. */
#define DIO_MAX_TRACKS 64

/* A force's values, apart from the object: of its header, only the type is set. */
typedef union {
    DioParticleForce base;
    DioAcceleration acceleration;
    DioAirDrag drag;
    DioDamping damping;
    DioAttractor attractor;
    DioBlast blast;
    DioObstacle obstacle;
} DioForceValues;

typedef struct {
    DioEmission emission;         /* `emitting` is off too while the source is switched off */
    DioMat4 emitter;              /* to the space that the node stands in */
    DioMat4 *worlds;              /* of that space, on each track */
    const DioForceValues *forces; /* those that are enabled */
    guint n_forces;
} DioParticleMoment;

typedef struct DioHistory DioHistory;

/* The steps that matter now. */
typedef struct {
    double time, step;  /* in seconds */
    gint64 first, last; /* step n starts at n·step; the time lies in the last */
    guint n_tracks;
    gboolean burst_is_wired, burst_is_switch;
    guint epoch; /* changes when the past is no longer what it was */
} DioSpan;

DioHistory *dio_history_new(void);
void dio_history_free(DioHistory *self);

/* Reads what it lacks. The scene has been evaluated; its nodes may be stale afterwards. */
void dio_history_update(DioHistory *self, DioParticles *particles);

/* These are borrowed until the next update. */
const DioSpan *dio_history_get_span(const DioHistory *self);
/* At the start of @step, from the span's first on; after its last, that is the present. */
const DioParticleMoment *dio_history_get(const DioHistory *self, gint64 step);
