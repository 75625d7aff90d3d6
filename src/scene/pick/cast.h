/* One ray against the parts of the node that a walk is at. */
#pragma once

#include "scene/walk/cuts.h"

typedef enum { DIO_MEETS_FRONT = 1 << 0, DIO_MEETS_BACK = 1 << 1 } DioMeetings;

/* The ray in one view, and the stretch of it that is still searched. */
typedef struct {
    DioRay ray;
    double start, end;
    gboolean on_top; /* the view is that of a pass over the scene */
} DioAim;

/* Caller-owned. It borrows everything. */
typedef struct {
    /* For a click, which meets what is drawn, thin things included. NULL for a probe, which meets
     * every triangle from either side. */
    DioCutter *cutter;
    DioAim aim;
    DioVec2 pixel;
    DioWalk *walk;
    const DioVisit *visit;
    gboolean skips_thin; /* lines and points */

    double nearest;       /* only what is nearer counts, and lowers it */
    gboolean from_behind; /* of that hit */
    gboolean meets_point; /* that hit is of a point, which lies a little off the ray: */
    DioVec3 point;

    /* Private, about the part being tested. Its state is resolved only once the ray meets it. */
    const DioPart *part;
    const DioMat4 *world;
    DioRay local;
    gboolean knows_state;
    DioMeetings sides;
    DioCuts cuts;
} DioCast;

DioAim dio_aim_through(const DioView *view, DioVec2 pixel);
static inline DioVec3 dio_aim_get_point(const DioAim *self, double distance)
{
    return dio_vec3_add(self->ray.origin, dio_vec3_scale(self->ray.direction, distance));
}

gboolean dio_cast_may_hit(const DioCast *self, DioBound bound);
/* Screen text is over the scene and leaves `nearest` alone: the result is how far along the ray
 * that is met. It is HUGE_VAL otherwise. */
double dio_cast_at_part(DioCast *self, const DioPart *part);
