/* A joint: a group that moves its children by frame · T · R · S · frame⁻¹, within limits. */
#pragma once

#include "scene/nodes/transform.h"

typedef enum { DIO_DOF_MOVE, DIO_DOF_TURN, DIO_DOF_SCALE, DIO_N_DOF_MOTIONS } DioDofMotion;

/* Pitch is about X, roll about Y, and heading about Z. The first is the outermost gimbal. */
typedef enum {
    DIO_DOF_PRH,
    DIO_DOF_PHR,
    DIO_DOF_HPR,
    DIO_DOF_HRP,
    DIO_DOF_RPH,
    DIO_DOF_RHP
} DioDofOrder;

#define DIO_ALL_AXES 7

/* One motion, by axis: metres, degrees or factors. */
typedef struct {
    double value[3], min[3], max[3], rate[3];
    double shown[3]; /* output */
    gint32 limited;  /* a bit for each axis */
} DioFreedom;

typedef struct {
    DioGroup group;
    DioFreedom freedoms[DIO_N_DOF_MOTIONS];
    DioVec3 origin;
    DioRotation axes;
    DioMat4 skew;
    gint32 order; /* DioDofOrder */
    gboolean animated, absolute;
    double time;
} DioDof;

extern const DioType dio_dof_type;
extern const DioField dio_dof_fields[];

/* The field of a motion's value, or of what is shown of it. */
const DioField *dio_dof_get_field(DioDofMotion motion, gboolean shown);

/* What an axis may span; endless where it is not limited. */
DioRange dio_freedom_get_range(const DioFreedom *self, guint axis);
double dio_freedom_limit(const DioFreedom *self, guint axis, double value);
/* Where an axis is after its own animation has run for @seconds. */
double dio_freedom_advance(const DioFreedom *self, guint axis, double seconds);

/* From its frame to its parent's space. */
void dio_dof_get_frame(const DioDof *self, DioMat4 *out);
/* The values in effect, within their limits. */
DioVec3 dio_dof_get_shown(const DioDof *self, DioDofMotion motion);
DioQuat dio_dof_get_turn(const DioDof *self);
/* In its frame, what the angle of @axis turns about: the gimbals outside it carry that. */
DioVec3 dio_dof_get_gimbal(const DioDof *self, guint axis);
void dio_dof_get_matrix(const DioDof *self, DioMat4 *out);
/* Its motion, under its frame as the residual: the pivot and the axes, but not the way back. */
void dio_dof_get_pose(const DioDof *self, DioPose *out);
/* Whether its own animation moves it. */
gboolean dio_dof_runs(const DioDof *self);
