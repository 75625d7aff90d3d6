/* A root cannot be moved or given siblings, so opening puts a plain group above a model's own. That
 * is no part of the model until the user gives it something, so exports leave it out. */
#pragma once

#include "scene/scene.h"

void dio_scene_add_wrapper(DioScene *scene);
/* Does nothing unless the root is such a group, and still bare. */
void dio_scene_drop_wrapper(DioScene *scene);
