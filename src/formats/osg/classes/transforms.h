/* What others need of the mapping of transforms. */
#pragma once

#include "formats/osg/map/mapping.h"
#include "scene/nodes/transform.h"

/* The value of a Matrix property. */
DioOsgValue dio_osg_make_matrix(const DioPose *pose);
