/* The sides of a view, for culling, and the range of depths that has been seen within them. */
#pragma once

#include "scene/view.h"

typedef enum {
    DIO_SIGHT_NONE,
    DIO_SIGHT_PART,
    DIO_SIGHT_SETTLED, /* wholly in view, and its depths are noted: nothing in it needs testing */
} DioSight;

/* dot(normal, point) + offset is the distance inside, in metres. */
typedef struct {
    DioVec3 normal;
    double offset;
} DioHalfSpace;

typedef struct {
    DioHalfSpace sides[6];
    guint n_sides;
    DioHalfSpace depth;
    DioVec3 eye;
    gboolean orthographic;
    double corner_cosine; /* between the line of sight and the ray through the farthest corner */
    double nearest, farthest;
    double nearest_slight; /* see dio_frustum_slight() */
} DioFrustum;

void dio_frustum_init(DioFrustum *self, const DioView *view);
/* The same sides for points in the space of @world. Distances stay in metres. */
void dio_frustum_localize(const DioFrustum *self, const DioMat4 *world, DioFrustum *out);

static inline double dio_half_space_distance(const DioHalfSpace *self, DioVec3 point)
{
    return dio_vec3_dot(self->normal, point) + self->offset;
}

DioSight dio_frustum_classify(DioFrustum *self, DioBound bound);
/* Notes the depths of something that is drawn. */
void dio_frustum_note_sphere(DioFrustum *self, double depth, double radius);
void dio_frustum_note_box(DioFrustum *self, const DioAabb *box, const DioMat4 *world);
/* Takes what has been noted since `nearest` was @before as slight, like smoke or a guide: the near
 * plane comes for it only as far as leaves the rest of the scene its precision. */
void dio_frustum_slight(DioFrustum *self, double before);
/* The projection whose free planes fit what was noted. */
void dio_frustum_get_projection(const DioFrustum *self, const DioView *view, DioMat4 *out);
