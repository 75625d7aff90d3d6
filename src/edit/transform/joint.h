/* A DOFTransform under the gizmo: it moves in its own frame, and only as far as it may. */
#pragma once

#include "edit/edit.h"
#include "edit/transform/gizmo.h"
#include "scene/sim/dof.h"

/* How one stood. A caller-owned value that borrows the node. */
typedef struct {
    DioDof *dof;
    DioMat4 parent, space; /* its parent's space and its frame, in the world */
    DioVec3 origin;
    DioFreedom freedoms[DIO_N_DOF_MOTIONS];
    DioVec3 gimbals[3]; /* unit vectors in the world, about which each angle grows */
    DioVec3 axes[3];    /* the same, along which each scale works */
} DioJoint;

void dio_joint_init(DioJoint *self, DioDof *dof, const DioMat4 *parent);

/* Gives @gizmo the joint's axes for its tool, without those that are locked, and their limits. */
void dio_joint_confine_gizmo(const DioJoint *self, DioGizmo *gizmo);
/* Sets the values that come nearest to @motion. The pivot tool moves the frame. */
gboolean dio_joint_apply(const DioJoint *self, DioDocument *document, const DioMotion *motion,
                         GError **error);
