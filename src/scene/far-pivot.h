/* A survey lies thousands of kilometres from the origin that a Transform above it turns about. */
#pragma once

#include "scene/nodes/transform.h"

/* Nothing nearer than this many metres counts as far. */
#define DIO_LEAST_FAR 1000

/* For a place that comes from vertices, without the noise of their floats. */
static inline DioVec3 dio_round_to_millimetres(DioVec3 v)
{
    return dio_vec3(round(v.x * 1000) / 1000 + 0.0, round(v.y * 1000) / 1000 + 0.0,
                    round(v.z * 1000) / 1000 + 0.0);
}

/* Whether @self is undriven, has no pivot of its own, and holds only what is far from its origin.
 * @out is then the pose that has the same matrix and its pivot in the middle of that. */
gboolean dio_transform_find_near_pose(DioTransform *self, DioPose *out);
