/* Gathers what one pass draws, groups equal things into instanced draws, and puts them in order:
 * by bin, then far to near or by state as the bin asks, and otherwise as they came. */
#pragma once

#include "render/deformer.h"
#include "render/gpu-mesh.h"
#include "render/lights.h"
#include "render/palette.h"
#include "render/state-tree.h"

/* A draw of up to this many triangles goes to the driver in one call. */
#define DIO_UNSLICED_TRIANGLES 32768

/* The top three rows of an affine matrix. */
typedef struct {
    float rows[3][4];
} DioInstance;

/* Takes instances to eye space. */
typedef struct {
    float model_view[16], normal[9];
    DioVec3 eye; /* among the instances; not finite if the space is flat or mirrored */
} DioSpace;

/* What the instances of one draw have in common. */
typedef struct {
    DioGpuMesh *mesh;
    DioStateNode *state;
    DioLightScope *scope;
    const DioColor *tint;              /* may be NULL */
    const DioDeformation *deformation; /* may be NULL */
    gboolean mirrored;
} DioDrawKey;

typedef struct {
    DioDrawKey key;
    guint space;   /* an index into the list's spaces */
    GLuint buffer; /* of DioInstance */
    guint first_instance, n_instances;
    guint first_triangle, n_triangles; /* a part of the mesh; none is all of it */
    guint n_shapes;                    /* that it stands for, where they were merged; or else 0 */
    const DioInstance *instances;      /* what the buffer holds for it; may be NULL */
    gboolean has_palette;
    guint palette; /* its first entry among the list's */
} DioDraw;

typedef struct {
    const DioDraw *draws;
    guint n_draws;
    const DioSpace *spaces;
    const DioPaletteEntry *palettes;
} DioDrawList;

typedef struct DioQueue DioQueue;

DioQueue *dio_queue_new(void);
void dio_queue_free(DioQueue *self);

/* Everything added is borrowed until the next call of this. */
void dio_queue_begin(DioQueue *self, const DioView *view);
void dio_queue_add_instance(DioQueue *self, const DioDrawKey *key, const DioMat4 *world);
/* Copies instances in a state-sorted bin that are placed by @world. */
void dio_queue_add_instances(DioQueue *self, const DioDrawKey *key, const DioMat4 *world,
                             const DioInstance *instances, guint count);
/* Returns the index of a space for instances that are placed by @world. */
guint dio_queue_add_space(DioQueue *self, const DioMat4 *world);
/* A draw from a buffer of the caller's, in a state-sorted bin. */
void dio_queue_add_draw(DioQueue *self, const DioDraw *draw);
/* Uploads the instances. The list is borrowed until the next pass begins. */
DioDrawList dio_queue_finish(DioQueue *self);

/* A number that was never returned before, to mark scratch fields with. */
guint64 dio_queue_new_stamp(void);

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
