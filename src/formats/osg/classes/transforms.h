/* What others need of the mapping of transforms. */
#pragma once

#include "formats/osg/map/mapping.h"
#include "scene/nodes/transform.h"

/* The value of a Matrix property. */
DioOsgValue dio_osg_make_matrix(const DioPose *pose);
/* Gives @transform the @matrix, about the origin of the frame of the DOFTransform @record. */
void dio_osg_set_dof_pivot(DioObject *transform, const DioOsgRecord *record, const DioMat4 *matrix);
