/* One move, turn or scaling in world space, and what it does to a Transform's values. */
#pragma once

#include "scene/nodes/transform.h"

typedef enum {
    DIO_TOOL_SELECT,
    DIO_TOOL_MOVE,
    DIO_TOOL_ROTATE,
    DIO_TOOL_SCALE,
    DIO_TOOL_PIVOT, /* moves the pivot, and leaves the geometry where it is */
    DIO_N_TOOLS
} DioTool;

typedef struct {
    DioTool tool;
    DioMat4 frame;  /* three unit axes, and the point to turn or scale about */
    DioVec3 amount; /* along those axes: metres, or factors when scaling */
    DioVec3 axis;   /* of a turn, in the world */
    double degrees; /* may be more than a whole turn */
} DioMotion;

/* A motion of @tool by a world-space @offset. */
DioMotion dio_motion_from_offset(DioTool tool, DioVec3 offset);

/* Changes the @pose of a Transform that stands in the space @parent. Values that need not change
 * stay exactly as they are, and typed angles stay angles. FALSE if a zero scale is in the way. */
gboolean dio_motion_apply(const DioMotion *self, const DioMat4 *parent, DioPose *pose);
/* The pivot's place in the world, with the axes that the pose's scale works along. */
void dio_pose_get_frame(const DioPose *pose, const DioMat4 *parent, DioMat4 *out);
/* The linear map that scales by the motion's amount along its axes. FALSE if those are flat. */
gboolean dio_motion_get_scaling(const DioMotion *self, DioMat4 *out);
/* Drops rounding noise, so that 0.1 + 0.2 is saved as 0.3, and what did not change is as it was. */
double dio_tidy_number(double value, double before);
