/* What acts on particles in flight. Places and directions are in the particles' space. */
#pragma once

#include "core/link.h"

typedef struct {
    DioObject object;
    gboolean enabled;
} DioParticleForce;

typedef enum { DIO_ACTS_ON_MOTION, DIO_ACTS_ON_SPIN } DioForceTarget;

typedef struct {
    DioParticleForce force;
    gint32 target;        /* DioForceTarget */
    DioVec3 acceleration; /* in metres, or degrees, a second squared */
} DioAcceleration;

/* At speed v through the wind, slows by linear·v + quadratic·v² a second. */
typedef struct {
    DioParticleForce force;
    double linear, quadratic;
    DioVec3 wind;
} DioAirDrag;

/* Along each axis, loses `loss` of its speed a second, while the speed is within `speeds`; a range
 * that ends at 0 has no end. */
typedef struct {
    DioParticleForce force;
    gint32 target;
    DioVec3 loss;
    DioVec2 speeds;
} DioDamping;

/* At distance d within `reach` (0 is anywhere), pulls by strength / (softness + d²). */
typedef struct {
    DioParticleForce force;
    DioVec3 center;
    double strength, softness, reach;
} DioAttractor;

/* Pushes by strength / (softness + d²), times a normal density about `radius` with the deviation
 * `thickness`. */
typedef struct {
    DioParticleForce force;
    DioVec3 center;
    double strength, softness, radius, thickness;
} DioBlast;

typedef enum {
    DIO_OBSTACLE_BOUNCES,
    DIO_OBSTACLE_REMOVES_INSIDE, /* of a flat shape: what is on or behind it */
    DIO_OBSTACLE_REMOVES_OUTSIDE,
} DioObstacleEffect;

typedef enum {
    DIO_OBSTACLE_PLANE,     /* through `center`, facing `normal` */
    DIO_OBSTACLE_DISC,      /* the same, within the range `radius` */
    DIO_OBSTACLE_RECTANGLE, /* from the corner `center` along `across` and `along` */
    DIO_OBSTACLE_TRIANGLE,  /* likewise */
    DIO_OBSTACLE_SPHERE,    /* up to the end of `radius` */
    DIO_OBSTACLE_BOX,       /* of `extent`, about `center` */
} DioObstacleShape;

typedef enum { DIO_TESTS_POSITION, DIO_TESTS_VELOCITY, DIO_TESTS_SPIN } DioObstacleTest;

typedef struct {
    DioParticleForce force;
    gint32 effect, shape;
    gint32 tests; /* what must be in the shape for a particle to be removed */
    DioVec3 center, normal, across, along, extent;
    DioVec2 radius;
    double bounce, friction;
    double slip; /* the speed along it up to which there is no friction */
} DioObstacle;

/* The first is abstract. */
extern const DioType dio_particle_force_type, dio_acceleration_type, dio_drag_type,
    dio_damping_type, dio_attractor_type, dio_blast_type, dio_obstacle_type;
