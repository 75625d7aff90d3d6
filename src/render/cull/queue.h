/* Gathers what one pass draws, groups equal things into instanced draws, and puts them in order:
 * by bin, then far to near or by state as the bin asks, and otherwise as they came. */
#pragma once

#include "render/cache/mesh.h"
#include "render/cull/instances.h"
#include "render/cull/lights.h"
#include "render/cull/palette.h"
#include "render/cull/poses.h"
#include "render/policy.h"
#include "render/state/state-tree.h"

/* Takes instances to eye space. */
typedef struct {
    float model_view[16], normal[9];
    DioVec3 eye; /* among the instances; not finite if the space is flat or mirrored */
} DioSpace;

/* What the instances of one draw have in common. */
typedef struct {
    DioDrawMesh *mesh;
    DioStateNode *state;
    DioLightScope *scope;
    const DioColor *tint;              /* may be NULL */
    const DioDeformation *deformation; /* may be NULL */
    gboolean mirrored;
    const DioCropping *cropping; /* may be NULL */
} DioDrawKey;

typedef struct {
    DioDrawKey key;
    guint space; /* an index into the list's spaces */
    DioInstanceStore *store;
    guint first_instance, n_instances;
    guint first_triangle, n_triangles; /* a part of the mesh; none is all of it */
    guint n_shapes;                    /* that it stands for, where they were merged; or else 0 */
    const DioInstance *instances;      /* what the store holds for it; may be NULL */
    gboolean has_palette;
    guint palette; /* its first entry among the list's */
} DioDraw;

/* The draws of one bin, apart from the bins within it. */
typedef struct {
    DioBinPath path;
    guint first, end;
} DioDrawBin;

typedef struct {
    const DioDraw *draws;
    guint n_draws;
    const DioDrawBin *bins; /* the tree of them, in the order of drawing; none is empty */
    guint n_bins;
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
/* A draw from a store of the caller's, in a state-sorted bin. */
void dio_queue_add_draw(DioQueue *self, const DioDraw *draw);
/* The list is borrowed until the queue next begins. */
DioDrawList dio_queue_finish(DioQueue *self, const DioPolicy *policy);
