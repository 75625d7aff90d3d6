/* The matrices of instanced draws, and the stores that they are drawn from. */
#pragma once

#include "core/maths.h"
#include "render/resident.h"

/* The top three rows of an affine matrix. */
typedef struct {
    float rows[3][4];
} DioInstance;

typedef struct {
    const DioInstance *instances; /* borrowed */
    guint length;
} DioInstanceRun;

/* Caller-owned: what one buffer is to hold. */
typedef struct {
    GArray *runs; /* one after another */
    guint length;
    gboolean is_refilled; /* in every frame */
    gboolean is_uploaded; /* the painter's note */
    DioResident resident;
} DioInstanceStore;

void dio_instance_store_init(DioInstanceStore *self, gboolean is_refilled);
void dio_instance_store_clear(DioInstanceStore *self);
void dio_instance_store_empty(DioInstanceStore *self);
/* Borrowed; @index is below its length. */
const DioInstance *dio_instance_store_get(const DioInstanceStore *self, guint index);
/* Returns the place of the first. */
guint dio_instance_store_add(DioInstanceStore *self, const DioInstance *instances, guint length);

static inline void dio_instance_init(DioInstance *self, const DioMat4 *matrix, DioVec3 origin)
{
    const double *m = matrix->m;

    *self = (DioInstance){{
        {(float) m[0], (float) m[4], (float) m[8], (float) (m[12] - origin.x)},
        {(float) m[1], (float) m[5], (float) m[9], (float) (m[13] - origin.y)},
        {(float) m[2], (float) m[6], (float) m[10], (float) (m[14] - origin.z)},
    }};
}

/* The columns of the inverse transpose of the upper 3x3, which is what turns normals. */
void dio_mat4_get_normal_axes(const DioMat4 *self, DioVec3 out[3]);
