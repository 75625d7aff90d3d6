/* The triangles that a Scatter stands on, in its own space, where +Z is up. */
#pragma once

#include "scene/node.h"

#define DIO_MAX_GROUND_TRIANGLES 16000000
#define DIO_MAX_GROUND_PATHS 500000

typedef struct DioGround DioGround;

typedef struct {
    DioVec3 point, normal;
} DioFooting;

/* Of the finest levels of @node at @world, which may itself be masked. What is scattered is no
 * ground. It keeps no object alive. Past either limit it is empty. */
DioGround *dio_ground_new(DioNode *node, const DioMat4 *world);
void dio_ground_free(DioGround *self);
/* Either may be NULL. */
gboolean dio_ground_equal(const DioGround *a, const DioGround *b);
gboolean dio_ground_is_empty(const DioGround *self);
gboolean dio_ground_is_too_large(const DioGround *self);

/* Chooses the faces that slope by at most @steepest degrees, and returns their area. */
double dio_ground_measure(DioGround *self, double steepest);
/* After that has found some: the place for a point of the unit square. Equal areas of the square
 * give equal areas of ground. */
DioFooting dio_ground_locate(const DioGround *self, DioVec2 share);
/* Moves each straight up or down to the nearest triangle. Those without one stay as they are.
 * Neighbours in the array should lie together. */
void dio_ground_drop(DioGround *self, DioFooting *footings, guint count);
