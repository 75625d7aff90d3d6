/* Matrices as translation, rotation and scale, which is all that a node of a model format has. */
#pragma once

#include "core/maths.h"

typedef struct {
    DioVec3 translation;
    DioQuat rotation;
    DioVec3 scale;
} DioPlacing;

#define DIO_PLACING_IDENTITY ((DioPlacing){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})

static inline void dio_placing_to_matrix(const DioPlacing *self, DioMat4 *out)
{
    dio_mat4_compose(self->translation, self->rotation, self->scale, out);
}

/* The nearest one: shear is left out. */
DioPlacing dio_placing_from_matrix(const DioMat4 *matrix);
/* Splits @matrix into one placing or, where it shears, into two, the outer first. Returns how many.
 */
guint dio_placing_split(const DioMat4 *matrix, DioPlacing out[2]);
