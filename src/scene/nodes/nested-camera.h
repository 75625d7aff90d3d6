/* A group that draws its children in a pass of their own: a head-up display, an inset, or the
 * picture of a Texture. */
#pragma once

#include "scene/nodes/group.h"

/* Where a frustum in perspective is measured, so that one frustum suits both projections. */
#define DIO_LENS_DISTANCE 10.0

typedef enum { DIO_LENS_OUTER, DIO_LENS_ORTHOGRAPHIC, DIO_LENS_PERSPECTIVE } DioLens;
typedef enum { DIO_CLEAR_NOTHING, DIO_CLEAR_TO_BACKGROUND, DIO_CLEAR_TO_COLOR } DioClearing;

/* Rare field: `matrix`, which the children go through before the eye sees them. */
typedef struct {
    DioGroup group;
    gint32 order; /* DioPassOrder */
    gint32 rank;
    gboolean absolute; /* its children have a world of their own */
    DioVec3 position;
    DioRotation rotation;
    gint32 projection; /* DioLens */
    DioVec4 frustum;   /* left, right, bottom, top; a pair that is reversed mirrors */
    gboolean keep_proportions;
    DioVec4 viewport; /* x, y, width and height in logical pixels, from the bottom left */
    gint32 clear;     /* DioClearing */
    DioColor color;
    gboolean clear_depth;
    gboolean offscreen; /* as it also is while a Texture shows it */
} DioNestedCamera;

extern const DioType dio_nested_camera_type;

/* From the children's space to that of its eye. */
void dio_nested_camera_get_matrix(const DioNestedCamera *self, DioMat4 *out);
/* Outside undo. What is no rigid motion goes to `matrix`. */
void dio_nested_camera_set_matrix(DioNestedCamera *self, const DioMat4 *matrix);

static inline gboolean dio_nested_camera_has_viewport(const DioNestedCamera *self)
{
    return self->viewport.z > 0 && self->viewport.w > 0;
}
