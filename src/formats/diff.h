/* The differences between two scenes, by object and field. */
#pragma once

#include "scene/scene.h"

/* Appends a line for each, such as "Arm.translation: [0, 0, 1] → [0, 0, 2]". Objects are matched
 * by id. The paths in a scene count relative to its own file. */
void dio_scene_diff(const DioScene *before, const DioScene *after, GString *out);
