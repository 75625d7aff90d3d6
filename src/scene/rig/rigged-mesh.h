/* A Mesh that joints and morph weights can deform. It holds no pose, so shapes with different
 * skins and weights share it; in a plain Shape it is drawn as modelled. */
#pragma once

#include "scene/geometry/mesh.h"

#define DIO_MAX_INFLUENCES 64

/* What deforms the vertices of the mesh's DioSurface, in their order. */
typedef struct {
    guint n_influences; /* for each vertex: a multiple of 4, or 0 without joints */
    guint n_joints;     /* above every number in @joints */
    guint16 *joints;
    /* None is negative, and a vertex's sum to 1; or all are 0, and it follows no joint. */
    float *weights;
    guint n_targets;
    /* float[3] for each vertex of the first target, then of the second… Either may be NULL. */
    GBytes *position_offsets, *normal_offsets;
    DioAabb *joint_boxes;  /* of the vertices that follow each joint, then of those with none */
    DioAabb *target_boxes; /* of each target's position offsets */
} DioRigSurface;

/* `joint-numbers` (INDEX) and `joint-weights` (FLOAT) hold `influences` elements for each of
 * `positions`; weights need not sum to 1. `morph-positions` and `morph-normals` (VEC3F) hold
 * offsets: one for each of `positions` for the first target, then for the second, and so on. */
typedef struct {
    DioMesh mesh;
    gint32 influences;
    GBytes *joint_numbers, *joint_weights;
    GBytes *morph_positions, *morph_normals;
    DioRigSurface *rig; /* cache */
} DioRiggedMesh;

extern const DioType dio_rigged_mesh_type;

/* How far taking its origin into its floats puts a vertex off at most; 0 for other geometry. */
double dio_geometry_get_rig_rounding(const DioGeometry *self);
/* NULL unless @self is a RiggedMesh with joints or targets. Borrowed until object.revision changes.
 */
const DioRigSurface *dio_geometry_get_rig(DioGeometry *self);
