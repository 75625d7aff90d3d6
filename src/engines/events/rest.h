/* How long a scene will stay as it is, so that a player can sleep. */
#pragma once

#include "scene/scene.h"

/* The first time at which anything may change without a new event. It is the time that @scene has
 * been updated to while something moves, and HUGE_VAL once nothing will. */
double dio_scene_get_next_change(const DioScene *scene);
