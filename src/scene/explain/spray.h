/* Places in the picture at which to look for an instance. */
#pragma once

#include "scene/walk/stage.h"

/* A grid over its rectangle, and at most as many again by its vertices, which find a corner that
 * peeps out. */
#define DIO_GRID_SIDE 12
#define DIO_N_GRID_SAMPLES (DIO_GRID_SIDE * DIO_GRID_SIDE)
#define DIO_MAX_SPRAY (2 * DIO_N_GRID_SAMPLES)

/* A caller-owned value, in device pixels. */
typedef struct {
    DioVec2 low, high; /* around it */
    guint count;
    DioVec2 pixels[DIO_MAX_SPRAY]; /* the grid comes first */
    /* Private. */
    guint n_vertices;
    GRand *random;
} DioSpray;

/* FALSE if @path has nothing to draw, or more nodes than the stage's limit. */
gboolean dio_spray_init(DioSpray *self, const DioStage *stage, DioPath *path);
