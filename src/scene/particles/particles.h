/* A system of particles. Where each is follows from the time alone: see scene/particles/flock.h.
 */
#pragma once

#include "scene/node.h"

typedef enum {
    DIO_PARTICLES_IN_WORLD, /* they stay behind when it moves; forces are in the world's axes */
    DIO_PARTICLES_IN_OWN,   /* they, and the forces, are in the space that the node stands in */
    /* As IN_OWN, but the box of the emitter repeats, and the one around the eye shows. */
    DIO_PARTICLES_AROUND_EYE,
} DioParticleSpace;

typedef enum {
    DIO_EMITTER_POINT,
    DIO_EMITTER_DISC, /* in XY: `radius` and `sector` */
    DIO_EMITTER_BOX,  /* `extent` */
    DIO_EMITTER_LINE, /* through `points`, evenly by length */
} DioEmitterShape;

typedef enum {
    DIO_PARTICLE_SPRITE, /* a square along `across` and `up` of the screen */
    DIO_PARTICLE_CARD,   /* the same, of the particles' space */
    DIO_PARTICLE_POINT,
    DIO_PARTICLE_STREAK, /* a line from it along its velocity, half its size long */
    DIO_PARTICLE_RIBBON, /* one band through them all, in the order of birth */
} DioParticleForm;

typedef enum {
    DIO_PARTICLES_BY_AGE,
    DIO_PARTICLES_FAR_FIRST,
    DIO_PARTICLES_NEAR_FIRST,
} DioParticleOrder;

/* What a particle takes along from the moment of its birth. Each DioVec2 is a range to draw from,
 * and places and directions are in the emitter's space. */
typedef struct {
    gboolean emitting;
    gint32 burst_count;
    double rate, spacing, burst;
    gint32 shape; /* DioEmitterShape */
    DioVec3 center, extent;
    DioVec2 radius, sector;
    DioVec2 speed;
    DioVec2 tilt;    /* from +Z */
    DioVec2 heading; /* about +Z, from +X */
    DioVec3 angle, spin_from, spin_to;
} DioEmission;

/* The curves `sizes` and `opacities` are DioVec2 (part of the life, factor), and `colors` is
 * DioVec4 (part of the life, red, green, blue). Each runs straight from key to key, and is 1 when
 * empty. */
typedef struct {
    DioNode node;
    DioLinks source; /* weak: the node whose space the emitter is in, in place of its own */
    DioLinks forces; /* of DioParticleForce, applied in order */
    DioEmission emission;
    GBytes *points; /* DioVec3 */
    double time, start, duration, period, head_start, lifetime;
    gint32 space, seed;
    gint32 form, order;
    double size; /* the whole width */
    DioColor color;
    GBytes *sizes, *opacities, *colors;
    gboolean scaled; /* whether the size is in the node's units, and not the world's */
    DioVec3 across, up;
    gint32 columns, rows, first_tile, last_tile;
    struct DioParticleCache *cache;
} DioParticles;

extern const DioType dio_particles_type;

/* From the emitter's space to the one that the node stands in. */
void dio_particles_find_emitter(const DioParticles *self, DioMat4 *out);
/* How many are alive, in an updated scene, where the node stands at @world. */
guint dio_particles_count(DioParticles *self, const DioMat4 *world);

/* With its forces. */
void dio_particles_register_types(void);
