/* What the files of LightPoints share. */
#pragma once

#include "scene/part.h"
#include "scene/sim/light-points.h"

/* light-fields.c */

extern const DioField dio_light_points_fields[], dio_light_system_fields[];

/* light-shine.c */

/* A sector as cosines, which are dear to find and which neighbours mostly share. Starts zeroed. */
typedef struct {
    DioSector sector;
    DioVec3 axes[3];
    DioVec2 edges[3]; /* each the cosine at which it starts to fade, and that at which it is dark */
} DioBeam;

/* How much of a light in @sector is seen from @eye, which is relative to it: from 0 to 1. */
double dio_beam_measure(DioBeam *self, const DioSector *sector, DioVec3 eye);

/* The ends of all the node's pulses, one after another, from 0. The caller frees them. */
double *dio_light_points_sum_pulses(const DioLightPoints *self);
/* What blinking multiplies the colour of @point by, at the node's time. */
DioColor dio_light_points_blink(const DioLightPoints *self, const DioLightPoint *point,
                                const double *sums);

/* light-surface.c */

guint dio_light_points_get_part(DioNode *node, DioParts *parts);
/* Forgets what was made from its places and fields. */
void dio_light_surfaces_reset(struct DioLightSurfaces *self);
void dio_light_surfaces_free(struct DioLightSurfaces *self);
