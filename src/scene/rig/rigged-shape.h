/* A Shape that poses its RiggedMeshes: first by morph `weights`, then by the joints of its `skin`.
 *
 * A skinned vertex goes where its joints put it: the transforms between the shape and the nearest
 * node above both it and the joints cancel out, as in glTF. The pose is nevertheless given in the
 * shape's own space, so it is drawn, culled and picked under its world matrix like any other, and
 * every instance of a character shares one pose. */
#pragma once

#include "scene/nodes/shape.h"
#include "scene/rig/rigged-mesh.h"
#include "scene/rig/skin.h"

/* The `weight` of the morph target whose place it has in `weights`. Its name is the target's. */
typedef struct {
    DioObject object;
    double weight;
} DioMorphWeight;

struct DioRigPose {
    guint32 revision; /* grows when the rest changes */
    /* 0 without a skin, and otherwise enough for every mesh of the shape. */
    guint n_joints;
    /* By joint number, from a morphed vertex to the shape's space: three rows of four. */
    float (*palette)[12];
    guint n_weights; /* enough for every mesh of the shape */
    float *weights;
    DioAabb box; /* around all its geometry in this pose, but not tightly */
};

typedef struct DioSkeleton DioSkeleton;

typedef struct {
    DioShape shape;
    DioLinks skin, weights;
    /* The rest is cache. */
    DioLinks watched, above;
    DioSkeleton *skeleton;
    DioRigPose pose;
    GPtrArray *surfaces;
} DioRiggedShape;

extern const DioType dio_rigged_shape_type, dio_morph_weight_type;

static inline DioSkin *dio_rigged_shape_get_skin(const DioRiggedShape *self)
{
    return dio_links_target(&self->skin, 0);
}

/* NULL unless @self is a RiggedShape. Borrowed until the scene next changes. Such a shape has
 * DIO_TRAIT_RIGGED, and becomes stale when a joint or weight changes. */
const DioRigPose *dio_shape_get_pose(DioShape *self);
/* The surface of geometry @index as it is seen: for a RiggedShape, posed on the CPU, with a tight
 * box. Borrowed until the scene next changes. */
DioSurface *dio_shape_get_surface(DioShape *self, guint index);
